//! The preferences that belong to the user and not to one game, so that a new game starts with them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use crate::script::Preferences;
use crate::sys::write_atomically;

const VERSION: u64 = 1;
const NAMES: [&str; 3] = ["theme", "ascii", "grid"];

pub fn read(folder: &Path) -> Preferences {
    let stored = stored(folder);
    NAMES
        .iter()
        .filter_map(|&name| Some((name.into(), stored.get(name)?.as_str()?.into())))
        .collect()
}

/// Whatever else the file holds, perhaps from a newer version, stays in it.
pub fn write(folder: &Path, preferences: &Preferences) -> std::io::Result<()> {
    let old = stored(folder);
    let mut new = old.clone();
    new.entry("version").or_insert(VERSION.into());
    new.extend(
        NAMES
            .iter()
            .filter_map(|&name| Some((name.into(), preferences.get(name)?.as_str().into()))),
    );
    if new == old {
        Ok(())
    } else {
        write_atomically(&path(folder), |out| writeln!(out, "{:#}", Value::Object(new)))
    }
}

fn stored(folder: &Path) -> Map<String, Value> {
    serde_json::from_slice(&fs::read(path(folder)).unwrap_or_default()).unwrap_or_default()
}

fn path(folder: &Path) -> PathBuf {
    folder.join("settings.json")
}

//! The preferences that belong to the user and not to one game, which a new game starts with.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::Preferences;
use super::autosave::slots::set_aside;
use crate::sys::{decode, read_file_limited, write_atomically};

const VERSION: u64 = 1;
pub const NAMES: [&str; 3] = ["theme", "ascii", "grid"];
const MAX_BYTES: u64 = 1 << 20;

pub fn read(folder: &Path) -> Preferences {
    let stored = stored(folder).unwrap_or_default();
    let setting = |name: &str| match stored.get(name)? {
        Value::String(text) => Some((name.into(), text.clone())),
        other => Some((name.into(), other.to_string())),
    };
    NAMES.into_iter().filter_map(setting).collect()
}

/// Stores one setting, and so does not undo what another copy has stored. Whatever else the file
/// holds, perhaps from a newer version, stays in it.
pub fn store(folder: &Path, name: &str, value: &str) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let old = match stored(folder) {
        Ok(old) => old,
        Err(error) if error.kind() == io::ErrorKind::NotFound => Map::new(),
        Err(_) => set_aside(&path(folder)).map(|_| Map::new())?,
    };
    let mut new = old.clone();
    new.entry("version").or_insert(VERSION.into());
    new.insert(name.into(), value.into());
    if new == old {
        return Ok(());
    }
    write_atomically(&path(folder), |out| writeln!(out, "{:#}", Value::Object(new)))
}

fn stored(folder: &Path) -> io::Result<Map<String, Value>> {
    let bytes = read_file_limited(&path(folder), MAX_BYTES)?;
    Ok(serde_json::from_str(&decode(&bytes))?)
}

fn path(folder: &Path) -> PathBuf {
    folder.join("settings.json")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn preferences(theme: &str, grid: &str) -> Preferences {
        [("theme".into(), theme.into()), ("grid".into(), grid.into())].into()
    }

    #[test]
    fn two_copies_that_change_different_settings_both_have_their_way() {
        let folder = tempfile::tempdir().unwrap();
        store(folder.path(), "theme", "amber").unwrap();
        store(folder.path(), "grid", "true").unwrap();
        assert_eq!(read(folder.path()), preferences("amber", "true"));
    }

    #[test]
    fn a_file_edited_by_hand_is_read_and_one_with_a_slip_in_it_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, edited) = (folder.path(), "\u{feff}{\"theme\": \"amber\", \"grid\": true}");
        std::fs::write(path(folder), edited).unwrap();
        assert_eq!(read(folder), preferences("amber", "true"));
        std::fs::write(path(folder), "{theme").unwrap();
        store(folder, "theme", "amber").unwrap();
        store(folder, "grid", "true").unwrap();
        assert_eq!(std::fs::read(folder.join("settings.json.damaged")).unwrap(), b"{theme");
        assert_eq!(read(folder), preferences("amber", "true"));
    }
}

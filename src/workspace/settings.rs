//! The preferences that belong to the user and not to one game, which a new game starts with.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Preferences;
use super::autosave::slots::set_aside;
use crate::sys::{decode, lock, read_file_limited, write_atomically};

const VERSION: u64 = 1;
pub const NAMES: [&str; 3] = ["theme", "ascii", "grid"];
const MAX_BYTES: u64 = 1 << 20;

/// The content of `settings.json`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct StoredSettings {
    version: Value,
    /// Every other key in its order, including any that only a newer foxlife knows.
    #[serde(flatten)]
    by_name: Map<String, Value>,
}

impl Default for StoredSettings {
    fn default() -> Self {
        Self { version: VERSION.into(), by_name: Map::new() }
    }
}

pub fn read(folder: &Path) -> Preferences {
    let stored = stored(folder).unwrap_or_default();
    let setting = |name: &str| match stored.by_name.get(name)? {
        Value::String(text) => Some((name.into(), text.clone())),
        other => Some((name.into(), other.to_string())),
    };
    NAMES.into_iter().filter_map(setting).collect()
}

/// Stores one setting, and so does not undo what another copy has stored. Whatever else the file
/// holds, perhaps from a newer version, stays in it.
pub fn store(folder: &Path, name: &str, value: &str) -> io::Result<()> {
    // Each open game has a thread of its own, and none may write over another's new setting.
    static STORING: Mutex<()> = Mutex::new(());
    let _storing = lock(&STORING);
    std::fs::create_dir_all(folder)?;
    let old = match stored(folder) {
        Ok(old) => old,
        Err(error) if error.kind() == io::ErrorKind::NotFound => StoredSettings::default(),
        Err(_) => set_aside(&path(folder)).map(|_| StoredSettings::default())?,
    };
    let mut new = old.clone();
    new.by_name.insert(name.into(), value.into());
    if new == old {
        return Ok(());
    }
    write_atomically(&path(folder), |out| writeln!(out, "{}", serde_json::to_string_pretty(&new)?))
}

fn stored(folder: &Path) -> io::Result<StoredSettings> {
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
    fn two_games_that_change_different_settings_both_have_their_way() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| store(folder.path(), "theme", "amber").unwrap());
            store(folder.path(), "grid", "true").unwrap();
        });
        assert_eq!(read(folder.path()), preferences("amber", "true"));
    }

    #[test]
    fn what_a_newer_release_stored_is_kept_in_its_order() {
        let folder = tempfile::tempdir().unwrap();
        let newer = r#"{"version":2,"zoom":1.50,"theme":"amber","keys":{"a":[1e99]}}"#;
        std::fs::write(path(folder.path()), newer).unwrap();
        store(folder.path(), "theme", "green").unwrap();
        let written = std::fs::read_to_string(path(folder.path())).unwrap();
        let expected: Value = newer.replace("amber", "green").parse().unwrap();
        assert_eq!(written, format!("{expected:#}\n"));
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

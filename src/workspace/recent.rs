//! A short list of texts in a file, the latest first, that copies of foxlife share.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::sys::{lock, write_atomically};

/// The file has an entry on each line, as a JSON string. Losing it loses no work, so a line that
/// cannot be read is passed over and a failure to write is no error.
pub struct RecentList {
    path: PathBuf,
    most: usize,
}

impl RecentList {
    pub fn new(path: PathBuf, most: usize) -> Self {
        Self { path, most }
    }

    pub fn entries(&self) -> Vec<String> {
        let text = fs::read(&self.path).unwrap_or_default();
        String::from_utf8_lossy(&text)
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect()
    }

    /// Puts an entry first. Gives whether the file could be written.
    pub fn add(&self, entry: &str) -> bool {
        // Each open game has threads of its own, and none may write over another's new entry. There
        // is a lock for each file, so that one which does not answer holds up no other.
        static LOCKS: Mutex<BTreeMap<PathBuf, Arc<Mutex<()>>>> = Mutex::new(BTreeMap::new());
        let file_lock = Arc::clone(lock(&LOCKS).entry(self.path.clone()).or_default());
        let _adding = lock(&file_lock);
        let mut entries = self.entries();
        if entries.first().is_some_and(|first| first == entry) {
            return true;
        }
        entries.retain(|other| other != entry);
        entries.insert(0, entry.into());
        let _ = self.path.parent().map(fs::create_dir_all);
        write_atomically(&self.path, |out| {
            entries
                .iter()
                .take(self.most)
                .try_for_each(|entry| writeln!(out, "{}", serde_json::Value::from(entry.as_str())))
        })
        .is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_that_threads_add_at_once_are_all_kept() {
        let folder = tempfile::tempdir().unwrap();
        let list = &RecentList::new(folder.path().join("list.txt"), 100);
        std::thread::scope(|scope| {
            for number in 0..8 {
                scope.spawn(move || list.add(&number.to_string()));
            }
        });
        assert_eq!(list.entries().len(), 8);
    }
}

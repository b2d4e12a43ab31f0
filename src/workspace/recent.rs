//! A short list of texts in a file, the latest first, that copies of foxlife share.

use std::fs;
use std::path::PathBuf;

use crate::sys::write_atomically;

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

//! The commands typed so far, which are kept between starts.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use crate::workspace::RecentList;

const MAX_KEPT: usize = 500;
/// The longest that the screen waits for the file to be read, or at the end to be written.
const DISK_WAIT: Duration = Duration::from_millis(500);

/// The Command window's earlier lines.
///
/// A thread of its own reads and writes the file, so that a slow disk does not hold up the screen.
pub struct CommandHistory {
    /// Gives the file's entries once, and closes when the thread has ended.
    stored: Receiver<Vec<String>>,
    is_loaded: bool,
    additions: Option<Sender<String>>,
    /// The commands, the latest first.
    entries: Vec<String>,
    /// How far back the user has gone, and what they had typed before they did.
    recall: Option<(usize, String)>,
}

impl Drop for CommandHistory {
    fn drop(&mut self) {
        self.additions = None;
        while self.stored.recv_timeout(DISK_WAIT).is_ok() {}
    }
}

impl CommandHistory {
    pub fn open(path: PathBuf) -> Self {
        let ((loaded, stored), (additions, added)) = (channel(), channel::<String>());
        let _ = std::thread::Builder::new().spawn(move || {
            let kept = RecentList::new(path, MAX_KEPT);
            let _ = loaded.send(kept.entries());
            for command in added {
                kept.add(&command);
            }
        });
        let additions = Some(additions);
        Self { stored, is_loaded: false, additions, entries: Vec::new(), recall: None }
    }

    pub fn add(&mut self, command: &str) {
        self.entries.retain(|entry| entry != command);
        self.entries.insert(0, command.into());
        let _ = self.additions.as_ref().map(|additions| additions.send(command.into()));
        self.recall = None;
    }

    pub fn earlier(&mut self, typed: &str) -> Option<String> {
        if !self.is_loaded
            && let Ok(mut stored) = self.stored.recv_timeout(DISK_WAIT)
        {
            stored.retain(|entry| !self.entries.contains(entry));
            self.entries.extend(stored);
            self.is_loaded = true;
        }
        let index = self.recall.as_ref().map_or(0, |(index, _)| index + 1);
        let entry = self.entries.get(index)?.clone();
        self.recall.get_or_insert_with(|| (0, typed.into())).0 = index;
        Some(entry)
    }

    pub fn later(&mut self) -> Option<String> {
        match self.recall.take()? {
            (0, typed) => Some(typed),
            (index, typed) => {
                self.recall = Some((index - 1, typed));
                self.entries.get(index - 1).cloned()
            }
        }
    }
}

//! The commands typed so far, which are kept between starts.

use std::path::PathBuf;

use crate::app::RecentList;

const MOST_KEPT: usize = 500;

pub struct History {
    kept: RecentList,
    /// The latest first.
    entries: Vec<String>,
    /// How far back the user has gone, and what they had typed before they did.
    recall: Option<(usize, String)>,
}

impl History {
    pub fn open(path: PathBuf) -> Self {
        let kept = RecentList::new(path, MOST_KEPT);
        Self { entries: kept.entries(), kept, recall: None }
    }

    pub fn add(&mut self, command: &str) {
        self.entries.retain(|entry| entry != command);
        self.entries.insert(0, command.into());
        self.kept.add(command);
        self.recall = None;
    }

    pub fn earlier(&mut self, typed: &str) -> Option<String> {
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

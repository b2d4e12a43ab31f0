//! Remembers which games were open together, so that the next start can resume them all.
//!
//! Each entry of the file names the slots of one screen's games. An entry is added whenever those
//! change, so the latest one that names a slot is the one that holds for it.

use std::path::Path;
use std::sync::Mutex;

use super::slots::{self, Slot};
use crate::sys::lock;
use crate::workspace::open_games::{DocumentId, OpenGames};
use crate::workspace::recent::RecentList;

const FILE: &str = "together.txt";
const MAX_ENTRIES: usize = 32;
/// No file's name has this character.
const SEPARATOR: &str = "/";

/// Notes the games that are open now, after an autosave of `saved`. A game that has always been
/// alone needs no entry.
pub fn record(folder: &Path, games: &OpenGames, saved: DocumentId) {
    if !games.contains(saved) {
        // The game that was just closed must not be the one to resume.
        games.slots().iter().for_each(Slot::make_latest);
    }
    // Without this, a thread could write its list after another had written a newer one.
    static RECORDING: Mutex<()> = Mutex::new(());
    let _recording = lock(&RECORDING);
    let names = Vec::from_iter(games.slots().iter().map(Slot::name));
    let Some(first) = names.first() else { return };
    if entry_with(folder, first).unwrap_or_else(|| vec![first.clone()]) != names {
        list(folder).add(&names.join(SEPARATOR));
    }
}

/// The other games that were open when the one in this slot last was, if they are still kept.
pub fn companions(folder: &Path, slot: &Slot) -> Vec<Slot> {
    let (names, kept) = (entry_with(folder, &slot.name()).unwrap_or_default(), slots::list(folder));
    let find = |name: &String| kept.iter().find(|other| other.name() == *name && *other != slot);
    names.iter().filter_map(find).cloned().collect()
}

fn entry_with(folder: &Path, name: &str) -> Option<Vec<String>> {
    let entries = list(folder).entries().into_iter();
    entries
        .map(|entry| Vec::from_iter(entry.split(SEPARATOR).map(String::from)))
        .find(|names| names.iter().any(|other| other == name))
}

fn list(folder: &Path) -> RecentList {
    RecentList::new(folder.join(FILE), MAX_ENTRIES)
}

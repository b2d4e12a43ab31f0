//! The files in which games are kept between runs.
//!
//! Each open game holds a lock on a slot of its own. A slot is the latest session,
//! the one before it, and a note that describes them and carries the lock.
//!
//! One more file lists the slots in the order in which they were written, since clocks can be set
//! and files copied. Only slots that it does not name are ordered by their times.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::pattern::{FileError, Notes};
use crate::session::{self, Session};
use crate::sys::visible;
use crate::workspace::recent::RecentList;

/// Beyond this many, the oldest slots are removed, unless they hold edits that no file has.
const MAX_SLOTS: usize = 10;
/// The first line of a note whose game is also in a file, or was never edited.
const SAVED: &str = "saved";
const ORDER_FILE: &str = "order.txt";
const MAX_ORDERED_SLOTS: usize = 1000;

/// Preferences that only an autosave has, and that are believed only from one: the file that its
/// game came from, and whether the game has unsaved edits.
pub const FILE: &str = "file";
pub const UNSAVED: &str = "unsaved";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its files' path, without their extensions.
    stem: PathBuf,
}

pub struct Label {
    pub text: String,
    pub is_unsaved: bool,
}

impl Label {
    fn of(Session { present, preferences, .. }: &Session) -> Self {
        let name = game_name(preferences.get(FILE).map(Path::new), &present.notes);
        Self {
            text: format!("{name}: Gen {}, Pop {}", present.generation, present.cells.population()),
            is_unsaved: preferences.get(UNSAVED).is_some_and(|unsaved| unsaved == "true"),
        }
    }
}

/// What to call a game: its file's name, or else the name in its notes.
pub fn game_name(file: Option<&Path>, notes: &Notes) -> String {
    let name = file.and_then(Path::file_name).map(|name| name.to_string_lossy());
    visible(name.as_deref().or(notes.name.as_deref()).unwrap_or("Untitled"))
}

/// A slot that no other copy will write to.
pub struct Claim {
    pub slot: Slot,
    note: File,
}

/// The slots that hold a session, the latest first.
pub fn list(folder: &Path) -> Vec<Slot> {
    let order = order(folder).entries();
    let slot_of = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let stem = name.strip_suffix(".foxlife")?;
        let found = entry.path().metadata().ok()?;
        let is_current = stem.starts_with("auto-") && !stem.contains('.') && found.is_file();
        let place = order.iter().position(|other| other == stem).unwrap_or(usize::MAX);
        is_current.then_some((Reverse(place), found.modified().ok()?, folder.join(stem)))
    };
    let mut slots: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(slot_of).collect();
    slots.sort();
    slots.into_iter().rev().map(|(.., stem)| Slot { stem }).collect()
}

fn order(folder: &Path) -> RecentList {
    RecentList::new(folder.join(ORDER_FILE), MAX_ORDERED_SLOTS)
}

/// Claims a slot that has never been used, and makes room for it.
pub fn claim_new(folder: &Path) -> io::Result<Claim> {
    fs::create_dir_all(folder)?;
    let may_go =
        |old: &&Slot| !old.label().is_unsaved && session::check_replaceable(&old.current()).is_ok();
    for old in list(folder).iter().skip(MAX_SLOTS - 1).filter(may_go) {
        let _ = old.claim().and_then(|claim| claim.remove());
    }
    let mut number = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    loop {
        let slot = Slot { stem: folder.join(format!("auto-{number}-{}", std::process::id())) };
        if !slot.current().exists() {
            // Of several games that think of one name at once, only one can make its note.
            match File::create_new(slot.note()) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                made => return made.and_then(|_| slot.claim()),
            }
        }
        number += 1;
    }
}

impl Slot {
    /// What the lists of slots call it.
    pub fn name(&self) -> String {
        self.stem.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Makes this the slot to resume next.
    pub fn make_latest(&self) {
        let Some(folder) = self.stem.parent() else { return };
        let add = || order(folder).add(&self.name());
        // A list that cannot be changed, as one that `sudo` left, would keep an old game first.
        if !add() && fs::remove_file(folder.join(ORDER_FILE)).is_ok() {
            add();
        }
    }

    pub fn current(&self) -> PathBuf {
        self.stem.with_extension("foxlife")
    }

    fn previous(&self) -> PathBuf {
        self.stem.with_extension("previous.foxlife")
    }

    /// Holds on to the current session while it is being replaced.
    fn outgoing(&self) -> PathBuf {
        self.stem.with_extension("outgoing")
    }

    fn note(&self) -> PathBuf {
        self.stem.with_extension("txt")
    }

    /// Without a note, the slot is taken to hold something precious.
    pub fn label(&self) -> Label {
        let note = fs::read_to_string(self.note()).unwrap_or_default();
        let (state, text) = note.split_once('\n').unwrap_or(("", "Earlier game"));
        Label { text: text.trim_end().into(), is_unsaved: state != SAVED }
    }

    /// It fails with [`io::ErrorKind::WouldBlock`] if a running copy has the slot.
    pub fn claim(&self) -> io::Result<Claim> {
        let note = File::options().write(true).create(true).truncate(false).open(self.note())?;
        match crate::sys::try_lock_file(&note) {
            // Where there are no locks, a slot that was just made is ours all the same.
            Err(TryLockError::Error(_)) if !self.current().exists() => {}
            locked => locked?,
        }
        Ok(Claim { slot: self.clone(), note })
    }

    /// Moves the current session out of the way, and gives its new name. The previous one, if
    /// there is one, takes its place.
    pub fn set_aside(&self) -> io::Result<PathBuf> {
        let aside = set_aside(&self.current())?;
        let _ = fs::rename(self.previous(), self.current());
        Ok(aside)
    }
}

impl Claim {
    /// Whether the slot is still there, as it is unless someone has emptied the folder.
    pub fn stands(&self) -> bool {
        self.slot.note().exists()
    }

    /// Makes this the latest session. If that fails, both of the old ones stay as they were.
    pub fn keep(&self, session: &Session) -> Result<(), FileError> {
        let (current, outgoing) = (self.slot.current(), self.slot.outgoing());
        let _ = fs::remove_file(&outgoing);
        let held =
            fs::hard_link(&current, &outgoing).or_else(|_| fs::copy(&current, &outgoing).map(drop));
        let saved = session::save_whole(session, &current);
        if saved.is_ok() && held.is_ok() {
            let _ = fs::rename(&outgoing, self.slot.previous());
        }
        let _ = fs::remove_file(&outgoing);
        saved?;
        self.slot.make_latest();
        // The game is safe, and a slot without a note is only kept for longer.
        let _ = self.describe(&Label::of(session));
        Ok(())
    }

    /// Deletes the slot's files.
    pub fn remove(&self) -> io::Result<()> {
        fs::remove_file(self.slot.current())?;
        for path in [self.slot.previous(), self.slot.outgoing(), self.slot.note()] {
            let _ = fs::remove_file(path);
        }
        Ok(())
    }

    fn describe(&self, label: &Label) -> io::Result<()> {
        let (state, mut note) = (if label.is_unsaved { "unsaved" } else { SAVED }, &self.note);
        note.set_len(0)?;
        note.rewind()?;
        note.write_all(format!("{state}\n{}\n", label.text).as_bytes())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if !self.slot.current().exists() {
            let _ = fs::remove_file(self.slot.note());
        }
    }
}

/// Gives a damaged file a name that no other has, and which nothing opens or removes.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut aside = path.with_added_extension("damaged");
    for number in 2.. {
        if !aside.exists() {
            break;
        }
        aside = path.with_added_extension(format!("{number}.damaged"));
    }
    fs::rename(path, &aside).map(|()| aside)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn games_that_claim_at_once_get_slots_of_their_own() {
        let (folder, start) = (tempfile::tempdir().unwrap(), Barrier::new(8));
        let claim_many = || {
            start.wait();
            Vec::from_iter((0..20).map(|_| claim_new(folder.path()).unwrap()))
        };
        let claims: Vec<Claim> = std::thread::scope(|scope| {
            let games = [(); 8].map(|()| scope.spawn(claim_many));
            games.into_iter().flat_map(|game| game.join().unwrap()).collect()
        });
        assert_eq!(claims.iter().map(|it| it.slot.name()).collect::<HashSet<_>>().len(), 160);
    }
}

//! The files in which games are kept between runs.
//!
//! Each running copy of foxlife holds a lock on a slot of its own. A slot is the latest session,
//! the one before it, and a note that describes them and carries the lock.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Beyond this many, the oldest slots are removed, unless they hold edits that no file has.
const MOST_SLOTS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// Its files' path, without their extensions.
    stem: PathBuf,
}

pub struct Label {
    pub text: String,
    pub is_unsaved: bool,
}

/// A slot that no other copy will write to.
pub struct Claim {
    pub slot: Slot,
    note: File,
}

/// The slots that hold a session, the latest first.
pub fn list(folder: &Path) -> Vec<Slot> {
    let slot_of = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let stem = name
            .strip_suffix(".foxlife")
            .filter(|stem| stem.starts_with("auto-") && !stem.contains('.'))?;
        Some((entry.metadata().ok()?.modified().ok()?, Slot { stem: folder.join(stem) }))
    };
    let mut slots: Vec<(SystemTime, Slot)> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(slot_of).collect();
    slots.sort_by_key(|(time, _)| std::cmp::Reverse(*time));
    slots.into_iter().map(|(_, slot)| slot).collect()
}

/// Claims a slot that has never been used, and makes room for it.
pub fn claim_new(folder: &Path) -> io::Result<Claim> {
    fs::create_dir_all(folder)?;
    for old in list(folder).iter().skip(MOST_SLOTS - 1).filter(|old| !old.label().is_unsaved) {
        if old.claim().is_ok() {
            for path in [old.current(), old.previous(), old.note()] {
                let _ = fs::remove_file(path);
            }
        }
    }
    let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    Slot { stem: folder.join(format!("auto-{millis}-{}", std::process::id())) }.claim()
}

impl Slot {
    pub fn current(&self) -> PathBuf {
        self.stem.with_extension("foxlife")
    }

    pub fn previous(&self) -> PathBuf {
        self.stem.with_extension("previous.foxlife")
    }

    fn note(&self) -> PathBuf {
        self.stem.with_extension("txt")
    }

    /// Without a note, the slot is taken to hold something precious.
    pub fn label(&self) -> Label {
        let note = fs::read_to_string(self.note()).unwrap_or_default();
        let (state, text) = note.split_once('\n').unwrap_or(("", "Earlier game"));
        Label { text: text.trim_end().into(), is_unsaved: state != "saved" }
    }

    /// It fails if a running copy has the slot.
    pub fn claim(&self) -> io::Result<Claim> {
        let note = File::options().write(true).create(true).truncate(false).open(self.note())?;
        match note.try_lock() {
            // Where there are no locks, a slot that was just made is ours all the same.
            Err(TryLockError::Error(_)) if !self.current().exists() => {}
            locked => locked?,
        }
        Ok(Claim { slot: self.clone(), note })
    }
}

impl Claim {
    /// Keeps the latest session as the previous one, without a moment in which there is neither.
    pub fn rotate(&self) {
        let (current, previous) = (self.slot.current(), self.slot.previous());
        if current.exists() {
            let _ = fs::remove_file(&previous);
            let _ = fs::hard_link(&current, &previous)
                .or_else(|_| fs::copy(&current, &previous).map(drop));
        }
    }

    pub fn describe(&mut self, label: &Label) -> io::Result<()> {
        self.note.set_len(0)?;
        self.note.rewind()?;
        writeln!(
            self.note,
            "{}\n{}",
            if label.is_unsaved { "unsaved" } else { "saved" },
            label.text
        )
    }
}

/// Moves a damaged session out of the way, and gives its new name.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let aside = path.with_added_extension("damaged");
    fs::rename(path, &aside).map(|()| aside)
}

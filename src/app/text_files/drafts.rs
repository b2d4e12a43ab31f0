//! Drafts: the unsaved text of each editor, kept in a file of its own in case foxlife is killed.
//!
//! The copy of foxlife that writes a draft holds a lock on a file beside it. A draft whose lock is
//! free was left behind, and whoever takes the lock may restore it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::sys::{make_folder_private, path_from_text, try_lock_file, write_atomically};

#[derive(Serialize, Deserialize)]
pub struct TextDraft {
    /// The file that is being edited, as `sys::path_to_text` spells it.
    pub file: String,
    /// That file's fingerprint when it was last read or saved. `None` if it did not exist.
    pub fingerprint: Option<String>,
    pub text: String,
}

/// A place for one draft, which no other editor will use until this is dropped.
pub struct DraftClaim {
    path: PathBuf,
    _lock: File,
}

impl DraftClaim {
    pub fn new(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        // The text may be that of a file which others cannot read.
        make_folder_private(folder);
        let mut names = tempfile::Builder::new();
        let (lock, path) = names.prefix("draft-").suffix(".lock").tempfile_in(folder)?.keep()?;
        // Where there are no locks, a name that was just made is ours all the same.
        let _ = try_lock_file(&lock);
        Ok(Self { path: path.with_extension("json"), _lock: lock })
    }

    pub fn write(&self, draft: &TextDraft) -> io::Result<()> {
        write_atomically(&self.path, |out| Ok(serde_json::to_writer(out, draft)?))
    }

    pub fn remove(self) {
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl TextDraft {
    pub fn path(&self) -> PathBuf {
        path_from_text(&self.file)
    }
}

/// Claims, one at a time, the drafts that no editor has and that `is_wanted`, the latest first.
/// One that cannot be read stays where it is.
pub fn left_behind(
    folder: &Path,
    is_wanted: impl Fn(&TextDraft) -> bool,
) -> impl Iterator<Item = (DraftClaim, TextDraft)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|end| end == "json") && path.is_file());
    paths.sort_by_cached_key(|path| path.metadata().and_then(|found| found.modified()).ok());
    let read = |path: &Path| serde_json::from_slice::<TextDraft>(&fs::read(path).ok()?).ok();
    paths.into_iter().rev().filter_map(move |path| {
        // Locking a draft that is not wanted would hide it from the editor that does want it.
        read(&path).filter(&is_wanted)?;
        let lock = File::create(path.with_extension("lock")).ok()?;
        if matches!(try_lock_file(&lock), Err(fs::TryLockError::WouldBlock)) {
            return None;
        }
        // Its owner may have written it again before letting go.
        let draft = read(&path)?;
        Some((DraftClaim { path, _lock: lock }, draft))
    })
}

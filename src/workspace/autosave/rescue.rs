//! Keeps games in the temporary folder while the sessions folder cannot be written.
//!
//! A file is named `rescued-HOME-NUMBER-RANDOM.foxlife`. `HOME` is a hash of the sessions folder's
//! path, and `NUMBER` gives the order. Other users can write to the temporary folder too, so only
//! the user's own plain files are believed.

use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::slots;
use crate::pattern::Reader;
use crate::rule::RuleFiles;
use crate::session::{self, Session};
use crate::sys::{Folders, is_private_file};

/// Saves a game that belongs in `folder`, and gives the file.
pub fn save(folder: &Path, session: &Session) -> Option<PathBuf> {
    let number = numbered(folder).last().map_or(1, |(number, _)| number.saturating_add(1));
    session::rescue(session, &format!("{}{number}-", prefix(folder)))
}

/// The rescued games that belong in `folder`, the oldest first.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    numbered(folder).into_iter().map(|(_, path)| path).collect()
}

/// Whether a file is one of [`list`].
pub fn is_rescued(folder: &Path, path: &Path) -> bool {
    number_of(&prefix(folder), path).is_some() && path.parent() == Some(&std::env::temp_dir())
}

/// Moves a rescued game to a slot of its own, as the latest game. Gives whether it could.
pub fn bring_home(file: &Path, folders: &Folders) -> bool {
    let move_file = || {
        let claim = slots::claim_new(&folders.sessions()).ok()?;
        let opened = session::open(file, &Reader::new(&RuleFiles::default()), folders).ok()?;
        claim.keep(&opened.session).ok()?;
        fs::remove_file(file).ok()
    };
    move_file().is_some()
}

fn numbered(folder: &Path) -> Vec<(u64, PathBuf)> {
    let prefix = prefix(folder);
    let entries = fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries
        .map(|entry| entry.path())
        .filter_map(|path| Some((number_of(&prefix, &path)?, path)))
        .collect();
    files.sort();
    files
}

fn number_of(prefix: &str, path: &Path) -> Option<u64> {
    let name = path.file_name()?.to_str()?.strip_prefix(prefix)?.strip_suffix(".foxlife")?;
    let number = name.split_once('-')?.0.parse().ok()?;
    // An empty one was left by a save that was cut short.
    (is_private_file(path) && path.metadata().ok()?.len() > 0).then_some(number)
}

fn prefix(folder: &Path) -> String {
    let hash = Sha256::digest(folder.as_os_str().as_encoded_bytes());
    format!("rescued-{:08x}-", u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]))
}

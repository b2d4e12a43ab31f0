//! What the file dialog lists, and what a typed name means.

use std::io;
use std::path::{Component, Path, PathBuf, is_separator};

use crate::pattern::{Archive, ArchivePath, find_file};
use crate::session::{folder_of_choices, is_in_archive};
use crate::sys::{expand_home, path_to_text};
use crate::tui::disk;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FolderEntry {
    /// The name as [`path_to_text`] spells it, so that one that is not UTF-8 survives editing.
    pub name: String,
    pub path: PathBuf,
    pub kind: FolderEntryKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FolderEntryKind {
    Folder,
    File,
    /// A pattern in an archive.
    Member,
}

impl FolderEntry {
    fn parent(path: &Path) -> Self {
        Self { name: "..".into(), path: path.into(), kind: FolderEntryKind::Folder }
    }

    pub fn is_folder(&self) -> bool {
        self.kind == FolderEntryKind::Folder
    }

    pub fn row(&self) -> String {
        if self.is_folder() { format!("[{}]", self.name) } else { self.name.clone() }
    }
}

/// The parent, then folders, then files, each by name. In an archive, its patterns at any depth.
pub fn read(folder: &Path) -> io::Result<Vec<FolderEntry>> {
    let folder = folder.to_owned();
    disk::with_timeout(move || match ArchivePath::of(&folder) {
        Some(place) => list_archive(&place),
        None => list(&folder),
    })?
}

pub fn is_folder(path: &Path) -> bool {
    let path = path.to_owned();
    disk::with_timeout(move || path.is_dir()).unwrap_or(false)
}

/// The archive that a path leads into.
pub fn archive_of(path: &Path) -> Option<ArchivePath> {
    let path = path.to_owned();
    disk::with_timeout(move || ArchivePath::of(&path)).ok().flatten()
}

/// The folder to list, if the path is an archive or a folder in one, with several patterns.
pub fn choices_in(path: &Path) -> Option<PathBuf> {
    let path = path.to_owned();
    disk::with_timeout(move || folder_of_choices(&path)).ok().flatten()
}

/// The file that a typed path means, if there is one.
pub fn find(path: &Path) -> Option<PathBuf> {
    let path = path.to_owned();
    disk::with_timeout(move || find_file(&path).or_else(|| is_in_archive(&path).then_some(path)))
        .ok()
        .flatten()
}

fn list(folder: &Path) -> io::Result<Vec<FolderEntry>> {
    let found = folder.read_dir()?.flatten().map(|entry| FolderEntry {
        name: path_to_text(entry.file_name()),
        kind: if entry.path().is_dir() { FolderEntryKind::Folder } else { FolderEntryKind::File },
        path: entry.path(),
    });
    let mut entries: Vec<FolderEntry> = found.collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder(), entry.name.to_lowercase()));
    Ok(folder.parent().map(FolderEntry::parent).into_iter().chain(entries).collect())
}

fn list_archive(place: &ArchivePath) -> io::Result<Vec<FolderEntry>> {
    let archive = Archive::open(&place.file).map_err(|error| io::Error::other(error.cause))?;
    let members = archive.patterns(&place.inner).into_iter().map(|name| FolderEntry {
        name: name[place.inner.len()..].trim_start_matches('/').into(),
        path: archive.path_of(name),
        kind: FolderEntryKind::Member,
    });
    Ok([FolderEntry::parent(place.outer_folder())].into_iter().chain(members).collect())
}

/// Splits typed text into the folder that it names and the start of a name within that.
pub fn split(typed: &str) -> (&str, &str) {
    typed.split_at(typed.rfind(is_separator).map_or(0, |index| index + 1))
}

/// The path that typed text names, from `folder` or from `~`.
pub fn resolve(folder: &Path, typed: &str) -> PathBuf {
    let path = folder.join(expand_home(typed));
    path.components().fold(PathBuf::new(), |mut path, part| {
        match part {
            Component::ParentDir => drop(path.pop()),
            _ => path.push(part),
        }
        path
    })
}

/// A folder as a user would write it.
pub fn display(folder: &Path) -> String {
    let home = std::env::home_dir().filter(|home| home.parent().is_some());
    match home.and_then(|home| folder.strip_prefix(home).ok()) {
        Some(rest) => {
            Path::new("~").join(rest).display().to_string().trim_end_matches(is_separator).into()
        }
        None => folder.display().to_string(),
    }
}

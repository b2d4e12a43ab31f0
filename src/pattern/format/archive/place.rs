//! Paths that lead into an archive, and the names that its members go by.

use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use crate::sys::{read_head, visible};

/// Whether bytes start as a zip archive does: with a member, with the end of an empty archive, or
/// with the mark of one that may be in several parts.
pub fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..])
}

/// A path that names an archive, or something in one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArchivePath {
    /// The archive's own file.
    pub file: PathBuf,
    /// The member or folder within it, with `/` between its parts. It is empty for the whole.
    pub inner: String,
}

impl ArchivePath {
    /// `None` unless `path`, or a part of it, is a file that holds a zip archive.
    pub fn of(path: &Path) -> Option<Self> {
        // Without a slash at its end, `x.zip/` names the file.
        let path = path.components().as_path();
        let file = path.ancestors().find(|ancestor| ancestor.exists())?;
        let inner = path.strip_prefix(file).ok().filter(|_| is_zip(&read_head(file, 4)))?;
        Some(Self { file: file.into(), inner: enclosed_name(&inner.to_string_lossy()) })
    }

    /// The folder on disk that holds the archive.
    pub fn outer_folder(&self) -> &Path {
        self.file.parent().unwrap_or(Path::new("."))
    }
}

/// A member's name as a relative path that stays within the archive and is safe to print. A
/// backslash separates folders, as some Windows programs write it.
pub(super) fn enclosed_name(name: &str) -> String {
    let has_drive = matches!(name.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..]);
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']).skip(has_drive.into()) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            // An escape such as `\u{9b}` must not become a folder when the name is read again.
            _ => parts.push(visible(part).replace('\\', "^")),
        }
    }
    parts.join("/")
}

/// The path of a member. Unlike [`Path::join`], it keeps `archive` whatever the name is.
pub(super) fn member_path(archive: &Path, name: &str) -> PathBuf {
    let mut path = archive.as_os_str().to_owned();
    for part in name.split('/').filter(|part| !part.is_empty()) {
        path.push(MAIN_SEPARATOR_STR);
        path.push(part);
    }
    path.into()
}

/// The folder that holds a member, which is empty at the top.
pub(super) fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// What follows `folder` in the name of a member that lies in it, at any depth.
pub(super) fn within<'a>(name: &'a str, folder: &str) -> Option<&'a str> {
    if folder.is_empty() { Some(name) } else { name.strip_prefix(folder)?.strip_prefix('/') }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_stays_inside_and_reads_back_as_itself() {
        for (written, name) in [
            ("../../up.rle", "up.rle"),
            ("/etc/a.rle", "etc/a.rle"),
            ("C:\\Life\\..\\.\\a.rle", "a.rle"),
            ("a//b\\c.rle", "a/b/c.rle"),
            ("\x1b[2J\n\u{9b}.rle", "^[[2J^J^u{9b}.rle"),
        ] {
            assert_eq!([enclosed_name(written), enclosed_name(name)], [name, name]);
        }
    }
}

//! Writes a file so that a crash at any moment leaves either the old one or the new one.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use super::path_to_text;
use super::stream::Stream;
use super::temporary::TemporaryFile;

/// As many links as Linux follows before it reports a loop.
const MAX_LINKS: usize = 40;

thread_local! {
    static DISCARDS_WRITES: Cell<bool> = const { Cell::new(false) };
}

/// Makes [`write_atomically`] and [`append`] do nothing on this thread, for a dry run.
pub fn discard_writes_of_this_thread() {
    DISCARDS_WRITES.set(true);
}

/// Replaces `path` with what `fill` writes. It follows symbolic links, keeps the old file's
/// permissions and owner, and refuses a file that is read-only.
pub fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if DISCARDS_WRITES.get() {
        return Ok(());
    } else if is_stream(path) {
        // A rename would destroy it.
        return fill_buffered(Stream::open_for_writing(path)?, fill);
    }
    let (temporary, target) = create_replacement(path)?;
    fill_buffered(temporary.file(), fill)?;
    sync(temporary.file())?;
    temporary.rename_to(&target)?;
    // Not every file system can sync a folder, and the file is in place either way.
    let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Waits until a file is on the disk.
fn sync(file: &File) -> io::Result<()> {
    // On macOS that also empties the drive's own cache, which a network drive refuses to do.
    #[cfg(target_os = "macos")]
    return file.sync_all().or_else(|error| match error.raw_os_error() {
        Some(libc::ENOTSUP | libc::ENOTTY | libc::EINVAL) => Ok(rustix::fs::fsync(file)?),
        _ => Err(error),
    });
    #[cfg(not(target_os = "macos"))]
    file.sync_all()
}

/// Adds to the end of a file, or makes it. If that fails, the file is cut back to what it was.
pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if DISCARDS_WRITES.get() || is_stream(path) {
        return write_atomically(path, |out| out.write_all(bytes));
    }
    let mut file = File::options().append(true).create(true).open(path)?;
    let old = file.metadata()?;
    refuse_read_only(&old)?;
    // On Windows, a file that is open for appending cannot be cut.
    let cut_back = || File::options().write(true).open(path)?.set_len(old.len());
    file.write_all(bytes).inspect_err(|_| drop(cut_back()))
}

/// The system would let root write such a file, and anyone replace it.
fn refuse_read_only(file: &fs::Metadata) -> io::Result<()> {
    match file.permissions().readonly() {
        true => Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only")),
        false => Ok(()),
    }
}

/// Fails as [`write_atomically`] would before its first byte, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if is_stream(path) { Ok(()) } else { create_replacement(path).map(drop) }
}

/// Whether `path` is a pipe or a device, as opposed to a file or a folder.
pub fn is_stream(path: &Path) -> bool {
    if cfg!(windows) {
        // Asking a named pipe would use it up, so this goes by the name. `NUL` becomes `\\.\NUL`.
        let path = std::path::absolute(path).unwrap_or_default();
        return matches!(prefix_of(&path), Some(Prefix::DeviceNS(name)) if !name.as_encoded_bytes().ends_with(b":"));
    }
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// The one name of a file however its path is spelled. The file need not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let path = follow_links(path).unwrap_or_else(|_| path.into());
    let in_real_folder = || Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?));
    let real = path.canonicalize().ok().or_else(in_real_folder);
    real.map(without_verbatim_prefix).or_else(|| std::path::absolute(&path).ok()).unwrap_or(path)
}

/// The drive, share or device with which a Windows path begins.
fn prefix_of(path: &Path) -> Option<Prefix<'_>> {
    match path.components().next()? {
        Component::Prefix(prefix) => Some(prefix.kind()),
        _ => None,
    }
}

/// Windows begins a canonical path with `\\?\`, after which `/` is no separator, and which many
/// programs do not know. This takes it off, unless the path would then mean another file.
fn without_verbatim_prefix(path: PathBuf) -> PathBuf {
    let plain = match (prefix_of(&path), path.to_str()) {
        (Some(Prefix::VerbatimDisk(_)), Some(text)) => text.replacen(r"\\?\", "", 1),
        (Some(Prefix::VerbatimUNC(..)), Some(text)) => text.replacen(r"?\UNC\", "", 1),
        _ => return path,
    };
    std::path::absolute(&plain).ok().filter(|full| full.as_os_str() == &*plain).unwrap_or(path)
}

/// An empty file that is fit to take the place of `path`, and where that place really is.
fn create_replacement(path: &Path) -> io::Result<(TemporaryFile, PathBuf)> {
    let target = follow_links(path)?;
    let old = fs::metadata(&target).ok();
    if let Some(old) = &old {
        refuse_read_only(old)?;
        // A rename asks only the folder's leave, so this asks the file's.
        File::options().write(true).open(&target)?;
    }
    let temporary = TemporaryFile::create_in(folder_of(&target))
        .map_err(|error| name_folder_in_error(&target, error))?;
    old.map_or(Ok(()), |old| copy_ownership(temporary.file(), &old))?;
    Ok((temporary, target))
}

/// Puts the folder's name in an error that came from making a file in it.
fn name_folder_in_error(file: &Path, error: io::Error) -> io::Error {
    let folder = std::path::absolute(folder_of(file)).unwrap_or_else(|_| folder_of(file).into());
    let folder = path_to_text(folder);
    let cause = match error.kind() {
        io::ErrorKind::PermissionDenied => format!("you may not write in the folder {folder}"),
        io::ErrorKind::ReadOnlyFilesystem => format!("the folder {folder} is on a read-only disk"),
        io::ErrorKind::NotFound if !folder_of(file).exists() => {
            format!("there is no such folder as {folder}")
        }
        _ => format!("the folder {folder} takes no new file: {error}"),
    };
    io::Error::new(error.kind(), cause)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn copy_ownership(file: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, but anyone may keep a group that they belong to.
        let _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
    // A memory stick has one set of permissions for every file, and refuses to change them.
    if file.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    file.set_permissions(old.permissions())
}

fn fill_buffered(
    file: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    fill(&mut writer)?;
    writer.flush()
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_keeps_the_old_file_and_leaves_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, "old").unwrap();
        let result = write_atomically(&path, |out| {
            out.write_all(b"new")?;
            Err(io::Error::other("disk full"))
        });
        assert!(result.is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_refusal_by_the_folder_names_the_folder() {
        let folder = std::env::temp_dir().join("locked");
        let error =
            name_folder_in_error(&folder.join("a.rle"), io::ErrorKind::PermissionDenied.into());
        assert_eq!(
            error.to_string(),
            format!("you may not write in the folder {}", folder.display())
        );
    }

    #[test]
    fn a_file_is_replaced_though_somebody_has_it_open_for_a_moment() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        fs::write(&path, "old").unwrap();
        let reader = File::open(&path).unwrap();
        write_atomically(&path, |out| {
            std::thread::spawn(|| {
                std::thread::sleep(std::time::Duration::from_millis(20));
                drop(reader);
            });
            out.write_all(b"new")
        })
        .unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }

    #[cfg(windows)]
    #[test]
    fn windows_paths_are_plain_and_devices_are_known_by_name() {
        assert!(matches!(prefix_of(&real_path(&std::env::temp_dir())), Some(Prefix::Disk(_))));
        let plain = |path: &str| without_verbatim_prefix(path.into());
        assert_eq!(plain(r"\\?\UNC\host\share\a"), Path::new(r"\\host\share\a"));
        assert_eq!(plain(r"\\?\C:\a."), Path::new(r"\\?\C:\a."));
        let streams =
            ["NUL", r"\\.\pipe\a", r"\\.\C:\a", "a"].map(|path| is_stream(Path::new(path)));
        assert_eq!(streams, [true, true, false, false]);
    }

    #[cfg(unix)]
    #[test]
    fn saving_through_a_link_keeps_the_link_and_the_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("real", &link).unwrap();
        write_atomically(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}

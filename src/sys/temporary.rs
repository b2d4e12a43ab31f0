//! A file that is being written, and that nobody sees until it is whole.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

/// A temporary file, which is deleted unless [`TemporaryFile::rename_to`] is called.
pub enum TemporaryFile {
    /// An `O_TMPFILE` file, which has no name yet, so not even a kill leaves anything behind.
    #[cfg(target_os = "linux")]
    Unnamed {
        file: File,
        folder: std::path::PathBuf,
    },
    Hidden(NamedTempFile),
}

impl TemporaryFile {
    pub fn create_in(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create_in(folder) {
            return Ok(Self::Unnamed { file, folder: folder.into() });
        }
        // Opening it ourselves gives the usual permissions, and errors without the hidden name.
        under_hidden_name(folder, |path| File::create_new(path)).map(Self::Hidden)
    }

    pub fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed { file, .. } => file,
            Self::Hidden(hidden) => hidden.as_file(),
        }
    }

    /// Atomically replaces `target` with this file.
    pub fn rename_to(self, target: &Path) -> io::Result<()> {
        let mut hidden = match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed { file, folder } => {
                under_hidden_name(&folder, |path| unnamed::link(&file, path))?.into_temp_path()
            }
            Self::Hidden(hidden) => hidden.into_temp_path(),
        };
        rename_patiently(&hidden, target)?;
        hidden.disable_cleanup(true);
        Ok(())
    }
}

/// Windows refuses to rename a file while another program has it open, as a virus scanner does for
/// a moment with each new file. So there a refusal is tried again, for half a second.
fn rename_patiently(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    for doublings in 0..9 {
        match std::fs::rename(from, to) {
            Err(error) if is_in_use(&error) => {
                std::thread::sleep(Duration::from_millis(1 << doublings))
            }
            result => return result,
        }
    }
    std::fs::rename(from, to)
}

fn under_hidden_name<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".foxlife-").suffix(".tmp").make_in(folder, make)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    /// `None` where the file system has no such files, or where one could not be named later.
    pub fn create_in(folder: &Path) -> Option<File> {
        let flags = OFlags::WRONLY | OFlags::TMPFILE | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from(0o666)).ok()?);
        Path::new(&handle_of(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle_of(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle_of(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

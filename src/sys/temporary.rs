//! A file that is being written, and that nobody sees until it is whole.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

/// A temporary file, which is deleted unless [`TemporaryFile::rename_to`] is called.
pub enum TemporaryFile {
    /// An `O_TMPFILE` file, which has no name yet, so not even a kill leaves anything behind.
    #[cfg(target_os = "linux")]
    Unnamed(File),
    Hidden(NamedTempFile),
}

impl TemporaryFile {
    pub fn create_in(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Some(file) = unnamed::create_in(folder) {
            return Ok(Self::Unnamed(file));
        }
        // Opening it ourselves gives the usual permissions, and errors without the hidden name.
        under_hidden_name(folder, |path| File::create_new(path)).map(Self::Hidden)
    }

    pub fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => file,
            Self::Hidden(hidden) => hidden.as_file(),
        }
    }

    /// Atomically replaces `target` with this file. `folder` is where this file was created.
    pub fn rename_to(self, target: &Path, folder: &Path) -> io::Result<()> {
        let hidden = match self {
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => {
                under_hidden_name(folder, |path| unnamed::link(&file, path))?.into_temp_path()
            }
            Self::Hidden(hidden) => hidden.into_temp_path(),
        };
        hidden.persist(target).map_err(|failure| failure.error)
    }
}

fn under_hidden_name<T>(
    folder: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".foxlife-").suffix(".tmp").make_in(folder, make)
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::ffi::CString;
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::Path;

    /// `None` where the file system has no such files, or where one could not be named later.
    pub fn create_in(folder: &Path) -> Option<File> {
        let file = File::options().write(true).custom_flags(libc::O_TMPFILE).open(folder).ok()?;
        Path::new(&handle_of(&file)).exists().then_some(file)
    }

    #[allow(unsafe_code)]
    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let from = CString::new(handle_of(file))?;
        let to = CString::new(path.as_os_str().as_encoded_bytes())?;
        let (here, follow) = (libc::AT_FDCWD, libc::AT_SYMLINK_FOLLOW);
        // SAFETY: both pointers are to strings that end in NUL and outlive the call.
        match unsafe { libc::linkat(here, from.as_ptr(), here, to.as_ptr(), follow) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    fn handle_of(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

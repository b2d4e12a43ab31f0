//! Locks by which running copies of foxlife tell each other which files are theirs.

use std::fs::{File, TryLockError};

/// Locks a file until it is closed, without waiting. The lock stops other locks, but no reader.
#[cfg(unix)]
pub fn try_lock_file(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

/// Locks a file until it is closed, without waiting. Windows lets nobody else read the bytes that
/// are locked, so this locks one far past the end.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn try_lock_file(file: &File) -> Result<(), TryLockError> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
    use windows_sys::Win32::Storage::FileSystem::LockFile;

    // SAFETY: the handle is open, and the rest are plain numbers.
    if unsafe { LockFile(file.as_raw_handle(), 0, 1 << 30, 1, 0) } != 0 {
        return Ok(());
    }
    let error = std::io::Error::last_os_error();
    match error.raw_os_error() == Some(ERROR_LOCK_VIOLATION.cast_signed()) {
        true => Err(TryLockError::WouldBlock),
        false => Err(TryLockError::Error(error)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locked_file_can_be_read_but_not_locked_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note");
        std::fs::write(&path, "text").unwrap();
        let open = || File::options().write(true).open(&path).unwrap();
        let first = open();
        try_lock_file(&first).unwrap();
        assert!(matches!(try_lock_file(&open()), Err(TryLockError::WouldBlock)));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "text");
    }
}

//! The bytes of a pattern or a session, taken in so that too many get a refusal and no crash.

use std::borrow::Cow;
use std::path::Path;

use super::gzip::{decompress, is_gzip};
use super::{FileError, MAX_FILE_BYTES, bitmap, detect, npy, wrapping};
use crate::sys::{decode, no_memory_for, read_file_limited, read_head};

/// A shorter text is read without first asking what it is, or whether memory has room for it.
const SMALL_BYTES: usize = 8 << 20;
const HEAD_BYTES: usize = 1 << 16;

/// A file's content, decompressed.
pub struct FileContent<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub(super) warning: Option<&'static str>,
}

impl<'a> FileContent<'a> {
    /// Decompresses `bytes` if they are gzip data. Error messages call them `label`.
    pub fn from_bytes(bytes: impl Into<Cow<'a, [u8]>>, label: &Path) -> Result<Self, FileError> {
        let (bytes, warning) =
            decompress(bytes.into()).map_err(|cause| FileError::new(label, cause))?;
        if !has_room_for_text(&bytes) {
            return Err(FileError::io(label, "read", &no_memory_for(bytes.len() as u64)));
        }
        Ok(Self { bytes, warning })
    }

    pub fn from_path(path: &Path) -> Result<Self, FileError> {
        let length = path.metadata().map_or(0, |file| file.len());
        if (SMALL_BYTES as u64..=MAX_FILE_BYTES).contains(&length) {
            refuse_by_head(path)?;
        }
        let bytes = read_file_limited(path, MAX_FILE_BYTES)
            .map_err(|error| FileError::io(path, "read", &error))?;
        Self::from_bytes(bytes, path)
    }
}

/// Refuses a large file whose start shows that it is no pattern, such as a film.
fn refuse_by_head(path: &Path) -> Result<(), FileError> {
    let head = read_head(path, HEAD_BYTES);
    if is_gzip(&head) || npy::is_npy(&head) || bitmap::has_signature(&head) {
        return Ok(());
    }
    let head = decode(&head);
    let unwrapped = wrapping::unwrap(&head).text;
    // Zeros may pad the end of a pattern, but no pattern starts with them.
    let text = if head.starts_with('\0') { &head } else { &unwrapped };
    detect::refuse_other_files(text).map_err(|fault| fault.locate(path, text))
}

/// Whether memory has room for the copies that decoding and unwrapping make. A failure to
/// allocate one of those would end the program.
fn has_room_for_text(bytes: &[u8]) -> bool {
    if bytes.len() <= SMALL_BYTES || npy::is_npy(bytes) {
        return true;
    }
    let copies = match bytes.is_ascii() {
        true if !bytes.contains(&b'\r') && !bytes.contains(&0) => bytes.len(),
        true => 3 * bytes.len(),
        // A byte beyond ASCII can take three in UTF-8.
        false => 3 * (bytes.len() + 2 * bytes.iter().filter(|byte| !byte.is_ascii()).count()),
    };
    let mut room = Vec::<u8>::new();
    let is_reserved = room.try_reserve_exact(copies).is_ok();
    std::hint::black_box(room);
    is_reserved
}

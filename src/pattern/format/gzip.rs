//! Decompresses a file, in such a way that a small one cannot fill the memory.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::GzDecoder;

use super::MAX_FILE_BYTES;
use crate::sys::read_limited;

const MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Output longer than this is first decompressed without being kept, to learn its size.
const MAX_UNMEASURED_BYTES: u64 = 32 << 20;

/// Why a file cannot be decompressed.
#[derive(Debug, thiserror::Error)]
pub(super) enum GzipError {
    #[error("it was compressed more than twice. Unpack it first")]
    NestedTooDeeply,
    #[error("once decompressed, it passes the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("there is not enough memory to decompress it")]
    OutOfMemory,
    #[error("the gzip data is damaged or cut short ({0}). Get the file again")]
    Damaged(io::Error),
}

impl From<io::Error> for GzipError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::FileTooLarge => Self::TooLarge,
            io::ErrorKind::OutOfMemory => Self::OutOfMemory,
            _ => Self::Damaged(error),
        }
    }
}

pub(super) fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}

/// The plain bytes, and perhaps a warning. A browser sometimes compresses a download that is
/// compressed already, so this goes twice.
pub(super) fn decompress(
    mut bytes: Cow<'_, [u8]>,
) -> Result<(Cow<'_, [u8]>, Option<&'static str>), GzipError> {
    let mut warning = None;
    for _ in 0..2 {
        if is_gzip(&bytes) {
            let (plain, rest) = inflate(&bytes)?;
            if !rest.is_empty() {
                warning = Some("what follows the gzip data was not read");
            }
            bytes = Cow::Owned(plain);
        }
    }
    if is_gzip(&bytes) {
        return Err(GzipError::NestedTooDeeply);
    }
    Ok((bytes, warning))
}

/// The plain bytes, and whatever follows the gzip data and its padding.
fn inflate(zipped: &[u8]) -> io::Result<(Vec<u8>, &[u8])> {
    let mut members = Members(GzDecoder::new(zipped));
    let plain = match read_limited(&mut members, MAX_UNMEASURED_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            let mut all = Members(GzDecoder::new(zipped)).take(MAX_FILE_BYTES + 1);
            let length = io::copy(&mut all, &mut io::sink())?;
            if length > MAX_FILE_BYTES {
                return Err(error);
            }
            let mut plain = Vec::new();
            plain.try_reserve_exact(length as usize)?;
            members = Members(GzDecoder::new(zipped));
            members.read_to_end(&mut plain)?;
            plain
        }
        outcome => outcome?,
    };
    Ok((plain, members.rest()))
}

/// Decodes one gzip member after another. Unlike flate2's `MultiGzDecoder`, and like gzip and
/// Golly, it ends quietly where something else follows a member.
struct Members<'a>(GzDecoder<&'a [u8]>);

impl<'a> Members<'a> {
    /// What follows the member that has just ended, without the padding of a tape or an editor.
    fn rest(&self) -> &'a [u8] {
        let rest = *self.0.get_ref();
        let is_padding = |byte: &&u8| matches!(byte, 0 | 0x1a) || byte.is_ascii_whitespace();
        &rest[rest.iter().take_while(is_padding).count()..]
    }
}

impl Read for Members<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.0.read(buffer)?;
            if length > 0 || buffer.is_empty() || !is_gzip(self.rest()) {
                return Ok(length);
            }
            self.0 = GzDecoder::new(self.rest());
        }
    }
}

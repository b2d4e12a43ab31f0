//! Decompresses a file, in such a way that a small one cannot fill the memory.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::MAX_FILE_BYTES;
use crate::sys::read_limited;

const MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Longer output is measured before it is kept.
const MAX_UNMEASURED_BYTES: u64 = 32 << 20;

pub(super) fn is_gzip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// A browser sometimes compresses a download that is compressed already, so this goes twice.
pub fn decompress(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..2 {
        if bytes.starts_with(&MAGIC) {
            bytes = Cow::Owned(inflate(&bytes).map_err(|error| explain(&error))?);
        }
    }
    if bytes.starts_with(&MAGIC) {
        return Err("it was compressed more than twice. Unpack it first".into());
    }
    Ok(bytes)
}

fn inflate(zipped: &[u8]) -> io::Result<Vec<u8>> {
    match read_limited(MultiGzDecoder::new(zipped), MAX_UNMEASURED_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            let mut all = MultiGzDecoder::new(zipped).take(MAX_FILE_BYTES + 1);
            if io::copy(&mut all, &mut io::sink())? > MAX_FILE_BYTES {
                return Err(error);
            }
            read_limited(MultiGzDecoder::new(zipped), MAX_FILE_BYTES)
        }
        outcome => outcome,
    }
}

fn explain(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::FileTooLarge => {
            format!("once decompressed, it passes the limit of {} MiB", MAX_FILE_BYTES >> 20)
        }
        io::ErrorKind::OutOfMemory => "there is not enough memory to decompress it".into(),
        _ => format!("the gzip data is damaged or cut short ({error}). Get the file again"),
    }
}

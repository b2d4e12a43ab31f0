//! Tells whether a file still holds what it did.

use std::fs::File;
use std::io;
use std::path::Path;

use flate2::CrcWriter;

/// A regular file's length and checksum, as text. `None` if there is no such file to read.
pub fn fingerprint(path: &Path) -> Option<String> {
    let mut file = path.is_file().then(|| File::open(path).ok())??;
    let mut sink = CrcWriter::new(io::sink());
    let length = io::copy(&mut file, &mut sink).ok()?;
    Some(format!("{length}:{:08x}", sink.crc().sum()))
}

//! Tells whether a file still holds what it did.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::SystemTime;

use flate2::CrcWriter;

/// A regular file's length and checksum, as text. `None` if there is no such file to read.
pub fn fingerprint(path: &Path) -> Option<String> {
    summarize(path.is_file().then(|| File::open(path).ok())??)
}

/// The [`fingerprint`] of a file that holds these bytes.
pub fn fingerprint_of(bytes: &[u8]) -> String {
    summarize(bytes).unwrap_or_default()
}

fn summarize(mut file: impl io::Read) -> Option<String> {
    let mut sink = CrcWriter::new(io::sink());
    let length = io::copy(&mut file, &mut sink).ok()?;
    Some(format!("{length}:{:08x}", sink.crc().sum()))
}

/// A file's length and time of change, which tell without reading it that it may have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileStamp(u64, Option<SystemTime>);

impl FileStamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().map(|found| Self(found.len(), found.modified().ok()))
    }
}

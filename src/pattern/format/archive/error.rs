//! Why an archive, or one of its members, cannot be read.

use std::io;

use zip::result::ZipError;

use crate::pattern::format::MAX_FILE_BYTES;

/// As many as a zip archive can list without its 64-bit extension.
pub(super) const MAX_MEMBERS: u64 = u16::MAX as u64;

#[derive(Debug, thiserror::Error)]
pub(super) enum ArchiveError {
    #[error("the archive passes the limit of {} MiB, packed or unpacked", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the archive passes the limit of {MAX_MEMBERS} members")]
    TooManyMembers,
    #[error("once unpacked, it passes the limit of {} MiB", .0 >> 20)]
    MemberTooLarge(u64),
    #[error("there is not enough memory to unpack it")]
    OutOfMemory,
    #[error("it is encrypted, and foxlife takes no password. Unpack the archive first")]
    Encrypted,
    #[error("this is a link, and foxlife follows none in an archive. Name the file itself")]
    Link,
    #[error("it is compressed with {}, and foxlife reads only Deflate. Unpack the archive first", method_name(*.0))]
    UnsupportedMethod(u16),
    #[error("foxlife cannot read this kind of zip archive ({0}). Unpack it first")]
    Unsupported(&'static str),
    #[error("the zip archive is damaged or cut short ({0}). Get the file again")]
    Damaged(String),
}

fn method_name(method: u16) -> String {
    match method {
        9 => "Deflate64".into(),
        12 => "bzip2".into(),
        14 => "LZMA".into(),
        93 => "Zstandard".into(),
        95 => "XZ".into(),
        _ => format!("method {method}"),
    }
}

impl From<io::Error> for ArchiveError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::OutOfMemory => Self::OutOfMemory,
            _ => match error.downcast::<ZipError>() {
                Ok(inner) => inner.into(),
                Err(error) => Self::Damaged(error.to_string().to_lowercase()),
            },
        }
    }
}

impl From<ZipError> for ArchiveError {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::CompressionMethodNotSupported(method) => Self::UnsupportedMethod(method),
            ZipError::UnsupportedArchive(cause) => Self::Unsupported(cause),
            ZipError::InvalidArchive(cause) if cause.contains("EOCD") => {
                Self::Damaged("the list of members at its end is missing".into())
            }
            ZipError::InvalidArchive(cause) => Self::Damaged(cause.to_lowercase()),
            other => Self::Damaged(other.to_string()),
        }
    }
}

//! Zip archives, read in place. Nothing is unpacked to disk, so no member can reach outside.
//!
//! An archive is treated as a folder: `x.zip/folder/p.rle` is the path of a member.

mod error;
mod kind;
mod place;
mod rules;
mod source;

pub use place::{ArchivePath, is_zip};
pub use rules::ArchiveRules;
pub use source::Archive;

//! The formats' tests, and the one way in which they all read a file.

mod damaged;
mod grids;
mod large;
mod misreading;
mod round_trip;
mod untidy;

use std::path::Path;

use super::*;
use crate::rule::RuleFiles;
use crate::sys::test_rng::TestRng;

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Loaded, FileError> {
    let rules = RuleFiles::default();
    match name {
        "-" => Reader::new(&rules).read_bytes(bytes.as_ref(), name),
        _ => Reader::new(&rules)
            .read_file(&FileContent::from_bytes(bytes.as_ref(), Path::new(name))?, Path::new(name)),
    }
}

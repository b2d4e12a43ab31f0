mod damaged;
mod round_trip;
mod untidy;

use std::path::Path;

use super::*;
use crate::rule::RuleFiles;

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Loaded, FileError> {
    let rules = RuleFiles::default();
    match name {
        "-" => Reader::new(&rules).read_bytes(bytes.as_ref(), name),
        _ => Reader::new(&rules).read_file(bytes.as_ref(), Path::new(name)),
    }
}

/// A small seeded generator, so that a failure can be run again.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

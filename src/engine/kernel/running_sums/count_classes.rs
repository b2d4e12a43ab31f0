//! Reduces lists of counts to single spans, by replacing each count with a class.
//!
//! The classes are 0 for a count in neither list, 1 for birth only, 2 for both, and 3 for survival
//! only. So birth is on classes 1 to 2, and survival on 2 to 3.

use std::ops::RangeInclusive;

use super::lanes::{CHUNK, add};
use crate::engine::kernel::lane::Lane;
use crate::rule::CountSet;

/// With more steps than this, it is quicker to look each count up.
const MAX_STEPS: usize = 24;
/// The most counts in a table to look them up in.
const MAX_TABLE_LENGTH: u32 = 1 << 24;

/// How many chunks are compared with a step before the next step is taken.
const BLOCK_CHUNKS: usize = 8;

/// The class of every count.
#[derive(Debug)]
pub enum CountClasses {
    /// Each count at which the class changes, and by how much. They are compared a chunk at a time.
    Steps(Vec<(u32, i8)>),
    /// The class of each count. Any higher one has class 0.
    Table(Vec<u8>),
}

impl CountClasses {
    pub const BIRTH: RangeInclusive<u32> = 1..=2;
    pub const SURVIVAL: RangeInclusive<u32> = 2..=3;

    pub fn new(birth: &CountSet, survival: &CountSet) -> Self {
        let class = |count: u32| match (birth.contains(count), survival.contains(count)) {
            (false, false) => 0,
            (true, false) => 1,
            (true, true) => 2,
            (false, true) => 3,
        };
        let spans = birth.spans().iter().chain(survival.spans());
        let mut edges: Vec<_> = spans.flat_map(|span| [*span.start(), span.end() + 1]).collect();
        edges.sort_unstable();
        edges.dedup();
        match edges.last() {
            Some(&end) if edges.len() > MAX_STEPS && end <= MAX_TABLE_LENGTH => {
                Self::Table((0..end).map(|count| class(count) as u8).collect())
            }
            _ => {
                let step = |at: u32| (at, class(at) - at.checked_sub(1).map_or(0, class));
                Self::Steps(edges.into_iter().map(step).collect())
            }
        }
    }

    /// About how many chunks could be read in the time that a chunk of counts takes.
    pub fn reads(&self) -> usize {
        match self {
            Self::Steps(steps) => 2 * steps.len(),
            Self::Table(_) => 2 * MAX_STEPS,
        }
    }

    /// Replaces each count by its class.
    #[inline(always)]
    pub fn classify<T: Lane>(&self, counts: &mut [[T; CHUNK]]) {
        match self {
            Self::Steps(steps) => {
                // With the steps outermost, the classes stay in memory, and the lanes vectorize.
                let mut classes = [[T::from(0); CHUNK]; BLOCK_CHUNKS];
                for block in counts.chunks_mut(BLOCK_CHUNKS) {
                    let classes = &mut classes[..block.len()];
                    classes.fill([T::from(0); CHUNK]);
                    for &(at, change) in steps {
                        let at = T::from_low_bits(at.into());
                        let change = T::from_low_bits(change as u64);
                        for (classes, counts) in classes.iter_mut().zip(&*block) {
                            *classes = add(*classes, step_at(*counts, at, change));
                        }
                    }
                    block.copy_from_slice(classes);
                }
            }
            Self::Table(classes) => {
                for count in counts.as_flattened_mut() {
                    let index: u64 = (*count).into();
                    *count = classes.get(index as usize).copied().unwrap_or(0).into();
                }
            }
        }
    }
}

/// `change` for each count that is at least `at`, and 0 for the rest.
#[inline(always)]
fn step_at<T: Lane>(mut counts: [T; CHUNK], at: T, change: T) -> [T; CHUNK] {
    for count in &mut counts {
        *count = change & T::from_low_bits(u64::from(*count >= at).wrapping_neg());
    }
    counts
}

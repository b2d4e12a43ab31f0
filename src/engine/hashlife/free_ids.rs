//! The ids that one thread holds for the squares that it will add to a shared store.

use std::ops::Range;

use super::id::Id;
use super::shared_index::SharedIndex;

/// Unused ids of one kind that belong to one thread.
#[derive(Default)]
pub struct FreeIds {
    current: Range<Id>,
    /// A whole chunk, or nothing once that has become the current one.
    spare: Range<Id>,
    /// How many ids have been used since this was last reset.
    pub used: usize,
}

impl FreeIds {
    /// Makes sure of at least a chunk of ids. Returns false if `new_chunk` has none to give.
    #[inline(always)]
    pub fn fill(&mut self, new_chunk: impl Fn() -> Option<Range<Id>>) -> bool {
        while self.spare.is_empty() {
            let Some(chunk) = new_chunk() else { return false };
            *(if self.current.is_empty() { &mut self.current } else { &mut self.spare }) = chunk;
        }
        true
    }

    /// The id of a square, which takes up the next free one if it is new.
    #[inline(always)]
    pub fn find_or_add(
        &mut self,
        index: &SharedIndex,
        hash: u32,
        is_match: impl Fn(Id) -> bool,
        write: impl Fn(Id),
    ) -> Id {
        let new = self.current.start;
        let id = index.find_or_add(hash, is_match, new, || write(new));
        if id == new {
            (self.current.start, self.used) = (new + 1, self.used + 1);
            if self.current.is_empty() {
                self.current = std::mem::take(&mut self.spare);
            }
        }
        id
    }
}

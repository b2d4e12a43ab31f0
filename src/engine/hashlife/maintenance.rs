//! Keeps the store within its budget: collects its garbage, doubles its indexes, or replaces it.

use super::HashLife;
use super::collect::Collected;
use super::convert::{self, ConversionCache};
use super::id::{EMPTY, Id};
use super::store::Store;
use super::streams::Streams;
use crate::engine::{EngineError, Slice};
use crate::pattern::{Cells, Count};

impl HashLife {
    pub(super) fn begin_collection(&mut self) {
        let mut working = self.jump.abandon(&mut self.store);
        self.jump.forget_ids();
        let budget = self.store.budget;
        if let Some(streams) = &mut self.streams {
            streams.limit_lanes(self.tree.level);
            working.extend(streams.release(&mut self.store));
        }
        let released_bytes = self.store.budget - budget;
        self.store.begin_collection(self.tree.root, &working, released_bytes);
        self.is_short_of_room = false;
    }

    /// Forgets the jumps so far, since the cells are about to change.
    pub(super) fn restart(&mut self) {
        self.jump.abandon(&mut self.store);
        self.streams.iter_mut().for_each(Streams::restart);
        (self.longest_jump, self.last_wanted) = (0, Count::ZERO);
    }

    /// Goes on with collecting garbage and doubling the indexes. Returns false if the slice ended
    /// first.
    pub(super) fn maintain(&mut self, slice: &Slice) -> Result<bool, EngineError> {
        loop {
            if self.store.collection.is_some() {
                self.cache = ConversionCache::default();
                let collected = self.store.collect_some(&mut self.tree.root);
                if collected == Collected::TooLittle && self.is_short_of_room {
                    if !self.streams.as_mut().is_some_and(Streams::fall_back) {
                        return Err(self.out_of_memory());
                    }
                    // What was kept for the jump that is given up can go too.
                    self.begin_collection();
                }
            } else if self.store.branch_index.needs_growth() {
                self.store.branch_index.grow_some();
            } else if self.store.leaf_index.needs_growth() {
                self.store.leaf_index.grow_some();
            } else {
                return Ok(true);
            }
            if slice.is_over() {
                return Ok(false);
            }
        }
    }

    /// Adds `cells` to the store and returns their root, or `None` if they exceed the budget.
    /// Rather than wait for a collection, it replaces the store with an empty one.
    pub(super) fn import(&mut self, cells: &Cells) -> Option<Id> {
        if !self.store.is_read_only()
            && let Some(root) = convert::import(&mut self.store, cells, &mut self.cache)
        {
            return Some(root);
        }
        // The old store is freed first, so that the two never take memory at once.
        self.empty_store();
        convert::import(&mut self.store, cells, &mut self.cache)
    }

    /// Drops the cells and frees the squares. The rule and the back-off of trials stay.
    pub fn clear(&mut self) {
        self.restart();
        self.empty_store();
    }

    pub(super) fn empty_store(&mut self) {
        if let Some(streams) = &mut self.streams {
            streams.release(&mut self.store);
        }
        self.store = Store::new(self.store.layout, self.store.budget as u64);
        self.jump.forget_workers();
        (self.tree.root, self.cache) = (EMPTY, ConversionCache::default());
    }
}

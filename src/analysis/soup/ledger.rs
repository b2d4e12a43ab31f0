//! Adds up the batches of soups that the threads finish, in the order of their numbers.
//!
//! So the total is always that of the first so many soups, and a search can go on from it.

use std::collections::{BTreeMap, BTreeSet};

use super::source::SoupStart;
use super::tally::Tally;

/// A thread stops to measure lifespans once so many soups wait for that, or so many given soups are
/// held beyond the samples.
const MAX_UNMEASURED: usize = 1 << 16;
const MAX_GIVEN: usize = 1 << 12;

/// What some consecutive soups have left.
#[derive(Default)]
pub struct SoupBatch {
    pub tally: Tally,
    /// The soups by number, if no seed can make them again.
    pub given: BTreeMap<u64, SoupStart>,
}

impl SoupBatch {
    pub fn is_full(&self) -> bool {
        self.tally.unmeasured.len() >= MAX_UNMEASURED
            || self.given.len() >= MAX_GIVEN + self.tally.objects.len()
    }

    /// Forgets the given soups that no report will name.
    pub fn drop_unnamed(&mut self) {
        let named = BTreeSet::from_iter(self.tally.named_soups());
        self.given.retain(|number, _| named.contains(number));
    }
}

#[derive(Default)]
pub struct Ledger {
    pub total: SoupBatch,
    /// The batches that wait for an earlier one, by how many soups come before them.
    early: BTreeMap<u64, SoupBatch>,
}

impl Ledger {
    pub fn after(tally: Tally) -> Self {
        Self { total: SoupBatch { tally, ..SoupBatch::default() }, early: BTreeMap::new() }
    }

    pub fn add(&mut self, soups_before: u64, batch: SoupBatch) {
        self.early.insert(soups_before, batch);
        let total = &mut self.total;
        while let Some(batch) = self.early.remove(&total.tally.soups) {
            total.tally.add(batch.tally);
            total.given.extend(batch.given);
        }
    }
}

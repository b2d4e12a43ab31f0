//! Adds up the batches of soups that the threads finish, in the order of their numbers.
//!
//! So the total is always that of the first so many soups, and a search can go on from it.

use std::collections::BTreeMap;

use super::source::SoupStart;
use super::tally::{Lifespan, Tally};

/// What some consecutive soups have left.
#[derive(Default)]
pub struct SoupBatch {
    pub tally: Tally,
    /// The soups that may be among the longest-lived, each with a time by which it had settled.
    /// Finding the exact time costs far more than the soup, so it is put off, and done for few.
    pub unmeasured: Vec<Lifespan>,
    /// The soups by number, if no seed can make them again.
    pub given: BTreeMap<u64, SoupStart>,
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
            total
                .unmeasured
                .extend(batch.unmeasured.into_iter().filter(|&it| total.tally.would_keep(it)));
            total.given.extend(batch.given);
        }
    }
}

//! The hash table that finds a square by its contents.

use std::ops::Range;

use super::bucket::{Bucket, SLOTS, home_of, slot_of, split};
use super::id::{Id, make_room};
use super::shared_index::SharedIndex;
use crate::sys::{ThreadPool, append_some_zeros, prefetch};

const FIRST_BITS: u32 = 5;
/// A table with this many buckets takes too long to double at once, so it waits for
/// [`HashIndex::grow_some`] for as long as it can.
const LARGE: usize = if cfg!(test) { 1 << 9 } else { 1 << 17 };
/// How many buckets one thread deals with in one step of doubling.
const GROWTH_STEP: usize = LARGE / 32;

/// A hash table with open addressing, by [`Bucket`]s. A slot keeps the hash beside the id, so a
/// search looks at a square only when it is almost surely the right one, and growing looks at none.
pub struct HashIndex {
    buckets: Vec<Bucket>,
    /// A search starts at the hash's top bits, which keeps the buckets nearly in order of hash.
    shift: u32,
    used: usize,
    budget: usize,
    /// How many threads double the table.
    pub threads: usize,
    /// The doubling that is under way, during which the table cannot be used.
    growth: Option<Doubling>,
}

/// A doubling that is under way.
struct Doubling {
    old_size: usize,
    /// The buckets before this one still hold their entries for the old size.
    unmoved: usize,
    /// Entries whose new places are not yet free.
    waiting: Vec<u64>,
}

/// The unused slot at which a failed search ended, where the missing entry belongs.
pub struct Vacancy {
    bucket: usize,
    slot: usize,
}

impl HashIndex {
    pub fn new(budget: usize) -> Self {
        Self {
            buckets: vec![Bucket::default(); 1 << FIRST_BITS],
            shift: 32 - FIRST_BITS,
            used: 0,
            budget,
            threads: 1,
            growth: None,
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        if let Some(bucket) = self.buckets.get((hash >> self.shift) as usize) {
            prefetch(bucket);
        }
    }

    /// Fetches the bucket after the hash's first, if a search would go on to it.
    #[inline(always)]
    pub fn prefetch_overflow(&self, hash: u32) {
        let home = (hash >> self.shift) as usize;
        let is_full = self.buckets[home].0[SLOTS - 1] != 0;
        prefetch(&self.buckets[(home + usize::from(is_full)) & (self.buckets.len() - 1)]);
    }

    /// See [`Bucket::guess`]. It misses the few entries that have overflowed their bucket.
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> Id {
        self.buckets[(hash >> self.shift) as usize].guess(hash)
    }

    #[inline(always)]
    pub fn find(&self, hash: u32, is_match: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let mut at = (hash >> self.shift) as usize;
        loop {
            let bucket = &self.buckets[at];
            if let Some(id) = bucket.find(hash, &is_match) {
                return Ok(id);
            } else if bucket.0[SLOTS - 1] == 0 {
                return Err(Vacancy { bucket: at, slot: bucket.used() });
            }
            at = (at + 1) & (self.buckets.len() - 1);
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, Vacancy { bucket, slot }: Vacancy, hash: u32, id: Id) {
        self.buckets[bucket].0[slot % SLOTS] = slot_of(hash, id);
        self.used += 1;
        if self.used > self.limit() {
            self.grow_if_urgent();
        }
    }

    /// The table's size in bytes once `more` entries are added.
    pub fn bytes_with(&self, more: usize) -> usize {
        size_of_val(&self.buckets[..]) << usize::from(self.used + more > self.limit())
    }

    /// Empties these slots, and says whether there are more after them. The table is sound again
    /// once all are empty.
    pub fn clear(&mut self, slots: Range<usize>) -> bool {
        let size = self.buckets.len();
        let [start, end] = [slots.start, slots.end].map(|slot| (slot / SLOTS).min(size));
        self.buckets[start..end].fill(Bucket::default());
        self.used = 0;
        end < size
    }

    /// Puts back entries that were cleared, each given by its hash and id.
    pub fn extend(&mut self, entries: impl Iterator<Item = (u32, Id)> + Clone) {
        const LOOKAHEAD: usize = 16;
        let mut ahead = entries.clone().skip(LOOKAHEAD);
        for (hash, id) in entries {
            if let Some((hash, _)) = ahead.next() {
                self.prefetch(hash);
            }
            self.place(slot_of(hash, id));
            self.used += 1;
        }
    }

    /// Lends the table to several threads. What they add must be reported to [`HashIndex::count`].
    pub fn share(&mut self) -> SharedIndex<'_> {
        SharedIndex::new(&mut self.buckets, self.shift)
    }

    pub fn count(&mut self, added: usize) {
        self.used += added;
    }

    /// How many entries there are.
    pub fn used(&self) -> usize {
        self.used
    }

    /// How many entries can be added before the table should grow.
    pub fn room(&self) -> usize {
        self.limit().saturating_sub(self.used)
    }

    /// Grows a small table at once, until so many entries past its [`HashIndex::room`] do no harm.
    pub fn allow_excess(&mut self, excess: usize) {
        while self.buckets.len() < excess || self.is_growing() {
            self.grow_some();
        }
    }

    fn limit(&self) -> usize {
        self.buckets.len() * (SLOTS - 2)
    }

    pub fn is_growing(&self) -> bool {
        self.growth.is_some()
    }

    /// Whether [`HashIndex::grow_some`] has work to do.
    pub fn needs_growth(&self) -> bool {
        self.is_growing() || self.used > self.limit()
    }

    #[cold]
    fn grow_if_urgent(&mut self) {
        if self.buckets.len() < LARGE || self.used > self.buckets.len() * (SLOTS - 1) {
            while self.needs_growth() {
                self.grow_some();
            }
        }
    }

    /// Takes a step in doubling the table in place. Each bucket splits into two that lie twice as
    /// far along, so working backward it overwrites only buckets that have been split already. The
    /// few entries that belong elsewhere wait until the end.
    pub fn grow_some(&mut self) {
        let size = self.buckets.len();
        let mut growth = self.growth.take().unwrap_or_else(|| {
            make_room(&mut self.buckets, size, self.budget);
            self.shift -= 1;
            Doubling { old_size: size, unmoved: size, waiting: Vec::new() }
        });
        if size < 2 * growth.old_size {
            append_some_zeros(&mut self.buckets, 2 * growth.old_size - size, self.threads);
        } else if growth.unmoved > 1 {
            let end = growth.unmoved;
            growth.unmoved = end.saturating_sub(self.threads * GROWTH_STEP).max(end.div_ceil(2));
            growth.waiting.extend(self.split_buckets(growth.unmoved..end));
        } else {
            let first = [self.buckets[0]];
            growth.waiting.extend(split(&first, &mut self.buckets[..2], 0, self.shift));
            return growth.waiting.into_iter().for_each(|slot| self.place(slot));
        }
        self.growth = Some(growth);
    }

    /// Splits buckets that all lie before their new places, and gives the entries that must wait.
    fn split_buckets(&mut self, range: Range<usize>) -> impl Iterator<Item = u64> + use<> {
        let (old, new) = self.buckets[..2 * range.end].split_at_mut(2 * range.start);
        let mut waiting = vec![Vec::new(); range.len().div_ceil(GROWTH_STEP)];
        let pieces = old[range.clone()].chunks(GROWTH_STEP).zip(new.chunks_mut(2 * GROWTH_STEP));
        let (jobs, shift) = (pieces.zip(range.step_by(GROWTH_STEP)).zip(&mut waiting), self.shift);
        ThreadPool::shared().for_each(jobs, |(((old, new), first), waiting)| {
            *waiting = split(old, new, first, shift);
        });
        waiting.into_iter().flatten()
    }

    #[inline(always)]
    fn place(&mut self, slot: u64) {
        let mut at = home_of(slot, self.shift);
        while !self.buckets[at].push(slot) {
            at = (at + 1) & (self.buckets.len() - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_found_after_doublings_even_where_hashes_crowd() {
        // One hash in 64 is at the very end of the table, and one in 64 is 0.
        let hash = |id: Id| match id % 64 {
            0 => u32::MAX - id,
            1 => 0,
            _ => id.wrapping_mul(id).wrapping_mul(0x9e37_79b9),
        };
        for threads in [1, 3] {
            let mut index = HashIndex { threads, ..HashIndex::new(1 << 20) };
            for id in 1..20_000 {
                let vacancy = index.find(hash(id), |found| found == id).err().unwrap();
                index.fill(vacancy, hash(id), id);
            }
            assert!((1..20_000).all(|id| index.find(hash(id), |found| found == id).is_ok()));
            assert_eq!(index.buckets.iter().map(Bucket::used).sum::<usize>(), 19_999);
        }
    }
}

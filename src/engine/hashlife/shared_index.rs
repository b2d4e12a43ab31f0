//! The hash table as several threads see it at once, with no locks.

use std::sync::atomic::{AtomicU64, Ordering};

use super::bucket::{Bucket, SLOTS, slot_of};
use super::id::Id;
use crate::sys::{SharedVec, prefetch, prefetch_to_write};

/// A `HashIndex` that several threads search and fill at once. It cannot grow.
pub struct SharedIndex<'a> {
    buckets: SharedVec<'a, Bucket, AtomicU64, SLOTS>,
    shift: u32,
}

#[inline(always)]
fn read(slots: &[AtomicU64; SLOTS]) -> Bucket {
    Bucket(std::array::from_fn(|i| slots[i].load(Ordering::Acquire)))
}

impl<'a> SharedIndex<'a> {
    /// A search starts at the bucket that a hash names once it is shifted right by `shift`.
    pub fn new(buckets: &'a mut Vec<Bucket>, shift: u32) -> Self {
        Self { buckets: SharedVec::new(buckets), shift }
    }

    #[inline(always)]
    fn buckets(&self) -> &[[AtomicU64; SLOTS]] {
        self.buckets.items()
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.buckets()[(hash >> self.shift) as usize]);
    }

    /// Takes from other cores the bucket to which an entry with this hash would most likely go.
    #[inline(always)]
    pub fn prefetch_vacancy(&self, hash: u32) {
        let (buckets, home) = (self.buckets(), (hash >> self.shift) as usize);
        let is_full = buckets[home][SLOTS - 1].load(Ordering::Relaxed) != 0;
        prefetch_to_write(&buckets[(home + usize::from(is_full)) & (buckets.len() - 1)]);
    }

    /// See [`Bucket::guess`].
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> Id {
        read(&self.buckets()[(hash >> self.shift) as usize]).guess(hash)
    }

    /// The entry that matches. If there is none, `write` stores the square under the id `new`,
    /// which becomes the entry.
    ///
    /// Slots fill in order. So if the one after those that were seen is still free, no entry has
    /// been missed. Of threads that add equal squares at once, one wins it and the others look again.
    #[inline(always)]
    pub fn find_or_add(
        &self,
        hash: u32,
        is_match: impl Fn(Id) -> bool,
        new: Id,
        write: impl Fn(),
    ) -> Id {
        let (buckets, mut at) = (self.buckets(), (hash >> self.shift) as usize);
        loop {
            let seen = read(&buckets[at]);
            if let Some(id) = seen.find(hash, &is_match) {
                return id;
            }
            let Some(vacancy) = buckets[at].get(seen.used()) else {
                at = (at + 1) & (buckets.len() - 1);
                continue;
            };
            write();
            let entry = slot_of(hash, new);
            if vacancy.compare_exchange(0, entry, Ordering::Release, Ordering::Relaxed).is_ok() {
                return new;
            }
        }
    }
}

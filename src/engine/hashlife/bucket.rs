//! A cache line of the hash table, and how it splits in two when the table doubles.
//!
//! ```text
//! a bucket   | slot | slot | slot | 0 | 0 | 0 | 0 | 0 |   The slots fill from the left.
//! a slot     | hash, with its lowest bit set | id |       32 bits each, the hash above the id.
//! ```
//!
//! Whether a square is found, and in which slot, is as good as random. A wrongly predicted branch
//! costs more than looking at all eight slots, so nothing here branches on their contents.

use super::id::{EMPTY, Id};
use crate::sys::plain_numbers;

pub const SLOTS: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Bucket(pub [u64; SLOTS]);

plain_numbers!(Bucket { 0: [u64; SLOTS] });

#[inline(always)]
pub fn slot_of(hash: u32, id: Id) -> u64 {
    u64::from(hash | 1) << 32 | u64::from(id)
}

/// The bucket at which the search for a slot's entry starts, in a table of 2^(32 - `shift`).
#[inline(always)]
pub fn home_of(slot: u64, shift: u32) -> usize {
    (slot >> 32 >> shift) as usize
}

impl Bucket {
    /// An id that has this hash, or [`EMPTY`].
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> Id {
        let [a, b, c, d, e, f, g, h] = self.0.map(|slot| slot ^ slot_of(hash, 0));
        let least = a.min(b).min(c.min(d)).min(e.min(f).min(g.min(h)));
        std::hint::select_unpredictable(least >> 32 == 0, least as Id, EMPTY)
    }

    /// The id that has this hash and matches.
    #[inline(always)]
    pub fn find(&self, hash: u32, is_match: impl Fn(Id) -> bool) -> Option<Id> {
        match self.guess(hash) {
            EMPTY => None,
            id if is_match(id) => Some(id),
            _ => {
                std::hint::cold_path();
                let mut ids =
                    self.0.iter().filter_map(|slot| (slot ^ slot_of(hash, 0)).try_into().ok());
                ids.find(|&id| is_match(id))
            }
        }
    }

    /// How many slots are in use.
    #[inline(always)]
    pub fn used(&self) -> usize {
        self.0.iter().map(|slot| slot >> 32 & 1).sum::<u64>() as usize
    }

    /// Adds an entry. Returns false if the bucket is full.
    #[inline(always)]
    pub fn push(&mut self, slot: u64) -> bool {
        let used = self.used();
        self.0.get_mut(used).map(|vacancy| *vacancy = slot).is_some()
    }
}

/// Splits each bucket of `old`, whose first has the index `first`, into two of `new`. `shift` is
/// that of the doubled table. Gives the entries whose places are not in `new`.
pub fn split(old: &[Bucket], new: &mut [Bucket], first: usize, shift: u32) -> Vec<u64> {
    let mut overflowed = Vec::new();
    for ((index, bucket), pair) in (first..).zip(old).zip(new.as_chunks_mut::<2>().0) {
        *pair = [Bucket::default(); 2];
        let mut used = [0; 2];
        for slot in bucket.0 {
            let home = home_of(slot, shift);
            if (home / 2 != index) & (slot != 0) {
                overflowed.push(slot);
            } else {
                pair[home % 2].0[used[home % 2] % SLOTS] = slot;
                used[home % 2] += 1;
            }
        }
    }
    overflowed.retain(|&slot| {
        let from_home = new.get_mut(home_of(slot, shift).wrapping_sub(2 * first)..);
        !from_home.is_some_and(|buckets| buckets.iter_mut().any(|bucket| bucket.push(slot)))
    });
    overflowed
}

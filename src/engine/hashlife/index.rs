//! The hash table that finds a square by its contents.

use std::ops::Range;

use super::id::{Id, make_room};
use crate::sys::prefetch;

const FIRST_BITS: u32 = 8;
/// A table with this many slots takes too long to double at once, so it waits for
/// [`HashIndex::grow_some`] for as long as it can.
const LARGE: usize = if cfg!(test) { 1 << 12 } else { 1 << 20 };
/// How many slots one step of doubling deals with.
const GROWTH_STEP: usize = LARGE / 32;

/// A hash table with open addressing. A slot keeps the hash above the id, so a search looks at a
/// square only when it is almost surely the right one, and growing looks at none. An unused slot is
/// 0.
pub struct HashIndex {
    slots: Vec<u64>,
    /// A search starts at the hash's top bits, which keeps the slots nearly in order of hash.
    shift: u32,
    used: usize,
    budget: usize,
    /// The doubling that is under way, during which the table cannot be used.
    growth: Option<Doubling>,
}

/// A doubling that is under way.
struct Doubling {
    old_size: usize,
    /// The slots before this one still hold their entries for the old size.
    unmoved: usize,
    /// Entries whose new places are not yet free.
    waiting: Vec<u64>,
}

/// The unused slot at which a failed search ended, where the missing entry belongs.
pub struct Vacancy(usize);

impl HashIndex {
    pub fn new(budget: usize) -> Self {
        Self {
            slots: vec![0; 1 << FIRST_BITS],
            shift: 32 - FIRST_BITS,
            used: 0,
            budget,
            growth: None,
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        if let Some(slot) = self.slots.get((hash >> self.shift) as usize) {
            prefetch(slot);
        }
    }

    #[inline(always)]
    pub fn find(&self, hash: u32, is_match: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let mut at = (hash >> self.shift) as usize;
        loop {
            let slot = self.slots[at];
            if (slot >> 32) as u32 == hash && slot != 0 && is_match(slot as Id) {
                return Ok(slot as Id);
            }
            if slot == 0 {
                return Err(Vacancy(at));
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, Vacancy(at): Vacancy, hash: u32, id: Id) {
        self.slots[at] = u64::from(hash) << 32 | u64::from(id);
        self.used += 1;
        if self.used > self.limit() {
            self.grow_if_urgent();
        }
    }

    /// The table's size in bytes once `more` entries are added.
    pub fn bytes_with(&self, more: usize) -> usize {
        size_of_val(&self.slots[..]) << usize::from(self.used + more > self.limit())
    }

    /// Empties these slots, and says whether there are more after them. The table is sound again
    /// once all are empty.
    pub fn clear(&mut self, slots: Range<usize>) -> bool {
        let size = self.slots.len();
        self.slots[slots.start.min(size)..slots.end.min(size)].fill(0);
        self.used = 0;
        slots.end < size
    }

    /// Puts back entries that were cleared, each given by its hash and id.
    pub fn extend(&mut self, entries: impl Iterator<Item = (u32, Id)> + Clone) {
        const LOOKAHEAD: usize = 16;
        let mut ahead = entries.clone().skip(LOOKAHEAD);
        for (hash, id) in entries {
            if let Some((hash, _)) = ahead.next() {
                self.prefetch(hash);
            }
            self.place(u64::from(hash) << 32 | u64::from(id));
            self.used += 1;
        }
    }

    fn limit(&self) -> usize {
        self.slots.len() / 4 * 3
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
        if self.slots.len() < LARGE || self.used > self.slots.len() / 8 * 7 {
            while self.needs_growth() {
                self.grow_some();
            }
        }
    }

    /// Takes a step in doubling the table in place. Nearly every entry moves to about twice as far
    /// along, so working backward it lands among those that have moved already. The few others
    /// wait until the end.
    pub fn grow_some(&mut self) {
        let size = self.slots.len();
        let mut growth = self.growth.take().unwrap_or_else(|| {
            make_room(&mut self.slots, size, self.budget);
            self.shift -= 1;
            Doubling { old_size: size, unmoved: size, waiting: Vec::new() }
        });
        if size < 2 * growth.old_size {
            self.slots.resize((size + GROWTH_STEP).min(2 * growth.old_size), 0);
        } else if growth.unmoved > 0 {
            let first = growth.unmoved.saturating_sub(GROWTH_STEP);
            for from in (first..growth.unmoved).rev() {
                let slot = std::mem::take(&mut self.slots[from]);
                if slot != 0 {
                    let home = (slot >> 32 >> self.shift) as usize;
                    match self.slots[home..].iter_mut().find(|slot| **slot == 0) {
                        Some(vacancy) if home >= from => *vacancy = slot,
                        _ => growth.waiting.push(slot),
                    }
                }
            }
            growth.unmoved = first;
        } else {
            return growth.waiting.into_iter().for_each(|slot| self.place(slot));
        }
        self.growth = Some(growth);
    }

    #[inline(always)]
    fn place(&mut self, slot: u64) {
        let mut at = (slot >> 32 >> self.shift) as usize;
        while self.slots[at] != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = slot;
    }
}

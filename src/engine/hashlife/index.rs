//! The hash table that finds a square by its contents.

use super::store::{Id, make_room};
use crate::sys::prefetch;

const FIRST_BITS: u32 = 8;

/// Open addressing. A slot keeps the hash above the id, so a search looks at a square only when
/// it is almost surely the right one, and growing looks at none. An unused slot is 0.
pub struct Index {
    slots: Vec<u64>,
    /// A search starts at the hash's top bits, which keeps the slots nearly in order of hash.
    shift: u32,
    used: usize,
    budget: usize,
}

/// The slot that a search ended on.
pub struct Vacancy(usize);

impl Index {
    pub fn new(budget: usize) -> Self {
        Self { slots: vec![0; 1 << FIRST_BITS], shift: 32 - FIRST_BITS, used: 0, budget }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        if let Some(slot) = self.slots.get((hash >> self.shift) as usize) {
            prefetch(slot);
        }
    }

    #[inline(always)]
    pub fn find(&self, hash: u32, is_it: impl Fn(Id) -> bool) -> Result<Id, Vacancy> {
        let mut at = (hash >> self.shift) as usize;
        loop {
            let slot = self.slots[at];
            if (slot >> 32) as u32 == hash && slot != 0 && is_it(slot as Id) {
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
            self.grow();
        }
    }

    /// Its size once `more` entries are added.
    pub fn bytes_with(&self, more: usize) -> usize {
        size_of_val(&self.slots[..]) << usize::from(self.used + more > self.limit())
    }

    /// Replaces the entries with no more than there were, each given by its hash and id.
    pub fn refill(&mut self, entries: impl Iterator<Item = (u32, Id)> + Clone) {
        const LOOKAHEAD: usize = 16;
        self.slots.fill(0);
        self.used = 0;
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

    /// Doubles in place. Nearly every entry moves to about twice as far along, so working backward
    /// it lands among those that have moved already. The few others wait until the end.
    #[cold]
    fn grow(&mut self) {
        let size = self.slots.len();
        make_room(&mut self.slots, size, self.budget);
        self.slots.resize(2 * size, 0);
        self.shift -= 1;
        let mut waiting = Vec::new();
        for from in (0..size).rev() {
            let slot = std::mem::take(&mut self.slots[from]);
            if slot != 0 {
                let home = (slot >> 32 >> self.shift) as usize;
                match self.slots[home..].iter_mut().find(|slot| **slot == 0) {
                    Some(vacancy) if home >= from => *vacancy = slot,
                    _ => waiting.push(slot),
                }
            }
        }
        waiting.into_iter().for_each(|slot| self.place(slot));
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

//! Remembers what became of recent windows, for rules that cost more to step than to look up.
//!
//! Oscillators of any period, and the signals in a machine, show the same windows again and again.
//! Chaos never does, and storing its windows can cost as much as stepping them. So under a rule that
//! is quick to step, a new window leaves only its hash, and is stored when it comes a second time.

use super::{Square, WindowRule, Windows};
use crate::engine::kernel::{Kernel, Lanes, Vector};
use crate::sys::{huge_vec, prefetch};

/// Several slots for each entry make it rare for two to want the same one.
const SLOTS_FOR_AN_ENTRY: usize = 8;
/// A memo is too small if, in one turn of its ring, one miss in so many was for a window that it
/// had forgotten.
const MISSES_FOR_A_FORGOTTEN_WINDOW: usize = 8;
/// How many windows are looked up together, so that their cache misses overlap.
const GROUP: usize = 16;
/// The entry of a window that has left only its hash.
const NO_ENTRY: u32 = u32::MAX;

/// A cache of windows and their results. It is a ring, in which the newest entry replaces the
/// oldest.
#[derive(Default)]
pub struct Memo {
    /// For each entry, the bit planes of a window and then those of its result.
    squares: Vec<Square>,
    /// For each entry, twice the generations that it was advanced by plus their phase, or 0 while
    /// it has no result.
    steps: Vec<u8>,
    capacity: usize,
    next: usize,
    /// A hash table over the entries. A slot may be stale, so a hit is checked against the window.
    slots: Vec<MemoSlot>,
    /// How many misses in this turn of the ring found their hash in a stale slot.
    forgotten: usize,
    misses: Vec<Miss>,
    /// The bit planes of a group of windows.
    group: Vec<Square>,
}

#[derive(Clone, Copy, Default)]
struct MemoSlot {
    hash: u32,
    entry: u32,
}

/// A window that was not in the memo, and the entry that will hold its result, if any.
struct Miss {
    window: usize,
    slot: MemoSlot,
}

impl Memo {
    pub fn entry_bytes(planes: usize) -> usize {
        2 * planes * size_of::<Square>() + SLOTS_FOR_AN_ENTRY * size_of::<MemoSlot>()
    }

    /// The capacity that it asks for: more than it has, if it often forgets windows that return.
    pub fn wanted_capacity(&self) -> usize {
        let is_too_small = self.forgotten * MISSES_FOR_A_FORGOTTEN_WINDOW > self.capacity;
        if is_too_small { 2 * self.capacity } else { self.capacity }
    }

    /// Grows until the capacity is from half of `entries` up to `entries`. It never shrinks.
    pub fn grow_to(&mut self, entries: usize, planes: usize) {
        if entries >= 2 * self.capacity {
            (self.capacity, self.next) = (1 << entries.max(1).ilog2(), self.steps.len());
            let mut slots = vec![MemoSlot::default(); self.capacity * SLOTS_FOR_AN_ENTRY];
            let last = slots.len() - 1;
            self.slots.iter().for_each(|slot| slots[slot.hash as usize & last] = *slot);
            (self.slots, self.forgotten) = (slots, 0);
            let mut larger = huge_vec(2 * planes * self.capacity).unwrap_or_default();
            larger.append(&mut self.squares);
            self.squares = larger;
        }
    }

    /// Like [`WindowRule::step`], but computes only the windows that are not remembered, and
    /// returns how many those were. There must be no more windows than the memo's capacity.
    pub fn step(
        &mut self,
        rule: &mut WindowRule,
        mut windows: impl Windows,
        generations: u32,
        phase: usize,
    ) -> usize {
        let step = 2 * generations as u8 + if rule.alternates { phase as u8 } else { 0 };
        let (planes, windows) = (rule.planes, &mut windows);
        self.misses.clear();
        let stores_new = planes > 1 || !rule.is_sliced();
        rule.instructions.run(MemoLookup { memo: self, windows, planes, step, stores_new });
        rule.step(Missed { memo: self, windows, planes }, generations, phase);
        let last = self.slots.len() - 1;
        for Miss { slot, .. } in &self.misses {
            if slot.entry != NO_ENTRY {
                self.steps[slot.entry as usize] = step;
            }
            self.slots[slot.hash as usize & last] = *slot;
        }
        self.misses.len()
    }

    #[inline(always)]
    fn slot(&self, hash: u32) -> &MemoSlot {
        &self.slots[hash as usize & (self.slots.len() - 1)]
    }

    /// The entry that probably has this hash: the planes of its window, and then those of its
    /// result.
    #[inline(always)]
    fn guess(&self, hash: u32, step: u8, planes: usize) -> Option<&[Square]> {
        let slot = self.slot(hash);
        let entry = slot.entry as usize;
        let is_likely = slot.hash == hash && self.steps.get(entry) == Some(&step);
        is_likely.then(|| &self.squares[2 * planes * entry..][..2 * planes])
    }

    fn add(&mut self, window: &[Square]) -> u32 {
        let entry = self.next % self.capacity;
        self.next = entry + 1;
        if entry == 0 {
            self.forgotten = 0;
        }
        if entry == self.steps.len() {
            self.steps.push(0);
            self.squares.resize(2 * window.len() * self.next, Square::default());
        }
        self.steps[entry] = 0;
        self.squares[2 * window.len() * entry..][..window.len()].copy_from_slice(window);
        entry as u32
    }
}

/// Hands over the results that are known, and lists the other windows.
struct MemoLookup<'a, W> {
    memo: &'a mut Memo,
    windows: &'a mut W,
    planes: usize,
    step: u8,
    /// Whether a window is stored the first time that it is seen.
    stores_new: bool,
}

impl<W: Windows> Kernel for MemoLookup<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { memo, windows, planes, step, stores_new } = self;
        let mut group = std::mem::take(&mut memo.group);
        group.resize(GROUP * planes, Square::default());
        for first in (0..windows.count()).step_by(GROUP) {
            let mut hashes = [0; GROUP];
            let hashes = &mut hashes[..GROUP.min(windows.count() - first)];
            for (i, hash) in hashes.iter_mut().enumerate() {
                let mut so_far = u64::from(step);
                for (plane, square) in group[i * planes..][..planes].iter_mut().enumerate() {
                    *square = Square::of(windows.gather::<V>(first + i, plane));
                    so_far = hash_square(so_far, square);
                }
                *hash = (so_far >> 32) as u32;
                prefetch(memo.slot(*hash));
            }
            for &hash in &*hashes {
                for square in memo.guess(hash, step, planes).unwrap_or_default() {
                    prefetch(&square.0[0]);
                    prefetch(&square.0[2]);
                }
            }
            for (i, &hash) in hashes.iter().enumerate() {
                let window = &group[i * planes..][..planes];
                if let Some(entry) = memo.guess(hash, step, planes)
                    && are_equal::<V>(&entry[..planes], window)
                {
                    for (plane, square) in entry[planes..].iter().enumerate() {
                        windows.accept::<V>(first + i, plane, square.load());
                    }
                } else {
                    let old = *memo.slot(hash);
                    let was_seen = old.hash == hash;
                    memo.forgotten += usize::from(was_seen && old.entry != NO_ENTRY);
                    let entry = if was_seen || stores_new { memo.add(window) } else { NO_ENTRY };
                    let slot = MemoSlot { hash, entry };
                    memo.misses.push(Miss { window: first + i, slot });
                }
            }
        }
        memo.group = group;
    }
}

#[inline(always)]
fn are_equal<V: Vector>(first: &[Square], second: &[Square]) -> bool {
    let mut differences = V::zero();
    for (first, second) in first.iter().zip(second) {
        for (a, b) in first.0.iter().zip(&second.0) {
            differences = differences | V::load(a) ^ V::load(b);
        }
    }
    differences.lanes() == Lanes::ZERO
}

#[inline(always)]
fn hash_square(seed: u64, square: &Square) -> u64 {
    square.0.iter().fold(seed, |hash, Lanes([a, b, c, d])| mix(mix(*a, *b) ^ hash, mix(*c, *d)))
}

/// Scrambles two words into one.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    product as u64 ^ (product >> 64) as u64
}

/// The windows that were new, whose results are remembered on their way out.
struct Missed<'a, W> {
    memo: &'a mut Memo,
    windows: &'a mut W,
    planes: usize,
}

impl<W: Windows> Windows for Missed<'_, W> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.memo.misses.len()
    }

    #[inline(always)]
    fn gather<V: Vector>(&self, index: usize, plane: usize) -> [V; 4] {
        let Miss { window, slot } = self.memo.misses[index];
        match slot.entry {
            NO_ENTRY => self.windows.gather(window, plane),
            entry => self.memo.squares[2 * entry as usize * self.planes + plane].load(),
        }
    }

    #[inline(always)]
    fn accept<V: Vector>(&mut self, index: usize, plane: usize, rows: [V; 4]) {
        let Miss { window, slot } = self.memo.misses[index];
        if slot.entry != NO_ENTRY {
            let result = (2 * slot.entry as usize + 1) * self.planes + plane;
            self.memo.squares[result] = Square::of(rows);
        }
        self.windows.accept(window, plane, rows);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::EngineKind;

    /// Windows that differ in the number that is written in their first vector.
    struct NumberedWindows(std::ops::Range<u64>);

    impl Windows for NumberedWindows {
        fn count(&self) -> usize {
            (self.0.end - self.0.start) as usize
        }

        fn gather<V: Vector>(&self, index: usize, _plane: usize) -> [V; 4] {
            [V::splat(self.0.start + index as u64), V::zero(), V::zero(), V::zero()]
        }

        fn accept<V: Vector>(&mut self, _index: usize, _plane: usize, _rows: [V; 4]) {}
    }

    /// The capacity after 400 rounds of 16 windows that repeat with `period`, and the misses in the
    /// last hundred.
    fn capacity_and_misses(period: u64) -> (usize, usize) {
        let mut rule = WindowRule::new(&"B2-a/S12".parse().unwrap(), EngineKind::Tiles).unwrap();
        let (mut memo, mut misses) = (Memo::default(), 0);
        for round in 0..400 {
            memo.grow_to(memo.wanted_capacity().max(64), 1);
            let first = round % period * 16;
            let missed = memo.step(&mut rule, NumberedWindows(first..first + 16), 1, 0);
            misses += if round >= 300 { missed } else { 0 };
        }
        (memo.capacity, misses)
    }

    #[test]
    fn a_two_state_window_is_stored_only_when_it_returns() {
        let mut rule = WindowRule::new(&"B2-a/S12".parse().unwrap(), EngineKind::Tiles).unwrap();
        let mut memo = Memo::default();
        memo.grow_to(1024, 1);
        let missed_and_stored =
            [(); 3].map(|()| (memo.step(&mut rule, NumberedWindows(1..5), 1, 0), memo.steps.len()));
        assert_eq!(missed_and_stored, [(4, 0), (4, 4), (0, 4)]);
    }

    #[test]
    fn a_memo_grows_only_if_it_forgets_windows_that_return() {
        assert_eq!(capacity_and_misses(400), (64, 1600));
        let (capacity, misses) = capacity_and_misses(20);
        assert!(capacity >= 320 && misses < 800, "{capacity} entries, {misses} misses");
    }
}

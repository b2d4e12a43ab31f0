//! Remembers what became of recent windows, for rules that cost more to step than to look up.
//!
//! Oscillators of any period, and the signals in a machine, show the same windows again and again.

use super::{MOST_PLANES, Square, WindowRule, Windows};
use crate::engine::kernel::{Lanes, Task, Vector};

/// Several slots for each entry make it rare for two to want the same one.
const SLOTS_FOR_AN_ENTRY: usize = 8;

/// A ring of entries, in which the newest replaces the oldest.
#[derive(Default)]
pub struct Memo {
    /// For each entry, the bit planes of a window and then those of its result.
    squares: Vec<Square>,
    /// The step that each entry is for, or 0 while it has no result.
    steps: Vec<u8>,
    capacity: usize,
    next: usize,
    /// By hash, an entry that may be the one.
    slots: Vec<Slot>,
    misses: Vec<Miss>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    entry: u32,
}

struct Miss {
    window: usize,
    slot: Slot,
}

impl Memo {
    pub fn entry_bytes(planes: usize) -> usize {
        2 * planes * size_of::<Square>() + SLOTS_FOR_AN_ENTRY * size_of::<Slot>()
    }

    /// Makes room for at least half as many entries as this, and for no more.
    pub fn grow_to(&mut self, entries: usize, planes: usize) {
        if entries >= 2 * self.capacity {
            (self.capacity, self.next) = (1 << entries.max(1).ilog2(), self.steps.len());
            self.slots = vec![Slot::default(); self.capacity * SLOTS_FOR_AN_ENTRY];
            self.squares.reserve_exact(2 * planes * self.capacity - self.squares.len());
        }
    }

    /// Like [`WindowRule::step`], for no more windows than there is room for. Says how many of
    /// them were new.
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
        rule.instructions.run(Recall { memo: self, windows, planes, step });
        rule.step(Missed { memo: self, windows, planes }, generations, phase);
        let last = self.slots.len() - 1;
        for Miss { slot, .. } in &self.misses {
            self.steps[slot.entry as usize] = step;
            self.slots[slot.hash as usize & last] = *slot;
        }
        self.misses.len()
    }

    fn add(&mut self, window: &[Square]) -> u32 {
        let entry = self.next % self.capacity;
        self.next = entry + 1;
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
struct Recall<'a, W> {
    memo: &'a mut Memo,
    windows: &'a mut W,
    planes: usize,
    step: u8,
}

impl<W: Windows> Task for Recall<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { memo, windows, planes, step } = self;
        let mut all_planes = [Square::default(); MOST_PLANES];
        let window = &mut all_planes[..planes];
        for index in 0..windows.count() {
            let mut hash = u64::from(step);
            for (plane, square) in window.iter_mut().enumerate() {
                *square = Square::of(windows.gather::<V>(index, plane));
                hash = hash_square(hash, square);
            }
            let hash = (hash >> 32) as u32;
            let slot = memo.slots[hash as usize & (memo.slots.len() - 1)];
            let entry = slot.entry as usize;
            if slot.hash == hash && memo.steps.get(entry) == Some(&step) {
                let (known, result) = memo.squares[2 * planes * entry..].split_at(planes);
                if known == window {
                    for (plane, square) in result[..planes].iter().enumerate() {
                        windows.accept::<V>(index, plane, square.load());
                    }
                    continue;
                }
            }
            let slot = Slot { hash, entry: memo.add(window) };
            memo.misses.push(Miss { window: index, slot });
        }
    }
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
        let entry = self.memo.misses[index].slot.entry as usize;
        self.memo.squares[2 * entry * self.planes + plane].load()
    }

    #[inline(always)]
    fn accept<V: Vector>(&mut self, index: usize, plane: usize, rows: [V; 4]) {
        let Miss { window, slot } = self.memo.misses[index];
        self.memo.squares[(2 * slot.entry as usize + 1) * self.planes + plane] = Square::of(rows);
        self.windows.accept(window, plane, rows);
    }
}

//! Steps 8x8 cells under a rule that is costly for each cell, by remembering 4x4 squares.
//!
//! A *quad* is 2x2 cells in a word. Four quads fix the quad at their middle one generation later.
//! Nine such steps and then four more take 8x8 cells two generations on, just as in the levels
//! above. But a square this small is its own key, so it needs no id, and a plain cache will do.

use std::sync::Arc;

use super::leaf::Quad;
use crate::engine::window::mix;
use crate::rule::graph::Circumstances;
use crate::rule::{CellRule, Neighborhood, Rule};

/// The cache starts small, since most machines show few different squares.
const MIN_ENTRIES: usize = 1 << 8;
/// A larger cache would be slower to read than the rule.
const MAX_ENTRIES: usize = 1 << 16;
/// The cache takes at most this fraction of the memory.
const BUDGET_SHARE: usize = 64;

/// The default entry is a true one: empty space stays empty.
#[derive(Clone, Copy, Default)]
struct QuadEntry {
    square: [Quad; 4],
    phase: u32,
    next: Quad,
}

/// A rule on the 3x3 neighborhood that makes nothing from nothing, and a cache of its results.
#[derive(Clone)]
pub struct QuadStepper {
    phases: Arc<[CellRule; 2]>,
    alternates: bool,
    /// Direct-mapped: a new entry replaces whichever has its place. The length is a power of two.
    cache: Vec<QuadEntry>,
    /// The misses since the cache last grew.
    misses: usize,
}

impl QuadStepper {
    pub fn new(rule: &Rule) -> Self {
        Self {
            phases: Arc::new(rule.cell_rules()),
            alternates: rule.alternates(),
            cache: vec![QuadEntry::default(); MIN_ENTRIES],
            misses: 0,
        }
    }

    pub fn alternates(&self) -> bool {
        self.alternates
    }

    /// Grows the cache, if it misses often and `budget` bytes allow it.
    #[inline(always)]
    pub fn fit(&mut self, budget: usize) {
        if self.misses > self.cache.len() {
            self.grow(budget);
        }
    }

    #[cold]
    fn grow(&mut self, budget: usize) {
        let entries = 4 * self.cache.len();
        if entries <= MAX_ENTRIES.min(budget / BUDGET_SHARE / size_of::<QuadEntry>()) {
            for entry in std::mem::replace(&mut self.cache, vec![QuadEntry::default(); entries]) {
                let place = self.place(entry.square, entry.phase);
                self.cache[place] = entry;
            }
        }
        self.misses = 0;
    }

    /// The middle of four 4x4 squares, after up to two generations.
    #[inline(always)]
    pub fn middle(&mut self, leaves: [[Quad; 4]; 4], generations: u32, phase: usize) -> [Quad; 4] {
        let [a, b, c, d] = leaves;
        if generations == 0 {
            return [a[3], b[2], c[1], d[0]];
        }
        let phase = phase as u32;
        let nw = self.next(a, phase);
        let north = self.next([a[1], b[0], a[3], b[2]], phase);
        let ne = self.next(b, phase);
        let west = self.next([a[2], a[3], c[0], c[1]], phase);
        let center = self.next([a[3], b[2], c[1], d[0]], phase);
        let east = self.next([b[2], b[3], d[0], d[1]], phase);
        let sw = self.next(c, phase);
        let south = self.next([c[1], d[0], c[3], d[2]], phase);
        let se = self.next(d, phase);
        let [a, b, c, d] = [
            [nw, north, west, center],
            [north, ne, center, east],
            [west, center, sw, south],
            [center, east, south, se],
        ];
        if generations == 1 {
            return [a, b, c, d].map(middle_quad);
        }
        let phase = phase ^ u32::from(self.alternates);
        [self.next(a, phase), self.next(b, phase), self.next(c, phase), self.next(d, phase)]
    }

    #[inline(always)]
    fn place(&self, [nw, ne, sw, se]: [Quad; 4], phase: u32) -> usize {
        let pair = |low: Quad, high: Quad| u64::from(low) | u64::from(high) << 32;
        ((mix(pair(nw, ne), pair(sw, se)) >> 24) as usize ^ phase as usize) & (self.cache.len() - 1)
    }

    /// The middle of a 4x4 square, one generation on.
    #[inline(always)]
    fn next(&mut self, square: [Quad; 4], phase: u32) -> Quad {
        let place = self.place(square, phase);
        let entry = &self.cache[place];
        if entry.square == square && entry.phase == phase {
            return entry.next;
        }
        self.compute(square, phase, place)
    }

    #[inline(never)]
    fn compute(&mut self, square: [Quad; 4], phase: u32, place: usize) -> Quad {
        let [a, b, c, d] = square.map(Quad::to_le_bytes);
        let neighborhoods: [Neighborhood; 4] = [
            [a[0], a[1], b[0], a[2], a[3], b[2], c[0], c[1], d[0]],
            [a[1], b[0], b[1], a[3], b[2], b[3], c[1], d[0], d[1]],
            [a[2], a[3], b[2], c[0], c[1], d[0], c[2], c[3], d[2]],
            [a[3], b[2], b[3], c[1], d[0], d[1], c[3], d[2], d[3]],
        ];
        let rule = &self.phases[phase as usize];
        let states = neighborhoods.map(|cells| rule.next(&cells, &Circumstances::default()));
        let next = Quad::from_le_bytes(states);
        self.cache[place] = QuadEntry { square, phase, next };
        self.misses += 1;
        next
    }
}

/// The middle of a 4x4 square, as it is.
#[inline(always)]
fn middle_quad([nw, ne, sw, se]: [Quad; 4]) -> Quad {
    nw >> 24 | (ne >> 8 & 0xff00) | (sw << 8 & 0xff_0000) | se << 24
}

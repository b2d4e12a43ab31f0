//! Steps 8x8 cells under a rule table, by remembering 4x4 squares.
//!
//! A *quad* is 2x2 cells. Four quads fix the quad at their middle one generation later. Nine such
//! steps and then four more take 8x8 cells two generations on, just as in the levels above. But a
//! square this small is its own key, so it needs no id, and a plain cache will do.

use super::leaf::ByteSquare;
use super::quad_table::QuadTable;
use crate::engine::window::mix;

/// The cache starts small, since most machines show few different squares.
const MIN_ENTRIES: usize = 1 << 8;
/// A larger cache would be slower to read than the table.
const MAX_ENTRIES: usize = 1 << 14;
/// The cache takes at most this fraction of the memory.
const BUDGET_SHARE: usize = 64;

/// The default entry is a true one: empty space stays empty.
#[derive(Clone, Copy, Default)]
struct QuadEntry {
    square: ByteSquare,
    next: u32,
}

/// A table that makes nothing from nothing, and a cache of its results.
#[derive(Clone)]
pub struct QuadStepper {
    table: QuadTable,
    /// Direct-mapped: a new entry replaces whichever has its place. The length is a power of two.
    cache: Vec<QuadEntry>,
    /// The misses since the cache last grew.
    misses: usize,
}

impl QuadStepper {
    pub fn new(table: QuadTable) -> Self {
        let cache = vec![QuadEntry::default(); MIN_ENTRIES];
        Self { table, cache, misses: 0 }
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
                let place = self.place(entry.square);
                self.cache[place] = entry;
            }
        }
        self.misses = 0;
    }

    /// The middle of four 4x4 squares, after up to two generations.
    #[inline(always)]
    pub fn middle(&mut self, [a, b, c, d]: [ByteSquare; 4], generations: u32) -> ByteSquare {
        let between = |west: u64, east: u64| west >> 32 | east << 32;
        let (upper, lower) = (between(a[1], b[1]), between(c[0], d[0]));
        if generations == 0 {
            return [upper, lower];
        }
        let top = self.next_row([a, [between(a[0], b[0]), upper], b]);
        let middle = self.next_row([[a[1], c[0]], [upper, lower], [b[1], d[0]]]);
        let bottom = self.next_row([c, [lower, between(c[1], d[1])], d]);
        let (nw, ne) = ([top[0], middle[0]], [top[1], middle[1]]);
        let (sw, se) = ([middle[0], bottom[0]], [middle[1], bottom[1]]);
        if generations == 1 {
            return [
                pair(middle_quad(nw), middle_quad(ne)),
                pair(middle_quad(sw), middle_quad(se)),
            ];
        }
        [pair(self.next(nw), self.next(ne)), pair(self.next(sw), self.next(se))]
    }

    /// The results of three squares side by side: the first with the second, and the second with
    /// the third.
    #[inline(always)]
    fn next_row(&mut self, [west, middle, east]: [ByteSquare; 3]) -> [u64; 2] {
        let (west, middle, east) = (self.next(west), self.next(middle), self.next(east));
        [pair(west, middle), pair(middle, east)]
    }

    #[inline(always)]
    fn place(&self, [upper, lower]: ByteSquare) -> usize {
        (mix(upper, lower) >> 24) as usize & (self.cache.len() - 1)
    }

    /// The middle of a 4x4 square, one generation on.
    #[inline(always)]
    fn next(&mut self, [upper, lower]: ByteSquare) -> u32 {
        let place = self.place([upper, lower]);
        let entry = &self.cache[place];
        if (entry.square[0] ^ upper) | (entry.square[1] ^ lower) == 0 {
            return entry.next;
        }
        self.compute(upper, lower, place)
    }

    #[inline(never)]
    fn compute(&mut self, upper: u64, lower: u64, place: usize) -> u32 {
        let next = self.table.next([upper, lower]);
        self.cache[place] = QuadEntry { square: [upper, lower], next };
        self.misses += 1;
        next
    }
}

/// Two quads side by side.
#[inline(always)]
fn pair(west: u32, east: u32) -> u64 {
    u64::from(west) | u64::from(east) << 32
}

/// The middle of a 4x4 square, as it is.
#[inline(always)]
fn middle_quad([upper, lower]: ByteSquare) -> u32 {
    let byte = |word: u64, index: u32| (word >> (8 * index)) as u8;
    u32::from_le_bytes([byte(upper, 3), byte(upper, 6), byte(lower, 1), byte(lower, 4)])
}

//! Any two-state rule on the 3x3 neighborhood, looked up for 32 cells at once by byte shuffles.
//!
//! A shuffle looks each byte of a vector up in a table of 16 bytes, so it takes four bits of a
//! neighborhood and returns eight answers. The nine cells are therefore split like this:
//!
//! ```text
//!    a a x     a, c  the north-west block, which indexes a table and so gives a byte
//!    a c b     b     the rest of the south-east block, which chooses a bit of that byte
//!    y b b     x, y  the two corners, which choose among four tables
//! ```
//!
//! The cost is the same for every rule, except that one which ignores the two corners, as hexagonal
//! and von Neumann rules do, needs only one table.
//!
//! Cells come and go bit-sliced. A vector's 256 cells are looked up in eight turns, of which turn
//! k takes the cells at bit k of each byte. Spreading the 2x2 blocks out into bytes is a quarter of
//! the work, but the south-east block of one cell is the north-west block of another, so a caller
//! can use each [`Blocks`] twice.

use super::{Lanes, Vector};
use crate::rule::{Site, Transitions};

/// A 2x2 block of cells for each bit of a vector. That for bit k of a byte is in the same byte of
/// vector k, as four bits in reading order, the lowest first.
#[derive(Clone, Copy)]
pub struct Blocks<V>([V; 8]);

/// Transposes each 2x2 matrix whose rows are two adjacent fields of `a`, and the same two of `b`.
/// `low_fields` marks the first field of each pair in a byte.
#[inline(always)]
fn transpose_fields<V: Vector>(a: V, b: V, width: u32, low_fields: u8) -> [V; 2] {
    let differences = (a.shr32(width) ^ b) & splat_byte(low_fields);
    [a ^ differences.shl32(width), b ^ differences]
}

#[inline(always)]
fn splat_byte<V: Vector>(byte: u8) -> V {
    V::splat(u64::from_ne_bytes([byte; 8]))
}

impl<V: Vector> Blocks<V> {
    /// From the vectors that hold the blocks' four cells, in reading order.
    #[inline(always)]
    pub fn of([a, b, c, d]: [V; 4]) -> Self {
        Self::of_pairs(transpose_fields(a, b, 1, 0x55), transpose_fields(c, d, 1, 0x55))
    }

    /// The north-west blocks of the cells of `lower`, if each 32-bit lane is a row of cells with
    /// its leftmost in the lowest bit, and the same lane of `upper` is the row above.
    #[inline(always)]
    pub fn of_rows(upper: V, lower: V) -> Self {
        Self::of_pairs([upper.shl32(1), upper], [lower.shl32(1), lower])
    }

    /// The blocks one cell to the right of those from [`Blocks::of_rows`].
    #[inline(always)]
    pub fn to_the_right(self) -> Self {
        let [first, b, c, d, e, f, g, h] = self.0;
        Self([b, c, d, e, f, g, h, first.shr32(8)])
    }

    /// From the blocks' halves as 2-bit fields: those for even bits, and those for odd ones.
    #[inline(always)]
    fn of_pairs(upper: [V; 2], lower: [V; 2]) -> Self {
        let [a, c] = transpose_fields(upper[0], lower[0], 2, 0x33);
        let [b, d] = transpose_fields(upper[1], lower[1], 2, 0x33);
        let low = splat_byte::<V>(0x0f);
        let [e, f, g, h] = [a.shr32(4), b.shr32(4), c.shr32(4), d.shr32(4)];
        Self([a & low, b & low, c & low, d & low, e & low, f & low, g & low, h & low])
    }
}

/// A two-state rule as tables for [`Vector::shuffle_bytes`].
#[derive(Clone, Debug)]
pub struct ShuffleTables {
    /// By the north-east cell, plus twice the south-west one.
    tables: [Lanes; 4],
    sees_corners: bool,
}

/// For each south-east block, the bit of a table's entry that it chooses. The block's first cell is
/// the center, which plays no part in that.
const CHOSEN_BITS: Lanes = {
    let (low, high) = (0x0808_0404_0202_0101, 0x8080_4040_2020_1010);
    Lanes([low, high, low, high])
};

impl ShuffleTables {
    pub fn new(transitions: &Transitions) -> Self {
        use Site::*;
        let sites = [East, South, SouthEast, NorthWest, North, West, Center, NorthEast, SouthWest];
        let lives = |index: usize| {
            let live_sites = sites.iter().enumerate().filter(|(place, _)| index >> place & 1 == 1);
            transitions.lives(live_sites.map(|(_, site)| site.bit()).sum())
        };
        let word = |i: usize| (0..64).map(|bit| u64::from(lives(64 * i + bit)) << bit).sum();
        let tables = [0, 2, 4, 6].map(|first| {
            let (low, high) = (word(first), word(first + 1));
            Lanes([low, high, low, high])
        });
        Self { tables, sees_corners: tables != [tables[0]; 4] }
    }

    /// Whether the north-east and south-west neighbors matter.
    #[inline(always)]
    pub fn sees_corners(&self) -> bool {
        self.sees_corners
    }

    /// Roughly how many processor cycles a vector takes.
    pub fn cost(&self) -> usize {
        if self.sees_corners { 44 } else { 26 }
    }

    /// The next states of a vector's cells. `CORNERS` must be [`ShuffleTables::sees_corners`].
    #[inline(always)]
    pub fn next<V: Vector, const CORNERS: bool>(
        &self,
        [north_west, south_east]: [Blocks<V>; 2],
        [north_east, south_west]: [V; 2],
    ) -> V {
        let [a, b, c, d] = &self.tables;
        let [a, b, c, d] = [V::load(a), V::load(b), V::load(c), V::load(d)];
        let mut next = V::zero();
        macro_rules! turns {
            ($($turn:literal)*) => {$(
                let block = north_west.0[$turn];
                let mut entry = a.shuffle_bytes(block);
                if CORNERS {
                    let (x, y) = (north_east.shl32(7 - $turn), south_west.shl32(7 - $turn));
                    entry = y.select_bytes(
                        x.select_bytes(d.shuffle_bytes(block), c.shuffle_bytes(block)),
                        x.select_bytes(b.shuffle_bytes(block), entry),
                    );
                }
                let bit = V::load(&CHOSEN_BITS).shuffle_bytes(south_east.0[$turn]);
                next = next.shift_in_equality(entry & bit, bit);
            )*};
        }
        turns!(0 1 2 3 4 5 6 7);
        next
    }
}

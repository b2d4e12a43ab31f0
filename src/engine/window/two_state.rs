//! Takes one window a generation on under a two-state rule, in the registers.

use crate::engine::kernel::{
    Bits, Blocks, Exceptions, Lanes, ShuffleTables, Sum, Totalistic, Vector,
};

/// A form of a two-state rule that steps a window by itself.
pub trait TwoStateStep {
    fn next_window<V: Vector>(&self, rows: [V; 4]) -> [V; 4];
}

/// `CORNERS` must be [`ShuffleTables::sees_corners`], or true.
pub struct ByShuffles<'a, const CORNERS: bool>(pub &'a ShuffleTables);

/// The rows above those of a window's first vector, given its last. A wide register holds two
/// windows side by side.
#[inline(always)]
pub fn row_above<V: Bits>(last: V) -> V {
    let sources = [[7, 0, 1, 2, 3, 4, 5, 6], [15, 8, 9, 10, 11, 12, 13, 14]];
    last.permute32(V::load_from(&[Lanes::from_u32s(sources[0]), Lanes::from_u32s(sources[1])]))
}

/// The rows below those of a window's last vector, given its first.
#[inline(always)]
pub fn row_below<V: Bits>(first: V) -> V {
    let sources = [[1, 2, 3, 4, 5, 6, 7, 0], [9, 10, 11, 12, 13, 14, 15, 8]];
    first.permute32(V::load_from(&[Lanes::from_u32s(sources[0]), Lanes::from_u32s(sources[1])]))
}

/// For each cell, how many of it and its left and right neighbors are alive.
#[inline(always)]
fn sum<V: Bits>(row: V) -> Sum<V> {
    Sum::along(row)
}

/// Takes a window one generation on, under a two-state rule that only counts neighbors.
#[inline(always)]
pub fn next_by_count<V: Bits>(rule: &impl Totalistic, rows: [V; 4]) -> [V; 4] {
    let [a, b, c, d] = [sum(rows[0]), sum(rows[1]), sum(rows[2]), sum(rows[3])];
    let above = Sum { ones: row_above(d.ones), twos: row_above(d.twos) };
    let below = Sum { ones: row_below(a.ones), twos: row_below(a.twos) };
    let [first, second] = rule.next_two([above, a, b, c], [rows[0], rows[1]]);
    let [third, fourth] = rule.next_two([b, c, d, below], [rows[2], rows[3]]);
    [first, second, third, fourth]
}

impl<R: Totalistic> TwoStateStep for R {
    #[inline(always)]
    fn next_window<V: Vector>(&self, rows: [V; 4]) -> [V; 4] {
        next_by_count(self, rows)
    }
}

impl TwoStateStep for Exceptions {
    #[inline(always)]
    fn next_window<V: Vector>(&self, [a, b, c, d]: [V; 4]) -> [V; 4] {
        let mut around = [[a; 3]; 6];
        for (cells, row) in around.iter_mut().zip([row_above(d), a, b, c, d, row_below(a)]) {
            *cells = [row.shl32(1), row, row.shr32(1)];
        }
        self.next(around)
    }
}

impl<const CORNERS: bool> TwoStateStep for ByShuffles<'_, CORNERS> {
    #[inline(always)]
    fn next_window<V: Vector>(&self, [a, b, c, d]: [V; 4]) -> [V; 4] {
        let rows = [row_above(d), a, b, c, d, row_below(a)];
        let (mut upper, mut next) = (Blocks::of_rows(rows[0], rows[1]), [a; 4]);
        for (j, next) in next.iter_mut().enumerate() {
            let lower = Blocks::of_rows(rows[j + 1], rows[j + 2]);
            let corners = [rows[j].shr32(1), rows[j + 2].shl32(1)];
            *next = self.0.next::<V, CORNERS>([upper, lower.to_the_right()], corners);
            upper = lower;
        }
        next
    }
}

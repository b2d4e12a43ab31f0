//! Larger than Life, without visiting every cell of every neighborhood.
//!
//! Along a row, the live cells between two places are the difference of two running sums. A
//! square needs one such difference, taken from column totals that slide down the board. Any other
//! shape needs one for each of its rows.

use super::{Kernel, Patch, Vector};
use crate::rule::{LargerThanLife, RangeShape};

/// Steps a patch under a Larger than Life rule.
pub struct RunningSums<'a> {
    pub rule: &'a LargerThanLife,
    /// Whether a cell lives exactly when its count is outside the rule's span.
    pub is_negated: bool,
    pub patch: Patch<'a>,
}

impl Kernel for RunningSums<'_> {
    type Output = ();

    // These are plain loops, which the compiler vectorizes for the chosen instruction set.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Patch { width, height, source, source_stride, target, target_stride, .. } = self.patch;
        let range = self.rule.range as usize;
        let (side, span) = (2 * range + 1, width + 2 * range);
        let row = |y: usize| &source[y * source_stride..][..span];
        let is_square = self.rule.shape == RangeShape::Square;
        let reaches: Vec<usize> = match self.rule.shape {
            RangeShape::Square => vec![range],
            RangeShape::Diamond => (0..side).map(|y| range - y.abs_diff(range)).collect(),
            RangeShape::Circle => (0..side)
                .map(|y| (range * range + range - y.abs_diff(range).pow(2)).isqrt())
                .collect(),
        };
        // The running sums of the latest rows, the oldest first.
        let mut sums = vec![vec![0u32; span + 1]; reaches.len()];
        let (mut columns, mut counts) = (vec![0u32; span], vec![0u32; width]);

        for bottom in 0..height + side - 1 {
            let top = bottom.checked_sub(side - 1);
            sums.rotate_left(1);
            let latest = &mut sums[reaches.len() - 1][1..];
            if is_square {
                for (column, &cell) in columns.iter_mut().zip(row(bottom)) {
                    *column += u32::from(cell == 1);
                }
                if let Some(top) = top {
                    accumulate(latest, columns.iter().copied());
                    for (column, &cell) in columns.iter_mut().zip(row(top)) {
                        *column -= u32::from(cell == 1);
                    }
                }
            } else {
                accumulate(latest, row(bottom).iter().map(|&cell| u32::from(cell == 1)));
            }
            let Some(top) = top else { continue };
            counts.fill(0);
            for (sums, reach) in sums.iter().zip(&reaches) {
                let ends = sums[range - reach..].iter().zip(&sums[range + reach + 1..]);
                for (count, (before, through)) in counts.iter_mut().zip(ends) {
                    *count = count.wrapping_add(through.wrapping_sub(*before));
                }
            }
            let next = &mut target[top * target_stride..][..width];
            decide(self.rule, self.is_negated, &row(top + range)[range..], &counts, next);
        }
    }
}

#[inline(always)]
fn accumulate(sums: &mut [u32], values: impl Iterator<Item = u32>) {
    let mut total = 0u32;
    for (sum, value) in sums.iter_mut().zip(values) {
        total = total.wrapping_add(value);
        *sum = total;
    }
}

/// Writes the next states of a row. Each of `counts` includes the center.
#[inline(always)]
fn decide(rule: &LargerThanLife, is_negated: bool, cells: &[u8], counts: &[u32], next: &mut [u8]) {
    let own = u32::from(!rule.counts_center);
    let (birth, survival) = (&rule.birth, &rule.survival);
    let (min_born, max_born) = (*birth.start(), *birth.end());
    let (min, max) = (survival.start().saturating_add(own), survival.end().saturating_add(own));
    let oldest = (rule.states - 1) as u8;
    for ((next, &cell), &count) in next.iter_mut().zip(cells).zip(counts) {
        let born = (cell == 0) & (min_born <= count) & (count <= max_born);
        let survives = (cell == 1) & (min <= count) & (count <= max);
        let aged = if (cell == 0) | (cell == oldest) { 0 } else { cell.wrapping_add(1) };
        *next = if (born | survives) ^ is_negated { 1 } else { aged };
    }
}

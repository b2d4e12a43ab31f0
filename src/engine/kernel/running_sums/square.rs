//! Counts the live cells in a square around each cell.
//!
//! Totals of columns slide down the patch: a row enters, and a row leaves. A count is then the sum
//! of `side` totals in a row. A running sum along the row would take one lane at a time, so the
//! width is tripled instead: three sums of n columns, and up to two single columns, make a sum of
//! 3n to 3n + 2. For a side of 11, the widths are 1, 3 and 11.
//!
//! Each such pass runs over a band of rows as one long row, so a narrow patch costs no more for a
//! cell than a wide one. The sums that run from one row into the next are never used.

use super::lanes::{CHUNK, add, chunks_at, chunks_at_mut, counted, subtract};
use super::next_states::NextStates;
use crate::engine::kernel::Patch;
use crate::engine::kernel::lane::Lane;

/// The size of a band, so that three of them stay in the fastest cache.
const BAND_BYTES: usize = 6 << 10;
/// The most terms that one pass adds.
const MAX_TERMS: usize = 5;

/// The plan for a square of one size.
#[derive(Debug)]
pub struct SquareSums {
    side: usize,
    /// How many columns each pass has summed. The last is `side`.
    widths: Vec<usize>,
}

impl SquareSums {
    pub fn new(side: usize) -> Self {
        let narrower = |&width: &usize| (width > MAX_TERMS).then_some(width / 3);
        let mut widths: Vec<_> = std::iter::successors(Some(side), narrower).collect();
        widths.reverse();
        Self { side, widths }
    }

    /// About how many chunks are read for each chunk of counts.
    pub fn reads(&self) -> usize {
        2 + 4 * self.widths.len()
    }

    /// The lanes in a row and in a band, for a patch of this width.
    #[inline(always)]
    fn layout(&self, width: usize, lane_bytes: usize) -> (usize, usize) {
        let stride = (width + self.side - 1).next_multiple_of(CHUNK);
        (stride, stride.max(BAND_BYTES / lane_bytes) + CHUNK)
    }

    pub fn scratch_lanes(&self, width: usize, lane_bytes: usize) -> usize {
        let (stride, band) = self.layout(width, lane_bytes);
        stride + 3 * band
    }

    #[inline(always)]
    pub fn step<T: Lane>(&self, rule: NextStates<T>, patch: Patch, scratch: &mut [T]) {
        let Patch { width, height, source, source_stride, target, target_stride, .. } = patch;
        let (stride, band) = self.layout(width, size_of::<T>());
        let (chunks, band_rows, range) = (stride / CHUNK, (band - CHUNK) / stride, self.side / 2);
        let (totals, scratch) = scratch.split_at_mut(stride);
        let (columns, scratch) = scratch.split_at_mut(band);
        let (mut sums, mut wider) = scratch.split_at_mut(band);

        let totals = chunks_at_mut(totals, 0, chunks);
        totals.fill([T::from(0); CHUNK]);
        for y in 0..self.side - 1 {
            for (total, cells) in
                totals.iter_mut().zip(chunks_at(source, y * source_stride, chunks))
            {
                *total = add(*total, counted(*cells));
            }
        }
        let mut top = 0;
        while top < height {
            let rows = band_rows.min(height - top);
            for row in 0..rows {
                let leaving = chunks_at(source, (top + row) * source_stride, chunks);
                let entering = chunks_at(source, (top + row + 2 * range) * source_stride, chunks);
                let columns = chunks_at_mut(columns, row * stride, chunks);
                for x in 0..chunks {
                    let column = add(totals[x], counted(entering[x]));
                    (columns[x], totals[x]) = (column, subtract(column, counted(leaving[x])));
                }
            }
            let mut summed = 1;
            for &wanted in &self.widths {
                let length = (rows - 1) * stride + width + self.side - wanted;
                let results = chunks_at_mut(wider, 0, length.div_ceil(CHUNK));
                let parts: &[T] = if summed == 1 { columns } else { sums };
                match wanted + 3 - 3 * summed {
                    2 => widen::<T, 2>(results, parts, summed, columns),
                    3 => widen::<T, 3>(results, parts, summed, columns),
                    4 => widen::<T, 4>(results, parts, summed, columns),
                    _ => widen::<T, MAX_TERMS>(results, parts, summed, columns),
                }
                (sums, wider, summed) = (wider, sums, wanted);
            }
            rule.classify(sums, (rows - 1) * stride + width);
            for row in 0..rows {
                let cells = &source[(top + row + range) * source_stride + range..];
                let next = &mut target[(top + row) * target_stride..];
                rule.write_row(cells, &sums[row * stride..], next, width);
            }
            top += rows;
        }
    }
}

/// Adds `TERMS` terms that lie side by side: up to three of `parts`, which are each the sum of
/// `summed` columns, and then single columns.
#[inline(always)]
fn widen<T: Lane, const TERMS: usize>(
    results: &mut [[T; CHUNK]],
    parts: &[T],
    summed: usize,
    columns: &[T],
) {
    let count = results.len();
    let mut terms = [chunks_at(parts, 0, count); TERMS];
    for (index, term) in terms.iter_mut().enumerate() {
        *term = match index.checked_sub(3) {
            None => chunks_at(parts, index * summed, count),
            Some(single) => chunks_at(columns, 3 * summed + single, count),
        };
    }
    for (x, result) in results.iter_mut().enumerate() {
        let mut sum = terms[0][x];
        for term in &terms[1..] {
            sum = add(sum, term[x]);
        }
        *result = sum;
    }
}

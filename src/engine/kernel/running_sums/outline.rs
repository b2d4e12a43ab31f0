//! Counts the live cells in a neighborhood of any shape, from its outline.
//!
//! The shape is given as runs of cells, each within one column. Let V be the running sums down the
//! columns. A run is then V at its last cell, less V just above its first. So a count has two terms
//! for each run, and they lie on the shape's outline.
//!
//! Where the outline is diagonal, its terms are themselves a run, along a diagonal of V. With
//! running sums of V along both diagonals, such a stretch takes two terms, whatever its length. A
//! diamond thus takes eight at any range.
//!
//! ```text
//! . . - . .
//! . - # - .     #  the shape
//! . # # # .     +  its cells where V is added
//! . + # + .     -  where V is subtracted
//! . . + . .
//! ```
//!
//! Every one of these sums takes a row from the row above it, so all its lanes are independent.
//! Only the latest rows are kept, in a ring, with a chunk of zeros on either side of each.

use std::collections::BTreeSet;

use super::lanes::{CHUNK, CountLane, add, chunks_at, chunks_at_mut, counted, subtract};
use super::next_states::NextStates;
use crate::engine::kernel::Patch;

/// How many rows above the shape's square a term may lie.
const ROWS_ABOVE: usize = 2;
/// Keeping the diagonal sums costs about as much as this many terms.
const DIAGONAL_COST: usize = 12;

/// The cells of column `x` from `top` to `bottom`, counted from the corner of the shape's square.
pub struct ColumnRun {
    pub x: usize,
    pub top: usize,
    pub bottom: usize,
}

/// An entry in one of the tables of sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct OutlineTerm {
    /// Counted from [`ROWS_ABOVE`] above the shape's square.
    y: usize,
    /// Counted from a chunk to the left of it.
    x: usize,
    /// 0 for V, 1 for its sums down and to the right, and 2 for those down and to the left.
    table: usize,
}

/// The plan for one shape.
#[derive(Debug)]
pub struct OutlineSums {
    side: usize,
    /// Pairs of a term to add and a term to subtract. `None` stands for 0, and makes their number
    /// even.
    terms: Vec<[Option<OutlineTerm>; 2]>,
    /// 3 with the diagonal sums, and otherwise 1.
    tables: usize,
}

impl OutlineSums {
    /// The runs lie in a square of `side` cells, and do not overlap.
    pub fn new(side: usize, runs: &[ColumnRun]) -> Self {
        let term = |x, y| OutlineTerm { y: y + ROWS_ABOVE - 1, x: x + CHUNK, table: 0 };
        let plain: [Vec<_>; 2] = [
            runs.iter().map(|run| term(run.x, run.bottom + 1)).collect(),
            runs.iter().map(|run| term(run.x, run.top)).collect(),
        ];
        let joined = join_diagonals(&plain);
        let is_shorter = 2 * joined[0].len().max(joined[1].len()) + DIAGONAL_COST < 2 * runs.len();
        let ([added, subtracted], tables) = if is_shorter { (joined, 3) } else { (plain, 1) };
        let pair = |index: usize| [&added, &subtracted].map(|terms| terms.get(index).copied());
        let pairs = added.len().max(subtracted.len()).next_multiple_of(2);
        Self { side, terms: (0..pairs).map(pair).collect(), tables }
    }

    /// About how many chunks are read for each chunk of counts.
    pub fn reads(&self) -> usize {
        4 * self.tables + 3 * self.terms.len()
    }

    /// The lanes in a row of a table, for a patch of this width.
    #[inline(always)]
    fn stride(&self, width: usize) -> usize {
        (width + self.side - 1).next_multiple_of(CHUNK) + 2 * CHUNK
    }

    pub fn scratch_lanes(&self, width: usize) -> usize {
        self.stride(width) * (2 + self.tables * (self.side + ROWS_ABOVE) + 1)
    }

    #[inline(always)]
    pub fn step<T: CountLane>(&self, rule: NextStates<T>, patch: Patch, scratch: &mut [T]) {
        let Patch { width, height, source, source_stride, target, target_stride, .. } = patch;
        let (stride, range, zeros) = (self.stride(width), self.side / 2, [T::of(0); CHUNK]);
        let (chunks, slots) = (stride / CHUNK - 2, self.side + ROWS_ABOVE);
        // A slot of the ring holds one row of each table. A row of zeros follows the last slot.
        let slot_lanes = self.tables * stride;
        let (columns, scratch) = scratch.split_at_mut(stride);
        let (counts, ring) = scratch.split_at_mut(stride);
        columns.fill(T::of(0));
        ring[..ROWS_ABOVE * slot_lanes].fill(T::of(0));
        ring[slots * slot_lanes..][..stride].fill(T::of(0));
        let columns = chunks_at_mut(columns, 0, chunks);

        let mut slot = ROWS_ABOVE - 1;
        for bottom in 0..height + self.side - 1 {
            let above = slot * slot_lanes;
            slot = if slot + 1 == slots { 0 } else { slot + 1 };
            let (row, above) = match ring.split_at_mut(above.max(slot * slot_lanes)) {
                (row, above) if slot == 0 => (row, &*above),
                (before, row) => (row, &before[above..]),
            };
            let cells = chunks_at(source, bottom * source_stride, chunks);
            for ((column, cells), sum) in
                columns.iter_mut().zip(cells).zip(chunks_at_mut(row, CHUNK, chunks))
            {
                let total = add(*column, counted(*cells));
                (*column, *sum) = (total, total);
            }
            for table in 1..self.tables {
                let before = table * stride + if table == 1 { CHUNK - 1 } else { CHUNK + 1 };
                let (before, sums) = (
                    chunks_at(above, before, chunks),
                    chunks_at_mut(row, table * stride, chunks + 2),
                );
                (sums[0], sums[chunks + 1]) = (zeros, zeros);
                for ((sum, before), column) in sums[1..].iter_mut().zip(before).zip(&*columns) {
                    *sum = add(*before, *column);
                }
            }
            let Some(top) = bottom.checked_sub(self.side - 1) else { continue };
            let start_of = |term: Option<OutlineTerm>| {
                let Some(term) = term else { return slots * slot_lanes };
                // The ring's oldest row follows its latest.
                let at = slot + 1 + term.y;
                let at = if at >= slots { at - slots } else { at };
                at * slot_lanes + term.table * stride + term.x
            };
            let count = width.div_ceil(CHUNK);
            let sums = chunks_at_mut(counts, 0, count);
            sums.fill(zeros);
            for &[[a, b], [c, d]] in self.terms.as_chunks().0 {
                let (a, b) =
                    (chunks_at(ring, start_of(a), count), chunks_at(ring, start_of(b), count));
                let (c, d) =
                    (chunks_at(ring, start_of(c), count), chunks_at(ring, start_of(d), count));
                for x in 0..count {
                    sums[x] = add(sums[x], add(subtract(a[x], b[x]), subtract(c[x], d[x])));
                }
            }
            let cells = &source[(top + range) * source_stride + range..];
            rule.write_row(cells, counts, &mut target[top * target_stride..], width);
        }
    }
}

/// Replaces each diagonal stretch of three or more terms by two. The terms to add come first, and
/// those to subtract second.
fn join_diagonals(terms: &[Vec<OutlineTerm>; 2]) -> [Vec<OutlineTerm>; 2] {
    let mut joined = [Vec::new(), Vec::new()];
    for (sign, terms) in terms.iter().enumerate() {
        let mut left: BTreeSet<_> = terms.iter().copied().collect();
        while let Some(first) = left.pop_first() {
            let along = |dx: isize, steps: isize| OutlineTerm {
                y: first.y.wrapping_add_signed(steps),
                x: first.x.wrapping_add_signed(dx * steps),
                table: 0,
            };
            let length = |dx| (1..).take_while(|&steps| left.contains(&along(dx, steps))).count();
            let (further, dx, table) = (length(1), 1, 1).max((length(-1), -1, 2));
            if further < 2 {
                joined[sign].push(first);
                continue;
            }
            (1..=further).for_each(|steps| _ = left.remove(&along(dx, steps as isize)));
            joined[sign].push(OutlineTerm { table, ..along(dx, further as isize) });
            joined[1 - sign].push(OutlineTerm { table, ..along(dx, -1) });
        }
    }
    joined
}

//! Counts the cells in a neighborhood of any shape and weights, through tables of partial sums.
//!
//! The patch is read a row at a time, and each table gains a row. The first table holds the cells
//! themselves, or their running sums down the columns. Each later one is either a running sum of an
//! earlier table along a direction, or a weighted sum of a few entries of earlier tables. The counts
//! are a table of the second kind. `planning` chooses the tables.
//!
//! No entry depends on another in its own row, so all lanes are independent. A table keeps only the
//! rows that are still needed, in a ring. Every table is 0 above the patch.
//!
//! ```text
//! scratch:  | zeros | ring of table 0 | ring of table 1 | ...
//! a row:    | a spare chunk | the patch's width and margins, in whole chunks | a spare chunk |
//! ```

use super::formula::{SumPass, TableEntry, TableFormula};
use super::lanes::{CHUNK, add, chunks_at, chunks_at_mut, counted, multiply, subtract};
use super::next_states::NextStates;
use crate::engine::kernel::Patch;
use crate::engine::kernel::lane::Lane;

/// How many rows above the patch an entry may lie.
const ROWS_ABOVE: usize = 4;

#[derive(Debug)]
struct SumTable {
    formula: TableFormula,
    /// Where its ring starts in the scratch memory, and its size, in rows.
    first_row: usize,
    rows: usize,
    /// Whether it is needed in the rows of the top margin, where there are no counts yet.
    is_needed_early: bool,
    /// How many more entries than the patch's width are needed in a row.
    extra_width: usize,
}

/// The plan for one neighborhood.
#[derive(Debug)]
pub struct SumFilter {
    reach: usize,
    tables: Vec<SumTable>,
    /// The table of counts for the cells whose x + y is even, and the one for the others.
    counts: [usize; 2],
    state_weights: Option<Box<[u8; 256]>>,
}

/// No filter has more tables than this.
pub const MAX_TABLES: usize = 64;

impl SumFilter {
    /// Each formula may use the tables before it. No formula uses a table of `counts`.
    pub fn new(
        reach: usize,
        formulas: Vec<TableFormula>,
        counts: [usize; 2],
        state_weights: Option<&[u8]>,
    ) -> Self {
        let table = |formula| SumTable {
            formula,
            first_row: 1,
            rows: 1,
            is_needed_early: false,
            extra_width: 0,
        };
        let mut tables: Vec<_> = formulas.into_iter().map(table).collect();
        for index in (0..tables.len()).rev() {
            let own = &mut tables[index];
            if !matches!(own.formula, TableFormula::Sum(_)) {
                (own.is_needed_early, own.extra_width) = (true, 2 * reach);
            }
            let (is_early, extra_width) = (own.is_needed_early, own.extra_width);
            for entry in own.formula.entries(index) {
                let read = &mut tables[entry.table];
                read.rows = read.rows.max(entry.up + 1);
                read.is_needed_early |= is_early || entry.up > 0;
                let extra_width = extra_width.saturating_add_signed(entry.right).min(2 * reach);
                read.extra_width = read.extra_width.max(extra_width);
            }
        }
        for index in 1..tables.len() {
            tables[index].first_row = tables[index - 1].first_row + tables[index - 1].rows;
        }
        let padded = |weights: &[u8]| {
            Box::new(std::array::from_fn(|state| weights.get(state).copied().unwrap_or(0)))
        };
        Self { reach, tables, counts, state_weights: state_weights.map(padded) }
    }

    /// About how many chunks are read for each chunk of counts.
    pub fn reads(&self) -> usize {
        let lookups = if self.state_weights.is_some() { CHUNK } else { 0 };
        lookups + self.tables.iter().map(|table| table.formula.cost()).sum::<usize>()
    }

    /// The lanes in a row of a table, for a patch of this width.
    #[inline(always)]
    fn stride(&self, width: usize) -> usize {
        (width + 2 * self.reach).next_multiple_of(CHUNK) + 2 * CHUNK
    }

    pub fn scratch_lanes(&self, width: usize) -> usize {
        self.stride(width) * self.tables.last().map_or(1, |last| last.first_row + last.rows)
    }

    #[inline(always)]
    pub fn step<T: Lane>(&self, rule: NextStates<T>, patch: Patch, scratch: &mut [T]) {
        let Patch { width, height, source, source_stride, target, target_stride, corner } = patch;
        let (stride, zero) = (self.stride(width), T::from(0));
        scratch[..stride].fill(zero);
        let mut rings = [Ring::default(); MAX_TABLES];
        for (ring, table) in rings.iter_mut().zip(&self.tables) {
            let (start, length) = (table.first_row * stride, table.rows * stride);
            *ring = Ring { start, length, latest: length - stride };
            scratch[start..][length.saturating_sub(ROWS_ABOVE * stride)..length].fill(zero);
        }
        for bottom in 0..height + 2 * self.reach {
            let top = bottom.checked_sub(2 * self.reach);
            for (index, table) in self.tables.iter().enumerate() {
                if top.is_none() && !table.is_needed_early {
                    continue;
                }
                rings[index].advance(stride);
                let chunks = (width + table.extra_width).div_ceil(CHUNK);
                let row = NewRow { rings: &rings, index, stride, chunks };
                match table.formula {
                    TableFormula::Cells { up } => {
                        let cells = chunks_at(source, bottom * source_stride, chunks);
                        row.add_cells(scratch, cells, up, self.state_weights.as_deref());
                    }
                    TableFormula::Running { of, right } => row.run_on(scratch, of, right),
                    TableFormula::Sum(ref passes) => row.sum(scratch, passes),
                }
            }
            let Some(top) = top else { continue };
            let [even, odd] = self.counts.map(|table| rings[table].start + CHUNK);
            if even != odd {
                let (before, after) = scratch.split_at_mut(odd);
                let first_odd = (corner.x ^ corner.y ^ top as i64 ^ 1) as usize & 1;
                take_alternate(&mut before[even..], after, first_odd, width.div_ceil(CHUNK));
            }
            let cells = &source[(top + self.reach) * source_stride + self.reach..];
            rule.classify(&mut scratch[even..], width);
            rule.write_row(cells, &scratch[even..], &mut target[top * target_stride..], width);
        }
    }
}

/// Where the rows of a table are, in lanes.
#[derive(Clone, Copy, Default)]
struct Ring {
    start: usize,
    length: usize,
    /// The latest row, from `start`.
    latest: usize,
}

impl Ring {
    #[inline(always)]
    fn advance(&mut self, stride: usize) {
        self.latest = if self.latest + stride == self.length { 0 } else { self.latest + stride };
    }

    /// Where the row starts that lies so many lanes before the latest.
    #[inline(always)]
    fn row(&self, back: usize) -> usize {
        self.start + self.latest + (if back > self.latest { self.length } else { 0 }) - back
    }
}

/// The row of a table that is being computed.
struct NewRow<'a> {
    rings: &'a [Ring; MAX_TABLES],
    index: usize,
    stride: usize,
    chunks: usize,
}

impl NewRow<'_> {
    /// Where the entry is for the row's first lane.
    #[inline(always)]
    fn start_of(&self, TableEntry { table, up, right }: TableEntry) -> usize {
        // The remainder changes nothing, but saves a check of the index.
        (self.rings[table % MAX_TABLES].row(up * self.stride) + CHUNK).wrapping_add_signed(right)
    }

    /// The memory of the earlier tables, the row itself, and the table's own entries so far up and
    /// to the right. Those are zeros if `up` is 0.
    #[inline(always)]
    fn split<'a, T: Lane>(
        &self,
        scratch: &'a mut [T],
        up: usize,
        right: isize,
    ) -> (&'a [T], &'a mut [[T; CHUNK]], &'a [[T; CHUNK]]) {
        let start = self.rings[self.index].row(0);
        let (before, rest) = scratch.split_at_mut(start);
        let (row, after) = rest.split_at_mut(self.stride);
        let own = match up {
            0 => 0,
            _ => self.start_of(TableEntry { table: self.index, up, right }),
        };
        let above = match own.checked_sub(start + self.stride) {
            Some(offset) => chunks_at(after, offset, self.chunks),
            None => chunks_at(before, own, self.chunks),
        };
        (before, chunks_at_mut(row, CHUNK, self.chunks), above)
    }

    #[inline(always)]
    fn add_cells<T: Lane>(
        &self,
        scratch: &mut [T],
        cells: &[[u8; CHUNK]],
        up: usize,
        state_weights: Option<&[u8; 256]>,
    ) {
        let (_, row, above) = self.split(scratch, up, 0);
        if let Some(weights) = state_weights {
            let lanes = row.as_flattened_mut().iter_mut().zip(above.as_flattened());
            for ((sum, above), &cell) in lanes.zip(cells.as_flattened()) {
                *sum = above.plus(weights[usize::from(cell)].into());
            }
            return;
        }
        for x in 0..self.chunks {
            row[x] = add(above[x], counted(cells[x]));
        }
    }

    /// The lanes beside a row may hold anything. A sum that runs in from there starts from that
    /// value, which cancels when two of its entries are subtracted.
    #[inline(always)]
    fn run_on<T: Lane>(&self, scratch: &mut [T], of: usize, right: isize) {
        let (before, row, above) = self.split(scratch, 1, right);
        let terms = chunks_at(before, self.rings[of].row(0) + CHUNK, self.chunks);
        for x in 0..self.chunks {
            row[x] = add(above[x], terms[x]);
        }
    }

    /// An entry for each lane of the row, or zeros.
    #[inline(always)]
    fn term<'a, T>(&self, scratch: &'a [T], entry: &Option<TableEntry>) -> &'a [[T; CHUNK]] {
        let start = if let Some(entry) = *entry { self.start_of(entry) } else { 0 };
        chunks_at(scratch, start, self.chunks)
    }

    #[inline(always)]
    fn sum<T: Lane>(&self, scratch: &mut [T], passes: &[SumPass]) {
        let (before, row) = scratch.split_at_mut(self.rings[self.index].row(0));
        let row = chunks_at_mut(row, CHUNK, self.chunks);
        for (index, pass) in passes.iter().enumerate() {
            let [a, b, c, d] = &pass.entries;
            let (a, b) = (self.term(before, a), self.term(before, b));
            let terms = [a, b, self.term(before, c), self.term(before, d)];
            let factor = T::from_low_bits(pass.factor as u64);
            match (index == 0, pass.is_difference, pass.factor != 1) {
                (false, false, false) => add_four::<T, false, false, false>(row, terms, factor),
                (false, false, true) => add_four::<T, false, false, true>(row, terms, factor),
                (false, true, false) => add_four::<T, false, true, false>(row, terms, factor),
                (false, true, true) => add_four::<T, false, true, true>(row, terms, factor),
                (true, false, false) => add_four::<T, true, false, false>(row, terms, factor),
                (true, false, true) => add_four::<T, true, false, true>(row, terms, factor),
                (true, true, false) => add_four::<T, true, true, false>(row, terms, factor),
                (true, true, true) => add_four::<T, true, true, true>(row, terms, factor),
            }
        }
    }
}

/// Runs one [`SumPass`]. The first of a row replaces what is there.
#[inline(always)]
fn add_four<T: Lane, const IS_FIRST: bool, const IS_DIFFERENCE: bool, const IS_SCALED: bool>(
    row: &mut [[T; CHUNK]],
    [a, b, c, d]: [&[[T; CHUNK]]; 4],
    factor: T,
) {
    for x in 0..row.len() {
        let (first, second) = (add(a[x], b[x]), add(c[x], d[x]));
        let total = if IS_DIFFERENCE { subtract(first, second) } else { add(first, second) };
        let total = if IS_SCALED { multiply(total, factor) } else { total };
        row[x] = if IS_FIRST { total } else { add(row[x], total) };
    }
}

/// Replaces every other lane of `row` by that of `other`, from the lane `first` on.
#[inline(always)]
fn take_alternate<T: Lane>(row: &mut [T], other: &[T], first: usize, chunks: usize) {
    let mut mask = [T::from(0); CHUNK];
    for (lane, mask) in mask.iter_mut().enumerate() {
        *mask = T::from_low_bits(u64::from(lane % 2 == first).wrapping_neg());
    }
    for (row, other) in chunks_at_mut(row, 0, chunks).iter_mut().zip(chunks_at(other, 0, chunks)) {
        let (mut blend, other) = (*row, *other);
        for lane in 0..CHUNK {
            blend[lane] = blend[lane] ^ (blend[lane] ^ other[lane]) & mask[lane];
        }
        *row = blend;
    }
}

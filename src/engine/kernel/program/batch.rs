//! The cells that a program computes in one go.
//!
//! A batch is a run of bytes in a patch's source. It may go on from one row to the next, through
//! the margins between them, so that even a narrow patch fills long loops. What is computed for
//! the margins is never stored.

use std::ops::Range;

use crate::rule::graph::{Circumstances, Offset};

/// A run of cells, with all that they can see.
pub struct CellBatch<'a> {
    /// The patch's whole source, from the top left of its margin.
    pub source: &'a [u8],
    pub stride: usize,
    pub reach: usize,
    /// How far the first lane's cell is in the source from the patch's top left cell.
    pub start: usize,
    pub lanes: usize,
    /// Those of the patch's top left cell.
    pub corner: Circumstances,
    pub is_block: bool,
}

/// The part of a batch that lies in one row.
pub struct RowPart {
    pub lanes: Range<usize>,
    /// Where the first of them is, counted from the patch's top left cell.
    pub column: usize,
    pub row: usize,
}

impl<'a> CellBatch<'a> {
    /// The source, from the cell at an offset from the first lane's.
    #[inline(always)]
    pub fn source_from(&self, Offset { dx, dy }: Offset) -> &'a [u8] {
        let [column, row] = [dx, dy].map(|part| self.reach.wrapping_add_signed(part.into()));
        &self.source[self.start + row * self.stride + column..]
    }

    /// For each lane, the state at an offset from its cell.
    #[inline(always)]
    pub fn cells(&self, offset: Offset) -> &'a [u8] {
        &self.source_from(offset)[..self.lanes]
    }

    #[inline(always)]
    pub fn row_parts(&self) -> impl Iterator<Item = RowPart> + use<> {
        let Self { start, lanes, stride, .. } = *self;
        (start / stride..(start + lanes).div_ceil(stride)).map(move |row| {
            let (first, end) = (start.max(row * stride), (start + lanes).min((row + 1) * stride));
            RowPart { lanes: first - start..end - start, column: first - row * stride, row }
        })
    }

    /// The coordinates on the board of a part's first cell.
    #[inline(always)]
    pub fn place_of(&self, part: &RowPart) -> (i64, i64) {
        let Circumstances { x, y, .. } = self.corner;
        (x.wrapping_add(part.column as i64), y.wrapping_add(part.row as i64))
    }
}

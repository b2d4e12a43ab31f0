//! Where each cell of a row is kept.
//!
//! With k vectors to a row, cell x is bit x / k of vector x % k. Its left and right neighbors are
//! then the same bit of the vectors before and after, and need no shifting. Only the two ends
//! need more: each has a seam, which is the vector from the other end, rotated by a bit. Bits
//! beyond the board's width hold garbage, except the one that stands for the cell past the edge.
//!
//! The cells in one line of a torus 768 wide, for which k is 3:
//!
//! ```text
//!              bit 0     1     2   ...   255
//! seam           767     2     5         764    vector 2, rotated up
//! vector 0         0     3     6         765
//! vector 1         1     4     7         766
//! vector 2         2     5     8         767
//! seam             3     6     9           0    vector 0, rotated down
//! ```

use crate::engine::dense::grid::GridSize;
use crate::engine::kernel::{Kernel, Lanes, Vector};

/// A row is one line for each bit plane, and a line is its vectors between two seams.
#[derive(Clone, Copy, Debug, Default)]
pub struct RowLayout {
    /// k, the vectors in a line, without the seams.
    pub vectors: usize,
    pub planes: usize,
    width: usize,
    wraps: bool,
    /// The last cell of a row.
    last: BitPosition,
}

/// A bit in a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct BitPosition {
    vector: u32,
    bit: u8,
}

impl BitPosition {
    #[inline(always)]
    pub fn get(self, line: &[Lanes]) -> u64 {
        line[self.vector as usize].0[usize::from(self.bit / 64)] >> (self.bit % 64) & 1
    }

    #[inline(always)]
    pub fn set(self, line: &mut [Lanes], value: u64) {
        let word = &mut line[self.vector as usize].0[usize::from(self.bit / 64)];
        *word = *word & !(1 << (self.bit % 64)) | value << (self.bit % 64);
    }

    #[inline(always)]
    fn right(self) -> Self {
        Self { vector: self.vector + 1, ..self }
    }
}

const BEFORE_FIRST: BitPosition = BitPosition { vector: 0, bit: 0 };

impl RowLayout {
    /// Unless the row `wraps`, the cells past its ends are left dead.
    pub fn new(GridSize { width, planes, .. }: GridSize, wraps: bool) -> Self {
        let vectors = width.div_ceil(Lanes::BITS);
        let layout = Self { vectors, planes, width, wraps, last: BEFORE_FIRST };
        Self { last: layout.place(width as i64 - 1), ..layout }
    }

    #[inline(always)]
    pub fn line_len(&self) -> usize {
        self.vectors + 2
    }

    #[inline(always)]
    pub fn row_len(&self) -> usize {
        self.planes * self.line_len()
    }

    /// The bit that holds cell `x`, which may be one cell off either end of the row.
    pub fn place(&self, x: i64) -> BitPosition {
        match usize::try_from(x) {
            Err(_) => BEFORE_FIRST,
            Ok(x) if x == self.width => self.last.right(),
            Ok(x) => {
                BitPosition { vector: (x % self.vectors + 1) as u32, bit: (x / self.vectors) as u8 }
            }
        }
    }

    /// The bits of each vector that are cells of the board.
    pub fn masks(&self) -> Vec<Lanes> {
        let mask = |vector: usize| {
            let cells = (self.width - vector).div_ceil(self.vectors);
            Lanes(
                [0, 64, 128, 192]
                    .map(|first| !u64::MAX.unbounded_shl(cells.saturating_sub(first) as u32)),
            )
        };
        (0..self.vectors).map(mask).collect()
    }

    /// Brings the seams of whole rows, and the cells past their ends, up to date.
    #[inline(always)]
    pub fn update_seams<V: Vector>(&self, rows: &mut [Lanes]) {
        let k = self.vectors;
        let rotation_is_enough = self.wraps && self.width == k * Lanes::BITS;
        let keep = u64::from(self.wraps);
        let last = self.last;
        let mut rest = rows;
        while let Some((line, later)) = rest.split_at_mut_checked(k + 2)
            && let [before, vectors @ .., after] = line
            && let (Some(first), Some(end)) = (vectors.first(), vectors.last())
        {
            V::load(end).rotate_up().store(before);
            V::load(first).rotate_down().store(after);
            if !rotation_is_enough {
                let cells = [BEFORE_FIRST.right().get(line), last.get(line)];
                BEFORE_FIRST.set(line, cells[1] & keep);
                last.right().set(line, cells[0] & keep);
            }
            rest = later;
        }
    }
}

/// [`RowLayout::update_seams`], from outside a kernel.
pub struct UpdateSeams<'a>(pub &'a RowLayout, pub &'a mut [Lanes]);

impl Kernel for UpdateSeams<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        self.0.update_seams::<V>(self.1);
    }
}

//! A 64x64 square of cells, as bit planes: the leaf of every pattern's quadtree.

/// One bit of each cell's state. Bit x of word y belongs to the cell at (x, y).
pub type Plane = [u64; 64];

/// A square of 64x64 cells, as bit planes. Planes that were never needed are absent.
///
/// ```text
///                 bit 0 ... bit 63
/// plane p  word 0   (0,0) ... (63,0)     each bit is bit p
///          ...                           of that cell's state
///          word 63 (0,63) ... (63,63)
/// ```
#[derive(Clone, Debug, Default)]
pub struct Block {
    planes: Vec<Plane>,
}

impl Block {
    pub const LEVEL: u32 = 6;
    pub const SIDE: usize = 64;

    /// A block from at most eight planes, the lowest first.
    pub fn from_planes(mut planes: Vec<Plane>) -> Self {
        while planes.last() == Some(&[0; 64]) {
            planes.pop();
        }
        Self { planes }
    }

    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    /// A plane to write to, which is added if it is absent.
    pub fn plane_mut(&mut self, index: usize) -> &mut Plane {
        if index >= self.planes.len() {
            self.planes.reserve_exact(index + 1 - self.planes.len());
            self.planes.resize(index + 1, [0; 64]);
        }
        &mut self.planes[index]
    }

    /// The cells of row `y` that are not dead.
    pub fn occupied(&self, y: usize) -> u64 {
        self.planes.iter().fold(0, |row, plane| row | plane[y])
    }

    /// The cells of row `y` that are in `state`.
    pub fn in_state(&self, y: usize, state: u8) -> u64 {
        let possible = if u32::from(state) >> self.planes.len() == 0 { u64::MAX } else { 0 };
        self.planes.iter().enumerate().fold(possible, |same, (index, plane)| {
            same & if state >> index & 1 == 1 { plane[y] } else { !plane[y] }
        })
    }

    pub fn population(&self) -> u32 {
        match &self.planes[..] {
            [only] => only.iter().map(|row| row.count_ones()).sum(),
            _ => (0..Self::SIDE).map(|y| self.occupied(y).count_ones()).sum(),
        }
    }

    pub fn get(&self, x: usize, y: usize) -> u8 {
        self.planes.iter().rev().fold(0, |state, plane| state << 1 | (plane[y] >> x & 1) as u8)
    }

    /// Gives `state` to the cells of row `y` whose bits are set in `columns`.
    pub fn fill_row(&mut self, y: usize, columns: u64, state: u8) {
        if let Some(highest) = state.checked_ilog2() {
            self.plane_mut(highest as usize);
        }
        for (index, plane) in self.planes.iter_mut().enumerate() {
            plane[y] =
                if state >> index & 1 == 1 { plane[y] | columns } else { plane[y] & !columns };
        }
    }

    pub fn max_state(&self) -> u8 {
        let row_max = |y: usize| {
            let mut candidates = u64::MAX;
            self.planes.iter().rev().fold(0, |state, plane| {
                let higher = candidates & plane[y];
                if higher != 0 {
                    candidates = higher;
                }
                state << 1 | u8::from(higher != 0)
            })
        };
        (0..Self::SIDE).map(row_max).max().unwrap_or(0)
    }

    /// A block with as many planes as the deepest of `sources`, from each plane's index and row.
    pub(super) fn from_rows(sources: &[&Block], row: impl Fn(usize, usize) -> u64) -> Self {
        let depth = sources.iter().map(|block| block.planes.len()).max().unwrap_or(0);
        Self::from_planes((0..depth).map(|plane| std::array::from_fn(|y| row(plane, y))).collect())
    }

    /// Row `y` of a plane, which is all 0 if the plane is absent.
    pub fn row(&self, plane: usize, y: usize) -> u64 {
        self.planes.get(plane).map_or(0, |rows| rows[y])
    }

    /// The square whose top left is at (`x`, `y`) in the first of four blocks in reading order.
    pub(super) fn window(blocks: [&Block; 4], x: usize, y: usize) -> Self {
        Self::from_rows(&blocks, |plane, row| {
            let (first, row) = ((y + row) / Self::SIDE * 2, (y + row) % Self::SIDE);
            let (left, right) = (blocks[first].row(plane, row), blocks[first + 1].row(plane, row));
            ((u128::from(right) << 64 | u128::from(left)) >> x) as u64
        })
    }

    /// The mirror image in the diagonal from the top left.
    pub(super) fn transposed(&self) -> Self {
        let mut planes = self.planes.clone();
        for rows in &mut planes {
            // Swap the off-diagonal quarters of ever smaller squares.
            let (mut size, mut low) = (32, u64::from(u32::MAX));
            while size > 0 {
                for y in (0..Self::SIDE).filter(|y| y & size == 0) {
                    let differing = (rows[y] >> size ^ rows[y + size]) & low;
                    rows[y] ^= differing << size;
                    rows[y + size] ^= differing;
                }
                size /= 2;
                low ^= low << size;
            }
        }
        Self { planes }
    }
}

impl PartialEq for Block {
    fn eq(&self, other: &Block) -> bool {
        (0..self.planes.len().max(other.planes.len()))
            .all(|plane| (0..Self::SIDE).all(|y| self.row(plane, y) == other.row(plane, y)))
    }
}

/// A word whose bits `first` to `last` are set.
pub(super) fn columns(first: usize, last: usize) -> u64 {
    u64::MAX << first & u64::MAX >> (63 - last)
}

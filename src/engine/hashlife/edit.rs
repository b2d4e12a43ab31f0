//! Reads and changes single cells, by walking from the root of a tree to a 16x16 square.

use super::id::{EMPTY, Id, RootSquare};
use super::leaf::Leaf;
use super::planes::{PLANES_LEVEL, SquarePlanes};
use super::store::Store;
use crate::pattern::Point;

/// A cell's offset from the center of a tree, in two's complement.
#[derive(Clone, Copy)]
struct CellOffset {
    x: i128,
    y: i128,
}

impl CellOffset {
    fn new(point: Point, center: Point) -> Self {
        let from = |to: i64, center: i64| i128::from(to) - i128::from(center);
        Self { x: from(point.x, center.x), y: from(point.y, center.y) }
    }

    /// Whether a root of side 2^`level` holds the cell.
    fn is_within(self, level: u32) -> bool {
        [self.x, self.y].iter().all(|offset| matches!(offset >> (level - 1).min(127), -1 | 0))
    }

    /// Which quarter holds the cell, in the square at `level` on the way down from the root.
    fn quarter(self, level: u32, root_level: u32) -> usize {
        let bit = (level - 1).min(127);
        let quarter = (self.x >> bit & 1 | (self.y >> bit & 1) << 1) as usize;
        // At the root, the bits are signs, which are set to the north and west.
        if level == root_level { quarter ^ 3 } else { quarter }
    }

    /// The cell's column and row in its square at [`PLANES_LEVEL`].
    fn in_square(self) -> (usize, usize) {
        ((self.x & 15) as usize, (self.y & 15) as usize)
    }
}

impl Store {
    /// The state of a cell of `tree`. This works during a collection too.
    pub fn cell(&self, tree: &RootSquare, point: Point) -> u8 {
        let offset = CellOffset::new(point, tree.center);
        if !offset.is_within(tree.level) {
            return 0;
        }
        let mut id = tree.root;
        for level in (PLANES_LEVEL + 1..=tree.level).rev() {
            id = self.current_quarters(id)[offset.quarter(level, tree.level)];
            if id == EMPTY {
                return 0;
            }
        }
        let (x, y) = offset.in_square();
        self.planes_of(id, &mut SquarePlanes::default())
            .iter()
            .rev()
            .fold(0, |state, plane| state << 1 | (plane.row(y) >> x & 1) as u8)
    }

    /// `tree` with one cell changed, grown to reach it. The store must not be read-only.
    pub fn with_cell(&mut self, mut tree: RootSquare, point: Point, state: u8) -> RootSquare {
        let offset = CellOffset::new(point, tree.center);
        while !offset.is_within(tree.level) {
            (tree.root, tree.level) = (self.padded(tree.root), tree.level + 1);
        }
        let (mut path, mut id) = (Vec::new(), tree.root);
        for level in (PLANES_LEVEL + 1..=tree.level).rev() {
            let (quarters, index) = (self.quarters(id), offset.quarter(level, tree.level));
            path.push((quarters, index));
            id = quarters[index];
        }
        id = self.square_with_cell(id, offset, state);
        for (mut quarters, index) in path.into_iter().rev() {
            quarters[index] = id;
            id = self.join(quarters);
        }
        RootSquare { root: id, ..tree }
    }

    fn square_with_cell(&mut self, id: Id, offset: CellOffset, state: u8) -> Id {
        let (x, y) = offset.in_square();
        let (mut planes, mut buffer) = (SquarePlanes::default(), SquarePlanes::default());
        let before = self.planes_of(id, &mut buffer);
        let depth = before.len().max((u8::BITS - state.leading_zeros()) as usize);
        for (plane, new) in planes[..depth].iter_mut().enumerate() {
            let old = before.get(plane).copied().unwrap_or_default();
            let edited = old.row(y) & !(1 << x) | u16::from(state >> plane & 1) << x;
            *new = Leaf::from_rows(|row| if row == y { edited } else { old.row(row) });
        }
        self.add_planes(&planes)
    }
}

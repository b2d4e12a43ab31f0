//! Reads and adds 16x16 squares as bit planes, whichever way the store lays out its leaves.

use super::id::{EMPTY, Id};
use super::leaf::{Leaf, LeafLayout};
use super::store::Store;
use crate::engine::window::MAX_PLANES;

/// The level of the squares that are read and added as bit planes.
pub const PLANES_LEVEL: u32 = 4;

/// The bit planes of a 16x16 square, the lowest first.
pub type SquarePlanes = [Leaf; MAX_PLANES];

/// The column and row, among sixteen, of a square's quarter `i` and that one's quarter `j`.
pub fn place(i: usize, j: usize) -> (usize, usize) {
    (i % 2 * 2 + j % 2, i / 2 * 2 + j / 2)
}

impl Store {
    /// The cells of a square at [`PLANES_LEVEL`]. The highest planes may be left out if they are
    /// empty. This works during a collection too.
    #[inline]
    pub fn planes_of<'a>(&'a self, id: Id, buffer: &'a mut SquarePlanes) -> &'a [Leaf] {
        if self.layout != LeafLayout::Bytes {
            return self.leaf(id);
        }
        *buffer = SquarePlanes::default();
        for (i, quarter) in self.current_quarters(id).into_iter().enumerate() {
            let leaves = self.current_quarters(quarter).into_iter().enumerate();
            for (j, leaf) in leaves.filter(|&(_, leaf)| leaf != EMPTY) {
                self.leaf(leaf)[0].scatter_bytes(buffer, place(i, j));
            }
        }
        &buffer[..buffer.iter().rposition(|plane| !plane.is_empty()).map_or(0, |last| last + 1)]
    }

    /// The id of the square at [`PLANES_LEVEL`] with these cells. It is added if it is new.
    #[inline]
    pub fn add_planes(&mut self, planes: &SquarePlanes) -> Id {
        if let LeafLayout::Planes(depth) = self.layout {
            return self.add_leaf(&planes[..depth]);
        }
        let Some(last) = planes.iter().rposition(|plane| !plane.is_empty()) else { return EMPTY };
        let quarters = std::array::from_fn(|i| {
            let leaves = std::array::from_fn(|j| {
                self.add_leaf(&[Leaf::gather_bytes(&planes[..=last], place(i, j))])
            });
            self.join(leaves)
        });
        self.join(quarters)
    }
}

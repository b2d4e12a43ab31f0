//! Reads and changes single cells of small tiles.

use super::geometry::locate;
use super::grid::TileGrid;
use crate::pattern::Point;

/// A bit for a tile itself and for each of the eight around it.
const ALL_AROUND: u16 = 0x1ff;

impl TileGrid {
    pub fn get(&self, cell: Point) -> u8 {
        let (place, x, y) = locate(cell);
        let planes = self.squares(self.find(place)).iter().rev();
        planes.fold(0, |state, square| state << 1 | (square.row(y) >> x & 1) as u8)
    }

    /// Changes a cell, and wakes every tile that might see it.
    pub fn set(&mut self, cell: Point, state: u8) {
        let (place, x, y) = locate(cell);
        let (changed, tile) = (self.get(cell) ^ state, self.find_or_add(place));
        for (plane, square) in self.squares_mut(tile).iter_mut().enumerate() {
            square.flip(y, u32::from(changed >> plane & 1) << x);
        }
        self.wake_around(tile, ALL_AROUND);
    }
}

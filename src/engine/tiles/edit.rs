//! Reads and changes single cells of small tiles.

use super::directions::Directions;
use super::geometry::locate;
use super::grid::TileGrid;
use crate::pattern::Point;

impl TileGrid {
    pub fn get(&self, cell: Point) -> u8 {
        let (place, x, y) = locate(cell);
        let planes = self.planes_of(self.find(place)).iter().rev();
        planes.fold(0, |state, cells| state << 1 | (cells.row(y) >> x & 1) as u8)
    }

    /// Changes a cell, and wakes every tile that might see it.
    pub fn set(&mut self, cell: Point, state: u8) {
        let (place, x, y) = locate(cell);
        let (changed, tile) = (self.get(cell) ^ state, self.find_or_add(place));
        for (plane, cells) in self.planes_of_mut(tile).iter_mut().enumerate() {
            cells.flip(y, u32::from(changed >> plane & 1) << x);
        }
        self.wake_around(tile, Directions::ALL);
    }
}

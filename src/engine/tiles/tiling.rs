//! Says which tile of bytes a cell is in, also across the edges of a board.

use crate::pattern::{Board, Edges, Point, Rect};

/// How a board is cut into tiles.
#[derive(Clone, Copy)]
pub struct Tiling {
    pub board: Board,
    /// A power of two, so large that the margin is not most of the work.
    pub side: i64,
}

impl Tiling {
    /// The top left cell of the tile that holds `cell`, and the cell's index there.
    pub fn locate(&self, cell: Point) -> (Point, usize) {
        let low = self.side - 1;
        let index = (cell.y & low) * self.side + (cell.x & low);
        (Point::new(cell.x & !low, cell.y & !low), index as usize)
    }

    /// Visits `area`, which may reach over the edges, in runs that each lie within one tile. A run
    /// is given by its index in the area, its first cell on the board, and its length.
    pub fn for_each_run(&self, area: Rect, mut visit: impl FnMut(usize, Point, usize)) {
        let whole = self.board.area();
        let is_twisted = !matches!(self.board.edges, Edges::Dead | Edges::Wrapped { .. });
        for (row, y) in (area.min.y..=area.max.y).enumerate() {
            let mut x = area.min.x;
            while x <= area.max.x {
                let Some(cell) = self.board.resolve(Point::new(x, y)) else {
                    x = if x < 0 { 0 } else { i64::MAX };
                    continue;
                };
                // Across a twisted edge, a row may run backward or downward.
                let last = match is_twisted && !whole.contains(Point::new(x, y)) {
                    true => cell.x,
                    false => (cell.x | (self.side - 1)).min(whole.max.x),
                };
                let length = (last - cell.x).min(area.max.x - x) + 1;
                let index = row * area.width() as usize + (x - area.min.x) as usize;
                visit(index, cell, length as usize);
                x += length;
            }
        }
    }
}

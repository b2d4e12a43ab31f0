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
    pub const MAX_SIDE: usize = 1024;

    /// The top left cell of the tile that holds `cell`, and the cell's index there.
    pub fn locate(&self, cell: Point) -> (Point, usize) {
        let low = self.side - 1;
        let index = (cell.y & low) * self.side + (cell.x & low);
        (Point::new(cell.x & !low, cell.y & !low), index as usize)
    }

    /// Cuts `area`, which may reach over the edges, into pieces that each lie within one tile or
    /// beyond a dead edge. Each is visited with the cell of the board that its top left cell stands
    /// for, if any. The pieces of any one row come from left to right.
    pub fn for_each_piece(&self, area: Rect, visit: &mut impl FnMut(Rect, Option<Point>)) {
        let mut top = area.min.y;
        while top <= area.max.y {
            // The first piece sets the height of a band.
            let (mut left, mut bottom) = (area.min.x, area.max.y);
            while left <= area.max.x {
                let min = Point::new(left, top);
                let cell = self.board.resolve(min);
                let end = self.end_of_piece(min, cell);
                let max = Point::new(end.x.min(area.max.x), end.y.min(bottom));
                visit(Rect { min, max }, cell);
                if left == area.min.x {
                    bottom = max.y;
                } else if max.y < bottom {
                    let (min, max) = (Point::new(left, max.y + 1), Point::new(max.x, bottom));
                    self.for_each_piece(Rect { min, max }, visit);
                }
                left = max.x + 1;
            }
            top = bottom + 1;
        }
    }

    /// The bottom right of the largest piece that starts at `start`, which stands for `cell`.
    fn end_of_piece(&self, start: Point, cell: Option<Point>) -> Point {
        let whole = self.board.area();
        let is_twisted = !matches!(self.board.edges, Edges::Dead | Edges::Wrapped { .. });
        match cell {
            None if start.y < whole.min.y => Point::new(i64::MAX, -1),
            None if start.x < whole.min.x => Point::new(-1, i64::MAX),
            None => Point::new(i64::MAX, i64::MAX),
            // Across a twisted edge, a row may run backward or downward.
            Some(_) if is_twisted && !whole.contains(start) => start,
            Some(cell) => {
                let further = |at: i64, last: i64| (at | (self.side - 1)).min(last) - at;
                start.offset(further(cell.x, whole.max.x), further(cell.y, whole.max.y))
            }
        }
    }
}

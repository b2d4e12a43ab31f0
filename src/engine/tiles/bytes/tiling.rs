//! Says which tile of bytes a cell is in, also across the edges of a board.

use crate::pattern::{Board, Point, Rect};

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
    /// for, if any. The pieces of any one row come from left to right. A piece stands for a
    /// rectangle of the board, which may be mirrored or turned if it [`Tiling::is_past_twist`].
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

    /// Whether `point` is beyond a twisted edge, where a row may run backward, up or down.
    pub fn is_past_twist(&self, point: Point) -> bool {
        self.board.is_twisted() && !self.board.area().contains(point)
    }

    /// The bottom right of the largest piece that starts at `start`, which stands for `cell`.
    fn end_of_piece(&self, start: Point, cell: Option<Point>) -> Point {
        let whole = self.board.area();
        match cell {
            None if start.y < whole.min.y => Point::new(i64::MAX, -1),
            None if start.x < whole.min.x => Point::new(-1, i64::MAX),
            None => Point::new(i64::MAX, i64::MAX),
            Some(cell) if self.is_past_twist(start) => {
                // Each copy of the board lies its own way up.
                let in_copy = |at: i64, last: i64| last - at.rem_euclid(last + 1);
                let run = |dx, dy| self.run_from(cell, self.board.resolve(start.offset(dx, dy)));
                let right = run(1, 0).min(in_copy(start.x, whole.max.x));
                start.offset(right, run(0, 1).min(in_copy(start.y, whole.max.y)))
            }
            Some(cell) => {
                start.offset(self.further(cell.x, whole.max.x), self.further(cell.y, whole.max.y))
            }
        }
    }

    /// How far a coordinate can grow within its tile, on a board that ends at `last`.
    fn further(&self, at: i64, last: i64) -> i64 {
        (at | (self.side - 1)).min(last) - at
    }

    /// How many cells of its tile follow `cell` in the direction of `next`. 0 unless they touch.
    fn run_from(&self, cell: Point, next: Option<Point>) -> i64 {
        let last = self.board.area().max;
        match next.map(|next| (next.x - cell.x, next.y - cell.y)) {
            Some((1, 0)) => self.further(cell.x, last.x),
            Some((0, 1)) => self.further(cell.y, last.y),
            Some((-1, 0)) => cell.x & (self.side - 1),
            Some((0, -1)) => cell.y & (self.side - 1),
            _ => 0,
        }
    }
}

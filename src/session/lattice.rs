//! Where cells lie in a picture of real pixels, be they squares, hexagons or triangles.
//!
//! Each cell has a box, and the boxes tile the picture. For hexagons, each row of boxes lies half a
//! box to the left of the row above, and a point belongs to the nearest center. A triangle is twice
//! as wide as its box, and so reaches half way into the boxes beside it.
//!
//! ```text
//!   | 0,0 | 1,0 | 2,0 |        \ 0,0 / \ 2,0 /
//!      | 1,1 | 2,1 |             \ / 1,0 \ /
//! ```
//!
//! Both the drawing and the mouse go by [`Lattice::cell_at`], so they cannot disagree.

use crate::pattern::Point;
use crate::rule::CellGrid;

/// A smaller cell is drawn as its box.
const MIN_SHAPED_HEIGHT: i64 = 4;

/// Cells are counted from the one in the middle of the view, and pixels from the top left.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub grid: CellGrid,
    /// The pixels across and down a box.
    pub width: i64,
    pub height: i64,
    /// The top left of the middle cell's box.
    pub anchor: Point,
    /// Whether the middle cell's x + y is odd.
    pub is_odd: bool,
}

impl Lattice {
    /// One whose rows are `height` pixels apart, with the middle cell at the top left.
    pub fn new(grid: CellGrid, height: i64) -> Self {
        let width = match grid {
            // An even number near 2/√3 of the height, so that rows are offset by whole pixels.
            CellGrid::Hexagonal if height >= MIN_SHAPED_HEIGHT => (height * 577 + 500) / 1000 * 2,
            CellGrid::Triangular => (height * 577 + 500) / 1000,
            _ => height,
        };
        Self { grid, width, height, anchor: Point::ORIGIN, is_odd: false }
    }

    pub fn has_shapes(&self) -> bool {
        self.height >= MIN_SHAPED_HEIGHT
    }

    /// Whether a cell is a triangle that points up.
    pub fn points_up(&self, cell: Point) -> bool {
        self.grid == CellGrid::Triangular && ((cell.x ^ cell.y) & 1 == 1) != self.is_odd
    }

    /// The top left of a cell's box.
    pub fn corner(&self, cell: Point) -> Point {
        let shear =
            i64::from(self.grid == CellGrid::Hexagonal) * (cell.y * self.width).div_euclid(2);
        self.anchor.offset(cell.x * self.width - shear, cell.y * self.height)
    }

    /// The row whose boxes hold the pixels at `y`.
    pub fn row_at(&self, y: i64) -> i64 {
        (y - self.anchor.y).div_euclid(self.height)
    }

    /// The cell of a row whose box holds the pixels at `x`.
    pub fn box_at(&self, x: i64, row: i64) -> Point {
        Point::new((x - self.corner(Point::new(0, row)).x).div_euclid(self.width), row)
    }

    /// From the center of a cell's box to that of a pixel, in half pixels.
    pub fn offset_in(&self, cell: Point, pixel: Point) -> (i64, i64) {
        let corner = self.corner(cell);
        (2 * (pixel.x - corner.x) + 1 - self.width, 2 * (pixel.y - corner.y) + 1 - self.height)
    }

    /// The cell that a pixel shows.
    pub fn cell_at(&self, pixel: Point) -> Point {
        let boxed = self.box_at(pixel.x, self.row_at(pixel.y));
        match self.grid {
            CellGrid::Hexagonal if self.has_shapes() => {
                let near = [-1, 0, 1].map(|down| self.box_at(pixel.x, boxed.y + down));
                let distance = |&cell: &Point| {
                    let (across, down) = self.offset_in(cell, pixel);
                    across * across + down * down
                };
                near.into_iter().min_by_key(distance).unwrap_or(boxed)
            }
            CellGrid::Triangular if self.has_shapes() => {
                let (across, down) = self.offset_in(boxed, pixel);
                let from_tip = self.height + if self.points_up(boxed) { down } else { -down };
                // A pixel that is just on an edge goes to the triangle on the left.
                let beyond = across.abs() * self.height - from_tip * self.width;
                let is_outside = beyond > 0 || beyond == 0 && across < 0;
                boxed.offset(if is_outside { across.signum() } else { 0 }, 0)
            }
            _ => boxed,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn sharing_an_edge(grid: CellGrid, cell: Point) -> Vec<(i64, i64)> {
        let lattice = Lattice::new(grid, 40);
        let pixels = (-99..99).flat_map(|y| (-99..99).map(move |x| Point::new(x, y)));
        let inside = pixels.filter(|&pixel| lattice.cell_at(pixel) == cell);
        let around =
            inside.flat_map(|it| [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| it.offset(x, y)));
        let others = around.map(|pixel| lattice.cell_at(pixel)).filter(|&other| other != cell);
        let offsets = Vec::from_iter(others.map(|other| (other.x - cell.x, other.y - cell.y)));
        let is_edge = |offset: &(i64, i64)| offsets.iter().filter(|&it| it == offset).count() > 9;
        BTreeSet::from_iter(offsets.iter().copied()).into_iter().filter(is_edge).collect()
    }

    #[test]
    fn the_cells_that_touch_are_those_that_the_rules_take_for_neighbors() {
        assert_eq!(
            sharing_an_edge(CellGrid::Hexagonal, Point::ORIGIN),
            [(-1, -1), (-1, 0), (0, -1), (0, 1), (1, 0), (1, 1)]
        );
        let triangle = |x| sharing_an_edge(CellGrid::Triangular, Point::new(x, 0));
        assert_eq!(triangle(0), [(-1, 0), (0, -1), (1, 0)]);
        assert_eq!(triangle(1), [(-1, 0), (0, 1), (1, 0)]);
    }
}

//! The shapes that cells live on, and how their edges are joined.

mod circumstances;
mod spelling;

pub use spelling::{BoardError, split_rule};

use num_bigint::BigInt;

use super::{Cells, Point, Rect};

/// Which pair of a Klein bottle's edges is joined with a flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    TopAndBottom,
    Sides,
}

/// What lies just beyond a board's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Dead,
    /// The opposite edge. Crossing the bottom adds `shift_x` to x, and crossing the right adds
    /// `shift_y` to y. At most one of them is not 0.
    Wrapped {
        shift_x: i32,
        shift_y: i32,
    },
    /// If `shifted`, the flip is off by one cell. That needs a twisted edge of even length.
    Klein {
        twist: Twist,
        shifted: bool,
    },
    /// Both pairs of edges are joined with a flip.
    Cross,
    /// The top is joined to the left and the bottom to the right. The board is square.
    Sphere,
}

/// A side that has a length runs from 0. A side of `None` is endless in both directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub edges: Edges,
}

/// What lies diagonally off a cross-surface or a sphere.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Corners {
    /// The board's mirror image, so that the cell diagonally off a corner is that corner.
    AsInGolly,
    /// The next copy of a cross-surface. Only the four copies beside a sphere fit it.
    Tiled,
}

impl Edges {
    pub const TORUS: Edges = Edges::Wrapped { shift_x: 0, shift_y: 0 };
}

impl Board {
    pub const INFINITE: Board = Board { width: None, height: None, edges: Edges::Dead };
    /// The FoxPro program's board.
    pub const CLASSIC: Board = Board::torus(80, 24);

    pub const fn torus(width: u32, height: u32) -> Self {
        Self { width: Some(width), height: Some(height), edges: Edges::TORUS }
    }

    pub const fn bounded(width: u32, height: u32) -> Self {
        Self { width: Some(width), height: Some(height), edges: Edges::Dead }
    }

    /// The width and height, unless either is endless.
    pub fn size(&self) -> Option<(u32, u32)> {
        self.width.zip(self.height)
    }

    /// The cells of the board. An endless side covers the whole 64-bit range.
    pub fn area(&self) -> Rect {
        let span = |side: Option<u32>| side.map_or((i64::MIN, i64::MAX), |n| (0, i64::from(n) - 1));
        let ((left, right), (top, bottom)) = (span(self.width), span(self.height));
        Rect { min: Point::new(left, top), max: Point::new(right, bottom) }
    }

    /// What a grid of cells within `bounds` covers: each finite side of the board whole.
    pub fn grid_area(&self, bounds: Rect) -> Rect {
        let span = |side: Option<u32>, own| side.map_or(own, |n| (0, i64::from(n) - 1));
        let (left, right) = span(self.width, (bounds.min.x, bounds.max.x));
        let (top, bottom) = span(self.height, (bounds.min.y, bounds.max.y));
        Rect { min: Point::new(left, top), max: Point::new(right, bottom) }
    }

    /// The cell that Golly calls (0, 0), since it centers a board on the origin.
    pub fn golly_origin(&self) -> Point {
        let middle = |side: Option<u32>| side.map_or(0, |side| i64::from(side / 2));
        Point::new(middle(self.width), middle(self.height))
    }

    /// Whether every live cell is on the board.
    pub fn holds(&self, cells: &Cells) -> bool {
        self.offset_to_fit(cells) == Some(Default::default())
    }

    /// The cells where they are if they fit there, and otherwise centered.
    pub fn fit(&self, cells: &Cells) -> Result<Cells, BoardError> {
        self.offset_to_fit(cells).map(|(dx, dy)| cells.translated(&dx, &dy)).ok_or_else(|| {
            let (width, height) = cells.bounds().map(|b| (b.width, b.height)).unwrap_or_default();
            BoardError::TooSmall { board: *self, width, height }
        })
    }

    fn offset_to_fit(&self, cells: &Cells) -> Option<(BigInt, BigInt)> {
        let bounds = if self.width.or(self.height).is_some() { cells.bounds() } else { None };
        let Some(bounds) = bounds else { return Some(Default::default()) };
        // For one axis: whether the cells fit as they are, and the move that centers them.
        let axis = |side: Option<u32>, start: &BigInt, length| -> Option<(bool, BigInt)> {
            let Some(side) = side else { return Some((true, BigInt::ZERO)) };
            let spare = i64::from(side.checked_sub(u32::try_from(length).ok()?)?);
            Some(((BigInt::ZERO..=spare.into()).contains(start), spare / 2 - start))
        };
        let (fits_x, dx) = axis(self.width, &bounds.x, &bounds.width)?;
        let (fits_y, dy) = axis(self.height, &bounds.y, &bounds.height)?;
        Some(if fits_x && fits_y { Default::default() } else { (dx, dy) })
    }

    /// The cell that `point` names, or `None` past a dead edge. This is what a rule sees.
    pub fn resolve(&self, point: Point) -> Option<Point> {
        if self.area().contains(point) { Some(point) } else { self.wrap(point, Corners::AsInGolly) }
    }

    /// The cell at `point` on a plane that is tiled with copies of the board, each turned to fit
    /// its neighbors. It lets an object that crosses an edge be followed in one piece. It differs
    /// from [`Board::resolve`] only far from a cross-surface or a sphere, or off a sphere's corner.
    pub fn project(&self, point: Point) -> Option<Point> {
        if self.area().contains(point) { Some(point) } else { self.wrap(point, Corners::Tiled) }
    }

    /// The cell for a point that is off the board.
    fn wrap(&self, point: Point, corners: Corners) -> Option<Point> {
        let (column, x) = split(point.x.into(), self.width);
        let (row, y) = split(point.y.into(), self.height);
        let (x, y) = match self.edges {
            Edges::Dead => return None,
            Edges::Wrapped { shift_x, shift_y } => {
                (x + row * i128::from(shift_x), y + column * i128::from(shift_y))
            }
            _ => return self.wrap_twisted(point, corners),
        };
        let (x, y) = (split(x, self.width).1, split(y, self.height).1);
        Some(Point::new(x.try_into().ok()?, y.try_into().ok()?))
    }

    fn wrap_twisted(&self, point: Point, corners: Corners) -> Option<Point> {
        let (width, height) = self.size().map(|(w, h)| (i128::from(w), i128::from(h)))?;
        let (column, x) = split(point.x.into(), self.width);
        let (row, y) = split(point.y.into(), self.height);
        let flipped = |at: i128, side: i128, crossings: i128, shifted: bool| match crossings % 2 {
            0 => at,
            _ => (side - 1 - i128::from(shifted) - at).rem_euclid(side),
        };
        // Where the point would be if the edges were mirrors.
        let folded = (flipped(x, width, column, false), flipped(y, height, row, false));
        let (x, y) = match self.edges {
            Edges::Klein { twist: Twist::TopAndBottom, shifted } => {
                (flipped(x, width, row, shifted), y)
            }
            Edges::Klein { twist: Twist::Sides, shifted } => {
                (x, flipped(y, height, column, shifted))
            }
            _ if corners == Corners::AsInGolly && column != 0 && row != 0 => folded,
            Edges::Sphere if corners == Corners::Tiled && column.abs() + row.abs() > 1 => {
                return None;
            }
            Edges::Sphere => (folded.1, folded.0),
            _ => (flipped(x, width, row, false), flipped(y, height, column, false)),
        };
        Some(Point::new(x as i64, y as i64))
    }

    /// Whether the cells beyond some edge of the board are mirrored or turned.
    pub fn is_twisted(&self) -> bool {
        !matches!(self.edges, Edges::Dead | Edges::Wrapped { .. })
    }
}

/// How many whole sides along a coordinate lies, and how far into the next.
fn split(coordinate: i128, side: Option<u32>) -> (i128, i128) {
    match side.map(i128::from) {
        Some(side) => (coordinate.div_euclid(side), coordinate.rem_euclid(side)),
        None => (0, coordinate),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_of_a_twisted_board_tile_the_plane_as_far_as_they_fit() {
        let project = |board: &str, x, y| board.parse::<Board>().unwrap().project(Point::new(x, y));
        assert_eq!(project("C10,6", 22, 7), Some(Point::new(7, 1)));
        assert_eq!(project("K10*,6", 2, -3), Some(Point::new(7, 3)));
        assert_eq!(project("S6", 7, 1), Some(Point::new(1, 4)));
        assert_eq!([project("S6", -1, -1), project("S6", 13, 1)], [None; 2]);
    }

    #[test]
    fn twisted_edges_lead_back_onto_the_board_at_any_distance() {
        for (board, from, to) in [
            ("K10*,6", (2, -3), (7, 3)),
            ("K10*,6", (2, 14), (2, 2)),
            ("K10,6*+1", (12, 5), (2, 5)),
            ("C10,6", (-2, 1), (8, 4)),
            ("C10,6", (10, -1), (9, 0)),
            ("S6", (4, -3), (2, 4)),
            ("S6", (7, 1), (1, 4)),
        ] {
            let board: Board = board.parse().unwrap();
            assert_eq!(board.resolve(Point::new(from.0, from.1)), Some(Point::new(to.0, to.1)));
            assert!(board.area().contains(board.resolve(Point::new(i64::MIN, i64::MAX)).unwrap()));
        }
    }
}

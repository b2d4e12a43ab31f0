//! The size of a tile, and where a cell lies in it.
//!
//! A tile is the 24x24 core of a 32x32 window. For a visit, the margin is filled from the eight
//! tiles around, and each generation spoils one ring of it.
//!
//! ```text
//!       0    4                  28   32
//!     0 +----+------------------+----+
//!       | NW |        N         | NE |
//!     4 +----+------------------+----+
//!       | W  |  the tile's own  | E  |
//!       |    |   24x24 cells    |    |
//!    28 +----+------------------+----+
//!       | SW |        S         | SE |
//!    32 +----+------------------+----+
//! ```

use crate::pattern::Point;

/// The side of a tile. With its margin it fills a window.
pub const CORE: usize = 24;
/// The width of the margin around a tile, and so the most generations in one visit.
pub const MARGIN: usize = 4;
/// The bits of a window's row that are the tile's own cells.
pub const CORE_BITS: u32 = ((1 << CORE) - 1) << MARGIN;
/// The columns of a tile that lie in the margin of its neighbor to the west.
pub const WEST_BITS: u32 = ((1 << MARGIN) - 1) << MARGIN;
/// The columns of a tile that lie in the margin of its neighbor to the east.
pub const EAST_BITS: u32 = WEST_BITS << (CORE - MARGIN);

/// The place (column and row) of the tile that holds a cell, and the cell's x and y in that tile's
/// window.
pub fn locate(cell: Point) -> (Point, usize, usize) {
    let side = CORE as i64;
    let within = |coordinate: i64| coordinate.rem_euclid(side) as usize + MARGIN;
    (Point::new(cell.x.div_euclid(side), cell.y.div_euclid(side)), within(cell.x), within(cell.y))
}

/// The top left cell of the tile at `place`.
pub fn corner(place: Point) -> Point {
    Point::new(place.x * CORE as i64, place.y * CORE as i64)
}

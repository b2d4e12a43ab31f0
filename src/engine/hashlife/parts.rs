//! The nine overlapping parts of a square: those of half its side that start at multiples of a
//! quarter of it.

use super::id::Id;

/// Where the quarters of a square stand among its nine parts.
pub const CORNERS: [usize; 4] = [0, 2, 6, 8];

/// The quarters of the five parts that lie between a square's quarters, given the quarters of those.
#[inline(always)]
pub fn groups_between([a, b, c, d]: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    [
        [a[1], b[0], a[3], b[2]],
        [a[2], a[3], c[0], c[1]],
        [a[3], b[2], c[1], d[0]],
        [b[2], b[3], d[0], d[1]],
        [c[1], d[0], c[3], d[2]],
    ]
}

/// All nine parts, given the square's quarters and the joined [`groups_between`] them.
#[inline(always)]
pub fn in_reading_order([nw, ne, sw, se]: [Id; 4], between: [Id; 5]) -> [Id; 9] {
    let [north, west, center, east, south] = between;
    [nw, north, ne, west, center, east, sw, south, se]
}

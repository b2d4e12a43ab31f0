//! Makes the soups that apgsearch makes from a seed, in each of its symmetries.
//!
//! A soup's 256 random bits are the SHA-256 digest of the seed followed by the soup's number. They
//! fill a 16x16 square, and a symmetry lays images of that square to its left and above it. An
//! image either overlaps the square by one row or column, or lies just beside it.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::pattern::Point;
use crate::sys::excerpt;

/// The rows of a 16x16 square. The lowest bit of a row is its leftmost cell.
type SoupSquare = [u16; 16];

const NAMES: [&str; 20] = [
    "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2",
    "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4", "8x32", "4x64", "2x128", "1x256",
];

/// The symmetry or the shape of a search's soups, by its name in apgsearch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupSymmetry(&'static str);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no symmetry \"{0}\"; there are {names}", names = NAMES.join(", "))]
pub struct UnknownSoupSymmetry(String);

impl SoupSymmetry {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(Self)
    }

    /// The live cells of a soup, as rows whose lowest bit is the cell at the point.
    pub fn rows(self, seed: &str, number: u64) -> Vec<(Point, u64)> {
        let digest = Sha256::digest(format!("{seed}{number}"));
        let square: SoupSquare = std::array::from_fn(|y| {
            u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits()
        });
        let (group, axes) = self.0.split_once('_').unwrap_or((self.0, ""));
        let height = match (group, axes) {
            ("C1", _) => return placed(square, 16),
            ("D2", "x") => return placed(symmetric(square), 16),
            ("8x32", _) => 8,
            ("4x64", _) => 4,
            ("2x128", _) => 2,
            ("1x256", _) => 1,
            // For old seeds' sake, apgsearch transposes this one unless the seed starts so.
            ("C2", "2") if !seed.starts_with("l_") => {
                return with_images(transposed(square), group, axes);
            }
            _ => return with_images(square, group, axes),
        };
        placed(square, height)
    }
}

/// The square's rows one after another, as a rectangle of this height.
fn placed(square: SoupSquare, height: i64) -> Vec<(Point, u64)> {
    let across = 16 / height;
    (0..)
        .zip(square)
        .map(|(i, row)| (Point::new(i % across * 16, i / across), row.into()))
        .collect()
}

fn transposed(square: SoupSquare) -> SoupSquare {
    std::array::from_fn(|y| (0..16).map(|x| (square[x] >> y & 1) << x).sum())
}

/// The upper right triangle, with its mirror image in the diagonal.
fn symmetric(square: SoupSquare) -> SoupSquare {
    let other = transposed(square);
    std::array::from_fn(|y| square[y] & !0 << y | other[y] & !(!0 << y))
}

/// `axes` ends in 1 if the center is on a cell, in 2 if it is on an edge, and in 4 if on a corner.
fn with_images(square: SoupSquare, group: &str, axes: &str) -> Vec<(Point, u64)> {
    // The square itself and its half turn, and what is mirrored into the other two quadrants.
    let (own, mirrored) = match (group, axes) {
        ("C4", _) => (square, transposed(square)),
        ("D8", _) => (symmetric(square), symmetric(square)),
        ("D4", "x1" | "x4") => (symmetric(square), symmetric(transposed(square))),
        ("C2", _) => (square, [0; 16]),
        _ => (square, square),
    };
    let (column_gap, row_gap) = match axes.as_bytes().last() {
        Some(b'1') => (0, 0),
        Some(b'2') if group != "D2" => (1, 0),
        _ => (1, 1),
    };
    let mut rows = [0u64; 32];
    let joined = |left: u16, right: u16| match group {
        "D2" => u64::from(right) << 16,
        _ => u64::from(left.reverse_bits()) << (1 - column_gap) | u64::from(right) << 16,
    };
    for y in 0..16 {
        rows[16 + y] |= joined(mirrored[y], own[y]);
        rows[16 - row_gap - y] |= joined(own[y], mirrored[y]);
    }
    (-16..).map(|y| Point::new(-16, y)).zip(rows).collect()
}

impl Default for SoupSymmetry {
    fn default() -> Self {
        Self("C1")
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

impl FromStr for SoupSymmetry {
    type Err = UnknownSoupSymmetry;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::all().find(|known| known.0.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| UnknownSoupSymmetry(excerpt(name).to_string()))
    }
}

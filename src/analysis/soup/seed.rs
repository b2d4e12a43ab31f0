//! Makes each soup from the search's seed and the soup's number, by SHA-256.

use sha2::{Digest, Sha256};

use crate::pattern::{Cells, CellsBuilder, Point};

/// The cells of soup `index`, in the 16x16 square at the origin.
pub fn cells(seed: &str, index: u64) -> Cells {
    cells_of(rows(seed, index))
}

/// The rows of soup `index`. The lowest bit of a row is its leftmost cell.
pub fn rows(seed: &str, index: u64) -> [u16; 16] {
    let digest = Sha256::digest(format!("{seed}{index}"));
    std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits())
}

pub fn cells_of(rows: [u16; 16]) -> Cells {
    let mut builder = CellsBuilder::default();
    for (y, row) in (0..).zip(rows) {
        builder.add_bits(Point::new(0, y), 0, row.into());
    }
    builder.build()
}

//! How large cells are in real pixels at each level of zoom.
//!
//! A level shows about the same cells in pixels as in text, so scripts and sessions need not know
//! which it is. Beyond braille, text merges cells at once. Pixels first make them smaller, and merge
//! them only once a cell is one pixel.

use super::lattice::Lattice;
use crate::graphics::CharacterSize;
use crate::rule::CellGrid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellPixels {
    pub character: CharacterSize,
    pub grid: CellGrid,
    /// The pixels from one row of cells to the next.
    pub(super) height: u16,
    /// How many levels beyond braille have made the cells smaller, and merged none.
    pub(super) halvings: u32,
}

impl CellPixels {
    pub fn new(character: CharacterSize, grid: CellGrid) -> Self {
        Self { character, grid, height: 1, halvings: 0 }
    }

    /// The sizes at a level, where 4 is that of braille.
    pub(super) fn at_level(self, level: u32) -> Self {
        let CharacterSize { width, height } = self.character;
        let (wide, braille) = ((2 * width).max(height), (width / 2).max(1));
        let halvings = level.saturating_sub(4).min(braille.ilog2());
        let height = match level {
            0 => 2 * wide,
            1 => wide,
            2 => width,
            3 => width * 3 / 4,
            _ => braille >> halvings,
        };
        Self { height, halvings, ..self }
    }

    pub(super) fn lattice(self) -> Lattice {
        Lattice::new(self.grid, self.height.into())
    }

    /// The pixels across and down so many characters.
    pub fn of_characters(self, columns: u16, rows: u16) -> (i64, i64) {
        let CharacterSize { width, height } = self.character;
        (i64::from(columns) * i64::from(width), i64::from(rows) * i64::from(height))
    }
}

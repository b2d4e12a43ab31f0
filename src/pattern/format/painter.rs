//! Collects the cells of a file, within limits that a small file cannot get around.

use super::error::ReadError;
use crate::pattern::{Cells, CellsBuilder, Point};
use crate::sys::{default_memory_budget, excerpt};

/// The largest coordinate in a file: half of the 64-bit range, so that no sum of two overflows.
pub(super) const MAX_COORDINATE: i64 = (1 << 62) - 1;
/// How many bit planes of 64x64 cells a file may fill.
pub(super) const MAX_PLANES: usize = 1 << 21;
const BYTES_PER_PLANE: u64 = 600;
/// The bit planes that even a short file may fill: enough for a solid square of side 32,768.
const FREE_PLANES: usize = 1 << 18;

pub(super) const TOO_FAR: &str = "this is more than 2^62 cells from the origin";

/// Why some cells cannot be painted.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum PaintError {
    #[error("{TOO_FAR}")]
    TooFar,
    #[error(
        "the pattern covers too much ground to hold cell by cell: the limit for this file, in the \
         memory at hand, is {0} squares of 64x64. Golly can save it as macrocell"
    )]
    TooMany(u64),
}

/// [`MAX_PLANES`], or fewer where memory is short.
pub(super) fn plane_limit() -> usize {
    MAX_PLANES.min((default_memory_budget() / BYTES_PER_PLANE) as usize)
}

/// Collects the runs that a reader finds into `Cells`, within limits on coordinates and memory.
pub(super) struct CellPainter {
    builder: CellsBuilder,
    max_planes: usize,
    /// The planes that the highest state so far needs.
    depth: usize,
    /// Live cells that are not yet in the builder: most runs are short and share a word.
    pending: (Point, u64),
}

impl CellPainter {
    /// A painter for the cells that so many bytes of text describe.
    pub fn new(bytes: usize) -> Self {
        let max_planes = (FREE_PLANES + bytes / 4).min(plane_limit());
        Self { builder: CellsBuilder::default(), max_planes, depth: 1, pending: (Point::ORIGIN, 0) }
    }

    /// Paints `length` cells, at least one, from `start` rightward.
    #[inline]
    pub fn run(&mut self, start: Point, length: u64, state: u8) -> Result<(), PaintError> {
        let (word, column) = (Point::new(start.x & !63, start.y), (start.x & 63) as u64);
        if state != 1 || length > 64 - column {
            return self.long_run(start, length, state);
        }
        if self.pending.0 != word {
            self.flush();
            self.check(word, 0)?;
            self.pending.0 = word;
        }
        self.pending.1 |= u64::MAX >> (64 - length) << column;
        Ok(())
    }

    /// Gives state 1 to the cells that `bits` marks. Its lowest bit is the cell at `start`.
    #[inline]
    pub fn word(&mut self, start: Point, bits: u64) -> Result<(), PaintError> {
        if bits != 0 {
            self.check(start, 0)?;
            self.builder.add_bits(start, 0, bits);
        }
        Ok(())
    }

    /// Paints row `y` from column 0 on, with a state for each cell.
    pub fn row(&mut self, y: i64, states: &[u8]) -> Result<(), PaintError> {
        for (x, states) in (0..).step_by(64).zip(states.chunks(64)) {
            let depth =
                8 - states.iter().fold(0, |all, state| all | state).leading_zeros() as usize;
            self.depth = self.depth.max(depth);
            for plane in 0..depth {
                let push = |bits: u64, state: &u8| bits << 1 | u64::from(state >> plane & 1);
                self.check(Point::new(x, y), 0)?;
                self.builder.add_bits(Point::new(x, y), plane, states.iter().rfold(0, push));
            }
        }
        Ok(())
    }

    /// Paints one cell, and gives the state that an earlier call gave it, or 0.
    pub fn cell(&mut self, point: Point, state: u8) -> Result<u8, PaintError> {
        self.check(point, 0)?;
        let (x, y) = ((point.x & 63) as usize, (point.y & 63) as usize);
        let earlier = self.builder.block_mut(point).get(x, y);
        self.long_run(point, 1, state).map(|()| earlier)
    }

    fn long_run(&mut self, start: Point, length: u64, state: u8) -> Result<(), PaintError> {
        self.depth = self.depth.max(8 - state.leading_zeros() as usize);
        self.check(start, length)?;
        self.builder.add_run(start, length, state);
        Ok(())
    }

    fn check(&self, start: Point, length: u64) -> Result<(), PaintError> {
        let room = (self.max_planes / self.depth) as u64;
        if start.x.unsigned_abs().max(start.y.unsigned_abs()) > MAX_COORDINATE as u64 + 1 {
            Err(PaintError::TooFar)
        } else if (self.builder.block_count() as u64).max(length / 64) > room {
            Err(PaintError::TooMany(room))
        } else {
            Ok(())
        }
    }

    fn flush(&mut self) {
        self.builder.add_bits(self.pending.0, 0, std::mem::take(&mut self.pending.1));
    }

    pub fn finish(mut self) -> Cells {
        self.flush();
        self.builder.build()
    }
}

/// Two whole numbers, separated by blanks, a comma or a semicolon.
pub(super) fn parse_point(text: &str) -> Result<Point, ReadError> {
    let coordinate = |word: &str| match word.parse::<i128>() {
        Ok(value) if value.unsigned_abs() <= MAX_COORDINATE as u128 => Ok(value as i64),
        Ok(_) => Err(ReadError::at(word, TOO_FAR)),
        Err(_) => Err(ReadError::at(word, format!("\"{}\" is not a coordinate", excerpt(word)))),
    };
    let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    match (words.next(), words.next(), words.next()) {
        (Some(x), Some(y), None) => Ok(Point::new(coordinate(x)?, coordinate(y)?)),
        _ => Err(ReadError::at(text, "expected two coordinates, x and y")),
    }
}

//! Random starts. A seed must give the same cells in every release, so nothing here may change.

use std::hash::{BuildHasher, RandomState};

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::GameError;
use super::placement::{Piece, pieces};
use crate::engine::EngineError;
use crate::pattern::{Board, Cells, CellsBuilder, Point, Rect};
use crate::sys::default_memory_budget;

/// Half a gigabyte of cells.
const MAX_CELLS: u64 = 1 << 32;
/// What a 64x64 block with live cells takes, with its part of the tree.
const BLOCK_BYTES: f64 = 640.0;
/// The density is rounded to this many binary places.
const PRECISION: u32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Soup {
    pub percent: f64,
    pub seed: String,
}

/// A seed that is short enough to type again.
pub fn fresh_seed() -> String {
    format!("{:08x}", RandomState::new().hash_one(0) as u32)
}

/// The random numbers of a seed, which are the same on every machine and in every release.
pub fn generator(seed: &str) -> Xoshiro256StarStar {
    Xoshiro256StarStar::from_seed(Sha256::digest(seed).into())
}

impl Soup {
    /// Without a seed, a fresh one is chosen.
    pub fn new(percent: f64, seed: Option<String>) -> Result<Self, GameError> {
        if !(0.0..=100.0).contains(&percent) {
            return Err(GameError::BadPercentage(percent));
        }
        Ok(Self { percent, seed: seed.unwrap_or_else(fresh_seed) })
    }

    /// Refuses a soup over the whole board that no engine could hold in `budget`, before it is made.
    pub fn afford(&self, board: &Board, budget: u64) -> Result<(), GameError> {
        let (width, height) = board.size().unwrap_or_default();
        let cells = f64::from(width) * f64::from(height);
        // A dense board takes a bit a cell, and a tile for each live cell takes far more.
        let bytes = (cells / 8.0).min(cells * self.percent / 100.0 * 64.0);
        self.afford_within(whole(board), board, budget)?;
        if bytes > budget as f64 {
            return Err(EngineError::OutOfMemory { budget }.into());
        }
        Ok(())
    }

    /// Refuses a soup over `area` whose cells the machine has no memory for, before it is made.
    pub fn afford_within(&self, area: Rect, board: &Board, budget: u64) -> Result<(), GameError> {
        let Some(area) = span(&pieces(area, board)) else { return Ok(()) };
        let (width, height) = (area.width(), area.height());
        check_size(width, height)?;
        let blocks = (width.div_ceil(64) * height.div_ceil(64)) as f64;
        let cells_per_block = (width.min(64) * height.min(64)) as i32;
        let occupied = blocks * (1.0 - (1.0 - self.percent / 100.0).powi(cells_per_block));
        // A small `--memory` bounds the engines, and cells that are only kept may pass it.
        let budget = budget.max(default_memory_budget());
        if occupied * BLOCK_BYTES > budget as f64 {
            return Err(EngineError::OutOfMemory { budget }.into());
        }
        Ok(())
    }

    /// A soup over the whole board. An endless side counts as the classic board's.
    pub fn cells(&self, board: &Board) -> Result<Cells, GameError> {
        self.fill(whole(board))
    }

    /// A soup over the part of `area` that is on the board.
    pub(super) fn cells_within(&self, area: Rect, board: &Board) -> Result<Cells, GameError> {
        let pieces = pieces(area, board);
        let Some(area) = span(&pieces) else { return Ok(Cells::default()) };
        let soup = self.fill(area)?;
        Ok(pieces.iter().fold(Cells::default(), |all, piece| all.overlaid(&piece.carry(&soup))))
    }

    fn fill(&self, area: Rect) -> Result<Cells, GameError> {
        let width = area.width();
        check_size(width, area.height())?;
        let mut random = generator(&self.seed);
        let density = (self.percent / 100.0 * f64::from(1 << PRECISION)).round() as u32;
        let mut builder = CellsBuilder::default();
        for y in area.min.y..=area.max.y {
            for x in (0..width).step_by(64) {
                let bits =
                    biased_word(&mut random, density) & u64::MAX >> (64 - (width - x).min(64));
                builder.add_bits(Point::new(area.min.x + x as i64, y), 0, bits);
            }
        }
        Ok(builder.build())
    }
}

fn whole(board: &Board) -> Rect {
    Board::bounded(board.width.unwrap_or(80), board.height.unwrap_or(24)).area()
}

/// The rectangle that the pieces were cut from.
fn span(pieces: &[Piece]) -> Option<Rect> {
    let last = pieces.iter().map(|piece| piece.source.max).max_by_key(|end| (end.y, end.x))?;
    Some(Rect::between(pieces.first()?.source.min, last))
}

fn check_size(width: u64, height: u64) -> Result<(), GameError> {
    // Cells are stored in 64x64 blocks, so a thin strip costs as much as one 64 cells wide.
    if width.max(64).saturating_mul(height.max(64)) > MAX_CELLS {
        let limit = MAX_CELLS / 64 * width.min(height).min(64);
        return Err(GameError::SoupTooLarge { width, height, limit });
    }
    Ok(())
}

/// 64 bits, each set with a chance of `density` in 2^`PRECISION`. Reading the density's binary
/// digits from the lowest, each fair word halves the chance so far, and a 1 then adds a half.
fn biased_word(random: &mut impl Rng, density: u32) -> u64 {
    if density >> PRECISION != 0 {
        return u64::MAX;
    }
    (density.trailing_zeros()..PRECISION).fold(0, |word, digit| match density >> digit & 1 {
        1 => word | random.next_u64(),
        _ => word & random.next_u64(),
    })
}

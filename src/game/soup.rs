//! Random starts. A seed must give the same cells in every release, so nothing here may change.

use std::hash::{BuildHasher, RandomState};

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::GameError;
use super::placement::{Piece, pieces};
use crate::engine::EngineError;
use crate::pattern::{Board, Cells, CellsBuilder, Point, Rect};
use crate::rule::Rule;
use crate::sys::default_memory_budget;

/// Half a gigabyte of cells.
const MAX_CELLS: u64 = 1 << 32;
/// What a 64x64 block with live cells takes, with its part of the tree.
const BLOCK_BYTES: f64 = 640.0;
/// The density is rounded to this many binary places.
const PRECISION: u32 = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Soup {
    /// How many of the cells are not dead.
    percent: f64,
    /// One for each state from 0, or none if the live cells are all in state 1.
    weights: Vec<f64>,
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
        Ok(Self { percent, weights: Vec::new(), seed: seed.unwrap_or_else(fresh_seed) })
    }

    /// A soup in which each state is as likely as its share of the weights. States beyond the last
    /// weight do not occur. Its live cells are those that their percentage gives with this seed.
    pub fn weighted(weights: Vec<f64>, seed: Option<String>) -> Result<Self, GameError> {
        if let Some(state) = weights.iter().position(|weight| !(0.0..=f64::MAX).contains(weight)) {
            return Err(GameError::BadWeight { state, weight: weights[state] });
        }
        let total: f64 = weights.iter().sum();
        if total == 0.0 || total >= 1e308 {
            return Err(GameError::BadTotalWeight);
        }
        let percent = (total - weights[0]) / total * 100.0;
        Ok(Self { weights, ..Self::new(percent, seed)? })
    }

    /// Advice for a percentage below 1, which may have been meant as a fraction of the cells.
    pub fn fraction_hint(&self) -> Option<String> {
        let percent = self.percent;
        // Rounding hides that 0.07 times 100 is not quite 7.
        let meant = (percent * 1e12).round() / 1e10;
        (self.weights.is_empty() && meant > 0.0 && percent < 1.0).then(|| {
            format!("{percent} means that {percent}% of the cells are alive. For {meant}%, give {meant}.")
        })
    }

    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The percentage, or the array of weights, as a script would give it.
    pub fn density_text(&self) -> String {
        // Beyond this, digits alone would be too large an integer for a script.
        let number =
            |&weight: &f64| if weight < 1e15 { weight.to_string() } else { format!("{weight:e}") };
        match self.weights.as_slice() {
            [] => self.percent.to_string(),
            weights => format!("[{}]", weights.iter().map(number).collect::<Vec<_>>().join(", ")),
        }
    }

    /// Refuses weights for states that the rule does not have.
    pub(super) fn check_weights(&self, rule: &Rule) -> Result<(), GameError> {
        let (weights, states) = (self.weights.len(), rule.states());
        if weights > states.into() {
            return Err(GameError::TooManyWeights { weights, rule: rule.to_string(), states });
        }
        Ok(())
    }

    /// How many bits the highest state takes.
    fn planes(&self) -> usize {
        (self.weights.len().max(2) - 1).ilog2() as usize + 1
    }

    /// For each state from 1, the 32-bit draws below which a live cell has that state or a lower one.
    fn thresholds(&self) -> Vec<u64> {
        let live = self.weights.get(1..).unwrap_or_default();
        let total: f64 = live.iter().sum();
        let running_sums = live.iter().scan(0.0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        running_sums.map(|sum| (sum / total * (1u64 << 32) as f64).round() as u64).collect()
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
        if occupied * BLOCK_BYTES * self.planes() as f64 > budget as f64 {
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
        // The states are drawn apart from the live cells, and so have no effect on which those are.
        let mut state_random = random.clone();
        state_random.jump();
        let (thresholds, planes) = (self.thresholds(), self.planes());
        let mut builder = CellsBuilder::default();
        for y in area.min.y..=area.max.y {
            for x in (0..width).step_by(64) {
                let bits =
                    biased_word(&mut random, density) & u64::MAX >> (64 - (width - x).min(64));
                let start = Point::new(area.min.x + x as i64, y);
                if planes == 1 {
                    builder.add_bits(start, 0, bits);
                    continue;
                }
                let words = state_planes(&mut state_random, &thresholds, bits);
                (0..planes).for_each(|plane| builder.add_bits(start, plane, words[plane]));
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

/// Draws a state for each of the `live` cells, from the left, and gives their bit planes.
fn state_planes(random: &mut impl Rng, thresholds: &[u64], mut live: u64) -> [u64; 8] {
    let mut planes = [0; 8];
    while live != 0 {
        let draw = random.next_u64() >> 32;
        let state = 1 + thresholds.partition_point(|&threshold| threshold <= draw) as u64;
        for (plane, word) in planes.iter_mut().enumerate() {
            *word |= (state >> plane & 1) << live.trailing_zeros();
        }
        live &= live - 1;
    }
    planes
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

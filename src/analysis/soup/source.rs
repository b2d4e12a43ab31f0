//! Where the soups of a search come from.

use std::sync::Mutex;
use std::sync::mpsc::Receiver;

use super::shard::Shard;
use super::symmetry::SoupSymmetry;
use crate::pattern::{Block, Cells, CellsBuilder, Count, Point};

/// The most soups in one search.
pub const MAX_SOUPS: u64 = 1 << 53;
/// A given soup that is wider or taller than this is left to the general engines.
const MAX_ROWS_SIDE: u64 = 1 << 16;

/// A number of soups, if one search can have so many.
pub fn checked_total(count: &Count) -> Result<u64, String> {
    let total = u64::try_from(count).ok().filter(|&total| total <= MAX_SOUPS);
    total.ok_or_else(|| format!("a search has at most 2^{} soups", MAX_SOUPS.ilog2()))
}

pub enum SoupSource {
    Seeded(SeededSoups),
    /// Soups that come one after another, until the sender is dropped.
    Given(Mutex<Receiver<Cells>>),
}

/// One shard of the soups that a seed gives.
#[derive(Clone, Debug)]
pub struct SeededSoups {
    pub seed: String,
    pub symmetry: SoupSymmetry,
    /// The soups in all shards together, at most [`MAX_SOUPS`].
    pub total: u64,
    pub shard: Shard,
}

impl SeededSoups {
    /// The first `total` of the usual 16x16 soups.
    pub fn first(total: u64, seed: &str) -> Self {
        Self { seed: seed.into(), symmetry: SoupSymmetry::default(), total, shard: Shard::WHOLE }
    }

    pub fn soup(&self, number: u64) -> SoupStart {
        SoupStart::Rows(self.symmetry.rows(&self.seed, number))
    }
}

/// The cells that a soup starts with.
#[derive(Clone)]
pub enum SoupStart {
    /// Cells in state 1, as rows whose lowest bit is the cell at the point.
    Rows(Vec<(Point, u64)>),
    Cells(Cells),
}

impl SoupStart {
    /// The form that runs fastest. Its place does not matter to what it leaves.
    pub fn of(cells: Cells) -> Self {
        let cells = cells.moved_to(Point::ORIGIN).unwrap_or(cells);
        let is_small = cells.rect().is_some_and(|it| it.width().max(it.height()) <= MAX_ROWS_SIDE);
        if !is_small || cells.max_state() > 1 {
            return Self::Cells(cells);
        }
        let mut rows = Vec::new();
        for (corner, leaf) in cells.leaves() {
            let row = |y: usize| (corner.offset(0, y as i64), leaf.block().occupied(y));
            rows.extend((0..Block::SIDE).map(row).filter(|&(_, bits)| bits != 0));
        }
        Self::Rows(rows)
    }

    pub fn to_cells(&self) -> Cells {
        match self {
            Self::Cells(cells) => cells.clone(),
            Self::Rows(rows) => {
                let mut builder = CellsBuilder::default();
                rows.iter().for_each(|&(start, bits)| builder.add_bits(start, 0, bits));
                builder.build()
            }
        }
    }
}

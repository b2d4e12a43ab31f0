//! Small bit-sliced tiles that sleep while nothing happens around them.
//!
//! A round takes every tile that is awake up to four generations on. If nothing in a tile's window
//! differs from the round before, then the next round cannot change the tile either, so it sleeps
//! until a neighbor wakes it. That covers still lifes and the common oscillators, of periods 2
//! and 4. Tiles exist only near live cells, so a board may be endless, or finite and huge.

use num_traits::ToPrimitive;

use super::directions::Directions;
use super::edge::longest_stride;
use super::geometry::CORE;
use super::grid::TileGrid;
use super::round::{CHUNK, MIN_MEMO_ENTRIES, TileRound};
use crate::engine::window::{Memo, WindowRule};
use crate::engine::{EngineError, Resources, Slice};
use crate::pattern::{Board, Cells, Count, Point};

/// Sweeping fewer tiles than this would gain nothing.
const FIRST_SWEEP: usize = 4096;
/// Putting the tiles in order pays after about so many visits to tiles that are out of order, for
/// each tile that there is.
const VISITS_FOR_A_SWEEP: usize = 32;
/// A sweep cannot be interrupted, so tiles that take more bytes than this, which is about 30 ms of
/// work, are not swept just to put them in order.
const MAX_REORDERED_BYTES: u64 = 128 << 20;
/// The most windows that the memos ever hold.
const MAX_MEMO_ENTRIES: usize = 1 << 18;

/// A board as 24x24 tiles, of which only those near a change are computed.
pub struct SmallTiles {
    /// Whether odd generations obey another rule than even ones.
    alternates: bool,
    /// The bytes that the tiles may take: `whole_budget` less the memo's share.
    budget: u64,
    whole_budget: u64,
    pub grid: TileGrid,
    /// 1 at an odd generation.
    phase: usize,
    /// The sleeping tiles repeat after this many generations. 0 if nothing is known of them.
    period: u32,
    round: TileRound,
    /// The number of tiles at which the empty ones are next dropped.
    sweep_at: usize,
    /// How many tiles the latest sweep put in order, and the visits since then.
    sorted: usize,
    visits: usize,
}

impl SmallTiles {
    pub fn new(board: &Board, rule: WindowRule, resources: Resources) -> Self {
        let (budget, entry_bytes) = (resources.memory, Memo::entry_bytes(rule.planes()) as u64);
        let memo_limit = (budget / 8 / entry_bytes).min(MAX_MEMO_ENTRIES as u64) as usize;
        let has_memo = rule.is_costly() && memo_limit >= MIN_MEMO_ENTRIES;
        let memo_entries = if has_memo { memo_limit } else { 0 };
        Self {
            grid: TileGrid::new(*board, rule.planes()),
            alternates: rule.alternates(),
            budget: budget - memo_entries as u64 * entry_bytes,
            whole_budget: budget,
            phase: 0,
            period: 0,
            round: TileRound::new(rule, resources.threads, memo_entries),
            sweep_at: FIRST_SWEEP,
            sorted: 0,
            visits: 0,
        }
    }

    fn begin_round(&mut self, generations: u32) -> Result<(), EngineError> {
        self.round.abandon(&mut self.grid);
        if generations != self.period && !generations.is_multiple_of(self.period) {
            self.wake_every_tile();
        }
        if self.grid.places.len() >= self.sweep_at || self.grid.bytes() > self.budget {
            self.sweep();
            // With less room than this, nearly all the time would go on sweeping.
            if self.grid.bytes() > self.budget / 16 * 15 {
                self.sweep_at = 0;
                return Err(EngineError::OutOfMemory { budget: self.whole_budget });
            }
        } else if self.is_worth_reordering() {
            self.sweep();
        }
        self.round.begin(&mut self.grid, generations);
        self.visits = self.visits.saturating_add(self.round.tiles.len());
        Ok(())
    }

    fn sweep(&mut self) {
        // A sweep copies the tiles, and the budget has no room for both that and the buffers.
        self.round.free_buffers();
        self.grid.sweep();
        (self.sorted, self.visits) = (self.grid.places.len(), 0);
        self.sweep_at = FIRST_SWEEP.max(2 * self.grid.places.len());
    }

    /// Whether putting the tiles in order would pay, be soon done, and stay well within the budget.
    fn is_worth_reordering(&self) -> bool {
        let tiles = self.grid.places.len();
        let disordered_visits = || (self.visits / tiles).saturating_mul(tiles - self.sorted);
        tiles >= FIRST_SWEEP
            && self.grid.bytes() <= MAX_REORDERED_BYTES.min(self.budget / 2)
            && disordered_visits() / tiles > VISITS_FOR_A_SWEEP
    }

    /// Wakes each tile that has a live cell in its window.
    fn wake_every_tile(&mut self) {
        for tile in self.grid.tiles() {
            let directions = self.grid.occupied(tile).seen_from();
            if directions != Directions::NONE {
                self.grid.wake_around(tile, directions);
            }
        }
    }

    fn finish_round(&mut self) {
        let generations = self.round.generations;
        self.round.finish(&mut self.grid);
        let is_odd = generations % 2 == 1;
        self.phase ^= usize::from(is_odd);
        self.period = if is_odd && self.alternates { 0 } else { generations };
    }

    /// The area of all the tiles, in cells.
    pub fn size(&self) -> u64 {
        (self.grid.tiles().len() * CORE * CORE) as u64
    }

    /// The area, in cells, of the tiles that the latest round had to compute.
    pub fn busy_cells(&self) -> u64 {
        (self.round.computed() * CORE * CORE) as u64
    }

    /// Replaces the cells, which must have passed the check in `count_leaves`.
    pub fn load(&mut self, cells: &Cells, is_odd: bool) -> Result<(), EngineError> {
        let mut grid = TileGrid::new(self.grid.board, self.grid.planes);
        for (top_left, leaf) in cells.leaves() {
            grid.add_block(top_left, leaf.block());
            if grid.bytes() > self.budget {
                return Err(EngineError::OutOfMemory { budget: self.whole_budget });
            }
        }
        self.sweep_at = FIRST_SWEEP.max(2 * grid.places.len());
        (self.grid, self.phase) = (grid, is_odd.into());
        (self.period, self.round.generations, self.sorted, self.visits) = (0, 0, 0, 0);
        Ok(())
    }

    /// Changes a cell, and gives up any round in progress. Returns false if memory is short.
    pub fn set(&mut self, cell: Point, state: u8) -> bool {
        if self.grid.bytes() > self.budget {
            return false;
        }
        self.round.abandon(&mut self.grid);
        self.grid.set(cell, state);
        true
    }

    /// Advances by up to `generations`, and returns how many were done. It stops once it has
    /// computed `enough`, unless all the tiles are asleep.
    pub fn advance(
        &mut self,
        generations: &Count,
        enough: u64,
        slice: &Slice,
    ) -> Result<Count, EngineError> {
        let stride = longest_stride(&self.grid.board);
        let wanted = generations.to_u64().unwrap_or(u64::MAX);
        let (mut done, mut work) = (0, 0);
        while done < wanted.min(enough) {
            let step = (wanted - done).min(stride.into()) as u32;
            if self.round.generations != step {
                match self.begin_round(step) {
                    Err(error) if done == 0 => return Err(error),
                    // After progress, an error is left for the next call to meet.
                    Err(_) => break,
                    Ok(()) => {}
                }
            }
            let is_asleep = self.round.tiles.is_empty();
            if !self.round.visit(&self.grid, self.phase, slice) {
                break;
            }
            self.finish_round();
            done += u64::from(step);
            if is_asleep {
                // Further rounds like this one would find nothing to do.
                let skipped = (generations - done) / step * step;
                self.phase ^= usize::from(skipped.bit(0));
                return Ok(skipped + done);
            }
            work += self.round.tiles.len();
            if work >= CHUNK && slice.is_over() {
                break;
            }
            work %= CHUNK;
        }
        Ok(done.into())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::engine::samples::{TestRng, advance};
    use crate::engine::{EngineKind, open};
    use crate::pattern::Edges;
    use crate::rule::Rule;
    use crate::sys::Task;

    const RESOURCES: Resources = Resources { threads: 3, memory: 1 << 30 };

    fn loaded(board: &Board, rule: &Rule, cells: &Cells) -> SmallTiles {
        let rule = WindowRule::new(rule, EngineKind::Tiles).unwrap();
        let mut tiles = SmallTiles::new(board, rule, RESOURCES);
        tiles.load(cells, false).unwrap();
        tiles
    }

    /// Advances for one slice that is over at once.
    fn advance_briefly(tiles: &mut SmallTiles, generations: u32) -> u32 {
        let slice = Slice::new(Duration::ZERO, &Task::default());
        tiles.advance(&generations.into(), u64::MAX, &slice).unwrap().try_into().unwrap()
    }

    fn advance_fully(tiles: &mut SmallTiles, mut generations: u32) {
        while generations > 0 {
            generations -= advance_briefly(tiles, generations);
        }
    }

    #[test]
    fn rounds_that_are_shared_broken_off_and_edited_give_the_cells_of_the_dense_engine() {
        let side = 1400;
        let games = [
            ("B3/S23", Board::torus(side, side)),
            ("B017/S1", Board::bounded(side, side)),
            ("345/2/4", Board::torus(side, side)),
            ("B3/S23", Board { edges: Edges::Cross, ..Board::torus(side, side) }),
        ];
        for (seed, (rule, board)) in (0..).zip(games) {
            let (mut rng, rule) = (TestRng::new(seed), rule.parse::<Rule>().unwrap());
            let mut anywhere = || i64::from(rng.below(side - 2));
            let corners: Vec<_> = (0..5000).map(|_| Point::new(anywhere(), anywhere())).collect();
            let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
            let placed = |at: &Point| r_pentomino.map(|(x, y)| (at.offset(x, y), 1));
            let soup: Cells = corners.iter().flat_map(placed).collect();
            let mut dense = open(EngineKind::Dense, &board, &rule, RESOURCES).unwrap();
            dense.load(&soup, &Count::ZERO).unwrap();
            let mut tiles = loaded(&board, &rule, &soup);
            // The second and third runs start at odd generations.
            for (generations, &edit) in [3, 4, 5].into_iter().zip(&corners) {
                assert_eq!(advance_briefly(&mut tiles, generations), 0, "seed {seed}");
                assert!(tiles.round.shares_in_use() > 1, "seed {seed}");
                let state = u8::from(dense.get(edit) == 0);
                assert!(tiles.set(edit, state) && dense.set(edit, state));
                if generations == 4 {
                    tiles.sweep();
                }
                advance_fully(&mut tiles, generations);
                advance(&mut *dense, generations);
            }
            assert!(tiles.grid.cells() == dense.cells(), "seed {seed}");
        }
    }

    #[test]
    fn tiles_are_put_in_order_only_where_there_is_memory_to_spare() {
        let side = CORE as i64;
        let middles = (0..70 * 70).map(|at| Point::new(at % 70 * side + 10, at / 70 * side + 10));
        let blinkers: Cells =
            middles.flat_map(|at| [0, 1, 2].map(|x| (at.offset(x, 0), 1))).collect();
        for (times_the_need, is_reordered) in [(1, false), (2, true)] {
            let mut tiles = loaded(&Board::INFINITE, &Rule::life(), &blinkers);
            (tiles.budget, tiles.visits) = (times_the_need * tiles.grid.bytes(), 1 << 30);
            advance_fully(&mut tiles, 4);
            assert_eq!(tiles.sorted > 0, is_reordered);
            assert!(tiles.grid.cells() == blinkers);
        }
    }
}

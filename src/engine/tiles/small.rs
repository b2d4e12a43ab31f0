//! Small bit-sliced tiles that sleep while nothing happens around them.
//!
//! A round takes every tile that is awake up to four generations on. If nothing in a tile's window
//! differs from the round before, then the next round cannot change the tile either, so it sleeps
//! until a neighbor wakes it. That covers still lifes and the common oscillators, of periods 2
//! and 4. Tiles exist only near live cells, so a board may be endless, or finite and huge.

use num_traits::ToPrimitive;

use super::edge::longest_stride;
use super::geometry::CORE;
use super::grid::{Tile, TileGrid};
use super::visit::{Visits, directions_that_see};
use crate::engine::kernel::Lanes;
use crate::engine::window::{Memo, Square, WindowRule};
use crate::engine::{EngineError, Slice};
use crate::pattern::{Board, Cells, Count, Point};

/// How many tiles are visited between looks at the clock.
const CHUNK: usize = 512;
/// Sweeping fewer tiles than this would gain nothing.
const FIRST_SWEEP: usize = 4096;

/// How many windows the memo holds for each tile that is awake.
const MEMO_FOR_A_TILE: usize = 16;
/// The most windows that the memo ever holds.
const MAX_MEMO_ENTRIES: usize = 1 << 18;

/// A board as 24x24 tiles, of which only those near a change are computed.
pub struct SmallTiles {
    rule: WindowRule,
    /// The bytes that the tiles may take: `whole_budget` less the memo's share.
    budget: u64,
    whole_budget: u64,
    pub grid: TileGrid,
    memo: Option<Memo>,
    /// The most windows that the memo may hold.
    memo_limit: usize,
    /// 1 at an odd generation.
    phase: usize,
    /// The sleeping tiles repeat after this many generations. 0 if nothing is known of them.
    period: u32,
    round: Round,
    /// The number of tiles at which the empty ones are next dropped.
    sweep_at: usize,
}

/// The visits that take the board from one generation to a later one. The grid changes only once
/// all are done, so a round can be broken off.
#[derive(Default)]
struct Round {
    /// 0 between rounds.
    generations: u32,
    tiles: Vec<Tile>,
    visited: usize,
    /// How many of the visits the memo did not spare.
    computed: usize,
    next: Vec<Square>,
    directions: Vec<u16>,
}

impl SmallTiles {
    pub fn new(board: &Board, rule: WindowRule, budget: u64) -> Self {
        let entry_bytes = Memo::entry_bytes(rule.planes()) as u64;
        let memo_limit = (budget / 8 / entry_bytes).min(MAX_MEMO_ENTRIES as u64) as usize;
        let has_memo = rule.is_costly() && memo_limit >= 2 * CHUNK;
        Self {
            grid: TileGrid::new(*board, rule.planes()),
            rule,
            budget: budget - if has_memo { memo_limit as u64 * entry_bytes } else { 0 },
            memo: has_memo.then(Memo::default),
            whole_budget: budget,
            memo_limit,
            phase: 0,
            period: 0,
            round: Round::default(),
            sweep_at: FIRST_SWEEP,
        }
    }

    fn begin_round(&mut self, generations: u32) -> Result<(), EngineError> {
        if self.round.generations != 0 {
            self.grid.wake_all_of(&self.round.tiles);
            self.round.generations = 0;
        }
        if !generations.is_multiple_of(self.period) {
            self.wake_every_tile();
        }
        if self.grid.places.len() >= self.sweep_at || self.grid.bytes() > self.budget {
            (self.round.next, self.round.directions) = Default::default();
            self.grid.sweep();
            self.sweep_at = FIRST_SWEEP.max(2 * self.grid.places.len());
            // With less room than this, nearly all the time would go on sweeping.
            if self.grid.bytes() > self.budget / 16 * 15 {
                self.sweep_at = 0;
                return Err(EngineError::OutOfMemory { budget: self.whole_budget });
            }
        }
        let round = &mut self.round;
        self.grid.take_awake(&mut round.tiles);
        if round.directions.len() < round.tiles.len() {
            round.directions.resize(round.tiles.len(), 0);
            round.next.resize(round.tiles.len() * self.grid.planes, Square::default());
        }
        if let Some(memo) = &mut self.memo {
            let entries = (MEMO_FOR_A_TILE * round.tiles.len()).clamp(2 * CHUNK, self.memo_limit);
            memo.grow_to(entries, self.grid.planes);
        }
        (round.generations, round.visited, round.computed) = (generations, 0, 0);
        Ok(())
    }

    /// Wakes each tile that has a live cell in its window.
    fn wake_every_tile(&mut self) {
        for tile in self.grid.tiles() {
            let [a, b, c, d] = self.grid.occupied(tile).0;
            let directions =
                directions_that_see(Lanes([0, 1, 2, 3].map(|i| a.0[i] | b.0[i] | c.0[i] | d.0[i])));
            if directions != 0 {
                self.grid.wake_around(tile, directions);
            }
        }
    }

    /// Goes on with the round. Returns false if the slice ended before all the visits were made.
    fn visit(&mut self, slice: &Slice) -> bool {
        let (round, planes) = (&mut self.round, self.grid.planes);
        loop {
            let (first, end) = (round.visited, round.tiles.len().min(round.visited + CHUNK));
            let visits = Visits {
                grid: &self.grid,
                tiles: &round.tiles[first..end],
                next: &mut round.next[first * planes..end * planes],
                directions: &mut round.directions[first..end],
            };
            round.computed +=
                visits.run(&mut self.rule, self.memo.as_mut(), round.generations, self.phase);
            round.visited = end;
            if end == round.tiles.len() || slice.is_over() {
                return end == round.tiles.len();
            }
        }
    }

    fn finish_round(&mut self) {
        let (grid, round) = (&mut self.grid, &mut self.round);
        let planes = grid.planes;
        for (index, (&tile, &directions)) in round.tiles.iter().zip(&round.directions).enumerate() {
            if directions != 0 {
                for plane in 0..planes {
                    grid.squares[tile as usize * planes + plane] =
                        round.next[index * planes + plane];
                }
                grid.wake_around(tile, directions);
            }
        }
        let generations = std::mem::take(&mut round.generations);
        let is_odd = generations % 2 == 1;
        self.phase ^= usize::from(is_odd);
        self.period = if is_odd && self.rule.alternates() { 0 } else { generations };
    }

    /// The area of all the tiles, in cells.
    pub fn size(&self) -> u64 {
        (self.grid.tiles().len() * CORE * CORE) as u64
    }

    /// The area, in cells, of the tiles that the latest round had to compute.
    pub fn busy_cells(&self) -> u64 {
        (self.round.computed * CORE * CORE) as u64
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
        (self.period, self.round.generations) = (0, 0);
        Ok(())
    }

    /// Changes a cell, and gives up any round in progress. Returns false if memory is short.
    pub fn set(&mut self, cell: Point, state: u8) -> bool {
        if self.grid.bytes() > self.budget {
            return false;
        }
        if std::mem::take(&mut self.round.generations) != 0 {
            self.grid.wake_all_of(&self.round.tiles);
        }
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
            if !self.visit(slice) {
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

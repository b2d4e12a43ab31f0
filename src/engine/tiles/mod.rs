//! Small bit-sliced tiles that sleep while nothing happens around them.
//!
//! A round takes every tile that is awake up to four generations on. If nothing in a tile's window
//! differs from the round before, then the next round cannot change the tile either, so it sleeps
//! until a neighbor wakes it. That covers still lifes and the common oscillators, of periods 2
//! and 4. Tiles exist only near live cells, so a board may be endless, or finite and huge.

mod grid;
mod larger;
mod rim;
mod view;
mod visit;

use num_traits::ToPrimitive;

use grid::{Grid, Tile};
use larger::ByteTiles;
use visit::{Visits, ways_that_see};

use super::kernel::Lanes;
use super::window::{Square, WindowRule};
use super::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Board, Bounds, Canvas, Cells, Count, Node, Point};
use crate::rule::{Family, Rule};

/// Cells must start within 2^62 of the origin. None could then leave the 64-bit range in the
/// lifetime of a computer, since only what changes is moving, and that is computed step by step.
const REACH: u64 = 1 << 62;
/// How many tiles are visited between looks at the clock.
const CHUNK: usize = 512;
/// Sweeping fewer tiles than this would gain nothing.
const FIRST_SWEEP: usize = 1024;

/// The engine that `--engine tiles` names.
pub fn open(
    board: &Board,
    rule: &Rule,
    resources: Resources,
) -> Result<Box<dyn Engine>, EngineError> {
    Ok(match rule.family() {
        Family::LargerThanLife(_) => Box::new(ByteTiles::new(board, rule, resources)?),
        _ => Box::new(Tiles::new(board, WindowRule::new(rule, EngineKind::Tiles)?, resources)),
    })
}

pub struct Tiles {
    rule: WindowRule,
    resources: Resources,
    grid: Grid,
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
    next: Vec<Square>,
    ways: Vec<u16>,
}

impl Tiles {
    pub fn new(board: &Board, rule: WindowRule, resources: Resources) -> Self {
        Self {
            grid: Grid::new(*board, rule.planes()),
            rule,
            resources,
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
        if self.grid.places.len() >= self.sweep_at || self.grid.bytes() > self.resources.memory {
            (self.round.next, self.round.ways) = Default::default();
            self.grid.sweep();
            self.sweep_at = FIRST_SWEEP.max(2 * self.grid.places.len());
            // With less room than this, nearly all the time would go on sweeping.
            if self.grid.bytes() > self.resources.memory / 16 * 15 {
                self.sweep_at = 0;
                return Err(EngineError::OutOfMemory { budget: self.resources.memory });
            }
        }
        let round = &mut self.round;
        self.grid.take_awake(&mut round.tiles);
        if round.ways.len() < round.tiles.len() {
            round.ways.resize(round.tiles.len(), 0);
            round.next.resize(round.tiles.len() * self.grid.planes, Square::default());
        }
        (round.generations, round.visited) = (generations, 0);
        Ok(())
    }

    /// Wakes each tile that has a live cell in its window.
    fn wake_every_tile(&mut self) {
        for tile in self.grid.tiles() {
            let [a, b, c, d] = self.grid.occupied(tile).0;
            let ways =
                ways_that_see(Lanes([0, 1, 2, 3].map(|i| a.0[i] | b.0[i] | c.0[i] | d.0[i])));
            if ways != 0 {
                self.grid.wake_around(tile, ways);
            }
        }
    }

    /// Says whether all the visits were made before the slice ended.
    fn visit(&mut self, slice: &Slice) -> bool {
        let (round, planes) = (&mut self.round, self.grid.planes);
        loop {
            let (first, end) = (round.visited, round.tiles.len().min(round.visited + CHUNK));
            let visits = Visits {
                grid: &self.grid,
                tiles: &round.tiles[first..end],
                next: &mut round.next[first * planes..end * planes],
                ways: &mut round.ways[first..end],
            };
            visits.run(&mut self.rule, round.generations, self.phase);
            round.visited = end;
            if end == round.tiles.len() || slice.is_over() {
                return end == round.tiles.len();
            }
        }
    }

    fn finish_round(&mut self) {
        let (grid, round) = (&mut self.grid, &mut self.round);
        let planes = grid.planes;
        for (index, (&tile, &ways)) in round.tiles.iter().zip(&round.ways).enumerate() {
            if ways != 0 {
                for plane in 0..planes {
                    grid.squares[tile as usize * planes + plane] =
                        round.next[index * planes + plane];
                }
                grid.wake_around(tile, ways);
            }
        }
        let generations = std::mem::take(&mut round.generations);
        let is_odd = generations % 2 == 1;
        self.phase ^= usize::from(is_odd);
        self.period = if is_odd && self.rule.alternates() { 0 } else { generations };
    }
}

/// The leaves of `cells`, unless tiles of `bytes` each, one for a leaf, could not hold them.
fn list_leaves(
    cells: &Cells,
    bytes: usize,
    budget: u64,
) -> Result<Vec<(Point, Node)>, EngineError> {
    let (_, level, center) = cells.tree();
    let is_near = |at: Point, reach| at.x.unsigned_abs().max(at.y.unsigned_abs()) <= reach;
    let is_within_reach = cells.is_empty()
        || level < 62 && is_near(center, REACH / 2)
        || cells.rect().is_some_and(|rect| is_near(rect.min, REACH) && is_near(rect.max, REACH));
    if !is_within_reach {
        let reason = "some cells are more than 2^62 from the origin".into();
        return Err(EngineError::Unsuited { engine: EngineKind::Tiles, reason });
    }
    if cells.leaf_counts().0.saturating_mul(bytes as u64) > budget {
        return Err(EngineError::OutOfMemory { budget });
    }
    Ok(cells.leaves())
}

impl Engine for Tiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        let (planes, budget) = (self.grid.planes, self.resources.memory);
        let mut grid = Grid::new(self.grid.board, planes);
        for (top_left, leaf) in list_leaves(cells, Grid::tile_bytes(planes), budget)? {
            grid.add_block(top_left, leaf.block());
            if grid.bytes() > budget {
                return Err(EngineError::OutOfMemory { budget });
            }
        }
        self.sweep_at = FIRST_SWEEP.max(2 * grid.places.len());
        (self.grid, self.phase) = (grid, generation.bit(0).into());
        (self.period, self.round.generations) = (0, 0);
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let stride = rim::longest_stride(&self.grid.board);
        let wanted = generations.to_u64().unwrap_or(u64::MAX);
        let (mut done, mut work) = (0, 0);
        while done < wanted {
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
                let rest = ((generations - done) % step).to_u32().unwrap_or(0);
                let skipped = generations - done - rest;
                self.phase ^= usize::from(skipped.bit(0));
                let last =
                    if rest == 0 { Ok(Count::ZERO) } else { self.advance(&rest.into(), slice) };
                return Ok(skipped + done + last.unwrap_or_default());
            }
            work += self.round.tiles.len();
            if work >= CHUNK && slice.is_over() {
                break;
            }
            work %= CHUNK;
        }
        Ok(done.into())
    }

    fn cells(&mut self) -> Cells {
        self.grid.cells()
    }

    fn population(&mut self) -> Count {
        self.grid.population().into()
    }

    fn bounds(&mut self) -> Option<Bounds> {
        self.grid.rect().map(Bounds::from)
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.grid.draw(canvas);
    }
}

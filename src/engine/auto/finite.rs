//! Chooses between the dense engine and tiles on a finite board.
//!
//! A board starts in tiles if it is large and mostly empty. Either way, the other engine gets a
//! short trial at ever longer intervals, and whichever was faster goes on. Tiles get none while the
//! dense engine can tell that the board is too busy for them.

use std::time::Duration;

use super::cycle::Cycle;
use super::{LEAF_TRANSFER_TIME, to_float};
use crate::engine::EngineKind::{Dense, Tiles};
use crate::engine::{Engine, EngineError, EngineKind, Resources, Slice, open};
use crate::pattern::{Block, Board, Bounds, Canvas, Cells, Count, Point};
use crate::rule::Rule;
use crate::sys::Stopwatch;

/// A board of fewer 64x64 leaves than this is small, and always starts in the dense engine.
const MIN_LEAVES: u64 = 64;
/// On a board of fewer cells than this, tiles have nothing to gain under any rule.
const MIN_CELLS: u64 = 1024;
/// On a small board, a shorter run than this is not worth the cost of timing it.
const MIN_TIMED_RUN: u32 = 64;
/// A board starts in tiles if less than one leaf in so many has cells.
const SPARSE: u64 = 8;
/// Tiles have more to keep track of, so they cannot win on a board busier than this.
const MAX_BUSY_SHARE: f64 = 0.25;
/// A trial lasts about as long as moving the cells, and at least this many seconds.
const MIN_TRIAL: f64 = 0.0005;
/// The first wait for a trial is this many seconds, and more as a change of engine costs more.
const MIN_WAIT: f64 = 0.004;
/// A wait grows by this many times as long as a change of engine takes.
const WAIT_FOR_A_CHANGE: f64 = 30.0;

/// The `auto` engine on a finite board.
pub struct FiniteAuto {
    board: Board,
    rule: Rule,
    resources: Resources,
    engine: Box<dyn Engine>,
    /// False if tiles are known not to run the game, or to have nothing to gain.
    may_use_tiles: bool,
    /// The seconds that it took to open the first engine, which is mostly compiling the rule.
    opening_time: f64,
    generation: Count,
    cycle: Cycle,
    /// The engine's work since the last review.
    seconds: f64,
    generations: f64,
    trial_length: f64,
    /// The seconds of work before the next trial. Infinite unless tiles may be used.
    wait: f64,
    /// During a trial, the seconds for a generation that it must beat.
    to_beat: Option<f64>,
    /// The population at which the engine won its last trial.
    proven_at: Option<f64>,
}

fn other(kind: EngineKind) -> EngineKind {
    if kind == Tiles { Dense } else { Tiles }
}

fn leaves_on(board: &Board) -> u64 {
    let leaves = |side: u64| side.div_ceil(Block::SIDE as u64);
    leaves(board.area().width()) * leaves(board.area().height())
}

/// Whether tiles may gain on a small board. Under a B/S rule the dense engine is too fast for that.
fn is_slow_when_dense(board: &Board, rule: &Rule) -> bool {
    rule.life_like_counts().is_none() && board.area().width() * board.area().height() >= MIN_CELLS
}

impl FiniteAuto {
    pub fn new(board: &Board, rule: &Rule, resources: Resources) -> Result<Self, EngineError> {
        let open = |kind| open(kind, board, rule, resources);
        // Tiles take no memory until there are cells.
        let (start, is_small) = (Stopwatch::start(), leaves_on(board) < MIN_LEAVES);
        let tiles = (!is_small).then(|| open(Tiles).ok()).flatten();
        let may_use_tiles = tiles.is_some() || is_small && is_slow_when_dense(board, rule);
        let engine = tiles.map_or_else(|| open(Dense), Ok)?;
        Ok(Self {
            board: *board,
            rule: rule.clone(),
            resources,
            engine,
            may_use_tiles,
            opening_time: start.seconds(),
            generation: Count::ZERO,
            cycle: Cycle::new(rule),
            seconds: 0.0,
            generations: 0.0,
            trial_length: MIN_TRIAL,
            wait: f64::INFINITY,
            to_beat: None,
            proven_at: None,
        })
    }

    /// Loads cells into an engine of this kind. After an error, the active engine is unchanged.
    fn load_into(&mut self, kind: EngineKind, cells: &Cells) -> Result<(), EngineError> {
        (self.seconds, self.generations) = (0.0, 0.0);
        if kind == self.engine.kind() {
            return self.engine.load(cells, &self.generation);
        }
        let mut engine = open(kind, &self.board, &self.rule, self.resources)?;
        engine.load(cells, &self.generation)?;
        self.engine = engine;
        Ok(())
    }

    /// Changes to the other engine, and puts off the next trial by enough to pay for that.
    fn switch(&mut self) -> Result<(), EngineError> {
        let (start, cells) = (Stopwatch::start(), self.engine.cells());
        let outcome = self.load_into(other(self.engine.kind()), &cells);
        self.wait += WAIT_FOR_A_CHANGE * start.seconds();
        outcome
    }

    /// Gives up an engine that has failed, and any trial. Returns false if the other fails too.
    fn fall_back(&mut self) -> bool {
        self.to_beat = None;
        self.may_use_tiles && self.switch().is_ok()
    }

    fn advance_or_fall_back(&mut self, leg: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let outcome = self.engine.advance(leg, slice);
        outcome.or_else(|error| self.fall_back().then_some(Count::ZERO).ok_or(error))
    }

    /// Ends a trial or starts one, if that is due.
    fn review(&mut self, remaining: &Count) {
        let cost = self.seconds / self.generations.max(1.0);
        if let Some(to_beat) = self.to_beat {
            if self.seconds > self.trial_length {
                // If the way back is closed, this engine will do.
                let _ = (cost > to_beat).then(|| self.switch());
                self.to_beat = None;
                self.proven_at = Some(to_float(&self.engine.population()));
            }
        } else if self.seconds > self.wait && cost * to_float(remaining) > self.wait {
            (self.wait, self.proven_at) = (2.0 * self.wait, None);
            if self.engine.busy_share().is_none_or(|share| share <= MAX_BUSY_SHARE) {
                self.to_beat = self.switch().ok().map(|()| cost);
            }
        }
    }

    fn advance_once(&mut self, remaining: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let remaining = &self.cycle.in_step_for(remaining, &self.generation);
        let skipped = self.cycle.skippable(remaining);
        if skipped != Count::ZERO {
            let generation = &self.generation + &skipped;
            if self.rule.sees_circumstances() {
                let cells = self.engine.cells();
                self.engine.load(&cells, &generation)?;
            }
            self.generation = generation;
            return Ok(skipped);
        }
        let outlook = &slice.outlook(remaining);
        let leg = self.cycle.leg(outlook).min(remaining.clone());
        let is_timed = leaves_on(&self.board) >= MIN_LEAVES || *outlook >= MIN_TIMED_RUN.into();
        let done = if self.wait.is_finite() && (is_timed || self.to_beat.is_some()) {
            self.review(outlook);
            let start = Stopwatch::start();
            let until_review = if self.to_beat.is_some() { self.trial_length } else { self.wait };
            let slice = slice.at_most(Duration::from_secs_f64(until_review.min(3600.0)));
            let done = self.advance_or_fall_back(&leg, &slice)?;
            self.seconds += start.seconds();
            self.generations += to_float(&done);
            done
        } else {
            self.advance_or_fall_back(&leg, slice)?
        };
        self.generation += &done;
        self.cycle.observe(&mut *self.engine, &done, outlook);
        Ok(done)
    }
}

impl Engine for FiniteAuto {
    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        self.cycle.forget();
        self.to_beat = None;
        let before = std::mem::replace(&mut self.generation, generation.clone());
        let area = leaves_on(&self.board);
        if !self.may_use_tiles {
            return self.engine.load(cells, generation);
        }
        let (leaves, _) = cells.leaf_counts();
        // After an edit or a step back, the game is much the same, and so is the best engine.
        let population = to_float(&cells.population());
        self.proven_at.take_if(|then| !(0.5..2.0).contains(&(population / *then)));
        let first = match self.proven_at {
            Some(_) => self.engine.kind(),
            None if area >= MIN_LEAVES && leaves < area / SPARSE => Tiles,
            None => Dense,
        };
        self.load_into(first, cells)
            .or_else(|error| self.load_into(other(first), cells).map_err(|_| error))
            .inspect_err(|_| self.generation = before)?;
        // The dense engine has to clear and scan the empty leaves too.
        let transfer_time = (leaves + area / 16) as f64 * LEAF_TRANSFER_TIME;
        self.trial_length = transfer_time.clamp(MIN_TRIAL, 3600.0);
        self.wait = MIN_WAIT + WAIT_FOR_A_CHANGE * (transfer_time + self.opening_time);
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        slice.repeat(generations, |remaining| self.advance_once(remaining, slice))
    }

    fn get(&mut self, point: Point) -> u8 {
        self.engine.get(point)
    }

    fn set(&mut self, point: Point, state: u8) -> bool {
        self.cycle.forget();
        self.engine.set(point, state) || self.fall_back() && self.engine.set(point, state)
    }

    fn cells(&mut self) -> Cells {
        self.engine.cells()
    }

    fn population(&mut self) -> Count {
        self.engine.population()
    }

    fn bounds(&mut self) -> Option<Bounds> {
        self.engine.bounds()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.engine.draw(canvas);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::samples::advance;

    #[test]
    fn short_runs_on_a_small_board_go_on_in_the_dense_engine_when_tiles_run_out_of_memory() {
        let (board, rule) = (Board::torus(448, 448), "B12a/S1".parse().unwrap());
        let resources = Resources { threads: 1, memory: 160 << 10 };
        let cells: Cells = [(200, 200), (201, 200), (203, 201)]
            .map(|(x, y)| (Point::new(x, y), 1))
            .into_iter()
            .collect();
        let mut dense = open(Dense, &board, &rule, resources).unwrap();
        let mut auto = FiniteAuto::new(&board, &rule, resources).unwrap();
        dense.load(&cells, &Count::ZERO).unwrap();
        auto.load(&cells, &Count::ZERO).unwrap();
        auto.switch().unwrap();
        assert_eq!(auto.kind(), Tiles);
        (0..30).for_each(|_| advance(&mut auto, 10));
        advance(&mut *dense, 300);
        assert_eq!((auto.kind(), auto.cells()), (Dense, dense.cells()));
    }
}

//! Runs the infinite plane in tiles or in HashLife, and moves the cells when `turns` says so.

use std::time::Duration;

use super::turns::{FIRST_TILES_TURN, MAX_STALL, Turns};
use super::{LEAF_TRANSFER_TIME, to_float};
use crate::engine::hashlife::{BaseCase, HashLife};
use crate::engine::tiles::{self, TileEngine};
use crate::engine::window::WindowRule;
use crate::engine::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Block, Bounds, Canvas, Cells, Count, Point};
use crate::rule::{Family, Rule};
use crate::sys::Stopwatch;

/// Tiles finish a run of so many generations only if the pattern settles, and then so does
/// HashLife. It starts such a run, with this allowance in seconds.
const LONG_RUN: f64 = (1 << 22) as f64;
const LONG_RUN_ALLOWANCE: f64 = 0.03;
/// A pattern is sparse if at most this share of the cells in its 64x64 leaves is alive.
const SPARSE: f64 = 0.15;
/// HashLife takes over when a multiple of so many generations remains, since each shorter jump
/// would cost as much as one of this length.
const ALIGNMENT: u8 = 8;
/// While tiles work, HashLife may keep what it has learned in this fraction of the memory.
const IDLE_SHARE: u64 = 8;
/// How often the choice of engine is reconsidered.
const REVIEW: Duration = Duration::from_millis(1);

/// Which engine has the cells.
enum ActiveEngine {
    /// Neither: nothing has been computed since these cells were loaded.
    Unloaded(Cells),
    Tiles,
    HashLife,
}

/// The `auto` engine on the infinite plane.
pub struct PlaneAuto {
    rule: WindowRule,
    /// Whether HashLife looks the rule up in a table, which may be that of a graph.
    has_table: bool,
    resources: Resources,
    active: ActiveEngine,
    tiles: Box<dyn TileEngine>,
    /// Kept while tiles have the cells, for the futures that it has memoized.
    hashlife: HashLife,
    /// The engine that worked last.
    kind: EngineKind,
    generation: Count,
    turns: Turns,
    /// Whether tiles go on only until a multiple of [`ALIGNMENT`] generations remains.
    is_hashlife_due: bool,
}

impl PlaneAuto {
    pub fn new(rule: &Rule, resources: Resources) -> Result<Self, EngineError> {
        let rule = WindowRule::new(rule, EngineKind::Auto)?;
        let memory = resources.memory - resources.memory / IDLE_SHARE;
        let base_case = BaseCase::new(rule.source(), EngineKind::Auto)?;
        Ok(Self {
            has_table: base_case.is_table(),
            tiles: tiles::open_on_plane(&rule, Resources { memory, ..resources })?,
            hashlife: HashLife::new(base_case, resources).trying_streams(),
            turns: Turns::new(rule.is_costly()),
            rule,
            resources,
            active: ActiveEngine::Unloaded(Cells::default()),
            kind: EngineKind::Tiles,
            generation: Count::ZERO,
            is_hashlife_due: false,
        })
    }

    /// The engine that has the cells, or the cells themselves if neither does.
    fn engine(&mut self) -> Result<&mut dyn Engine, &Cells> {
        match &mut self.active {
            ActiveEngine::Unloaded(cells) => Err(cells),
            ActiveEngine::Tiles => Ok(&mut *self.tiles),
            ActiveEngine::HashLife => Ok(&mut self.hashlife),
        }
    }

    /// Moves the cells into an engine. After an error, they are [`ActiveEngine::Unloaded`].
    fn switch_to(&mut self, kind: EngineKind) -> Result<(), EngineError> {
        let start = Stopwatch::start();
        let cells = self.cells();
        (self.active, self.is_hashlife_due) = (ActiveEngine::Unloaded(cells.clone()), false);
        if kind == EngineKind::HashLife {
            self.tiles.clear();
            self.hashlife.load(&cells, &self.generation)?;
            self.active = ActiveEngine::HashLife;
        } else {
            if self.hashlife.bytes() > self.resources.memory / IDLE_SHARE {
                self.hashlife.clear();
            }
            self.tiles.load(&cells, &self.generation)?;
            self.active = ActiveEngine::Tiles;
        }
        self.turns.begin(start.seconds());
        self.kind = kind;
        Ok(())
    }

    fn switch_to_either(&mut self, first: EngineKind) -> Result<(), EngineError> {
        self.switch_to(first).or_else(|_| self.switch_to(other(first)))
    }

    /// HashLife's allowance, if there is a reason to start in it.
    fn first_allowance(&self, cells: &Cells, generations: &Count) -> Option<f64> {
        if matches!(self.rule.source().family(), Family::Table(_)) && !self.rule.is_sliced() {
            // Tiles look up cell after cell, so even on chaos they are hardly faster.
            return Some(MAX_STALL);
        }
        let (leaves, distinct) = cells.leaf_counts();
        let area = leaves as f64 * Block::SIDE.pow(2) as f64;
        let is_sparse_table = self.has_table && to_float(&cells.population()) < SPARSE * area;
        if is_sparse_table && !self.rule.is_sliced() {
            // Tiles run a graph on every cell of a tile, however few of them are in use.
            return Some(MAX_STALL);
        }
        if leaves as f64 * LEAF_TRANSFER_TIME < 2.0 * FIRST_TILES_TURN {
            return (to_float(generations) >= LONG_RUN).then_some(LONG_RUN_ALLOWANCE);
        }
        // A large pattern whose parts repeat. Under a table, HashLife finds even small ones.
        let repeats = leaves / 4 > distinct || is_sparse_table;
        repeats.then_some(2.0 * FIRST_TILES_TURN)
    }

    /// Advances for a moment, with whichever engine can.
    fn advance_once(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let outlook = to_float(&slice.outlook(generations));
        match &self.active {
            ActiveEngine::Unloaded(cells) => {
                let allowance = self.first_allowance(cells, generations);
                self.turns.allow(allowance.unwrap_or(2.0 * FIRST_TILES_TURN));
                // With no reason for HashLife, the engine that worked last goes on.
                self.switch_to_either(allowance.map_or(self.kind, |_| EngineKind::HashLife))?;
            }
            ActiveEngine::Tiles => {
                if self.is_hashlife_due || self.turns.hashlife_is_due(outlook, &mut *self.tiles) {
                    let odd = generations % ALIGNMENT;
                    let has_odd = odd != Count::ZERO && odd != *generations;
                    let done = has_odd.then(|| self.advance_timed(&odd, slice).ok()).flatten();
                    if let Some(done) = done.as_ref().filter(|&done| *done < odd) {
                        self.is_hashlife_due = true;
                        return Ok(done.clone());
                    }
                    let switched = self.switch_to_either(EngineKind::HashLife);
                    match done {
                        Some(done) => return Ok(done),
                        None => switched?,
                    }
                }
            }
            ActiveEngine::HashLife => {
                let is_over = self.turns.hashlife_has_lost(outlook, &mut self.hashlife)
                    || self.turns.tiles_are_due(outlook, &mut self.hashlife);
                if is_over && self.switch_to(EngineKind::Tiles).is_err() {
                    self.turns.stop_trials();
                    self.switch_to(EngineKind::HashLife)?;
                }
            }
        }
        self.advance_timed(generations, slice).or_else(|error| {
            self.switch_to(other(self.kind)).map_err(|_| error.clone())?;
            self.turns.stop_trials();
            self.advance_timed(generations, slice).map_err(|_| error)
        })
    }

    fn advance_timed(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let start = Stopwatch::start();
        let Ok(engine) = self.engine() else { return Ok(Count::ZERO) };
        let done = engine.advance(generations, &slice.at_most(REVIEW))?;
        self.turns.record(start.seconds(), to_float(&done));
        self.generation += &done;
        Ok(done)
    }
}

fn other(kind: EngineKind) -> EngineKind {
    if kind == EngineKind::Tiles { EngineKind::HashLife } else { EngineKind::Tiles }
}

impl Engine for PlaneAuto {
    fn kind(&self) -> EngineKind {
        if self.kind == EngineKind::HashLife { self.hashlife.kind() } else { self.kind }
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        (self.active, self.generation) =
            (ActiveEngine::Unloaded(cells.clone()), generation.clone());
        self.turns = Turns::new(self.rule.is_costly());
        self.hashlife.forget_back_off();
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        slice.repeat(generations, |remaining| self.advance_once(remaining, slice)).map_err(
            |error| {
                match error {
                    // Tiles are given only what HashLife leaves of it.
                    EngineError::OutOfMemory { .. } => {
                        EngineError::OutOfMemory { budget: self.resources.memory }
                    }
                    error => error,
                }
            },
        )
    }

    fn get(&mut self, point: Point) -> u8 {
        self.engine().map_or_else(|cells| cells.get(point), |engine| engine.get(point))
    }

    fn set(&mut self, point: Point, state: u8) -> bool {
        match &mut self.active {
            ActiveEngine::Unloaded(cells) => {
                cells.set(point, state);
                true
            }
            ActiveEngine::Tiles => self.tiles.set(point, state),
            ActiveEngine::HashLife => {
                self.turns.forget_lead();
                self.hashlife.set(point, state)
            }
        }
    }

    fn cells(&mut self) -> Cells {
        self.engine().map_or_else(Cells::clone, |engine| engine.cells())
    }

    fn population(&mut self) -> Count {
        self.engine().map_or_else(Cells::population, |engine| engine.population())
    }

    fn bounds(&mut self) -> Option<Bounds> {
        self.engine().map_or_else(Cells::bounds, |engine| engine.bounds())
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        match self.engine() {
            Ok(engine) => engine.draw(canvas),
            Err(cells) => cells.draw(canvas),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::samples::TestRng;
    use crate::pattern::Board;
    use crate::sys::Task;

    #[test]
    fn hashlife_takes_over_only_once_tiles_have_done_all_the_odd_generations() {
        let mut auto = PlaneAuto::new(&Rule::life(), Resources::default()).unwrap();
        auto.load(&TestRng::new(1).soup(&Board::torus(600, 600), 2), &Count::ZERO).unwrap();
        auto.switch_to(EngineKind::Tiles).unwrap();
        auto.is_hashlife_due = true;
        let (mut left, slice) = (Count::from(23u8), Slice::new(Duration::ZERO, &Task::default()));
        while auto.kind() == EngineKind::Tiles {
            left -= auto.advance(&left, &slice).unwrap();
        }
        assert_eq!(left, Count::from(16u8));
    }
}

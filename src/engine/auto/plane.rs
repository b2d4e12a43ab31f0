//! Chooses between tiles and HashLife on the infinite plane, by timing them.
//!
//! Tiles are predictable: the last generations tell what the next will cost. HashLife may be a
//! million times faster or thirty times slower, and only trying tells which. So tiles do the work,
//! and now and then HashLife gets a turn, with an allowance of time that it may lose. It keeps the
//! game for as long as it stays within that allowance of where tiles would have been. Allowances
//! are a small share of the work, so a wrong guess costs little, and they grow with it.

use std::time::Duration;

use super::{LEAF_TRANSFER_TIME, to_float};
use crate::engine::hashlife::{BaseCase, HashLife};
use crate::engine::tiles::{self, TileEngine};
use crate::engine::window::WindowRule;
use crate::engine::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Bounds, Canvas, Cells, Count, Point};
use crate::rule::Rule;
use crate::sys::Stopwatch;

// Times are in seconds.

/// How long tiles run before HashLife's first turn.
const FIRST_TILES_TURN: f64 = 0.002;
/// The allowance, as a share of the time that tiles have run.
const SHARE_OF_PAST: f64 = 0.08;
/// The most that all allowances may be, as a share of the time that tiles still need.
const SHARE_OF_FUTURE: f64 = 0.04;
/// HashLife gets no turn if tiles would finish the run in less time than this.
const MIN_FUTURE: f64 = 0.015;
/// A run that would take tiles longer than this is treated as having no end.
const FOREVER: f64 = 1e7;
/// A guess at what a generation costs in tiles, for each 64x64 leaf of a pattern.
const LEAF_GENERATION: f64 = 2e-8;
/// What it costs to go to HashLife and back, in loads of the tiles.
const ROUND_TRIP: f64 = 3.0;
/// [`ROUND_TRIP`] under a costly rule, where both engines must also fill their memos afresh.
const COSTLY_ROUND_TRIP: f64 = 10.0;
/// The most that an allowance may be when no end is in sight, since someone is probably watching.
const MAX_STALL: f64 = 0.5;
/// While tiles work, HashLife may keep what it has learned in this fraction of the memory.
const IDLE_SHARE: u64 = 8;
/// Tiles may have been timed before they warmed up. So unless HashLife leads by this factor, they
/// get another turn once it has run for so many times what that would cost.
const CLEAR_LEAD: f64 = 2.0;
const RUN_BEFORE_RETRIAL: f64 = 8.0;
/// How often the choice of engine is reconsidered.
const REVIEW: Duration = Duration::from_millis(1);

/// Which engine has the cells.
enum ActiveEngine {
    /// Neither: nothing has been computed since these cells were loaded.
    Unloaded(Cells),
    Tiles,
    HashLife,
}

/// What one engine has done since it took over.
#[derive(Clone, Copy, Default)]
struct Turn {
    seconds: f64,
    generations: f64,
}

/// The `auto` engine on the infinite plane.
pub struct PlaneAuto {
    rule: WindowRule,
    resources: Resources,
    active: ActiveEngine,
    tiles: Box<dyn TileEngine>,
    /// Kept while tiles have the cells, for the futures that it has memoized.
    hashlife: HashLife,
    /// The engine that worked last.
    kind: EngineKind,
    generation: Count,
    /// Whether the latest advance gained any generations.
    has_progressed: bool,
    turn: Turn,
    /// The work of this turn with exponential decay, which gives the present speed.
    recent: Turn,
    /// What a generation costs in tiles, and the population for which that holds.
    tile_cost: Option<(f64, f64)>,
    /// How long the tiles' turn lasts.
    tiles_turn_length: f64,
    /// How far HashLife may fall behind the time that tiles would have taken.
    allowance: f64,
    /// How long the latest switch of engine took.
    transfer_time: f64,
    /// The time of all finished turns, and how much of it HashLife lost.
    spent: f64,
    lost: f64,
}

impl PlaneAuto {
    pub fn new(rule: &Rule, resources: Resources) -> Result<Self, EngineError> {
        let rule = WindowRule::new(rule, EngineKind::Auto)?;
        let memory = resources.memory - resources.memory / IDLE_SHARE;
        Ok(Self {
            tiles: tiles::open_on_plane(&rule, Resources { memory, ..resources })?,
            hashlife: HashLife::new(BaseCase::new(rule.source(), EngineKind::Auto)?, resources)
                .trying_streams(),
            rule,
            resources,
            active: ActiveEngine::Unloaded(Cells::default()),
            kind: EngineKind::Tiles,
            generation: Count::ZERO,
            has_progressed: false,
            turn: Turn::default(),
            recent: Turn::default(),
            tile_cost: None,
            tiles_turn_length: FIRST_TILES_TURN,
            allowance: 0.0,
            transfer_time: 0.0,
            spent: 0.0,
            lost: 0.0,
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
        self.active = ActiveEngine::Unloaded(cells.clone());
        if kind == EngineKind::HashLife {
            self.tiles.clear();
            self.hashlife.load(&cells, &self.generation)?;
            self.active = ActiveEngine::HashLife;
        } else {
            if self.hashlife.bytes() > self.resources.memory / IDLE_SHARE {
                let base_case = BaseCase::new(self.rule.source(), EngineKind::Auto)?;
                self.hashlife = HashLife::new(base_case, self.resources).trying_streams();
            }
            self.tiles.load(&cells, &self.generation)?;
            self.active = ActiveEngine::Tiles;
        }
        let transfer_time = start.seconds();
        self.spent += self.turn.seconds + transfer_time;
        self.transfer_time = transfer_time;
        (self.kind, self.turn, self.recent) = (kind, Turn::default(), Turn::default());
        Ok(())
    }

    fn switch_to_either(&mut self, first: EngineKind) -> Result<(), EngineError> {
        self.switch_to(first).or_else(|_| self.switch_to(other(first)))
    }

    /// The engine to start in: HashLife if the pattern is large only because its parts repeat, and
    /// otherwise the one that worked last.
    fn first_choice(&mut self, cells: &Cells) -> EngineKind {
        let (leaves, distinct) = cells.leaf_counts();
        if leaves as f64 * LEAF_TRANSFER_TIME > FIRST_TILES_TURN && leaves / 4 > distinct {
            return EngineKind::HashLife;
        }
        self.kind
    }

    fn round_trip(&self) -> f64 {
        self.transfer_time * if self.rule.is_costly() { COSTLY_ROUND_TRIP } else { ROUND_TRIP }
    }

    /// Whether HashLife is due a turn. Sets the allowance for that turn.
    fn hashlife_is_due(&mut self, remaining: f64) -> bool {
        if self.turn.seconds < self.tiles_turn_length {
            return false;
        }
        let cost = self.recent.seconds / self.recent.generations.max(1.0);
        let future = remaining * cost;
        let future_share =
            if future < FOREVER { SHARE_OF_FUTURE * future - self.lost } else { 0.0 };
        let past = self.spent + self.turn.seconds;
        let switch_cost = REVIEW.as_secs_f64() + self.round_trip();
        let earned = (SHARE_OF_PAST * self.turn.seconds).min(MAX_STALL + switch_cost);
        self.allowance = earned.max(future_share.min(8.0 * past));
        if self.allowance < switch_cost || future < MIN_FUTURE.max(4.0 * self.allowance) {
            return false;
        }
        self.tile_cost = Some((cost, to_float(&self.population())));
        self.tiles_turn_length *= 2.0;
        true
    }

    /// Whether HashLife has fallen further behind tiles than it may.
    fn hashlife_has_lost(&mut self) -> bool {
        let Turn { seconds, generations } = self.turn;
        let deficit = |cost: f64| seconds - generations * cost;
        if deficit(self.tile_cost.map_or(0.0, |(cost, _)| cost)) <= self.allowance {
            return false;
        }
        // The pattern may have grown since tiles last had it.
        let population = to_float(&self.population()).max(1.0);
        if let Some((cost, then)) = self.tile_cost {
            self.tile_cost = Some((cost * population / then.max(1.0), population));
        }
        let mut behind = deficit(self.tile_cost.map_or(0.0, |(cost, _)| cost));
        if behind > self.allowance * 0.9 {
            let leaves = self.hashlife.leaf_count();
            let (cost, _) = *self.tile_cost.get_or_insert((leaves * LEAF_GENERATION, population));
            behind = deficit(cost);
            if behind > (self.allowance * 0.9).max(2.0 * leaves * LEAF_TRANSFER_TIME) {
                self.lost += behind + self.round_trip();
                return true;
            }
        }
        // Counting is not free, so the next review must wait a while.
        self.allowance = self.allowance.max(behind + seconds / 4.0);
        false
    }

    /// Whether HashLife has run for long, and just landed a jump, without a clear lead.
    fn tiles_are_due(&mut self, remaining: f64) -> bool {
        let Turn { seconds, generations } = self.turn;
        let switch_cost = self.tiles_turn_length + self.round_trip();
        let Some((cost, then)) = self.tile_cost else { return false };
        let is_close = |cost: f64| generations * cost < CLEAR_LEAD * seconds;
        let is_due = self.has_progressed && seconds > RUN_BEFORE_RETRIAL * switch_cost;
        if !is_due || remaining < generations || !is_close(cost) {
            return false;
        }
        let population = to_float(&self.population()).max(1.0);
        let cost = cost * population / then.max(1.0);
        self.tile_cost = Some((cost, population));
        let transfer_time = || ROUND_TRIP * self.hashlife.leaf_count() * LEAF_TRANSFER_TIME;
        is_close(cost) && seconds > RUN_BEFORE_RETRIAL * transfer_time()
    }

    /// Advances for a moment, with whichever engine can.
    fn advance_once(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        match &self.active {
            ActiveEngine::Unloaded(cells) => {
                let first = self.first_choice(&cells.clone());
                self.allowance = self.allowance.max(FIRST_TILES_TURN);
                self.switch_to_either(first)?;
            }
            ActiveEngine::Tiles => {
                if self.hashlife_is_due(to_float(&slice.outlook(generations))) {
                    self.switch_to_either(EngineKind::HashLife)?;
                }
            }
            ActiveEngine::HashLife => {
                let is_over = self.hashlife_has_lost()
                    || self.tiles_are_due(to_float(&slice.outlook(generations)));
                if is_over && self.switch_to(EngineKind::Tiles).is_err() {
                    (self.allowance, self.tiles_turn_length) = (f64::INFINITY, f64::INFINITY);
                    self.switch_to(EngineKind::HashLife)?;
                }
            }
        }
        self.advance_timed(generations, slice).or_else(|error| {
            self.switch_to(other(self.kind)).map_err(|_| error.clone())?;
            // The engine that failed would only fail again.
            (self.allowance, self.tiles_turn_length) = (f64::INFINITY, f64::INFINITY);
            self.advance_timed(generations, slice).map_err(|_| error)
        })
    }

    fn advance_timed(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let start = Stopwatch::start();
        let Ok(engine) = self.engine() else { return Ok(Count::ZERO) };
        let done = engine.advance(generations, &slice.at_most(REVIEW))?;
        let (seconds, generations) = (start.seconds(), to_float(&done));
        self.generation += &done;
        self.has_progressed = generations > 0.0;
        self.turn.seconds += seconds;
        self.turn.generations += generations;
        let kept = if generations > 0.0 && self.recent.generations > 0.0 { 0.75 } else { 1.0 };
        self.recent.seconds = self.recent.seconds * kept + seconds;
        self.recent.generations = self.recent.generations * kept + generations;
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
        (self.turn, self.tile_cost, self.tiles_turn_length) =
            (Turn::default(), None, FIRST_TILES_TURN);
        (self.allowance, self.spent, self.lost) = (0.0, 0.0, 0.0);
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
                // An edit can make the pattern chaotic, so a lead from before it does not count.
                let cost = self.tile_cost.map_or(LEAF_GENERATION, |(cost, _)| cost);
                if self.turn.seconds < self.turn.generations * cost {
                    (self.turn, self.allowance) = (Turn::default(), FIRST_TILES_TURN);
                }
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

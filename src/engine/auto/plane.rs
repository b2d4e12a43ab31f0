//! Chooses between tiles and HashLife on the infinite plane, by timing them.
//!
//! Tiles are predictable: the last generations tell what the next will cost. HashLife may be a
//! million times faster or thirty times slower, and only trying tells which. So tiles do the work,
//! and now and then HashLife gets a turn, with an allowance of time that it may lose. It keeps the
//! game for as long as it stays within that allowance of where tiles would have been. Allowances
//! are a small share of the work, so a wrong guess costs little, and they grow with it.

use std::time::Duration;

use super::{LEAF_MOVE, float};
use crate::engine::hashlife::HashLife;
use crate::engine::tiles::Tiles;
use crate::engine::window::WindowRule;
use crate::engine::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Board, Bounds, Canvas, Cells, Count, Point};
use crate::rule::Rule;
use crate::sys::Stopwatch;

// Times are in seconds.

/// How long tiles run before HashLife's first turn.
const FIRST_PATIENCE: f64 = 0.002;
/// The allowance, as a share of the time that tiles have run.
const SHARE_OF_PAST: f64 = 0.08;
/// The most that all allowances may be, as a share of the time that tiles still need.
const SHARE_OF_FUTURE: f64 = 0.04;
/// Nobody would notice if HashLife saved less time than this.
const MIN_FUTURE: f64 = 0.015;
/// A run that tiles would need longer than this for is just a way to say "keep going".
const FOREVER: f64 = 1e7;
/// A guess at what a generation costs in tiles, for each 64x64 leaf of a pattern.
const LEAF_GENERATION: f64 = 2e-8;
/// What it costs to go to HashLife and back, in loads of the tiles.
const ROUND_TRIP: f64 = 3.0;
/// The same under a costly rule, where both engines must also learn the common windows afresh.
const COSTLY_ROUND_TRIP: f64 = 10.0;
/// The most that an allowance may be when no end is in sight, since someone is probably watching.
const LONGEST_STALL: f64 = 0.5;
/// While tiles work, HashLife may keep what it has learned in this fraction of the memory.
const IDLE_SHARE: u64 = 8;
/// Tiles may have been timed before they warmed up. So unless HashLife leads by this factor, they
/// get another turn once it has run for so many times what that would cost.
const CLEAR_LEAD: f64 = 2.0;
const RUN_BEFORE_REMATCH: f64 = 8.0;
/// How often the choice is thought over.
const REVIEW: Duration = Duration::from_millis(1);

enum Holder {
    /// Nothing has been computed since these were loaded.
    Nobody(Cells),
    Tiles,
    HashLife,
}

/// What one engine has done since it took over.
#[derive(Clone, Copy, Default)]
struct Turn {
    seconds: f64,
    generations: f64,
}

pub struct Plane {
    rule: WindowRule,
    resources: Resources,
    holder: Holder,
    tiles: Tiles,
    /// It is kept between turns, for what it has learned.
    hashlife: HashLife,
    /// The engine that worked last.
    kind: EngineKind,
    is_odd: bool,
    /// Whether the latest advance gained any generations.
    has_landed: bool,
    turn: Turn,
    /// The same, but fading, so that it tells the present speed.
    lately: Turn,
    /// What a generation costs in tiles, and the population for which that holds.
    tile_cost: Option<(f64, f64)>,
    /// How long the tiles' turn lasts.
    patience: f64,
    allowance: f64,
    /// How long the cells last took to change hands.
    moving: f64,
    /// The time of all finished turns, and how much of it HashLife lost.
    spent: f64,
    lost: f64,
}

impl Plane {
    pub fn new(rule: &Rule, resources: Resources) -> Result<Self, EngineError> {
        let rule = WindowRule::new(rule, EngineKind::Auto)?;
        let memory = resources.memory - resources.memory / IDLE_SHARE;
        Ok(Self {
            tiles: Tiles::new(&Board::INFINITE, rule.clone(), Resources { memory, ..resources }),
            hashlife: HashLife::new(rule.clone(), resources),
            rule,
            resources,
            holder: Holder::Nobody(Cells::default()),
            kind: EngineKind::Tiles,
            is_odd: false,
            has_landed: false,
            turn: Turn::default(),
            lately: Turn::default(),
            tile_cost: None,
            patience: FIRST_PATIENCE,
            allowance: 0.0,
            moving: 0.0,
            spent: 0.0,
            lost: 0.0,
        })
    }

    fn engine(&mut self) -> Result<&mut dyn Engine, &Cells> {
        match &mut self.holder {
            Holder::Nobody(cells) => Err(cells),
            Holder::Tiles => Ok(&mut self.tiles),
            Holder::HashLife => Ok(&mut self.hashlife),
        }
    }

    /// After an error, the cells are left with nobody.
    fn hand_to(&mut self, kind: EngineKind) -> Result<(), EngineError> {
        let start = Stopwatch::start();
        let (cells, generation) = (self.cells(), Count::from(self.is_odd));
        self.holder = Holder::Nobody(cells.clone());
        if kind == EngineKind::HashLife {
            self.tiles.clear();
            self.hashlife.load(&cells, &generation)?;
            self.holder = Holder::HashLife;
        } else {
            if self.hashlife.bytes() > self.resources.memory / IDLE_SHARE {
                self.hashlife = HashLife::new(self.rule.clone(), self.resources);
            }
            self.tiles.load(&cells, &generation)?;
            self.holder = Holder::Tiles;
        }
        let moving = start.seconds();
        self.spent += self.turn.seconds + moving;
        self.moving = moving;
        (self.kind, self.turn, self.lately) = (kind, Turn::default(), Turn::default());
        Ok(())
    }

    fn hand_to_either(&mut self, first: EngineKind) -> Result<(), EngineError> {
        self.hand_to(first).or_else(|_| self.hand_to(other(first)))
    }

    /// A pattern that is large only because its parts repeat is surely one for HashLife.
    fn first_choice(&mut self, cells: &Cells) -> EngineKind {
        let (leaves, distinct) = cells.leaf_counts();
        if leaves as f64 * LEAF_MOVE > FIRST_PATIENCE && leaves / 4 > distinct {
            return EngineKind::HashLife;
        }
        self.kind
    }

    fn round_trip(&self) -> f64 {
        self.moving * if self.rule.is_costly() { COSTLY_ROUND_TRIP } else { ROUND_TRIP }
    }

    /// Whether HashLife is due a turn, and its allowance.
    fn hashlife_is_due(&mut self, remaining: f64) -> bool {
        if self.turn.seconds < self.patience {
            return false;
        }
        let cost = self.lately.seconds / self.lately.generations.max(1.0);
        let future = remaining * cost;
        let stake = if future < FOREVER { SHARE_OF_FUTURE * future - self.lost } else { 0.0 };
        let past = self.spent + self.turn.seconds;
        let price = REVIEW.as_secs_f64() + self.round_trip();
        let earned = (SHARE_OF_PAST * self.turn.seconds).min(LONGEST_STALL + price);
        self.allowance = earned.max(stake.min(8.0 * past));
        if self.allowance < price || future < MIN_FUTURE.max(4.0 * self.allowance) {
            return false;
        }
        self.tile_cost = Some((cost, float(&self.population())));
        self.patience *= 2.0;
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
        let population = float(&self.population()).max(1.0);
        if let Some((cost, then)) = self.tile_cost {
            self.tile_cost = Some((cost * population / then.max(1.0), population));
        }
        let mut behind = deficit(self.tile_cost.map_or(0.0, |(cost, _)| cost));
        if behind > self.allowance * 0.9 {
            let leaves = self.hashlife.leaf_count();
            let (cost, _) = *self.tile_cost.get_or_insert((leaves * LEAF_GENERATION, population));
            behind = deficit(cost);
            if behind > (self.allowance * 0.9).max(2.0 * leaves * LEAF_MOVE) {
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
        let price = self.patience + self.round_trip();
        let Some((cost, then)) = self.tile_cost else { return false };
        let is_close = |cost: f64| generations * cost < CLEAR_LEAD * seconds;
        let is_due = self.has_landed && seconds > RUN_BEFORE_REMATCH * price;
        if !is_due || remaining < generations || !is_close(cost) {
            return false;
        }
        let population = float(&self.population()).max(1.0);
        let cost = cost * population / then.max(1.0);
        self.tile_cost = Some((cost, population));
        let moving = || ROUND_TRIP * self.hashlife.leaf_count() * LEAF_MOVE;
        is_close(cost) && seconds > RUN_BEFORE_REMATCH * moving()
    }

    /// Advances for a moment, with whichever engine can.
    fn take_step(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        match &self.holder {
            Holder::Nobody(cells) => {
                let first = self.first_choice(&cells.clone());
                self.allowance = self.allowance.max(FIRST_PATIENCE);
                self.hand_to_either(first)?;
            }
            Holder::Tiles => {
                if self.hashlife_is_due(float(&slice.outlook(generations))) {
                    self.hand_to_either(EngineKind::HashLife)?;
                }
            }
            Holder::HashLife => {
                let is_over = self.hashlife_has_lost()
                    || self.tiles_are_due(float(&slice.outlook(generations)));
                if is_over && self.hand_to(EngineKind::Tiles).is_err() {
                    (self.allowance, self.patience) = (f64::INFINITY, f64::INFINITY);
                    self.hand_to(EngineKind::HashLife)?;
                }
            }
        }
        self.timed(generations, slice).or_else(|error| {
            self.hand_to(other(self.kind)).map_err(|_| error.clone())?;
            // The engine that failed would only fail again.
            (self.allowance, self.patience) = (f64::INFINITY, f64::INFINITY);
            self.timed(generations, slice).map_err(|_| error)
        })
    }

    fn timed(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let start = Stopwatch::start();
        let Ok(engine) = self.engine() else { return Ok(Count::ZERO) };
        let done = engine.advance(generations, &slice.at_most(REVIEW))?;
        let (seconds, generations) = (start.seconds(), float(&done));
        self.is_odd ^= done.bit(0);
        self.has_landed = generations > 0.0;
        self.turn.seconds += seconds;
        self.turn.generations += generations;
        let kept = if generations > 0.0 && self.lately.generations > 0.0 { 0.75 } else { 1.0 };
        self.lately.seconds = self.lately.seconds * kept + seconds;
        self.lately.generations = self.lately.generations * kept + generations;
        Ok(done)
    }
}

fn other(kind: EngineKind) -> EngineKind {
    if kind == EngineKind::Tiles { EngineKind::HashLife } else { EngineKind::Tiles }
}

impl Engine for Plane {
    fn kind(&self) -> EngineKind {
        self.kind
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        (self.holder, self.is_odd) = (Holder::Nobody(cells.clone()), generation.bit(0));
        (self.turn, self.tile_cost, self.patience) = (Turn::default(), None, FIRST_PATIENCE);
        (self.allowance, self.spent, self.lost) = (0.0, 0.0, 0.0);
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        slice.repeat(generations, |remaining| self.take_step(remaining, slice)).map_err(|error| {
            match error {
                // Tiles are given only what HashLife leaves of it.
                EngineError::OutOfMemory { .. } => {
                    EngineError::OutOfMemory { budget: self.resources.memory }
                }
                error => error,
            }
        })
    }

    fn get(&mut self, point: Point) -> u8 {
        self.engine().map_or_else(|cells| cells.get(point), |engine| engine.get(point))
    }

    fn set(&mut self, point: Point, state: u8) -> bool {
        match &mut self.holder {
            Holder::Nobody(cells) => {
                cells.set(point, state);
                true
            }
            Holder::Tiles => self.tiles.set(point, state),
            Holder::HashLife => {
                // An edit can make the pattern chaotic, so a lead from before it does not count.
                let cost = self.tile_cost.map_or(LEAF_GENERATION, |(cost, _)| cost);
                if self.turn.seconds < self.turn.generations * cost {
                    (self.turn, self.allowance) = (Turn::default(), FIRST_PATIENCE);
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

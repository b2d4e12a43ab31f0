//! Larger than Life and graphs on endless or mostly empty boards, in tiles of a byte a cell.
//!
//! A generation steps only what can see one of the latest changes. Under a rule with a short period
//! in time, those are the changes of a whole period. Under chance, or any other use of time, an
//! unchanged cell may always change next, so it steps all that can see a live cell.
//!
//! The tiles only `store` the cells. What is stepped is a list of rectangles, which `planner` makes
//! as cheap as it can, so an object that lies across four tiles is still stepped in one piece. Each
//! rectangle is copied out with its margin and stepped. Then the bounds of its `differences` are
//! found, tile by tile, so that objects which drift apart get rectangles of their own. The changes
//! are written back when the whole generation is done.

mod differences;
mod live_bounds;
mod pending;
mod planner;
mod store;
#[cfg(test)]
mod tests;
mod tiling;

use std::collections::VecDeque;

use num_traits::ToPrimitive;

use differences::{ByteRows, differences};
use live_bounds::LiveBounds;
use pending::{PendingChange, PendingChanges};
use planner::AreaPlanner;
use store::ByteStore;
use tiling::Tiling;

use super::{TileEngine, count_leaves, is_within_reach};
use crate::engine::kernel::{ByteRule, CompiledRule, InstructionSet, Patch};
use crate::engine::window::FROM_NOTHING;
use crate::engine::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Block, Board, Canvas, Cells, Count, Point, Rect};
use crate::rule::graph::Circumstances;
use crate::rule::{Family, Rule};

/// Under a rule with a longer period in time, nothing sleeps.
const MAX_SLEEPING_PERIOD: u64 = 16;

/// The least work, in processor cycles, that is worth a look at the clock.
const CYCLES_BETWEEN_CLOCKS: f64 = 50_000.0;

/// After how many generations without a change in sight a cell is sure to stay as it is, or `None`
/// if only empty space is.
pub fn sleep_delay(rule: &Rule) -> Option<usize> {
    let period = rule.time_period().filter(|_| !rule.uses_chance())?.max(rule.background_period());
    // The generation wraps at a power of two, which cuts any other period short once.
    let periods = if period.is_power_of_two() { 1 } else { 2 };
    (period <= MAX_SLEEPING_PERIOD).then_some(periods * period as usize)
}

/// The tiles engine for Larger than Life and graphs.
pub struct ByteTiles {
    tiling: Tiling,
    planner: AreaPlanner,
    /// The step from an even generation, and from an odd one. They have the same reach.
    phases: [ByteRule; 2],
    source: Rule,
    sleep_delay: Option<usize>,
    /// Those of the cell at the origin, in this generation.
    circumstances: Circumstances,
    budget: u64,
    store: ByteStore,
    live: LiveBounds,
    /// The areas that are still to be stepped in this generation.
    waiting: Vec<Rect>,
    /// The area that is being stepped, with its margin.
    window: Vec<u8>,
    /// The next states of the areas that have changed in this generation, in the first `next_used`.
    next: Vec<u8>,
    next_used: usize,
    changes: PendingChanges,
    /// What this generation's changes and edits have woken so far.
    dirty: Vec<Rect>,
    /// What each of the latest generations woke, newest first, as far back as the sleep delay.
    awake: VecDeque<Vec<Rect>>,
    /// Whether a cell has been set since `waiting` was filled.
    is_edited: bool,
    /// The cells as they were last asked for, until they change.
    cells: Option<Cells>,
}

impl ByteTiles {
    pub fn new(board: &Board, rule: &Rule, resources: Resources) -> Result<Self, EngineError> {
        let unsuited = |reason: &str| {
            Err(EngineError::Unsuited { engine: EngineKind::Tiles, reason: reason.into() })
        };
        let fills_empty_space = match rule.family() {
            Family::LargerThanLife(rule) => rule.phases().iter().any(|it| it.fills_empty_space()),
            _ => rule.has_birth_from_nothing(),
        };
        if fills_empty_space {
            return unsuited(FROM_NOTHING);
        }
        let source = rule.clone();
        let CompiledRule::Bytes(phases) = CompiledRule::for_bytes(rule) else {
            return unsuited("the rule has no form at a byte a cell");
        };
        let side = (4 * phases[0].reach()).next_power_of_two().clamp(128, Tiling::MAX_SIDE) as i64;
        let tiling = Tiling { board: *board, side };
        Ok(Self {
            tiling,
            planner: AreaPlanner::new(tiling, &phases[0], resources.memory),
            live: LiveBounds::new(*board, &phases, None),
            phases,
            sleep_delay: sleep_delay(&source),
            circumstances: board.circumstances(&source, &Count::ZERO),
            source,
            budget: resources.memory,
            store: ByteStore::new(tiling),
            waiting: Vec::new(),
            window: Vec::new(),
            next: Vec::new(),
            next_used: 0,
            changes: PendingChanges::default(),
            dirty: Vec::new(),
            awake: VecDeque::new(),
            is_edited: false,
            cells: None,
        })
    }

    fn step_area(&mut self, area: Rect) {
        let (width, height) = (area.width() as usize, area.height() as usize);
        let source_stride =
            self.store.read(area.widened(self.phases[0].reach() as i64), &mut self.window);
        let (first, stride) = (self.next_used, width.next_multiple_of(Patch::SLACK));
        let end = first + stride * height;
        if self.next.len() < end + Patch::SLACK {
            self.next.resize(end + Patch::SLACK, 0);
        }
        let patch = Patch {
            width,
            height,
            source: &self.window,
            source_stride,
            target: &mut self.next[first..],
            target_stride: stride,
            corner: self.circumstances.at(area.min),
        };
        self.phases[(self.circumstances.generation & 1) as usize]
            .step(InstructionSet::best(), patch);

        let margin = self.phases[0].reach() * (source_stride + 1);
        let index = |at: Point, stride: usize| {
            (at.y - area.min.y) as usize * stride + (at.x - area.min.x) as usize
        };
        self.tiling.for_each_piece(area, &mut |piece, _| {
            let new = ByteRows { bytes: &self.next[first + index(piece.min, stride)..], stride };
            let bytes = &self.window[margin + index(piece.min, source_stride)..];
            let changed = differences(piece, new, ByteRows { bytes, stride: source_stride });
            if let Some(area) = changed {
                self.changes.list.push(PendingChange {
                    area,
                    start: first + index(area.min, stride),
                    stride,
                });
                self.next_used = end;
            }
            let live = || differences(piece, new, ByteRows::BLANK);
            self.live.measure(live);
            let awake = if self.sleep_delay.is_some() { changed } else { live() };
            if let Some(awake) = awake {
                self.planner.wake(&mut self.dirty, awake);
            }
        });
    }

    /// Whether there is memory to step `area`, and then to finish the generation.
    fn has_room_for(&mut self, area: Rect) -> bool {
        let (side, outer) = (self.tiling.side as u64, area.widened(self.phases[0].reach() as i64));
        let tiles_along =
            |min: i64, max: i64| (max >> side.ilog2()).abs_diff(min >> side.ilog2()) + 1;
        let tiles = tiles_along(area.min.x, area.max.x) * tiles_along(area.min.y, area.max.y);
        let buffers = 2 * (outer.width() + Patch::SLACK as u64) * outer.height()
            + (self.next_used + self.phases[0].scratch_bytes(area.width() as usize)) as u64;
        let budget = self.budget.saturating_sub(buffers);
        // A tile for each change is a quick upper bound. If that fails, the store has dropped its
        // empty tiles, and no more can become empty before the generation ends.
        self.store.has_room(self.changes.list.len() as u64 + tiles, budget) || {
            let tiles = self.changes.new_tiles(self.tiling, &self.store, area);
            self.store.has_room(tiles, budget)
        }
    }

    /// Starts the generation again, with the areas that edits have added to it.
    fn restart_generation(&mut self) {
        self.dirty.extend(self.awake.pop_front().unwrap_or_default());
        self.start_generation();
    }

    fn finish_generation(&mut self) {
        for &PendingChange { area, start, stride } in &self.changes.list {
            self.store.write(area, ByteRows { bytes: &self.next[start..], stride });
            self.live.include(area);
        }
        self.store.finish_generation();
        self.live.finish_generation();
        self.cells = None;
        self.start_generation();
    }

    /// Lists the areas to step.
    fn start_generation(&mut self) {
        if self.next.len() > 2 * self.next_used + (self.budget / 256) as usize {
            self.next = Vec::new();
        }
        self.next_used = 0;
        self.changes.clear();
        // The oldest list is used again, which saves allocating one.
        let is_full = self.awake.len() >= self.sleep_delay.unwrap_or(1);
        let mut list = is_full.then(|| self.awake.pop_back()).flatten().unwrap_or_default();
        list.clear();
        self.awake.push_front(std::mem::replace(&mut self.dirty, list));
        self.waiting.clear();
        self.awake.iter().for_each(|areas| self.waiting.extend_from_slice(areas));
        self.planner.join(&mut self.waiting);
        self.live.trim(&mut self.waiting);
        self.planner.cut_up(&mut self.waiting);
    }
}

impl TileEngine for ByteTiles {
    fn clear(&mut self) {
        self.store = ByteStore::new(self.tiling);
        self.live = LiveBounds::new(self.tiling.board, &self.phases, None);
        (self.waiting, self.window, self.next, self.next_used, self.changes) = Default::default();
        (self.dirty, self.awake, self.is_edited, self.cells) = Default::default();
    }
}

impl Engine for ByteTiles {
    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        count_leaves(cells, Block::SIDE.pow(2), self.budget)?;
        let leaves = cells.leaves();
        let last = Block::SIDE as i64 - 1;
        let areas = leaves.iter().filter_map(|(min, leaf)| {
            let whole = Rect { min: *min, max: min.offset(last, last) };
            Some((whole.intersection(&self.tiling.board.area())?, *min, leaf.block()))
        });
        let areas: Vec<_> = areas.collect();
        let corners = areas.iter().flat_map(|(Rect { min, max }, ..)| {
            [*min, Point::new(min.x, max.y), Point::new(max.x, min.y), *max]
        });
        let tiles: rustc_hash::FxHashSet<_> = corners.map(|at| self.tiling.locate(at).0).collect();
        if tiles.len() as u64 * self.tiling.side.pow(2) as u64 > self.budget {
            return Err(EngineError::OutOfMemory { budget: self.budget });
        }
        self.clear();
        self.circumstances = self.tiling.board.circumstances(&self.source, generation);
        self.live = LiveBounds::new(self.tiling.board, &self.phases, cells.rect());
        for (area, top_left, block) in areas {
            self.store.write_block(area, top_left, block);
            self.planner.wake(&mut self.dirty, area);
        }
        self.start_generation();
        self.cells = Some(cells.clone());
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        if std::mem::take(&mut self.is_edited) {
            self.restart_generation();
        }
        let (wanted, mut done) = (generations.to_u64().unwrap_or(u64::MAX), 0);
        let mut cycles_to_clock = 0.0;
        while done < wanted {
            let Some(&area) = self.waiting.last() else {
                let skipped = (generations - done).iter_u64_digits().next().unwrap_or(0);
                self.circumstances = self.circumstances.later(skipped);
                return Ok(generations.clone());
            };
            if !self.has_room_for(area) {
                let error = EngineError::OutOfMemory { budget: self.budget };
                return if done == 0 { Err(error) } else { Ok(done.into()) };
            }
            self.waiting.pop();
            self.step_area(area);
            if self.waiting.is_empty() {
                self.finish_generation();
                self.circumstances = self.circumstances.later(1);
                done += 1;
            }
            cycles_to_clock -= self.planner.cycles(area);
            if cycles_to_clock < 0.0 {
                if slice.is_over() {
                    break;
                }
                cycles_to_clock = CYCLES_BETWEEN_CLOCKS;
            }
        }
        Ok(done.into())
    }

    fn get(&mut self, point: Point) -> u8 {
        self.store.get(point)
    }

    fn set(&mut self, point: Point, state: u8) -> bool {
        if self.get(point) == state {
            return true;
        }
        if !is_within_reach(point) || !self.store.has_room(1, self.budget) {
            return false;
        }
        let area = Rect { min: point, max: point };
        self.store.write(area, ByteRows { bytes: &[state; Patch::SLACK], stride: 0 });
        self.live.include(area);
        self.planner.wake(&mut self.dirty, area);
        (self.cells, self.is_edited) = (None, true);
        true
    }

    fn cells(&mut self) -> Cells {
        self.cells.get_or_insert_with(|| self.store.cells()).clone()
    }

    fn population(&mut self) -> Count {
        self.cells().population()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.cells().draw(canvas);
    }
}

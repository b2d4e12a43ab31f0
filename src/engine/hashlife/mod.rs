//! HashLife: the plane as a quadtree in which equal squares are one, and are computed once.
//!
//! `store` keeps the squares, `jump` works out their futures down to a `base_case`, and `collect`
//! frees those that are no longer wanted. This file splits a number of generations into jumps of
//! powers of two. With `streams`, the engine is StreamLife.

mod base_case;
mod batch;
mod bucket;
mod collect;
mod collection;
mod convert;
mod edit;
mod free_ids;
mod governor;
mod hash;
mod id;
mod index;
mod jump;
mod leaf;
mod lookups;
mod measure;
mod middles;
mod parallel;
#[cfg(test)]
mod parallel_tests;
mod planes;
mod quad_table;
mod quads;
mod shared_index;
mod shared_store;
mod store;
mod streams;
#[cfg(test)]
mod tests;
mod worker;

pub use base_case::BaseCase;
use collect::Collected;
use convert::ConversionCache;
use id::{EMPTY, Id, RootSquare};
use jump::{JumpPause, JumpSize};
use measure::CountedTree;
use parallel::ParallelJump;
use store::Store;
use streams::{Streams, refusal_of_layers};

use super::window::WindowRule;
use super::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Board, Bounds, Canvas, Cells, Count, Point};
use crate::rule::Rule;

/// The deepest tree, which keeps every walk of one well within a thread's stack.
const MAX_LEVELS: u32 = 2048;
/// The first jump after a load is of at most 2^6 generations, and each later one at most doubles.
/// The short jumps do work that a long one would need anyway, and there is progress to show.
const FIRST_JUMP: u32 = 6;

/// Whether a jump finished within its slice, and if so whether it changed the cells.
#[derive(PartialEq, Eq)]
enum JumpOutcome {
    Unfinished,
    Changed,
    Unchanged,
}

/// The HashLife engine, for the infinite plane.
pub struct HashLife {
    rule: BaseCase,
    store: Store,
    tree: RootSquare,
    cache: ConversionCache,
    /// 1 at an odd generation of a rule that alternates.
    phase: usize,
    /// The logarithm of the longest jump since the cells were loaded.
    longest_jump: u32,
    jump: ParallelJump,
    /// `None` if every jump is plain.
    streams: Option<Streams>,
    /// How many generations were wanted when the last jump landed.
    last_wanted: Count,
    /// Whether the latest collection began because a jump could not go on without it.
    is_short_of_room: bool,
}

/// The engine that `--engine hashlife` names.
pub fn open(
    board: &Board,
    rule: &Rule,
    resources: Resources,
) -> Result<Box<dyn Engine>, EngineError> {
    require_plane(board, EngineKind::HashLife)?;
    Ok(Box::new(HashLife::new(BaseCase::new(rule, EngineKind::HashLife)?, resources)))
}

/// The engine that `--engine streamlife` names.
pub fn open_streamlife(
    board: &Board,
    rule: &Rule,
    resources: Resources,
) -> Result<Box<dyn Engine>, EngineError> {
    let engine = EngineKind::StreamLife;
    require_plane(board, engine)?;
    let rule = WindowRule::new(rule, engine)?;
    if let Some(reason) = refusal_of_layers(&rule) {
        return Err(EngineError::Unsuited { engine, reason: reason.into() });
    }
    let streams = Some(Streams::always(rule.clone()));
    Ok(Box::new(HashLife { streams, ..HashLife::new(rule, resources) }))
}

fn require_plane(board: &Board, engine: EngineKind) -> Result<(), EngineError> {
    if board.width.is_some() || board.height.is_some() {
        return Err(EngineError::Unsuited { engine, reason: "it needs the infinite plane".into() });
    }
    Ok(())
}

impl HashLife {
    pub fn new(rule: impl Into<BaseCase>, resources: Resources) -> Self {
        let rule = rule.into();
        Self {
            store: Store::new(rule.layout(), resources.memory),
            rule,
            tree: RootSquare { root: EMPTY, level: Cells::MIN_LEVEL, center: Point::ORIGIN },
            cache: ConversionCache::default(),
            phase: 0,
            longest_jump: 0,
            jump: ParallelJump::new(resources.threads),
            streams: None,
            last_wanted: Count::ZERO,
            is_short_of_room: false,
        }
    }

    /// Lets the engine turn into StreamLife for as long as that pays.
    pub fn trying_streams(self) -> Self {
        Self { streams: Streams::on_trial(&self.rule), ..self }
    }

    fn is_layered(&self) -> bool {
        self.streams.as_ref().is_some_and(Streams::is_layered)
    }

    pub fn bytes(&self) -> u64 {
        (self.store.bytes() + self.streams.as_ref().map_or(0, Streams::bytes)) as u64
    }

    /// How many leaves [`Cells::leaves`] would list.
    pub fn leaf_count(&self) -> f64 {
        self.store.blocks(self.tree.root, self.tree.level, &mut Default::default())
    }

    /// The size of the next jump toward `remaining` generations.
    fn next_step(&self, remaining: &Count) -> JumpSize {
        let highest = u32::try_from(remaining.bits() - 1).unwrap_or(u32::MAX);
        let under_way = self.jump.step().or_else(|| self.streams.as_ref()?.step());
        if let Some(step) = under_way.filter(|step| step.log <= highest) {
            return step;
        }
        // Short jumps come first, while a growing pattern is small. But a caller who keeps asking
        // for more than one slice can do must not be sent back to them every time.
        // Under a rule that alternates, an odd generation is left for last, since no long jump can
        // follow it.
        let unit = u32::from(self.rule.alternates());
        let zeros = (remaining >> unit << unit).trailing_zeros();
        let lowest = zeros.map_or(0, |zeros| zeros.min(highest.into()) as u32);
        let is_aligned = lowest >= self.longest_jump && *remaining != self.last_wanted;
        let wanted = if is_aligned { lowest } else { highest };
        let log =
            if self.phase == 1 { 0 } else { wanted.min(FIRST_JUMP.max(self.longest_jump + 1)) };
        JumpSize { log, phase: self.phase }
    }

    /// Works on one jump, and says how many generations that gained.
    fn advance_once(&mut self, remaining: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let (step, was_layered) = (self.next_step(remaining), self.is_layered());
        let outcome = self.jump(step, remaining, slice)?;
        if outcome == JumpOutcome::Unfinished {
            return Ok(Count::ZERO);
        }
        self.longest_jump = self.longest_jump.max(step.log);
        if self.is_layered() != was_layered {
            // The other kind of jump starts shorter, so that a wrong choice is found sooner.
            self.longest_jump = step.log.saturating_sub(2);
        }
        self.last_wanted.clone_from(remaining);
        if step.log == 0 && self.rule.alternates() {
            self.phase ^= 1;
        } else if outcome == JumpOutcome::Unchanged {
            // The pattern is back where it was, so further jumps like this one change nothing.
            return Ok(remaining >> step.log << step.log);
        }
        Ok(Count::from(1u8) << step.log)
    }

    fn jump(
        &mut self,
        step: JumpSize,
        remaining: &Count,
        slice: &Slice,
    ) -> Result<JumpOutcome, EngineError> {
        loop {
            if !self.maintain(slice)? {
                return Ok(JumpOutcome::Unfinished);
            }
            match self.work_on(step, slice)? {
                Ok((future, level)) => {
                    let before = self.tree.root;
                    self.set_root(future, level);
                    let is_same = self.tree.root == before;
                    if let Some(streams) = &mut self.streams {
                        streams.land(&mut self.store, &self.tree, step, &slice.outlook(remaining));
                    }
                    // A jump whose future is known already never looks at the budget.
                    if self.store.is_full() {
                        self.begin_collection();
                    }
                    return Ok(if is_same { JumpOutcome::Unchanged } else { JumpOutcome::Changed });
                }
                Err(JumpPause::SliceOver) => return Ok(JumpOutcome::Unfinished),
                Err(JumpPause::StoreFull) => {
                    self.begin_collection();
                    self.is_short_of_room = true;
                }
            }
        }
    }

    /// Begins or goes on with a jump, plain or layered.
    fn work_on(
        &mut self,
        step: JumpSize,
        slice: &Slice,
    ) -> Result<Result<(Id, u32), JumpPause>, EngineError> {
        let is_layered = self.is_layered();
        let mut level = 0;
        if is_layered {
            (_, level) = self.padded_root(step)?;
        } else if self.jump.step() != Some(step) {
            let (root, level) = self.padded_root(step)?;
            self.jump.begin(&mut self.store, root, level, step);
        }
        let Self { store, rule, jump, streams, tree, .. } = self;
        let before = store.branches.len();
        let result = match streams {
            Some(streams) if is_layered => {
                let plain = jump.alone(store);
                streams.run((store, rule, plain), (tree, level), step, slice)
            }
            _ => jump.run(store, rule, step, slice),
        };
        if let Some(streams) = streams {
            streams.add_cost(store.branches.len() - before);
        }
        Ok(result)
    }

    /// The root with so much space around it that all that happens in `step` stays in its middle,
    /// and its level.
    fn padded_root(&mut self, step: JumpSize) -> Result<(Id, u32), EngineError> {
        let RootSquare { mut root, mut level, .. } = self.tree;
        while level < step.log + 2 || !self.store.has_empty_border(root) {
            (root, level) = (self.store.padded(root), level + 1);
        }
        if level > MAX_LEVELS {
            return Err(self.too_deep());
        }
        Ok((self.store.padded(root), level + 1))
    }

    /// Makes a square the root of the tree, trimmed of its empty border.
    fn set_root(&mut self, mut root: Id, mut level: u32) {
        while level > Cells::MIN_LEVEL && self.store.has_empty_border(root) {
            (root, level) = (self.store.middle(root), level - 1);
        }
        (self.tree.root, self.tree.level) = (root, level);
    }

    fn begin_collection(&mut self) {
        let mut working = self.jump.abandon(&mut self.store);
        working.extend(self.release_streams());
        self.store.begin_collection(self.tree.root, &working);
        self.is_short_of_room = false;
    }

    /// See [`Streams::release`].
    fn release_streams(&mut self) -> Vec<Id> {
        self.streams.as_mut().map_or_else(Vec::new, |streams| streams.release(&mut self.store))
    }

    /// Forgets the jumps so far, since the cells are about to change.
    fn restart(&mut self) {
        self.jump.abandon(&mut self.store);
        self.streams.iter_mut().for_each(Streams::restart);
        (self.longest_jump, self.last_wanted) = (0, Count::ZERO);
    }

    /// Goes on with collecting garbage and doubling the indexes. Returns false if the slice ended
    /// first.
    fn maintain(&mut self, slice: &Slice) -> Result<bool, EngineError> {
        loop {
            if self.store.collection.is_some() {
                self.cache = ConversionCache::default();
                let collected = self.store.collect_some(&mut self.tree.root);
                if collected == Collected::TooLittle && self.is_short_of_room {
                    return Err(self.out_of_memory());
                }
            } else if self.store.branch_index.needs_growth() {
                self.store.branch_index.grow_some();
            } else if self.store.leaf_index.needs_growth() {
                self.store.leaf_index.grow_some();
            } else {
                return Ok(true);
            }
            if slice.is_over() {
                return Ok(false);
            }
        }
    }

    /// Adds `cells` to the store and returns their root, or `None` if they exceed the budget.
    /// Rather than wait for a collection, it replaces the store with an empty one.
    fn import(&mut self, cells: &Cells) -> Option<Id> {
        if !self.store.is_read_only()
            && let Some(root) = convert::import(&mut self.store, cells, &mut self.cache)
        {
            return Some(root);
        }
        // The old store is freed first, so that the two never take memory at once.
        self.empty_store();
        convert::import(&mut self.store, cells, &mut self.cache)
    }

    fn empty_store(&mut self) {
        self.release_streams();
        self.store = Store::new(self.store.layout, self.store.budget as u64);
        self.jump.forget_rule();
        (self.tree.root, self.cache) = (EMPTY, ConversionCache::default());
    }

    fn out_of_memory(&self) -> EngineError {
        EngineError::OutOfMemory { budget: self.store.budget as u64 }
    }

    fn too_deep(&self) -> EngineError {
        let reason = format!("it reaches 2^{} cells or generations at most", MAX_LEVELS - 2);
        EngineError::Unsuited { engine: self.kind(), reason }
    }
}

impl Engine for HashLife {
    fn kind(&self) -> EngineKind {
        if self.is_layered() { EngineKind::StreamLife } else { EngineKind::HashLife }
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        let (_, level, center) = cells.tree();
        if level > MAX_LEVELS {
            return Err(self.too_deep());
        }
        self.restart();
        if self.rule.align_with(center) {
            self.empty_store();
        }
        self.tree = RootSquare {
            root: self.import(cells).ok_or_else(|| self.out_of_memory())?,
            level,
            center,
        };
        self.phase = usize::from(self.rule.alternates() && generation.bit(0));
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        slice.repeat(generations, |remaining| self.advance_once(remaining, slice))
    }

    fn get(&mut self, point: Point) -> u8 {
        self.store.cell(&self.tree, point)
    }

    fn set(&mut self, point: Point, state: u8) -> bool {
        if self.get(point) == state {
            return true;
        }
        if self.store.is_read_only() || self.store.is_full() {
            return false;
        }
        self.restart();
        let RootSquare { root, level, .. } = self.store.with_cell(self.tree, point, state);
        self.set_root(root, level);
        true
    }

    fn cells(&mut self) -> Cells {
        convert::export(&mut self.store, &self.tree, &mut self.cache)
    }

    fn population(&mut self) -> Count {
        CountedTree::new(&mut self.store, self.tree.root).population(self.tree.root)
    }

    fn bounds(&mut self) -> Option<Bounds> {
        self.store.bounds(&self.tree)
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let RootSquare { root, level, center } = self.tree;
        canvas.draw_tree(&CountedTree::new(&mut self.store, root), root, level, center);
    }
}

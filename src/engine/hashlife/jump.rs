//! The recursion at HashLife's heart: the future of a square, from the futures of smaller ones.
//!
//! A square of side 4s fixes its middle for s generations. Nine overlapping squares of half its
//! side take the middle half of the way; four more, made from their results, take it the rest.
//!
//! Nearly all of that is waiting for memory, so each level works on a batch of squares at once,
//! and their cache misses overlap. The recursion keeps its own stack, so it can stop at any point
//! and go on later.

use super::base_case::BaseCase;
pub use super::batch::JumpSize;
use super::batch::{Batch, Scratch, Squares};
use super::id::{EMPTY, Id};
use super::store::{HELPED, Store};
use crate::engine::Slice;

const MAX_BATCH: usize = 64;
/// The bytes of budget for each square of a batch, whose parts all survive a collection.
const BYTES_FOR_A_SQUARE: usize = 64 << 10;
/// How many futures are worked out between looks at the clock.
const SQUARES_BETWEEN_CLOCKS: u64 = 256;

/// How many squares a batch may have, in so many bytes of budget.
pub fn batch_limit(budget: usize) -> usize {
    (budget / BYTES_FOR_A_SQUARE).clamp(1, MAX_BATCH)
}

/// Why a jump stopped before it had finished.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JumpPause {
    SliceOver,
    StoreFull,
}

/// Watches for the end of a slice, but reads the clock only now and then.
pub struct WorkClock<'a> {
    slice: &'a Slice,
    /// What [`Jump::work`] was at the latest reading.
    last_work: u64,
}

impl<'a> WorkClock<'a> {
    pub fn new(slice: &'a Slice, jump: &Jump) -> Self {
        Self { slice, last_work: jump.work }
    }

    #[inline(always)]
    pub fn is_over(&mut self, jump: &Jump) -> bool {
        if jump.work < self.last_work + SQUARES_BETWEEN_CLOCKS {
            return false;
        }
        self.last_work = jump.work;
        self.slice.is_over()
    }
}

/// The work on one step of one tree.
#[derive(Default)]
pub struct Jump {
    /// `None` between jumps.
    step: Option<JumpSize>,
    root_level: u32,
    /// The stack of the recursion. The first batch has only the root as its part, and each later
    /// one is a level lower.
    batches: Vec<Batch>,
    /// The index of the last batch that is in use.
    depth: usize,
    scratch: Scratch,
    /// How many squares have been claimed, in all jumps so far.
    work: u64,
}

impl Jump {
    /// The step that is under way.
    pub fn step(&self) -> Option<JumpSize> {
        self.step
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn begin(&mut self, store: &mut Store, root: Id, level: u32, step: JumpSize) {
        self.abandon(store);
        let levels = (level - store.layout.level()) as usize + 1;
        self.batches.resize_with(self.batches.len().max(levels), Batch::default);
        self.batches[0].parts.clear();
        self.batches[0].parts.push(root);
        (self.step, self.root_level, self.depth, self.batches[0].next) = (Some(step), level, 0, 0);
    }

    /// Gives up the jump that is under way, and lists the branches that its work rests on. While
    /// those keep their futures, the same jump finds its place again at once.
    pub fn abandon(&mut self, store: &mut Store) -> Vec<Id> {
        let mut working = Vec::new();
        if self.step.take().is_some() {
            for batch in &self.batches[..=self.depth] {
                for &id in &batch.squares {
                    store.branches[id as usize].set_future(EMPTY, 0);
                }
                working.extend(&batch.parts);
            }
        }
        working
    }

    /// Like [`Jump::abandon`] for a jump that ran in a shared store, where other threads may have
    /// finished some of its squares.
    pub fn abandon_shared(&mut self, store: &mut Store) -> Vec<Id> {
        for batch in &mut self.batches {
            batch.squares.retain(|&id| {
                store.branches.get(id as usize).is_some_and(|branch| branch.step() >= HELPED)
            });
            batch.unclaimed.clear();
            batch.awaited.clear();
        }
        self.abandon(store)
    }

    /// Goes on with `step`, which has begun. Gives the root's middle after it, and its level.
    pub fn run(
        &mut self,
        store: &mut Store,
        rule: &mut BaseCase,
        step: JumpSize,
        slice: &Slice,
    ) -> Result<(Id, u32), JumpPause> {
        let limit = batch_limit(store.budget);
        let mut clock = WorkClock::new(slice, self);
        loop {
            if let Some(middle) = self.run_stage(store, rule, step, limit) {
                return Ok(middle);
            } else if store.is_full() {
                return Err(JumpPause::StoreFull);
            } else if clock.is_over(self) {
                return Err(JumpPause::SliceOver);
            }
        }
    }

    /// Takes one batch of at most `limit` squares a stage further, which adds at most five branches
    /// and four leaves for each. Once the jump is over, gives what [`Jump::run`] does.
    #[inline(always)]
    pub fn run_stage(
        &mut self,
        store: &mut impl Squares,
        rule: &mut BaseCase,
        step: JumpSize,
        limit: usize,
    ) -> Option<(Id, u32)> {
        let (upper, lower) = self.batches.split_at_mut(self.depth + 1);
        let (batch, below) = (&mut upper[self.depth], &mut lower[0]);
        let level = self.root_level - self.depth as u32;
        let scratch = &mut self.scratch;
        store.claim(batch, step.name_at(level), limit, &mut below.squares);
        self.work += below.squares.len() as u64;
        if below.squares.is_empty() {
            if self.depth == 0 {
                self.step = None;
                return Some((store.future(batch.parts[0]), level - 1));
            }
            let is_finished = store.is_finished(batch, step.name_at(level + 1))
                || batch.combine(store, rule, scratch, step, level + 1);
            self.depth -= usize::from(is_finished);
        } else if level == store.layout().level() + 1 {
            below.compute(store, rule, scratch, step, level);
        } else {
            below.split(store, scratch);
            self.depth += 1;
        }
        None
    }
}

//! The recursion at HashLife's heart: the future of a square, from the futures of smaller ones.
//!
//! A square of side 4s fixes its middle for s generations. Nine overlapping squares of half its
//! side take the middle half of the way; four more, made from their results, take it the rest.
//!
//! Nearly all of that is waiting for memory, so each level works on a batch of squares at once,
//! and their cache misses overlap. The recursion keeps its own stack, so it can stop at any point
//! and go on later.

use super::base_case::BaseCase;
use super::id::{EMPTY, Id};
use super::leaf::Leaf;
use super::store::Store;
use crate::engine::Slice;

const MAX_BATCH: usize = 64;
/// The bytes of budget for each square of a batch, whose parts all survive a collection.
const BYTES_FOR_A_SQUARE: usize = 64 << 10;
/// How many futures are worked out between looks at the clock.
const SQUARES_BETWEEN_CLOCKS: usize = 256;

/// The length of a jump: 2^`log` generations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct JumpSize {
    pub log: u32,
    /// 1 from an odd generation of a rule that alternates. Such a step is a single generation.
    pub phase: usize,
}

impl JumpSize {
    /// Names the part of the step that a square at this level takes. It is never 0.
    fn name_at(self, level: u32) -> u32 {
        self.log.min(level - 2) + 2 - self.phase as u32
    }
}

/// Why a jump stopped before it had finished.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JumpPause {
    SliceOver,
    StoreFull,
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
}

/// Squares at one level whose futures are being worked out.
#[derive(Default)]
struct Batch {
    /// The squares, each marked as having its future already, so that none is computed twice.
    squares: Vec<Id>,
    /// The nine parts of each square, and later on the four of each as well.
    parts: Vec<Id>,
    /// The parts before this one have their futures.
    next: usize,
}

#[derive(Default)]
struct Scratch {
    groups: Vec<[Id; 4]>,
    ids: Vec<Id>,
    leaves: Vec<Leaf>,
}

impl Jump {
    /// The step that is under way.
    pub fn step(&self) -> Option<JumpSize> {
        self.step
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

    /// Goes on with `step`, which has begun. Gives the root's middle after it, and its level.
    pub fn run(
        &mut self,
        store: &mut Store,
        rule: &mut BaseCase,
        step: JumpSize,
        slice: &Slice,
    ) -> Result<(Id, u32), JumpPause> {
        let batch_limit = (store.budget / BYTES_FOR_A_SQUARE).clamp(1, MAX_BATCH);
        let mut work = 0;
        loop {
            let (upper, lower) = self.batches.split_at_mut(self.depth + 1);
            let (batch, below) = (&mut upper[self.depth], &mut lower[0]);
            let level = self.root_level - self.depth as u32;
            let scratch = &mut self.scratch;
            batch.claim(store, step.name_at(level), batch_limit, &mut below.squares);
            work += below.squares.len();
            if below.squares.is_empty() {
                if self.depth == 0 {
                    self.step = None;
                    return Ok((store.future(batch.parts[0]), level - 1));
                }
                let is_finished = batch.combine(store, rule, scratch, step, level + 1);
                self.depth -= usize::from(is_finished);
            } else if level == store.layout.level() + 1 {
                scratch.groups.clear();
                scratch.groups.extend(below.squares.iter().map(|&id| store.quarters(id)));
                scratch.step_leaves(store, rule, 1 << step.log.min(level - 2), step.phase);
                below.remember(store, &scratch.ids);
            } else {
                below.split(store, scratch);
                self.depth += 1;
            }
            if store.is_full() {
                return Err(JumpPause::StoreFull);
            } else if work >= SQUARES_BETWEEN_CLOCKS {
                if slice.is_over() {
                    return Err(JumpPause::SliceOver);
                }
                work = 0;
            }
        }
    }
}

impl Batch {
    /// Lists the next parts that lack a future for the step with this name.
    #[inline(always)]
    fn claim(&mut self, store: &mut Store, name: u32, batch_limit: usize, claimed: &mut Vec<Id>) {
        claimed.clear();
        let mut parts = self.parts[self.next..].iter();
        for &id in &mut parts {
            let branch = &mut store.branches[id as usize];
            if (branch.step() != name) & (id != EMPTY) {
                branch.set_future(EMPTY, name);
                store.prefetch_quarters(id);
                claimed.push(id);
                if claimed.len() == batch_limit {
                    break;
                }
            }
        }
        self.next = self.parts.len() - parts.len();
    }

    /// Finds the nine parts of each square.
    #[inline(always)]
    fn split(&mut self, store: &mut Store, scratch: &mut Scratch) {
        scratch.groups.clear();
        for &id in &self.squares {
            let [nw, ne, sw, se] = store.quarters(id);
            let (a, b) = (store.quarters(nw), store.quarters(ne));
            let (c, d) = (store.quarters(sw), store.quarters(se));
            scratch.groups.extend_from_slice(&[
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        store.join_many(&scratch.groups, &mut scratch.ids);
        self.parts.clear();
        self.next = 0;
        for (&id, &between) in self.squares.iter().zip(scratch.ids.as_chunks().0) {
            let ([nw, ne, sw, se], [north, west, center, east, south]) =
                (store.quarters(id), between);
            self.parts.extend_from_slice(&[nw, north, ne, west, center, east, sw, south, se]);
        }
    }

    /// Takes the squares, which are at `level`, a stage further once all their parts have futures.
    /// Says whether that finished them.
    #[inline(always)]
    fn combine(
        &mut self,
        store: &mut Store,
        rule: &mut BaseCase,
        scratch: &mut Scratch,
        step: JumpSize,
        level: u32,
    ) -> bool {
        let (nines, fours) = self.parts.split_at(9 * self.squares.len());
        if fours.is_empty() {
            scratch.group_futures(store, nines);
            if level - 2 <= step.log {
                store.join_many(&scratch.groups, &mut scratch.ids);
                self.parts.extend_from_slice(&scratch.ids);
                return false;
            }
            scratch.middles(store, rule, level - 2);
        } else {
            scratch.ids.clear();
            scratch.ids.extend(fours.iter().map(|&id| store.future(id)));
        }
        scratch.groups.clear();
        scratch.groups.extend_from_slice(scratch.ids.as_chunks().0);
        store.join_many(&scratch.groups, &mut scratch.ids);
        self.remember(store, &scratch.ids);
        true
    }

    #[inline(always)]
    fn remember(&self, store: &mut Store, futures: &[Id]) {
        for (&id, &future) in self.squares.iter().zip(futures) {
            store.branches[id as usize].future = future;
        }
    }
}

impl Scratch {
    /// Makes four overlapping groups of the futures of each nine parts.
    #[inline(always)]
    fn group_futures(&mut self, store: &Store, nines: &[Id]) {
        self.groups.clear();
        for nine in nines.as_chunks::<9>().0 {
            let mut f = [EMPTY; 9];
            for (future, &part) in f.iter_mut().zip(nine) {
                *future = store.future(part);
            }
            self.groups.extend_from_slice(&[
                [f[0], f[1], f[3], f[4]],
                [f[1], f[2], f[4], f[5]],
                [f[3], f[4], f[6], f[7]],
                [f[4], f[5], f[7], f[8]],
            ]);
        }
    }

    /// Leaves in `ids` the middle of each group, whose squares are at `level`.
    fn middles(&mut self, store: &mut Store, rule: &mut BaseCase, level: u32) {
        if level == store.layout.level() {
            return self.step_leaves(store, rule, 0, 0);
        }
        for group in &mut self.groups {
            *group = std::array::from_fn(|i| store.quarters(group[i])[3 - i]);
        }
        store.join_many(&self.groups, &mut self.ids);
    }

    /// Leaves in `ids` the middle of each group of leaves, after so many generations.
    fn step_leaves(
        &mut self,
        store: &mut Store,
        rule: &mut BaseCase,
        generations: u32,
        phase: usize,
    ) {
        let (groups, count) = (&self.groups[..], self.groups.len() * store.planes);
        if self.leaves.len() < count {
            self.leaves.resize(count, Leaf::default());
        }
        let results = &mut self.leaves[..count];
        rule.step(store, groups, results, generations, phase);
        store.add_many_leaves(results, &mut self.ids);
    }
}

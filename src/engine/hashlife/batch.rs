//! Takes a batch of squares through the stages that lead to their futures.
//!
//! The stages are the same whether a thread has the store to itself or shares it with others.

use super::base_case::BaseCase;
use super::id::{EMPTY, Id};
use super::leaf::{Leaf, LeafLayout};
use super::parts::{groups_between, in_reading_order};
use super::store::Store;

/// The length of a jump: 2^`log` generations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct JumpSize {
    pub log: u32,
    /// 1 from an odd generation of a rule that alternates. Such a step is a single generation.
    pub phase: usize,
}

impl JumpSize {
    /// Names the part of the step that a square at this level takes. It is never 0.
    pub fn name_at(self, level: u32) -> u32 {
        self.log.min(level - 2) + 2 - self.phase as u32
    }
}

/// One thread's access to the squares. The methods without comments are as in [`Store`].
pub trait Squares {
    fn layout(&self) -> LeafLayout;
    fn quarters(&self, branch: Id) -> [Id; 4];
    fn future(&self, branch: Id) -> Id;
    fn join_many(&mut self, groups: &[[Id; 4]], ids: &mut Vec<Id>);
    fn add_many_leaves(&mut self, planes: &[Leaf], ids: &mut Vec<Id>);
    /// A store from which these groups of leaves can be read, and their ids in it.
    fn leaves_of<'a>(&'a mut self, groups: &'a [[Id; 4]]) -> (&'a Store, &'a [[Id; 4]]);
    /// Lists up to `limit` parts of `batch` that lack a future for the step with this name. The
    /// list is empty only if all of them have one.
    fn claim(&mut self, batch: &mut Batch, name: u32, limit: usize, claimed: &mut Vec<Id>);
    /// Whether other threads have finished all the squares of a batch.
    fn is_finished(&self, batch: &Batch, name: u32) -> bool;
    /// Gives claimed squares their futures.
    fn remember(&mut self, squares: &[Id], futures: &[Id], name: u32);
}

/// Squares at one level whose futures are being worked out.
#[derive(Default)]
pub struct Batch {
    /// The squares, each marked by [`Squares::claim`] so that it is not claimed twice.
    pub squares: Vec<Id>,
    /// The nine parts of each square, and later on the four of each as well.
    pub parts: Vec<Id>,
    /// The parts before this one have been looked at.
    pub next: usize,
    /// In a shared store, those of them that were neither finished nor claimed when last seen.
    pub unclaimed: Vec<Id>,
    /// In a shared store, those of them that other threads were working on when last seen.
    pub awaited: Vec<Id>,
}

#[derive(Default)]
pub struct Scratch {
    groups: Vec<[Id; 4]>,
    ids: Vec<Id>,
    leaves: Vec<Leaf>,
}

impl Squares for Store {
    #[inline(always)]
    fn layout(&self) -> LeafLayout {
        self.layout
    }

    #[inline(always)]
    fn quarters(&self, branch: Id) -> [Id; 4] {
        self.quarters(branch)
    }

    #[inline(always)]
    fn future(&self, branch: Id) -> Id {
        self.future(branch)
    }

    #[inline(always)]
    fn join_many(&mut self, groups: &[[Id; 4]], ids: &mut Vec<Id>) {
        self.join_many(groups, ids);
    }

    #[inline(always)]
    fn add_many_leaves(&mut self, planes: &[Leaf], ids: &mut Vec<Id>) {
        self.add_many_leaves(planes, ids);
    }

    #[inline(always)]
    fn leaves_of<'a>(&'a mut self, groups: &'a [[Id; 4]]) -> (&'a Store, &'a [[Id; 4]]) {
        (self, groups)
    }

    /// A claimed square is marked as having its future already.
    #[inline(always)]
    fn claim(&mut self, batch: &mut Batch, name: u32, limit: usize, claimed: &mut Vec<Id>) {
        claimed.clear();
        let mut parts = batch.parts[batch.next..].iter();
        for &id in &mut parts {
            let branch = &mut self.branches[id as usize];
            if (branch.step() != name) & (id != EMPTY) {
                branch.set_future(EMPTY, name);
                self.prefetch_quarters(id);
                claimed.push(id);
                if claimed.len() == limit {
                    break;
                }
            }
        }
        batch.next = batch.parts.len() - parts.len();
    }

    #[inline(always)]
    fn is_finished(&self, _batch: &Batch, _name: u32) -> bool {
        false
    }

    #[inline(always)]
    fn remember(&mut self, squares: &[Id], futures: &[Id], _name: u32) {
        for (&id, &future) in squares.iter().zip(futures) {
            self.branches[id as usize].future = future;
        }
    }
}

impl Batch {
    /// Finds the nine parts of each square.
    #[inline(always)]
    pub fn split(&mut self, store: &mut impl Squares, scratch: &mut Scratch) {
        scratch.groups.clear();
        for &id in &self.squares {
            let [nw, ne, sw, se] = store.quarters(id);
            let (a, b) = (store.quarters(nw), store.quarters(ne));
            let (c, d) = (store.quarters(sw), store.quarters(se));
            scratch.groups.extend_from_slice(&groups_between([a, b, c, d]));
        }
        store.join_many(&scratch.groups, &mut scratch.ids);
        self.parts.clear();
        self.next = 0;
        for (&id, &between) in self.squares.iter().zip(scratch.ids.as_chunks().0) {
            self.parts.extend_from_slice(&in_reading_order(store.quarters(id), between));
        }
    }

    /// Takes the squares, which are at `level`, a stage further once all their parts have futures.
    /// Says whether that finished them.
    #[inline(always)]
    pub fn combine(
        &mut self,
        store: &mut impl Squares,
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
        store.remember(&self.squares, &scratch.ids, step.name_at(level));
        true
    }

    /// Works out the futures of the squares, which are at `level`, just above the leaves.
    #[inline(always)]
    pub fn compute(
        &self,
        store: &mut impl Squares,
        rule: &mut BaseCase,
        scratch: &mut Scratch,
        step: JumpSize,
        level: u32,
    ) {
        scratch.groups.clear();
        scratch.groups.extend(self.squares.iter().map(|&id| store.quarters(id)));
        scratch.step_leaves(store, rule, 1 << step.log.min(level - 2), step.phase);
        store.remember(&self.squares, &scratch.ids, step.name_at(level));
    }
}

impl Scratch {
    /// Makes four overlapping groups of the futures of each nine parts.
    #[inline(always)]
    fn group_futures(&mut self, store: &impl Squares, nines: &[Id]) {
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
    fn middles(&mut self, store: &mut impl Squares, rule: &mut BaseCase, level: u32) {
        if level == store.layout().level() {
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
        store: &mut impl Squares,
        rule: &mut BaseCase,
        generations: u32,
        phase: usize,
    ) {
        let (groups, count) = (&self.groups[..], self.groups.len() * store.layout().planes());
        if self.leaves.len() < count {
            self.leaves.resize(count, Leaf::default());
        }
        let results = &mut self.leaves[..count];
        let (source, groups) = store.leaves_of(groups);
        rule.step(source, groups, results, generations, phase);
        store.add_many_leaves(results, &mut self.ids);
    }
}

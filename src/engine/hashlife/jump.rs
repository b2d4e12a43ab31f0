//! The recursion at HashLife's heart: the future of a square, from the futures of smaller ones.
//!
//! A square of side 4s fixes its middle for s generations. Nine overlapping squares of half its
//! side take the middle half of the way; four more, made from their results, take it the rest.
//! Each answer is kept with its square, so a jump that is cut short finds its place again at once.

use super::leaf::{Leaf, Middles};
use super::store::{EMPTY, Id, LEAF_LEVEL, Store, hash_leaf};
use crate::engine::Slice;
use crate::engine::window::{MOST_PLANES, WindowRule, set_bits};

/// The level that is computed cell by cell.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
/// How many futures are worked out between looks at the clock and the budget.
const BATCH: u32 = 32;

/// 2^`log` generations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub log: u32,
    /// 1 from an odd generation of a rule that alternates. Such a step is a single generation.
    pub phase: usize,
}

impl Step {
    /// Names the part of the step that a square at this level takes. It is never 0.
    #[inline(always)]
    fn name_at(self, level: u32) -> u32 {
        self.log.min(level - 2) + 2 - self.phase as u32
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    SliceOver,
    StoreFull,
}

pub struct Jump<'a> {
    store: &'a mut Store,
    rule: &'a mut WindowRule,
    slice: &'a Slice,
    step: Step,
    fuel: u32,
    /// After a stop, the branches that the unfinished work rests on.
    pub working: Vec<Id>,
    /// Room for the results of nine base cases.
    results: [[Leaf; MOST_PLANES]; 9],
}

impl<'a> Jump<'a> {
    pub fn new(
        store: &'a mut Store,
        rule: &'a mut WindowRule,
        slice: &'a Slice,
        step: Step,
    ) -> Self {
        let (working, results) = Default::default();
        Self { store, rule, slice, step, fuel: 0, working, results }
    }

    /// The middle of `root` after the step.
    pub fn run(&mut self, root: Id, level: u32) -> Result<Id, Stop> {
        // Enough to find the way back down, and then to get something new done.
        self.fuel = level + BATCH;
        self.futures([root], level).map(|[future]| future)
    }

    #[inline(always)]
    fn remember(&mut self, id: Id, level: u32, future: Id) {
        self.store.branches[id as usize].set_future(future, self.step.name_at(level));
    }

    #[inline(always)]
    fn futures<const N: usize>(&mut self, ids: [Id; N], level: u32) -> Result<[Id; N], Stop> {
        let step = self.step.name_at(level);
        let (mut futures, mut missing) = ([EMPTY; N], 0u32);
        for i in 0..N {
            let branch = &self.store.branches[ids[i] as usize];
            futures[i] = branch.future;
            missing |= u32::from((branch.step() != step) & (ids[i] != EMPTY)) << i;
        }
        if missing != 0 && level == BASE_LEVEL {
            self.compute_bases(&ids, missing, &mut futures);
            return Ok(futures);
        }
        for i in set_bits(missing) {
            // Work on an earlier sibling may have met this square.
            let branch = &self.store.branches[ids[i] as usize];
            futures[i] = match branch.step() == step {
                true => branch.future,
                false => self.compute(ids[i], level).inspect_err(|_| self.hold(&ids))?,
            };
        }
        Ok(futures)
    }

    fn compute_bases(&mut self, ids: &[Id], missing: u32, futures: &mut [Id]) {
        let generations = 1 << self.step.log.min(BASE_LEVEL - 2);
        let (mut groups, mut count) = ([[EMPTY; 4]; 9], 0);
        for i in set_bits(missing) {
            groups[count] = self.store.quarters(ids[i]);
            count += 1;
        }
        let middles = self.step_leaves(&groups[..count], generations);
        for (i, middle) in set_bits(missing).zip(middles) {
            futures[i] = middle;
            self.remember(ids[i], BASE_LEVEL, middle);
        }
    }

    /// The middle of each group of four leaves, after so many generations. All are stepped before
    /// any result is looked up, so that the cache misses overlap.
    #[inline(always)]
    fn step_leaves(&mut self, groups: &[[Id; 4]], generations: u32) -> [Id; 9] {
        let (store, results) = (&mut *self.store, &mut self.results);
        self.rule.step(Middles { store, groups, results }, generations, self.step.phase);
        let (mut hashes, mut middles) = ([0; 9], [EMPTY; 9]);
        for i in 0..groups.len() {
            hashes[i] = hash_leaf(&results[i][..store.planes]);
            store.leaf_index.prefetch(hashes[i]);
        }
        for i in 0..groups.len() {
            middles[i] = store.add_hashed_leaf(&results[i][..store.planes], hashes[i]);
        }
        middles
    }

    fn compute(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        self.fuel -= 1;
        if self.fuel == 0 {
            self.refuel()?;
        }
        let store = &mut *self.store;
        let [nw, ne, sw, se] = store.quarters(id);
        let (a, b) = (store.quarters(nw), store.quarters(ne));
        let (c, d) = (store.quarters(sw), store.quarters(se));
        let [north, west, center, east, south] = store.join_all([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ]);
        let nine = [nw, north, ne, west, center, east, sw, south, se];
        let r = self.futures(nine, level - 1)?;
        let groups = [
            [r[0], r[1], r[3], r[4]],
            [r[1], r[2], r[4], r[5]],
            [r[3], r[4], r[6], r[7]],
            [r[4], r[5], r[7], r[8]],
        ];
        let quarters = if level - 2 <= self.step.log {
            // If any of the four is new, its quarters are read next.
            r.iter().for_each(|&id| self.store.prefetch(id));
            let four = self.store.join_all(groups);
            self.futures(four, level - 1).inspect_err(|_| self.hold(&nine))?
        } else {
            self.middles(groups, level - 2)
        };
        let future = self.store.join(quarters);
        self.remember(id, level, future);
        Ok(future)
    }

    /// The middle of each group of four squares at `level`.
    #[inline(never)]
    fn middles(&mut self, groups: [[Id; 4]; 4], level: u32) -> [Id; 4] {
        let store = &mut *self.store;
        if level > LEAF_LEVEL {
            let inner = |group: [Id; 4]| std::array::from_fn(|i| store.quarters(group[i])[3 - i]);
            return store.join_all(groups.map(inner));
        }
        let [nw, ne, sw, se, ..] = self.step_leaves(&groups, 0);
        [nw, ne, sw, se]
    }

    #[cold]
    fn refuel(&mut self) -> Result<(), Stop> {
        self.fuel = BATCH;
        if self.store.is_full() {
            Err(Stop::StoreFull)
        } else if self.slice.is_over() {
            Err(Stop::SliceOver)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn hold(&mut self, ids: &[Id]) {
        self.working.extend(ids);
    }
}

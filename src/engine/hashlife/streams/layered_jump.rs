//! The future of a square that is kept as two layers.
//!
//! Where `lanes` proves the layers apart, each takes a plain jump alone. Elsewhere the square is
//! cut into nine parts and then four, as in a plain jump, down to [`UNION_LEVEL`]. There the
//! layers' union takes a plain jump, and `sorting` splits the result again.
//!
//! The recursion uses the thread's stack. It pauses by returning, and goes on by starting again
//! from the root: all that it had finished is remembered, so it is soon back at its place.

use std::array::from_fn;

use super::lanes::{DriftId, LaneTable, MAX_LANES_LEVEL};
use super::layers::{Layers, TIMELESS, recall, remember};
use super::ships::Headings;
use super::sorting::ShipSorter;
use super::squares::union;
use crate::engine::Slice;
use crate::engine::hashlife::base_case::BaseCase;
use crate::engine::hashlife::id::{EMPTY, Id};
use crate::engine::hashlife::jump::{Jump, JumpPause, JumpSize};
use crate::engine::hashlife::store::Store;
use crate::engine::window::WindowRule;

/// The size of square in which layers that may meet are stepped as one. If it is smaller, more time
/// goes on joining and splitting layers. If it is larger, more of each stream is hashed together
/// with the opposite one.
const UNION_LEVEL: u32 = 9;

/// What layered jumps have worked out about the store's squares, by their ids. A garbage collection
/// changes the ids, so all this is dropped before one.
#[derive(Default)]
pub struct LayerCaches {
    pub lanes: LaneTable,
    pub sorter: ShipSorter,
    /// The branches that the work under way rests on, which a collection must keep with their
    /// futures.
    pub working: Vec<Id>,
    /// How many branches were added to find lanes, and the level of the largest square asked about.
    pub added_for_lanes: usize,
    pub highest_lanes_level: u32,
}

/// One slice of work on a layered jump.
pub struct LayeredJump<'a> {
    pub store: &'a mut Store,
    pub base_case: &'a mut BaseCase,
    pub rule: &'a mut WindowRule,
    pub plain: &'a mut Jump,
    pub caches: &'a mut LayerCaches,
    /// Lanes are not looked for in squares above this level.
    pub max_lanes_level: u32,
    pub step: JumpSize,
    pub slice: &'a Slice,
}

impl LayeredJump<'_> {
    /// Finishes the plain jump in which the previous slice ended, if it did.
    pub fn resume(&mut self) -> Result<(), JumpPause> {
        if self.plain.step() == Some(self.step) {
            self.plain.run(self.store, self.base_case, self.step, self.slice)?;
        }
        self.plain.abandon(self.store);
        self.caches.working.clear();
        Ok(())
    }

    /// The middle of each square after the step, or after as much of it as the square fixes.
    pub fn futures<const N: usize>(
        &mut self,
        mut squares: [Layers; N],
        level: u32,
    ) -> Result<[Layers; N], JumpPause> {
        let records = Layers::records(self.store, squares);
        self.caches.working.extend(records);
        for (square, record) in squares.iter_mut().zip(records).filter(|&(_, id)| id != EMPTY) {
            *square = self.future(record, level)?;
        }
        Ok(squares)
    }

    fn future(&mut self, record: Id, level: u32) -> Result<Layers, JumpPause> {
        let name = self.step.log.min(level - 2) + 1;
        if let Some(future) = recall(self.store, record, name) {
            return Ok(Layers::of_record(self.store, future));
        }
        let (layers, depth) = (Layers::of_record(self.store, record), self.caches.working.len());
        let future = if let Some(apart) = self.apart(layers, level)? {
            let forward = self.plain_future(apart.forward, level)?;
            Layers { forward, backward: self.plain_future(apart.backward, level)? }
        } else if level <= UNION_LEVEL {
            self.future_of_union(layers, level)?
        } else {
            self.future_of_parts(layers, level)?
        };
        let value = future.record(self.store);
        self.finish(record, name, value, depth)?;
        Ok(future)
    }

    /// The square that the layers stand for.
    pub fn union(&mut self, layers: Layers, level: u32) -> Result<Id, JumpPause> {
        if level < UNION_LEVEL || layers.forward == EMPTY || layers.backward == EMPTY {
            return Ok(union(self.store, layers.forward, layers.backward));
        }
        let record = layers.union_record(self.store);
        self.caches.working.push(record);
        if let Some(square) = recall(self.store, record, TIMELESS) {
            return Ok(square);
        }
        let (depth, mut quarters) = (self.caches.working.len(), [EMPTY; 4]);
        for (quarter, layers) in quarters.iter_mut().zip(layers.quarters(self.store)) {
            *quarter = self.union(layers, level - 1)?;
        }
        let square = self.store.join(quarters);
        self.finish(record, TIMELESS, square, depth)?;
        Ok(square)
    }

    /// Remembers a result, lets go of the work behind it, and pauses if it is time to.
    fn finish(&mut self, record: Id, name: u32, value: Id, depth: usize) -> Result<(), JumpPause> {
        remember(self.store, record, name, value);
        self.caches.working.truncate(depth);
        match () {
            () if self.store.is_full() => Err(JumpPause::StoreFull),
            () if self.slice.is_over() => Err(JumpPause::SliceOver),
            () => Ok(()),
        }
    }

    /// The layers, if they are proved apart. Ships that are alone in the wrong layer change sides.
    fn apart(&mut self, layers: Layers, level: u32) -> Result<Option<Layers>, JumpPause> {
        if level > self.max_lanes_level.min(MAX_LANES_LEVEL) {
            return Ok(None);
        }
        let forward = self.drift(layers.forward, level)?;
        if forward == DriftId::UNSTEADY {
            return Ok(None);
        }
        let backward = self.drift(layers.backward, level)?;
        let lanes = &self.caches.lanes;
        let lacks = |drift, headings| lanes.headings(drift).and(headings) == Headings::NONE;
        let is_swapped = lacks(forward, Headings::FORWARD) || lacks(backward, Headings::BACKWARD);
        Ok(match (lanes.are_apart(forward, backward), is_swapped) {
            (false, _) => None,
            (true, false) => Some(layers),
            (true, true) => Some(Layers { forward: layers.backward, backward: layers.forward })
                .filter(|swapped| swapped.forward == EMPTY || swapped.backward == EMPTY),
        })
    }

    fn drift(&mut self, square: Id, level: u32) -> Result<DriftId, JumpPause> {
        let (caches, before) = (&mut *self.caches, self.store.branches.len());
        let drift = caches.lanes.drift(self.store, self.rule, (square, level), self.slice);
        caches.added_for_lanes += self.store.branches.len() - before;
        caches.highest_lanes_level = caches.highest_lanes_level.max(level);
        drift
    }

    fn plain_future(&mut self, square: Id, level: u32) -> Result<Id, JumpPause> {
        if square == EMPTY {
            return Ok(EMPTY);
        }
        self.caches.working.push(square);
        self.plain.begin(self.store, square, level, self.step);
        Ok(self.plain.run(self.store, self.base_case, self.step, self.slice)?.0)
    }

    fn future_of_union(&mut self, layers: Layers, level: u32) -> Result<Layers, JumpPause> {
        let both = union(self.store, layers.forward, layers.backward);
        let future = self.plain_future(both, level)?;
        let expected = self.plain_future(layers.backward, level)?;
        Ok(self.caches.sorter.split(self.store, self.rule, (future, level - 1), expected))
    }

    fn future_of_parts(&mut self, layers: Layers, level: u32) -> Result<Layers, JumpPause> {
        let parts = layers.nine_parts(self.store);
        let nine = self.futures(parts, level - 1)?;
        let groups = [0, 1, 3, 4].map(|first| [0, 1, 3, 4].map(|at| nine[first + at]));
        let four = if level - 2 <= self.step.log {
            let halfway = Layers::join_each(self.store, groups);
            self.futures(halfway, level - 1)?
        } else {
            let middles = groups.map(|group| from_fn(|i| group[i].quarters(self.store)[3 - i]));
            Layers::join_each(self.store, middles)
        };
        Ok(Layers::join_each(self.store, [four])[0])
    }
}

//! A square as two layers, and the records by which the store remembers things about layers.
//!
//! A record is a branch that no tree can have, since it has the id [`LEAF`] among its quarters,
//! and no leaf has that id. So records are hashed, counted against the budget and collected like
//! any other branch. What is remembered is the record's future.
//!
//! ```text
//! quarters                          future
//! forward  backward  LEAF   EMPTY   the record of the layers' middle, after a step
//! forward  backward  LEAF   LEAF    the union of the layers
//! root     EMPTY     EMPTY  LEAF    the record of the layers that a tree was last split into
//! ```

use std::array::from_fn;

use super::squares::{join_each, nine_parts};
use crate::engine::hashlife::id::{EMPTY, Id, LEAF};
use crate::engine::hashlife::store::Store;

/// Two squares of one size that have no live cell in common, and stand for their union.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layers {
    /// Ships that fly forward along their axis, and all that is not a ship.
    pub forward: Id,
    /// Ships that fly backward.
    pub backward: Id,
}

impl Layers {
    pub const EMPTY: Self = Self { forward: EMPTY, backward: EMPTY };

    pub fn map(self, mut change: impl FnMut(Id) -> Id) -> Self {
        Self { forward: change(self.forward), backward: change(self.backward) }
    }

    pub fn quarters(self, store: &Store) -> [Self; 4] {
        let (forward, backward) = (store.quarters(self.forward), store.quarters(self.backward));
        from_fn(|i| Self { forward: forward[i], backward: backward[i] })
    }

    pub fn nine_parts(self, store: &mut Store) -> [Self; 9] {
        let [forward, backward] = [self.forward, self.backward].map(|id| nine_parts(store, id));
        from_fn(|i| Self { forward: forward[i], backward: backward[i] })
    }

    /// The square that has each group as its quarters.
    pub fn join_each<const N: usize>(store: &mut Store, groups: [[Self; 4]; N]) -> [Self; N] {
        let forward = join_each(store, groups.map(|group| group.map(|part| part.forward)));
        let backward = join_each(store, groups.map(|group| group.map(|part| part.backward)));
        from_fn(|i| Self { forward: forward[i], backward: backward[i] })
    }

    /// The record of the layers, or [`EMPTY`] if both are empty.
    pub fn record(self, store: &mut Store) -> Id {
        store.join(self.record_quarters())
    }

    pub fn records<const N: usize>(store: &mut Store, squares: [Self; N]) -> [Id; N] {
        join_each(store, squares.map(Self::record_quarters))
    }

    fn record_quarters(self) -> [Id; 4] {
        [self.forward, self.backward, if self == Self::EMPTY { EMPTY } else { LEAF }, EMPTY]
    }

    pub fn of_record(store: &Store, record: Id) -> Self {
        let [forward, backward, ..] = store.quarters(record);
        Self { forward, backward }
    }

    pub fn union_record(self, store: &mut Store) -> Id {
        store.join([self.forward, self.backward, LEAF, LEAF])
    }
}

pub fn root_record(store: &mut Store, root: Id) -> Id {
    store.join([root, EMPTY, EMPTY, LEAF])
}

/// The name under which a record keeps a value that does not depend on a step.
pub const TIMELESS: u32 = 1;

/// The value that a record keeps under `name`, which is not 0.
pub fn recall(store: &Store, record: Id, name: u32) -> Option<Id> {
    (store.branches[record as usize].step() == name).then(|| store.future(record))
}

pub fn remember(store: &mut Store, record: Id, name: u32, value: Id) {
    store.branches[record as usize].set_future(value, name);
}

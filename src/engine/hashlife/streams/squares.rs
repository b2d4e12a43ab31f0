//! Squares of two-state cells as sets, and the overlapping parts of a square.

use std::array::from_fn;

use crate::engine::hashlife::id::{EMPTY, Id, LEAF};
use crate::engine::hashlife::leaf::Leaf;
use crate::engine::hashlife::parts::{groups_between, in_reading_order};
use crate::engine::hashlife::store::Store;

/// The squares of half the side that start at multiples of a quarter of it, in reading order.
pub fn nine_parts(store: &mut Store, square: Id) -> [Id; 9] {
    if square == EMPTY {
        return [EMPTY; 9];
    }
    let quarters = store.quarters(square);
    let between = groups_between(quarters.map(|quarter| store.quarters(quarter)));
    in_reading_order(quarters, join_each(store, between))
}

/// [`Store::join`] for each group, with the cache misses overlapped.
pub fn join_each<const N: usize>(store: &mut Store, groups: [[Id; 4]; N]) -> [Id; N] {
    let mut ids = Vec::with_capacity(N);
    store.join_many(&groups, &mut ids);
    from_fn(|i| ids[i])
}

/// The cells that are in either of two squares. Nothing is remembered, so they should be small.
pub fn union(store: &mut Store, first: Id, second: Id) -> Id {
    if first == EMPTY || second == EMPTY || first == second {
        first.max(second)
    } else if first >= LEAF {
        combine_leaves(store, first, second, |first, second| first | second)
    } else {
        let (first, second) = (store.quarters(first), store.quarters(second));
        let quarters = from_fn(|i| union(store, first[i], second[i]));
        store.join(quarters)
    }
}

/// The cells of a small square that are in `mask`, and those that are not.
pub fn partition(store: &mut Store, square: Id, mask: Id) -> [Id; 2] {
    if square == EMPTY || mask == EMPTY {
        [EMPTY, square]
    } else if square == mask {
        [square, EMPTY]
    } else if square >= LEAF {
        [0, u64::MAX].map(|flip| combine_leaves(store, square, mask, |a, b| a & (b ^ flip)))
    } else {
        let (quarters, masks) = (store.quarters(square), store.quarters(mask));
        let parts: [[Id; 2]; 4] = from_fn(|i| partition(store, quarters[i], masks[i]));
        from_fn(|side| match parts.map(|part| part[side]) {
            same if same == quarters => square,
            same if same == masks => mask,
            other => store.join(other),
        })
    }
}

fn combine_leaves(store: &mut Store, first: Id, second: Id, logic: impl Fn(u64, u64) -> u64) -> Id {
    let (Leaf(first), Leaf(second)) = (store.leaf(first)[0], store.leaf(second)[0]);
    store.add_leaf(&[Leaf(from_fn(|i| logic(first[i], second[i])))])
}

//! How squares and whole trees are named, and how the lists that ids index grow.

use crate::pattern::Point;
use crate::sys::huge_vec;

/// Names a square. Equal squares have equal ids.
pub type Id = u32;

/// The empty square, at every level.
pub const EMPTY: Id = 0;
/// Marks a leaf's id, so that branches at different levels never have the same quarters.
pub const LEAF: Id = 1 << 31;

/// The most branches or leaves in a store, with room to spare below [`LEAF`].
pub const MAX_SQUARES: usize = 2_000_000_000;

/// A square of side 2^`level` whose south-east quarter starts at `center`.
#[derive(Clone, Copy)]
pub struct RootSquare {
    pub root: Id,
    pub level: u32,
    pub center: Point,
}

/// Calls `on_leaf` for each quarter of a branch if they are leaves, and else `on_branch`.
#[inline(always)]
pub fn for_each_quarter(quarters: [Id; 4], on_leaf: impl Fn(Id), on_branch: impl Fn(Id)) {
    let are_leaves = quarters.iter().fold(0, |any, id| any | id) >= LEAF;
    for id in quarters {
        if are_leaves { on_leaf(id) } else { on_branch(id) }
    }
}

/// Makes room for `more` items. A small list doubles. A large one takes all the address space that
/// it could ever need, so that it is not copied again.
#[cold]
pub fn make_room<T: Copy>(list: &mut Vec<T>, more: usize, budget: usize) {
    const SMALL: usize = 256 << 10;
    let needed = list.len() + more;
    if needed > list.capacity() && needed * size_of::<T>() > SMALL {
        let all = (budget / size_of::<T>()).min(MAX_SQUARES).max(2 * needed);
        if let Ok(mut larger) = huge_vec(all).or_else(|_| huge_vec(2 * needed)) {
            larger.extend_from_slice(list);
            *list = larger;
        }
    }
    list.reserve(more);
}

//! Keeps one copy of each square, with what is known of its future.

use super::index::Index;
use super::leaf::Leaf;
use crate::engine::window::mix;
use crate::sys::{huge_vec, prefetch};

/// Names a square. Equal squares have equal ids, and a branch's id is above those of its quarters.
pub type Id = u32;

/// The empty square, at every level.
pub const EMPTY: Id = 0;
/// Marks a leaf's id, so that branches at different levels never have the same quarters.
pub const LEAF: Id = 1 << 31;
pub const LEAF_LEVEL: u32 = 4;

/// With room to spare below [`LEAF`].
const MOST_SQUARES: usize = 2_000_000_000;
/// How many squares may be added between two looks at the budget.
const HEADROOM: usize = 1024;

const STEP_BITS: u32 = 12;
/// The population that a branch records when the true one does not fit.
pub const TOO_MANY: u32 = u32::MAX >> STEP_BITS;

/// Most of the time goes on waiting for these to come from memory, so they are kept small.
#[derive(Clone, Copy)]
pub struct Branch {
    pub quarters: [Id; 4],
    /// The middle, after [`Branch::step`].
    pub future: Id,
    /// The population above the step.
    notes: u32,
}

pub struct Store {
    pub branches: Vec<Branch>,
    /// The bit planes of each leaf in turn.
    pub leaves: Vec<Leaf>,
    pub planes: usize,
    pub branch_index: Index,
    pub leaf_index: Index,
    pub budget: usize,
}

impl Branch {
    /// Names the step that `future` is for, or is 0 if there is none.
    #[inline(always)]
    pub fn step(&self) -> u32 {
        self.notes % (1 << STEP_BITS)
    }

    #[inline(always)]
    pub fn set_future(&mut self, future: Id, step: u32) {
        (self.future, self.notes) = (future, self.notes - self.step() + step);
    }

    /// 0 until it has been counted.
    pub fn population(&self) -> u32 {
        self.notes >> STEP_BITS
    }

    pub fn set_population(&mut self, population: u32) {
        self.notes = population << STEP_BITS | self.step();
    }
}

impl Store {
    pub fn new(planes: usize, budget: u64) -> Self {
        let budget = budget.try_into().unwrap_or(usize::MAX);
        Self {
            branches: vec![Branch { quarters: [EMPTY; 4], future: EMPTY, notes: 0 }],
            leaves: vec![Leaf::default(); planes],
            planes,
            branch_index: Index::new(budget),
            leaf_index: Index::new(budget),
            budget,
        }
    }

    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> [Id; 4] {
        self.branches[branch as usize].quarters
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        if let Some(branch) = self.branches.get(id as usize) {
            prefetch(branch);
        }
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: Id) -> &[Leaf] {
        &self.leaves[(leaf & !LEAF) as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub fn join(&mut self, quarters: [Id; 4]) -> Id {
        self.join_hashed(quarters, hash_quarters(quarters))
    }

    /// Joins several at once, so that their cache misses overlap.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, groups: [[Id; 4]; N]) -> [Id; N] {
        let mut hashes = [0; N];
        for i in 0..N {
            hashes[i] = hash_quarters(groups[i]);
            self.branch_index.prefetch(hashes[i]);
        }
        let mut ids = [EMPTY; N];
        for i in 0..N {
            ids[i] = self.join_hashed(groups[i], hashes[i]);
        }
        ids
    }

    #[inline(always)]
    fn join_hashed(&mut self, quarters: [Id; 4], hash: u32) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        self.branch_index.find(hash, |id| self.quarters(id) == quarters).unwrap_or_else(|vacancy| {
            let id = self.branches.len() as Id;
            if self.branches.len() == self.branches.capacity() {
                make_room(&mut self.branches, 1, self.budget);
            }
            self.branches.push(Branch { quarters, future: EMPTY, notes: 0 });
            self.branch_index.fill(vacancy, hash, id);
            id
        })
    }

    #[inline(always)]
    pub fn add_leaf(&mut self, planes: &[Leaf]) -> Id {
        self.add_hashed_leaf(planes, hash_leaf(planes))
    }

    #[inline(always)]
    pub fn add_hashed_leaf(&mut self, planes: &[Leaf], hash: u32) -> Id {
        if planes.iter().all(Leaf::is_empty) {
            return EMPTY;
        }
        let is_it = |id| self.leaf(id).iter().zip(planes).all(|(a, b)| a == b);
        self.leaf_index.find(hash, is_it).unwrap_or_else(|vacancy| {
            let id = self.leaf_count() as Id | LEAF;
            if self.leaves.len() + planes.len() > self.leaves.capacity() {
                make_room(&mut self.leaves, planes.len(), self.budget);
            }
            planes.iter().for_each(|&plane| self.leaves.push(plane));
            self.leaf_index.fill(vacancy, hash, id);
            id
        })
    }

    pub fn leaf_count(&self) -> usize {
        (self.leaves.len() as u64 / self.planes as u64) as usize
    }

    /// The middle of a square that is at least two levels above the leaves.
    pub fn middle(&mut self, branch: Id) -> Id {
        let [nw, ne, sw, se] = self.quarters(branch).map(|quarter| self.quarters(quarter));
        self.join([nw[3], ne[2], sw[1], se[0]])
    }

    /// The square of twice the side that has this one as its middle.
    pub fn padded(&mut self, branch: Id) -> Id {
        let [nw, ne, sw, se] = self.quarters(branch);
        let quarters = self.join_all([[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]]);
        self.join(quarters)
    }

    pub fn has_empty_border(&self, branch: Id) -> bool {
        self.quarters(branch).into_iter().enumerate().all(|(i, quarter)| {
            self.quarters(quarter).into_iter().enumerate().all(|(j, id)| j == 3 - i || id == EMPTY)
        })
    }

    /// What the squares take, without their indexes.
    pub fn square_bytes(&self) -> usize {
        size_of_val(&self.branches[..]) + size_of_val(&self.leaves[..])
    }

    pub fn bytes(&self) -> usize {
        let indexes = self.branch_index.bytes_with(HEADROOM) + self.leaf_index.bytes_with(HEADROOM);
        self.square_bytes() + indexes
    }

    pub fn is_full(&self) -> bool {
        self.bytes() > self.budget || self.branches.len().max(self.leaves.len()) > MOST_SQUARES
    }
}

/// Makes room for `more` items. A small list doubles. A large one takes all the address space that
/// it could ever need, so that it is not copied again.
#[cold]
pub fn make_room<T: Copy>(list: &mut Vec<T>, more: usize, budget: usize) {
    const SMALL: usize = 256 << 10;
    let needed = list.len() + more;
    if needed > list.capacity() && needed * size_of::<T>() > SMALL {
        let all = (budget / size_of::<T>()).min(MOST_SQUARES).max(2 * needed);
        if let Ok(mut larger) = huge_vec(all).or_else(|_| huge_vec(2 * needed)) {
            larger.extend_from_slice(list);
            *list = larger;
        }
    }
    list.reserve(more);
}

#[inline(always)]
pub fn hash_quarters([nw, ne, sw, se]: [Id; 4]) -> u32 {
    let pair = |low: Id, high: Id| u64::from(low) | u64::from(high) << 32;
    (mix(pair(nw, ne), pair(sw, se)).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

#[inline(always)]
pub fn hash_leaf(planes: &[Leaf]) -> u32 {
    let fold = |hash, Leaf([a, b, c, d]): &Leaf| mix(mix(*a, *b) ^ hash, mix(*c, *d));
    (planes.iter().fold(0, fold) >> 32) as u32
}

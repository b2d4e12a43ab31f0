//! Keeps one copy of each square, with what is known of its future.

use super::collection::Collection;
use super::hash::{hash_groups, hash_leaf, hash_leaves, hash_quarters};
use super::id::{EMPTY, Id, LEAF, MAX_SQUARES, for_each_quarter, make_room};
use super::index::{HashIndex, Vacancy};
use super::leaf::{Leaf, LeafLayout};
use super::lookups::{LookupTarget, Lookups};
use crate::sys::{plain_numbers, prefetch};

/// How many squares may be added between two looks at the budget.
const HEADROOM: usize = 1024;

pub const STEP_BITS: u32 = 12;
/// In place of a step's name, marks a branch of a shared store that some thread is working on.
pub const CLAIMED: u32 = (1 << STEP_BITS) - 1;
/// Like [`CLAIMED`], once a second thread has joined in.
pub const HELPED: u32 = CLAIMED - 1;
/// The population that a branch records when the true one does not fit.
pub const TOO_MANY: u32 = u32::MAX >> STEP_BITS;

/// A square above the leaves, in 24 bytes. Most of the time goes on waiting for branches to come
/// from memory, so they are kept small.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BranchNode {
    pub quarters: [Id; 4],
    /// The middle, after [`BranchNode::step`].
    pub future: Id,
    /// The population in the upper 20 bits, and [`BranchNode::step`] in the lower 12.
    packed: u32,
}

plain_numbers!(BranchNode { quarters: [Id; 4], future: Id, packed: u32 });
plain_numbers!(Leaf { 0: [u64; 4] });

/// Every square that is known, hash-consed: equal squares are stored once.
pub struct Store {
    pub branches: Vec<BranchNode>,
    /// The bit planes of each leaf in turn.
    pub leaves: Vec<Leaf>,
    pub layout: LeafLayout,
    /// [`LeafLayout::planes`].
    pub planes: usize,
    pub branch_index: HashIndex,
    pub leaf_index: HashIndex,
    pub budget: usize,
    pub collection: Option<Box<Collection>>,
    /// Scratch space for the functions that look up many squares at once.
    lookups: Lookups,
}

impl BranchNode {
    /// Prefetches both ends of the branch, which may lie across two cache lines.
    #[inline(always)]
    fn prefetch(&self) {
        prefetch(&self.quarters);
        prefetch(&self.packed);
    }

    /// Names the step that `future` is for, or is 0 if there is none.
    #[inline(always)]
    pub fn step(&self) -> u32 {
        self.packed % (1 << STEP_BITS)
    }

    #[inline(always)]
    pub fn set_future(&mut self, future: Id, step: u32) {
        (self.future, self.packed) = (future, self.packed - self.step() + step);
    }

    /// The number of live cells, up to [`TOO_MANY`], or 0 until they have been counted.
    pub fn population(&self) -> u32 {
        self.packed >> STEP_BITS
    }

    pub fn set_population(&mut self, population: u32) {
        self.packed = population << STEP_BITS | self.step();
    }
}

impl Store {
    pub fn new(layout: LeafLayout, budget: u64) -> Self {
        let planes = layout.planes();
        let budget = budget.try_into().unwrap_or(usize::MAX);
        Self {
            branches: vec![BranchNode { quarters: [EMPTY; 4], future: EMPTY, packed: 0 }],
            leaves: vec![Leaf::default(); planes],
            layout,
            planes,
            branch_index: HashIndex::new(budget),
            leaf_index: HashIndex::new(budget),
            budget,
            collection: None,
            lookups: Lookups::default(),
        }
    }

    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> [Id; 4] {
        self.branches[branch as usize].quarters
    }

    #[inline(always)]
    pub fn future(&self, branch: Id) -> Id {
        self.branches[branch as usize].future
    }

    #[inline(always)]
    pub fn prefetch_quarters(&self, branch: Id) {
        for_each_quarter(
            self.quarters(branch),
            |id| prefetch(&self.leaves[(id & !LEAF) as usize * self.planes]),
            |id| self.branches[id as usize].prefetch(),
        );
    }

    #[inline(always)]
    pub fn leaf(&self, leaf: Id) -> &[Leaf] {
        &self.leaves[(leaf & !LEAF) as usize * self.planes..][..self.planes]
    }

    /// The id of the branch with these quarters, in reading order. It is added if it is new.
    pub fn join(&mut self, quarters: [Id; 4]) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        self.join_hashed(quarters, hash_quarters(quarters))
    }

    #[inline(always)]
    fn join_hashed(&mut self, quarters: [Id; 4], hash: u32) -> Id {
        let found = self.branch_index.find(hash, |id| self.quarters(id) == quarters);
        found.unwrap_or_else(|vacancy| self.push_branch(vacancy, hash, quarters))
    }

    /// Like [`Store::join`] for each group, but their cache misses overlap.
    pub fn join_many(&mut self, groups: &[[Id; 4]], ids: &mut Vec<Id>) {
        let mut lookups = std::mem::take(&mut self.lookups);
        lookups.run(WantedBranches { store: self, groups }, hash_groups(groups), ids);
        self.lookups = lookups;
    }

    #[inline(always)]
    fn push_branch(&mut self, vacancy: Vacancy, hash: u32, quarters: [Id; 4]) -> Id {
        let id = self.branches.len() as Id;
        if self.branches.len() == self.branches.capacity() {
            make_room(&mut self.branches, 1, self.budget);
        }
        self.branches.push(BranchNode { quarters, future: EMPTY, packed: 0 });
        self.branch_index.fill(vacancy, hash, id);
        id
    }

    /// The id of the leaf with these bit planes. It is added if it is new.
    pub fn add_leaf(&mut self, planes: &[Leaf]) -> Id {
        if planes.iter().all(Leaf::is_empty) {
            return EMPTY;
        }
        self.add_hashed_leaf(planes, hash_leaf(planes))
    }

    #[inline(always)]
    fn add_hashed_leaf(&mut self, planes: &[Leaf], hash: u32) -> Id {
        let found = self.leaf_index.find(hash, |id| self.is_leaf(id, planes));
        found.unwrap_or_else(|vacancy| self.push_leaf(vacancy, hash, planes))
    }

    /// Whether a leaf has the planes with which `planes` starts.
    #[inline(always)]
    fn is_leaf(&self, leaf: Id, planes: &[Leaf]) -> bool {
        self.leaf(leaf).iter().zip(planes).all(|(stored, plane)| stored == plane)
    }

    /// Like [`Store::add_leaf`] for the planes of each leaf in turn, as [`Store::join_many`] is.
    pub fn add_many_leaves(&mut self, planes: &[Leaf], ids: &mut Vec<Id>) {
        let (mut lookups, hashes) =
            (std::mem::take(&mut self.lookups), hash_leaves(planes, self.planes));
        lookups.run(WantedLeaves { store: self, planes }, hashes, ids);
        self.lookups = lookups;
    }

    #[inline(always)]
    fn push_leaf(&mut self, vacancy: Vacancy, hash: u32, planes: &[Leaf]) -> Id {
        let id = self.leaf_count() as Id | LEAF;
        if self.leaves.len() + planes.len() > self.leaves.capacity() {
            make_room(&mut self.leaves, planes.len(), self.budget);
        }
        planes.iter().for_each(|&plane| self.leaves.push(plane));
        self.leaf_index.fill(vacancy, hash, id);
        id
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
        let groups = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]];
        let quarters = groups.map(|group| self.join(group));
        self.join(quarters)
    }

    pub fn has_empty_border(&self, branch: Id) -> bool {
        self.quarters(branch).into_iter().enumerate().all(|(i, quarter)| {
            self.quarters(quarter).into_iter().enumerate().all(|(j, id)| j == 3 - i || id == EMPTY)
        })
    }

    /// Whether a collection or the doubling of an index is under way. The tree can then be read,
    /// but no square can be looked up or added.
    pub fn is_read_only(&self) -> bool {
        self.collection.is_some() || self.branch_index.is_growing() || self.leaf_index.is_growing()
    }

    /// What the squares take, without their indexes.
    pub fn square_bytes(&self) -> usize {
        size_of_val(&self.branches[..]) + size_of_val(&self.leaves[..])
    }

    pub fn bytes(&self) -> usize {
        let indexes = self.branch_index.bytes_with(HEADROOM) + self.leaf_index.bytes_with(HEADROOM);
        self.square_bytes() + indexes
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.bytes() > self.budget || self.branches.len().max(self.leaves.len()) > MAX_SQUARES
    }
}

struct WantedBranches<'a> {
    store: &'a mut Store,
    groups: &'a [[Id; 4]],
}

impl LookupTarget for WantedBranches<'_> {
    #[inline(always)]
    fn prefetch_bucket(&self, hash: u32) {
        self.store.branch_index.prefetch(hash);
    }

    #[inline(always)]
    fn guess(&self, hash: u32) -> Id {
        let id = self.store.branch_index.guess(hash);
        self.store.branches[id as usize].prefetch();
        id
    }

    #[inline(always)]
    fn prefetch_vacancy(&self, hash: u32) {
        self.store.branch_index.prefetch_overflow(hash);
    }

    #[inline(always)]
    fn is_match(&self, id: Id, place: usize) -> bool {
        self.store.quarters(id) == self.groups[place]
    }

    #[inline(always)]
    fn find_or_add(&mut self, hash: u32, place: usize) -> Id {
        self.store.join_hashed(self.groups[place], hash)
    }
}

struct WantedLeaves<'a> {
    store: &'a mut Store,
    planes: &'a [Leaf],
}

impl LookupTarget for WantedLeaves<'_> {
    #[inline(always)]
    fn prefetch_bucket(&self, hash: u32) {
        self.store.leaf_index.prefetch(hash);
    }

    #[inline(always)]
    fn guess(&self, hash: u32) -> Id {
        let id = self.store.leaf_index.guess(hash);
        prefetch(&self.store.leaf(id)[0]);
        id
    }

    #[inline(always)]
    fn prefetch_vacancy(&self, hash: u32) {
        self.store.leaf_index.prefetch_overflow(hash);
    }

    #[inline(always)]
    fn is_match(&self, id: Id, place: usize) -> bool {
        self.store.is_leaf(id, &self.planes[place * self.store.planes..])
    }

    #[inline(always)]
    fn find_or_add(&mut self, hash: u32, place: usize) -> Id {
        let depth = self.store.planes;
        self.store.add_hashed_leaf(&self.planes[place * depth..][..depth], hash)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two numbers that have the same hash.
    fn collision(hash: impl Fn(u32) -> u32) -> [u32; 2] {
        let mut seen = rustc_hash::FxHashMap::default();
        (1..).find_map(|n| Some([seen.insert(hash(n), n)?, n])).unwrap()
    }

    #[test]
    fn squares_with_the_same_hash_stay_apart_in_a_batch() {
        let (mut store, mut ids) = (Store::new(LeafLayout::Planes(1), 1 << 20), Vec::new());
        let [a, b] = collision(|n| hash_quarters([n, 0, 0, 0])).map(|n| [n, 0, 0, 0]);
        store.join_many(&[a, b, [EMPTY; 4], b, a], &mut ids);
        assert_eq!(ids, [1, 2, EMPTY, 2, 1]);

        let leaf = |n: u32| Leaf([n.into(), 0, 0, 0]);
        let [a, b] = collision(|n| hash_leaf(&[leaf(n)])).map(leaf);
        store.add_many_leaves(&[a, b, leaf(0), b, a], &mut ids);
        assert_eq!(ids, [LEAF + 1, LEAF + 2, EMPTY, LEAF + 2, LEAF + 1]);
    }
}

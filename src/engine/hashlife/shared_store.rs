//! The store as several threads see it at once.
//!
//! It is the same memory, read and written as atomic words, with no lock on any square. A thread
//! writes a new square under an id that it alone holds, and publishes it by filling a slot of the
//! index. It takes such ids a chunk at a time. Those that are never used are garbage like any other.
//!
//! ```text
//! a branch's words    0    1    2    3    4        5
//!                     nw   ne   sw   se   future   population and step
//! ```
//!
//! The step goes from whatever it was to [`CLAIMED`], perhaps to [`HELPED`], and then to the name
//! of the jump's step, which publishes the future. It never goes back while the store is shared.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use super::free_ids::FreeIds;
use super::hash::{hash_groups, hash_leaves};
use super::id::{Id, LEAF, MAX_SQUARES, for_each_quarter, make_room};
use super::leaf::{Leaf, LeafLayout};
use super::lookups::{LookupTarget, Lookups};
use super::shared_index::SharedIndex;
use super::store::{BranchNode, CLAIMED, HELPED, STEP_BITS, Store};
use crate::sys::{SharedVec, prefetch, prefetch_to_write};

const BRANCH_WORDS: usize = 6;
const FUTURE_WORD: usize = 4;
const STEP_WORD: usize = 5;

/// What each thread needs of its own in order to add squares.
#[derive(Default)]
pub struct ThreadIds {
    pub branches: FreeIds,
    pub leaves: FreeIds,
    lookups: Lookups,
}

/// An amount that threads take from. It has a cache line of its own, since it changes often.
#[repr(align(128))]
struct Quota(AtomicUsize);

impl Quota {
    fn take(&self, amount: usize) -> Option<usize> {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(amount)).ok()
    }
}

/// A [`Store`] that is lent to several threads, until an index or the budget is nearly full.
pub struct SharedStore<'a> {
    branches: SharedVec<'a, BranchNode, AtomicU32, BRANCH_WORDS>,
    leaves: SharedVec<'a, Leaf, AtomicU64, 4>,
    branch_index: SharedIndex<'a>,
    leaf_index: SharedIndex<'a>,
    pub layout: LeafLayout,
    planes: usize,
    /// How many ids a thread takes at once.
    chunk: usize,
    branches_left: Quota,
    leaves_left: Quota,
    bytes_left: Quota,
}

impl<'a> SharedStore<'a> {
    /// The most bytes that `threads` threads hold as unused ids.
    pub fn unused_bytes(store: &Store, threads: usize, chunk: usize) -> usize {
        2 * threads * chunk * (size_of::<BranchNode>() + store.planes * size_of::<Leaf>())
    }

    /// The store must not be read-only, and its indexes must not need to grow.
    pub fn new(store: &'a mut Store, threads: usize, chunk: usize) -> Self {
        // The threads may hold so many ids already, and each must be able to get its share.
        let held = 2 * threads * chunk;
        store.branch_index.allow_excess(2 * held);
        store.leaf_index.allow_excess(2 * held);
        let bytes = store.budget.saturating_sub(store.bytes());
        let (planes, branch_bytes) = (store.planes, size_of::<BranchNode>());
        let branches = (store.branch_index.room() + held).min(bytes / branch_bytes);
        let leaves = (store.leaf_index.room() + held).min(bytes / size_of::<Leaf>() / planes);
        make_room(&mut store.branches, branches, store.budget);
        make_room(&mut store.leaves, leaves * planes, store.budget);
        // The last chunk may pass the most squares, which is how the store knows that it is full.
        let quota =
            |ids: usize, used| Quota(ids.min((MAX_SQUARES + chunk).saturating_sub(used)).into());
        Self {
            branches_left: quota(branches, store.branches.len()),
            leaves_left: quota(leaves, store.leaf_count()),
            bytes_left: Quota(bytes.into()),
            branches: SharedVec::new(&mut store.branches),
            leaves: SharedVec::new(&mut store.leaves),
            branch_index: store.branch_index.share(),
            leaf_index: store.leaf_index.share(),
            layout: store.layout,
            planes,
            chunk,
        }
    }

    /// Makes sure that a thread can add a chunk of branches and a chunk of leaves. Returns false if
    /// there is no room for that.
    #[inline(always)]
    pub fn fill(&self, ids: &mut ThreadIds) -> bool {
        ids.branches.fill(|| self.new_branches()) && ids.leaves.fill(|| self.new_leaves())
    }

    #[cold]
    fn new_branches(&self) -> Option<Range<Id>> {
        self.branches_left.take(self.chunk)?;
        self.bytes_left.take(self.chunk * size_of::<BranchNode>())?;
        let added = self.branches.append_zeros(self.chunk)?;
        Some(added.start as Id..added.end as Id)
    }

    #[cold]
    fn new_leaves(&self) -> Option<Range<Id>> {
        self.leaves_left.take(self.chunk)?;
        self.bytes_left.take(self.chunk * self.planes * size_of::<Leaf>())?;
        let added = self.leaves.append_zeros(self.chunk * self.planes)?;
        Some((added.start / self.planes) as Id | LEAF..(added.end / self.planes) as Id | LEAF)
    }

    #[inline(always)]
    fn branch(&self, branch: Id) -> &[AtomicU32; BRANCH_WORDS] {
        &self.branches.items()[branch as usize]
    }

    #[inline(always)]
    fn leaf(&self, leaf: Id) -> &[[AtomicU64; 4]] {
        &self.leaves.items()[(leaf & !LEAF) as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub fn quarters(&self, branch: Id) -> [Id; 4] {
        let [nw, ne, sw, se, ..] = self.branch(branch);
        [nw.load(Relaxed), ne.load(Relaxed), sw.load(Relaxed), se.load(Relaxed)]
    }

    /// The future of a branch that this thread has seen to be finished.
    #[inline(always)]
    pub fn future(&self, branch: Id) -> Id {
        self.branch(branch)[FUTURE_WORD].load(Relaxed)
    }

    /// See [`BranchNode::step`].
    #[inline(always)]
    pub fn step(&self, branch: Id) -> u32 {
        self.branch(branch)[STEP_WORD].load(Acquire) % (1 << STEP_BITS)
    }

    /// Marks a branch as [`CLAIMED`]. Returns false if it is already, or has its future for the step
    /// with this name.
    #[inline(always)]
    pub fn claim(&self, branch: Id, name: u32) -> bool {
        let word = &self.branch(branch)[STEP_WORD];
        let packed = word.load(Relaxed);
        ![name, CLAIMED, HELPED].contains(&(packed % (1 << STEP_BITS)))
            && word.compare_exchange(packed, packed | CLAIMED, Relaxed, Relaxed).is_ok()
    }

    /// Marks a branch as [`HELPED`], if it is still [`CLAIMED`].
    pub fn help(&self, branch: Id) {
        let is_claimed = |packed: &u32| packed % (1 << STEP_BITS) == CLAIMED;
        let helped =
            |packed| Some(packed).filter(is_claimed).map(|packed| packed - CLAIMED + HELPED);
        _ = self.branch(branch)[STEP_WORD].fetch_update(Relaxed, Relaxed, helped);
    }

    /// Takes from other cores a branch that is about to be claimed.
    #[inline(always)]
    pub fn prefetch_claim(&self, branch: Id) {
        prefetch_to_write(&self.branch(branch)[STEP_WORD]);
    }

    /// Several threads may do this to one branch, since they all write the same.
    #[inline(always)]
    pub fn set_future(&self, branch: Id, future: Id, name: u32) {
        let words = self.branch(branch);
        words[FUTURE_WORD].store(future, Relaxed);
        let population = words[STEP_WORD].load(Relaxed) >> STEP_BITS;
        words[STEP_WORD].store(population << STEP_BITS | name, Release);
    }

    #[inline(always)]
    pub fn read_leaf(&self, leaf: Id, planes: &mut [Leaf]) {
        for (plane, words) in planes.iter_mut().zip(self.leaf(leaf)) {
            *plane = load_plane(words);
        }
    }

    #[inline(always)]
    fn prefetch_branch(&self, branch: Id) {
        let [first, .., last] = self.branch(branch);
        prefetch(first);
        prefetch(last);
    }

    #[inline(always)]
    pub fn prefetch_quarters(&self, branch: Id) {
        let prefetch_leaf = |id| prefetch(&self.leaf(id)[0]);
        for_each_quarter(self.quarters(branch), prefetch_leaf, |id| self.prefetch_branch(id));
    }

    /// See [`Store::join_many`]. There must be no more groups than a chunk has ids.
    pub fn join_many(&self, own: &mut ThreadIds, groups: &[[Id; 4]], ids: &mut Vec<Id>) {
        let target = SharedBranches { store: self, free: &mut own.branches, groups };
        own.lookups.run(target, hash_groups(groups), ids);
    }

    /// See [`Store::add_many_leaves`]. There must be no more leaves than a chunk has ids.
    pub fn add_many_leaves(&self, own: &mut ThreadIds, planes: &[Leaf], ids: &mut Vec<Id>) {
        let target = SharedLeaves { store: self, free: &mut own.leaves, planes };
        own.lookups.run(target, hash_leaves(planes, self.planes), ids);
    }

    /// Whether a leaf has the planes with which `planes` starts.
    #[inline(always)]
    fn is_leaf(&self, leaf: Id, planes: &[Leaf]) -> bool {
        self.leaf(leaf).iter().zip(planes).all(|(words, plane)| {
            (0..4).fold(0, |any, i| any | words[i].load(Relaxed) ^ plane.0[i]) == 0
        })
    }
}

#[inline(always)]
fn load_plane([a, b, c, d]: &[AtomicU64; 4]) -> Leaf {
    Leaf([a.load(Relaxed), b.load(Relaxed), c.load(Relaxed), d.load(Relaxed)])
}

struct SharedBranches<'a, 'store> {
    store: &'a SharedStore<'store>,
    free: &'a mut FreeIds,
    groups: &'a [[Id; 4]],
}

impl LookupTarget for SharedBranches<'_, '_> {
    #[inline(always)]
    fn prefetch_bucket(&self, hash: u32) {
        self.store.branch_index.prefetch(hash);
    }

    #[inline(always)]
    fn guess(&self, hash: u32) -> Id {
        let id = self.store.branch_index.guess(hash);
        self.store.prefetch_branch(id);
        id
    }

    #[inline(always)]
    fn prefetch_vacancy(&self, hash: u32) {
        self.store.branch_index.prefetch_vacancy(hash);
    }

    #[inline(always)]
    fn is_match(&self, id: Id, place: usize) -> bool {
        let ([a, b, c, d], [nw, ne, sw, se]) = (self.store.quarters(id), self.groups[place]);
        (a ^ nw) | (b ^ ne) | (c ^ sw) | (d ^ se) == 0
    }

    #[inline(always)]
    fn find_or_add(&mut self, hash: u32, place: usize) -> Id {
        let (store, group) = (self.store, self.groups[place]);
        let write = |id| (0..4).for_each(|i| store.branch(id)[i].store(group[i], Relaxed));
        self.free.find_or_add(&store.branch_index, hash, |id| store.quarters(id) == group, write)
    }
}

struct SharedLeaves<'a, 'store> {
    store: &'a SharedStore<'store>,
    free: &'a mut FreeIds,
    planes: &'a [Leaf],
}

impl LookupTarget for SharedLeaves<'_, '_> {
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
        self.store.leaf_index.prefetch_vacancy(hash);
    }

    #[inline(always)]
    fn is_match(&self, id: Id, place: usize) -> bool {
        self.store.is_leaf(id, &self.planes[place * self.store.planes..])
    }

    #[inline(always)]
    fn find_or_add(&mut self, hash: u32, place: usize) -> Id {
        let (store, planes) = (self.store, &self.planes[place * self.store.planes..]);
        let write = |id| {
            for (words, plane) in store.leaf(id).iter().zip(planes) {
                (0..4).for_each(|i| words[i].store(plane.0[i], Relaxed));
            }
        };
        self.free.find_or_add(&store.leaf_index, hash, |id| store.is_leaf(id, planes), write)
    }
}

//! Garbage collection: keeps the squares that are still wanted, and packs them together.
//!
//! It works a little at a time, and between any two steps the tree can be read, so the screen is
//! drawn and Esc is heard. No square can be added until it has finished.
//!
//! The survivors slide down in order, the leaves first. A branch that has moved holds the ids that
//! its quarters have at the end, and any other holds those from the start. Either kind is translated
//! when it is read ([`Store::current_quarters`]).

use super::collection::{Collection, Compaction, Futures, STEP, Stage};
use super::hash::{hash_leaf, hash_quarters};
use super::id::{EMPTY, Id, LEAF};
use super::store::Store;
use crate::sys::release_spare;

/// How much memory one step gives back to the system.
const RELEASE_BYTES: usize = 16 << 20;

impl Collection {
    fn new(store: &Store, roots: Vec<Id>, futures: Futures, released_bytes: usize) -> Self {
        Self {
            stage: Stage::Mark(futures),
            pending: roots.clone(),
            roots,
            branches: Compaction::new(store.branches.len()),
            leaves: Compaction::new(store.leaf_count()),
            full_bytes: store.square_bytes(),
            released_bytes,
        }
    }

    fn mark(&mut self, store: &Store, futures: Futures) {
        for _ in 0..STEP {
            let Some(id) = self.pending.pop() else { return self.end_marking(store, futures) };
            if id >= LEAF {
                self.leaves.marks.insert(id ^ LEAF);
            } else if self.branches.marks.insert(id) {
                let branch = &store.branches[id as usize];
                self.pending.extend(branch.quarters);
                if futures == Futures::Keep {
                    self.pending.push(branch.future);
                }
            }
        }
    }

    /// Starts again without the futures, if too much would stay with them.
    fn end_marking(&mut self, store: &Store, futures: Futures) {
        self.branches.kept = self.branches.marks.count();
        self.leaves.kept = self.leaves.marks.count();
        let kept = self.branches.kept * size_of_val(&store.branches[0])
            + self.leaves.kept * size_of_val(store.leaf(EMPTY));
        if futures == Futures::Keep && kept > self.full_bytes / 3 * 2 {
            *self = Self::new(
                store,
                std::mem::take(&mut self.roots),
                Futures::Drop,
                self.released_bytes,
            );
        } else {
            self.stage = Stage::MoveLeaves;
        }
    }

    fn move_leaves(&mut self, store: &mut Store) {
        let planes = store.planes;
        for (from, to) in self.leaves.advance() {
            store.leaves.copy_within(from * planes..(from + 1) * planes, to * planes);
        }
        if self.leaves.moved == self.leaves.total {
            self.stage = Stage::MoveBranches;
        }
    }

    fn move_branches(&mut self, store: &mut Store) {
        for (from, to) in self.branches.advance() {
            let mut branch = store.branches[from];
            branch.quarters = branch.quarters.map(|id| self.new_id(id));
            let list = if branch.future >= LEAF { &self.leaves } else { &self.branches };
            match list.marks.contains(branch.future & !LEAF) {
                true => branch.future = self.new_id(branch.future),
                false => branch.set_future(EMPTY, 0),
            }
            store.branches[to] = branch;
        }
        if self.branches.moved == self.branches.total {
            self.stage = Stage::Release;
        }
    }

    /// Says whether the collection has finished.
    fn step(&mut self, store: &mut Store) -> bool {
        match self.stage {
            Stage::Mark(futures) => self.mark(store, futures),
            Stage::MoveLeaves => self.move_leaves(store),
            Stage::MoveBranches => self.move_branches(store),
            Stage::Release => {
                if !shorten(&mut store.branches, self.branches.kept)
                    && !shorten(&mut store.leaves, self.leaves.kept * store.planes)
                {
                    self.stage = Stage::ClearIndexes(0);
                }
            }
            Stage::ClearIndexes(done) => {
                let end = done + 64 * STEP;
                let has_more =
                    store.branch_index.clear(done..end) | store.leaf_index.clear(done..end);
                // The empty square is in neither index.
                self.stage =
                    if has_more { Stage::ClearIndexes(end) } else { Stage::RebuildIndexes(1) };
            }
            Stage::RebuildIndexes(done) => {
                let branches = store.branches.iter().skip(done).take(STEP);
                let hashes = branches.map(|branch| hash_quarters(branch.quarters));
                store.branch_index.extend(hashes.zip(done as Id..));
                let leaves = store.leaves.chunks(store.planes).skip(done).take(STEP);
                store.leaf_index.extend(leaves.map(hash_leaf).zip(done as Id | LEAF..));
                self.stage = Stage::RebuildIndexes(done + STEP);
                return done + STEP >= self.branches.kept.max(self.leaves.kept);
            }
        }
        false
    }
}

/// Frees some of what lies past `length`, and says whether there was any.
fn shorten<T>(list: &mut Vec<T>, length: usize) -> bool {
    let is_longer = list.len() > length;
    if is_longer {
        list.truncate(length.max(list.len().saturating_sub(RELEASE_BYTES / size_of::<T>())));
        release_spare(list);
    }
    is_longer
}

/// What a step of a collection came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collected {
    NotYet,
    Enough,
    /// So little was freed that nearly all the time would go on collecting.
    TooLittle,
}

impl Store {
    /// The branches in `working` stay with their futures, so that a jump in progress loses nothing.
    /// `released_bytes` of the budget have just been freed elsewhere, and count as collected.
    pub fn begin_collection(&mut self, root: Id, working: &[Id], released_bytes: usize) {
        let mut roots = vec![root];
        roots.extend(working.iter().flat_map(|&id| [id, self.future(id)]));
        self.collection =
            Some(Box::new(Collection::new(self, roots, Futures::Keep, released_bytes)));
    }

    /// Takes the collection a step further, and gives `root` its present id.
    pub fn collect_some(&mut self, root: &mut Id) -> Collected {
        let Some(mut collection) = self.collection.take() else { return Collected::Enough };
        let is_finished = collection.step(self);
        *root = collection.current_id(collection.roots[0]);
        let before = collection.full_bytes + collection.released_bytes;
        if !is_finished {
            self.collection = Some(collection);
            Collected::NotYet
        } else if self.square_bytes() < before / 10 * 9 && !self.is_full() {
            Collected::Enough
        } else {
            Collected::TooLittle
        }
    }

    /// Like [`Store::quarters`] for a branch of the tree, but right during a collection too.
    pub fn current_quarters(&self, branch: Id) -> [Id; 4] {
        match &self.collection {
            Some(collection) if branch as usize >= collection.branches.moved => {
                self.quarters(branch).map(|id| collection.current_id(id))
            }
            Some(collection) => self.quarters(branch).map(|id| collection.current_id_from_new(id)),
            None => self.quarters(branch),
        }
    }
}

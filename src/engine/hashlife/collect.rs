//! Garbage collection: keeps the squares that are still wanted, and packs them together.

use super::store::{EMPTY, Id, LEAF, Store, hash_leaf, hash_quarters};
use crate::sys::release_spare;

/// Which squares stay. Once counted, it also tells where each one moves to.
struct Marks {
    words: Vec<u64>,
    /// How many marks come before each word.
    before: Vec<u32>,
}

impl Marks {
    fn new(squares: usize) -> Self {
        let mut marks = Self { words: vec![0; squares.div_ceil(64)], before: Vec::new() };
        marks.insert(EMPTY);
        marks
    }

    /// Says whether the mark is new.
    fn insert(&mut self, index: u32) -> bool {
        let is_new = !self.contains(index);
        self.words[index as usize / 64] |= 1 << (index % 64);
        is_new
    }

    fn contains(&self, index: u32) -> bool {
        self.words[index as usize / 64] >> (index % 64) & 1 == 1
    }

    fn count(&mut self) -> usize {
        let mut total = 0;
        self.before.clear();
        for word in &self.words {
            self.before.push(total);
            total += word.count_ones();
        }
        total as usize
    }

    fn rank(&self, index: u32) -> Option<u32> {
        let word = index as usize / 64;
        let earlier = self.words[word] & ((1 << (index % 64)) - 1);
        self.contains(index).then(|| self.before[word] + earlier.count_ones())
    }
}

struct Survivors {
    branches: Marks,
    leaves: Marks,
}

impl Survivors {
    fn new_id(&self, id: Id) -> Option<Id> {
        match id {
            LEAF.. => self.leaves.rank(id ^ LEAF).map(|index| index | LEAF),
            _ => self.branches.rank(id),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Futures {
    Keep,
    Drop,
}

impl Store {
    /// Frees what it can, and gives `root` its new id. The branches in `working` stay with their
    /// futures, so that a step in progress loses nothing. Says whether there is room to go on.
    pub fn collect(&mut self, root: &mut Id, working: &[Id]) -> bool {
        let full = self.square_bytes();
        let mut roots = vec![*root];
        roots.extend(working.iter().flat_map(|&id| [id, self.branches[id as usize].future]));
        let (mut survivors, mut kept) = self.mark(roots.clone(), Futures::Keep);
        if kept > full / 3 * 2 {
            (survivors, kept) = self.mark(roots, Futures::Drop);
        }
        self.compact(&survivors);
        *root = survivors.new_id(*root).unwrap_or(EMPTY);
        // With less room than this, nearly all the time would go on collecting.
        kept < full / 10 * 9 && !self.is_full()
    }

    /// What can be reached from `pending`, and how many bytes that is.
    fn mark(&self, mut pending: Vec<Id>, futures: Futures) -> (Survivors, usize) {
        let mut branches = Marks::new(self.branches.len());
        let mut leaves = Marks::new(self.leaf_count());
        while let Some(id) = pending.pop() {
            if id >= LEAF {
                leaves.insert(id ^ LEAF);
            } else if branches.insert(id) {
                let branch = &self.branches[id as usize];
                pending.extend(branch.quarters);
                if futures == Futures::Keep {
                    pending.push(branch.future);
                }
            }
        }
        let bytes = branches.count() * size_of_val(&self.branches[0])
            + leaves.count() * size_of_val(self.leaf(EMPTY));
        (Survivors { branches, leaves }, bytes)
    }

    fn compact(&mut self, survivors: &Survivors) {
        let mut indexes = 0..;
        self.branches.retain_mut(|branch| {
            let stays = indexes.next().is_some_and(|index| survivors.branches.contains(index));
            if stays {
                branch.quarters = branch.quarters.map(|id| survivors.new_id(id).unwrap_or(EMPTY));
                match survivors.new_id(branch.future) {
                    Some(future) => branch.future = future,
                    None => branch.set_future(EMPTY, 0),
                }
            }
            stays
        });
        let mut indexes = (0..).flat_map(|index| std::iter::repeat_n(index, self.planes));
        self.leaves.retain(|_| indexes.next().is_some_and(|at| survivors.leaves.contains(at)));
        release_spare(&mut self.branches);
        release_spare(&mut self.leaves);

        let branches = self.branches.iter().map(|branch| hash_quarters(branch.quarters));
        self.branch_index.refill(branches.zip(0..).skip(1));
        self.leaf_index.refill(self.leaves.chunks(self.planes).map(hash_leaf).zip(LEAF..).skip(1));
    }
}

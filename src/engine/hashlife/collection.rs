//! The state of a garbage collection: which squares survive, and where each has moved so far.

use super::id::{EMPTY, Id, LEAF};

/// How many squares one step of a collection deals with.
pub const STEP: usize = 1024;

/// A bit for each square that survives. Once counted, it also tells where each one moves to.
pub struct MarkBits {
    words: Vec<u64>,
    /// How many marks come before each word.
    before: Vec<u32>,
}

impl MarkBits {
    fn new(squares: usize) -> Self {
        let mut marks = Self { words: vec![0; squares.div_ceil(64)], before: Vec::new() };
        marks.insert(EMPTY);
        marks
    }

    /// Marks a square. Returns false if it was marked already.
    pub fn insert(&mut self, index: u32) -> bool {
        let is_new = !self.contains(index);
        self.words[index as usize / 64] |= 1 << (index % 64);
        is_new
    }

    pub fn contains(&self, index: u32) -> bool {
        self.words[index as usize / 64] >> (index % 64) & 1 == 1
    }

    pub fn count(&mut self) -> usize {
        let mut total = 0;
        self.before.clear();
        for word in &self.words {
            self.before.push(total);
            total += word.count_ones();
        }
        total as usize
    }

    /// The marked index that has so many marks before it.
    fn select(&self, rank: u32) -> u32 {
        let word = self.before.partition_point(|&before| before <= rank) - 1;
        let later = (self.before[word]..rank).fold(self.words[word], |bits, _| bits & (bits - 1));
        64 * word as u32 + later.trailing_zeros()
    }

    /// How many marks come before this index.
    fn rank(&self, index: u32) -> u32 {
        let word = index as usize / 64;
        self.before[word] + (self.words[word] & ((1 << (index % 64)) - 1)).count_ones()
    }
}

/// The survivors among the branches or among the leaves, and how far they have been moved.
pub struct Compaction {
    pub marks: MarkBits,
    /// How many squares there were, and how many of them stay.
    pub total: usize,
    pub kept: usize,
    /// The survivors below this index are in their new places.
    pub moved: usize,
}

impl Compaction {
    pub fn new(total: usize) -> Self {
        Self { marks: MarkBits::new(total), total, kept: 0, moved: 0 }
    }

    /// The old and new index of each of the next few survivors, which the caller must move.
    pub fn advance(&mut self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let indexes = self.moved as u32..self.total.min(self.moved + STEP) as u32;
        self.moved = indexes.end as usize;
        let first = self.marks.rank(indexes.start) as usize;
        let staying = indexes.filter(|&index| self.marks.contains(index));
        staying.map(|index| index as usize).collect::<Vec<_>>().into_iter().zip(first..)
    }
}

/// Whether a surviving branch's memoized future survives with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Futures {
    Keep,
    Drop,
}

/// The stages of a collection, in order.
#[derive(Clone, Copy)]
pub enum Stage {
    Mark(Futures),
    MoveLeaves,
    MoveBranches,
    Release,
    /// So many slots are cleared.
    ClearIndexes(usize),
    /// So many squares are back in the indexes.
    RebuildIndexes(usize),
}

/// A collection that is under way.
pub struct Collection {
    pub stage: Stage,
    /// The tree's root and then the other squares that must stay, by their old ids.
    pub roots: Vec<Id>,
    /// Squares that are reached and not yet marked.
    pub pending: Vec<Id>,
    pub branches: Compaction,
    pub leaves: Compaction,
    /// What the squares took at the start.
    pub full_bytes: usize,
    /// How much of the budget was freed outside the store, just before the start.
    pub released_bytes: usize,
}

impl Collection {
    /// The id that a survivor has at the end.
    pub fn new_id(&self, id: Id) -> Id {
        match id {
            LEAF.. => self.leaves.marks.rank(id ^ LEAF) | LEAF,
            _ => self.branches.marks.rank(id),
        }
    }

    /// The id that a survivor has now, given the one that it has at the end. The leaves must all
    /// have moved.
    pub fn current_id_from_new(&self, id: Id) -> Id {
        let Compaction { marks, total, moved, .. } = &self.branches;
        let has_moved = id >= LEAF || moved == total || id < marks.rank(*moved as u32);
        if has_moved { id } else { marks.select(id) }
    }

    /// The id that a survivor has now, given the one that it had at the start.
    pub fn current_id(&self, id: Id) -> Id {
        let list = if id >= LEAF { &self.leaves } else { &self.branches };
        if ((id & !LEAF) as usize) < list.moved { self.new_id(id) } else { id }
    }
}

//! Looks up many squares at once, in passes, so that the cache misses of each pass overlap.
//!
//! The first pass fetches the buckets. The second takes for each square an entry with its hash, and
//! the third adds the squares that had none. The last makes sure of the entries that were taken.
//! Each sorts out its cases without branching, and leaves a list for the next.

use super::id::{EMPTY, Id};

/// A set of stored squares, and a list of wanted ones, which are known by their places in it.
pub trait LookupTarget {
    fn prefetch_bucket(&self, hash: u32);
    /// An id that has this hash, or [`EMPTY`] if none is at hand. It starts to fetch that square.
    fn guess(&self, hash: u32) -> Id;
    /// Starts to fetch the place at which a square with this hash would be added.
    fn prefetch_vacancy(&self, hash: u32);
    fn is_match(&self, id: Id, place: usize) -> bool;
    /// The id of a wanted square, which is added if it is new.
    fn find_or_add(&mut self, hash: u32, place: usize) -> Id;
}

#[derive(Clone, Copy, Default)]
struct BatchedLookup {
    place: u32,
    hash: u32,
}

/// Working space for looking up squares.
#[derive(Default)]
pub struct Lookups {
    /// The squares that have live cells, and later those of them that have a guess.
    listed: Vec<BatchedLookup>,
    missing: Vec<BatchedLookup>,
}

impl Lookups {
    /// Sets `ids` to those of the wanted squares, given each one's hash and whether it has life.
    #[inline(always)]
    pub fn run(
        &mut self,
        mut target: impl LookupTarget,
        wanted: impl ExactSizeIterator<Item = (u32, bool)>,
        ids: &mut Vec<Id>,
    ) {
        ids.clear();
        ids.resize(wanted.len(), EMPTY);
        if self.listed.len() < ids.len() {
            self.listed.resize(ids.len(), BatchedLookup::default());
            self.missing.resize(ids.len(), BatchedLookup::default());
        }
        let (listed, missing, ids) = (&mut self.listed[..], &mut self.missing[..], &mut ids[..]);
        let (mut count, mut guesses, mut misses) = (0, 0, 0);
        for (place, (hash, is_alive)) in (0..).zip(wanted) {
            target.prefetch_bucket(hash);
            listed[count] = BatchedLookup { place, hash };
            count += usize::from(is_alive);
        }
        for i in 0..count {
            let lookup = listed[i];
            let id = target.guess(lookup.hash);
            (ids[lookup.place as usize], listed[guesses], missing[misses]) = (id, lookup, lookup);
            guesses += usize::from(id != EMPTY);
            misses += usize::from(id == EMPTY);
        }
        missing[..misses].iter().for_each(|lookup| target.prefetch_vacancy(lookup.hash));
        for &BatchedLookup { place, hash } in &missing[..misses] {
            ids[place as usize] = target.find_or_add(hash, place as usize);
        }
        for &BatchedLookup { place, hash } in &listed[..guesses] {
            if !target.is_match(ids[place as usize], place as usize) {
                std::hint::cold_path();
                ids[place as usize] = target.find_or_add(hash, place as usize);
            }
        }
    }
}

//! The changes that wait for the end of a generation, and the tiles that they will add.

use rustc_hash::FxHashSet;

use super::store::ByteStore;
use super::tiling::Tiling;
use crate::pattern::{Point, Rect};

/// New states that wait for the end of the generation.
pub struct PendingChange {
    /// It lies within one tile.
    pub area: Rect,
    /// Where its top left cell is in the buffer of next states, and how far it is from row to row.
    pub start: usize,
    pub stride: usize,
}

/// The changes of one generation.
#[derive(Default)]
pub struct PendingChanges {
    pub list: Vec<PendingChange>,
    /// The tiles that the first `counted` changes need and the store lacks, by their top left cells.
    missing: FxHashSet<Point>,
    counted: usize,
}

impl PendingChanges {
    pub fn clear(&mut self) {
        self.list.clear();
        self.missing.clear();
        self.counted = 0;
    }

    /// How many tiles these changes, and any within `area`, would add to `store`. The store must
    /// keep the same tiles from one call to the next, until the changes are cleared.
    pub fn new_tiles(&mut self, tiling: Tiling, store: &ByteStore, area: Rect) -> u64 {
        let missing =
            |area: Rect| Some(tiling.locate(area.min).0).filter(|&at| !store.has_tile(at));
        self.missing.extend(self.list[self.counted..].iter().filter_map(|new| missing(new.area)));
        self.counted = self.list.len();
        let mut count = self.missing.len() as u64;
        tiling.for_each_piece(area, &mut |piece, _| {
            count += u64::from(missing(piece).is_some_and(|at| !self.missing.contains(&at)));
        });
        count
    }
}

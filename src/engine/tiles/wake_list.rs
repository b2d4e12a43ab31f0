//! Collects the tiles that a thread's visits must wake, while the grid can only be read.

use super::directions::Directions;
use super::grid::{Tile, TileGrid};
use crate::engine::kernel::{Kernel, Vector};

/// The tiles that will see a change.
#[derive(Default)]
pub struct WakeList {
    /// The first `count` are tiles to wake, some of them several times.
    tiles: Vec<Tile>,
    count: usize,
    /// The changes that are also seen where the grid has no link.
    unlinked: Vec<(Tile, Directions)>,
}

impl WakeList {
    pub fn clear(&mut self) {
        self.count = 0;
        self.unlinked.clear();
    }

    /// Wakes the tiles, and adds those that are missing.
    pub fn wake(&self, grid: &mut TileGrid) {
        grid.awake.extend(&self.tiles[..self.count]);
        self.unlinked.iter().for_each(|&(tile, seen)| grid.wake_around(tile, seen));
    }

    /// Wakes the tiles that have one of `flags`, which start at tile `first`, and keeps the others.
    pub fn move_to_flags(&mut self, flags: &mut [u8], first: Tile) {
        let (tiles, mut kept) = (&mut self.tiles[..self.count], 0);
        for index in 0..tiles.len() {
            let tile = tiles[index];
            match flags.get_mut(tile.wrapping_sub(first) as usize) {
                Some(flag) => *flag = 1,
                None => (tiles[kept], kept) = (tile, kept + 1),
            }
        }
        self.count = kept;
    }
}

/// Adds to a list the tiles that see the changes in `tiles`.
pub struct WakeListing<'a> {
    pub grid: &'a TileGrid,
    pub tiles: &'a [Tile],
    pub directions: &'a [Directions],
    pub list: &'a mut WakeList,
}

impl Kernel for WakeListing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { grid, tiles, directions, list } = self;
        let room = list.count + 9 * tiles.len();
        if list.tiles.len() < room {
            list.tiles.resize(room, 0);
        }
        let (around, unlinked) = (&grid.around[..], &grid.unlinked[..]);
        let (woken, mut count) = (&mut list.tiles[..], list.count);
        for (&tile, &seen) in tiles.iter().zip(directions) {
            if seen.meets(unlinked[tile as usize]) {
                list.unlinked.push((tile, seen));
            } else {
                count += seen.list::<V>(tile, around[tile as usize], &mut woken[count..]);
            }
        }
        list.count = count;
    }
}

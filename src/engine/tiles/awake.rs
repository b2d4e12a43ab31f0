//! The set of tiles that the next round must visit.

use crate::engine::kernel::pack;

/// How many flags are tested at once.
const PAGE: usize = 64;
/// Fewer tiles than this stay in the cache, in whatever order they are visited.
const MIN_SORTED: usize = 1024;
/// Sorting reads the flags of all the tiles, which pays only if one in so many is awake.
const MAX_SPARSENESS: usize = 256;

/// A set of tile indices. It never yields tile 0, which stands for the tiles that do not exist.
pub struct AwakeSet {
    /// 1 for each tile in the set, and for tile 0. The length is a multiple of [`PAGE`].
    flags: Vec<u8>,
    /// The first `count` are the tiles in the set, in the order in which they woke.
    queue: Vec<u32>,
    count: usize,
    /// Whether there may be tiles in the set that `queue` lacks.
    is_queue_partial: bool,
}

impl Default for AwakeSet {
    fn default() -> Self {
        let mut flags = vec![0; PAGE];
        flags[0] = 1;
        Self { flags, queue: Vec::new(), count: 0, is_queue_partial: false }
    }
}

impl AwakeSet {
    /// Makes room for the indices below `tiles`.
    pub fn grow_to(&mut self, tiles: usize) {
        if tiles > self.flags.len() {
            self.flags.resize(tiles.next_multiple_of(PAGE), 0);
        }
    }

    pub fn contains(&self, tile: u32) -> bool {
        self.flags[tile as usize] != 0
    }

    /// Adds tiles, any of which may be in the set already.
    pub fn extend(&mut self, tiles: &[u32]) {
        let room = (self.count + tiles.len()).min(self.flags.len());
        if self.queue.len() < room {
            self.queue.resize(room, 0);
        }
        let (flags, queue, mut count) = (&mut self.flags[..], &mut self.queue[..], self.count);
        for &tile in tiles {
            // A duplicate is written too, and then overwritten, which saves a branch.
            queue[count] = tile;
            count += usize::from(std::mem::replace(&mut flags[tile as usize], 1) ^ 1);
        }
        self.count = count;
    }

    /// A byte for each tile, which adds it to the set when it is made 1. Threads can split these.
    pub fn flags_mut(&mut self) -> &mut [u8] {
        self.is_queue_partial = true;
        &mut self.flags
    }

    /// Moves the tiles to `list`. Returns true if they are many, in which case they are in order.
    pub fn take(&mut self, list: &mut Vec<u32>) -> bool {
        list.clear();
        let count = std::mem::take(&mut self.count);
        let many = MIN_SORTED.max(self.flags.len() / MAX_SPARSENESS);
        if !std::mem::take(&mut self.is_queue_partial) && count < many {
            list.extend_from_slice(&self.queue[..count]);
            let flags = &mut self.flags[..];
            list.iter().for_each(|&tile| flags[tile as usize] = 0);
            return false;
        }
        self.flags[0] = 0;
        for (page, flags) in self.flags.as_chunks_mut::<PAGE>().0.iter_mut().enumerate() {
            if *flags != [0; PAGE] {
                let mut tiles = 0u64;
                pack(flags, std::slice::from_mut(&mut tiles), |eight| eight);
                *flags = [0; PAGE];
                list.extend((0..tiles.count_ones()).map(|_| {
                    let lowest = tiles.trailing_zeros();
                    tiles &= tiles - 1;
                    (page * PAGE) as u32 + lowest
                }));
            }
        }
        self.flags[0] = 1;
        list.len() >= many
    }
}

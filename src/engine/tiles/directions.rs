//! Sets of the tiles around a tile, which say who must hear of a change in it.

use super::geometry::{EAST_BITS, WEST_BITS};
use crate::engine::kernel::{Lanes, Vector};

/// The steps to a tile's neighbors, in reading order. Direction `7 - d` is the opposite of `d`.
pub const STEPS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A set of the tiles that a window touches, with a bit for each.
///
/// ```text
/// 0 1 2
/// 3 8 4    8 is the tile itself
/// 5 6 7
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Directions(pub u16);

/// For each set of neighbors, the permutation that brings their lanes to the front.
pub static PACKINGS: [Lanes; 256] = {
    let mut packings = [Lanes::ZERO; 256];
    let mut set = 0;
    while set < 256 {
        let (mut rest, mut lane) = (set as u32, 0);
        while rest != 0 {
            packings[set].0[lane / 2] |= (rest.trailing_zeros() as u64) << (lane % 2 * 32);
            (rest, lane) = (rest & (rest - 1), lane + 1);
        }
        set += 1;
    }
    packings
};

impl Directions {
    pub const NONE: Self = Self(0);
    pub const ITSELF: Self = Self(0x100);
    pub const ALL: Self = Self(0x1ff);

    /// The tiles that can see any of some cells of a tile. `outer` is the first vector of those
    /// cells, and `all` is the union of all three.
    #[inline(always)]
    pub fn that_see(outer: Lanes, all: Lanes) -> Self {
        let union = |word: u64| (word | word >> 32) as u32;
        let (top, bottom) = (union(outer.0[0] | outer.0[1]), union(outer.0[2] | outer.0[3]));
        let all = union(all.0[0] | all.0[1] | all.0[2] | all.0[3]);
        let bit = |cells: u32, direction: u32| u16::from(cells != 0) << direction;
        let along = |row: u32| bit(row & WEST_BITS, 0) | bit(row, 1) | bit(row & EAST_BITS, 2);
        let level = bit(all & WEST_BITS, 3) | bit(all & EAST_BITS, 4) | bit(all, 8);
        Self(along(top) | level | along(bottom) << 5)
    }

    /// Whether the two sets have a tile in common.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Writes the tiles of the set at the start of `list`, which needs room for nine, and says how
    /// many they are. Which they are cannot be foreseen, so this does without branching on it.
    #[inline(always)]
    pub fn list<V: Vector>(self, tile: u32, around: [u32; 8], list: &mut [u32]) -> usize {
        let packing = V::load(&PACKINGS[usize::from(self.0 as u8)]);
        let packed = V::load(&Lanes::from_u32s(around)).permute32(packing).lanes();
        let list = &mut list[..9];
        list[0] = tile;
        for lane in 0..8 {
            list[1 + lane] = packed.u32_at(lane);
        }
        // A set that has a neighbor has the tile itself, too.
        self.0.count_ones() as usize
    }
}

//! One bit plane of a tile's cells, and how a window is put together from nine of them.
//!
//! The rows are folded in the middle: the low half of each vector counts down from the top, and the
//! high half up from the bottom. The first vector thus holds all that the tiles above and below can
//! see, and a whole window is that of the margin followed by the tile's own three.
//!
//! ```text
//!              lanes 0 to 3     lanes 4 to 7      The numbers are rows of the window. A lane is
//! (margin)     0   1   2   3   31  30  29  28     a row of 32 cells, with its leftmost cell in the
//! vector 0     4   5   6   7   27  26  25  24     lowest bit. At rest, the four cells at each of
//! vector 1     8   9  10  11   23  22  21  20     its ends are dead.
//! vector 2    12  13  14  15   19  18  17  16
//! ```

use super::directions::Directions;
use super::geometry::{CORE, CORE_BITS, MARGIN};
use crate::engine::kernel::{Lanes, Vector};

/// One bit plane of a tile's 24x24 cells.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TilePlane(pub [Lanes; 3]);

/// The vector and lane for each of a tile's own rows, as eight times the one plus the other.
const LANES: [u8; CORE] =
    [0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 18, 19, 23, 22, 21, 20, 15, 14, 13, 12, 7, 6, 5, 4];

impl TilePlane {
    /// Row `y` of the window, which must be one of the tile's own.
    #[inline(always)]
    pub fn row(&self, y: usize) -> u32 {
        let lane = usize::from(LANES[y - MARGIN]);
        self.0[lane / 8].u32_at(lane % 8)
    }

    /// Flips the cells of row `y` of the window that `bits` marks.
    #[inline(always)]
    pub fn flip(&mut self, y: usize, bits: u32) {
        let lane = usize::from(LANES[y - MARGIN]);
        self.0[lane / 8].0[lane % 8 / 2] ^= u64::from(bits) << (lane % 2 * 32);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().flat_map(|lanes| lanes.0).fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.0.iter().map(Lanes::count_ones).sum()
    }

    /// Which of the tiles around can see any of these cells.
    pub fn seen_from(&self) -> Directions {
        let [a, b, c] = self.0;
        Directions::that_see(a, Lanes(std::array::from_fn(|i| a.0[i] | b.0[i] | c.0[i])))
    }

    #[inline(always)]
    pub fn load<V: Vector>(&self) -> [V; 3] {
        [V::load(&self.0[0]), V::load(&self.0[1]), V::load(&self.0[2])]
    }

    #[inline(always)]
    pub fn of<V: Vector>([a, b, c]: [V; 3]) -> Self {
        Self([a.lanes(), b.lanes(), c.lanes()])
    }
}

/// A vector of these eight 32-bit lanes.
#[inline(always)]
pub fn constant<V: Vector>(lanes: [u32; 8]) -> V {
    V::load(&Lanes::from_u32s(lanes))
}

/// The folded window of a tile. `around` is in the order of [`Directions`].
#[inline(always)]
pub fn folded_window<V: Vector>(own: &TilePlane, around: [&TilePlane; 8]) -> [V; 4] {
    let [north_west, north, north_east, west, east, south_west, south, south_east] = around;
    let facing = across::<V>(
        join_halves(V::load(&south_west.0[0]), V::load(&north_west.0[0])),
        join_halves(V::load(&south.0[0]), V::load(&north.0[0])),
        join_halves(V::load(&south_east.0[0]), V::load(&north_east.0[0])),
    );
    let (west, own, east) = (west.load(), own.load(), east.load());
    [
        facing.permute32(constant([7, 6, 5, 4, 3, 2, 1, 0])),
        across(west[0], own[0], east[0]),
        across(west[1], own[1], east[1]),
        across(west[2], own[2], east[2]),
    ]
}

/// A folded window, in the layout of a [`Square`](crate::engine::window::Square).
#[inline(always)]
pub fn unfold<V: Vector>(window: [V; 4]) -> [V; 4] {
    V::transpose_halves(mirror_high_halves(window))
}

/// The tile's own cells of a window in the layout of a [`Square`](crate::engine::window::Square).
#[inline(always)]
pub fn fold_core<V: Vector>(window: [V; 4]) -> [V; 3] {
    let [_, a, b, c] = mirror_high_halves(V::transpose_halves(window));
    let core = constant::<V>([CORE_BITS; 8]);
    [a & core, b & core, c & core]
}

/// Reverses the order of the sixteen lanes in the high halves.
#[inline(always)]
fn mirror_high_halves<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let mirror = constant([3, 2, 1, 0, 7, 6, 5, 4]);
    [
        join_halves(a, d.permute32(mirror)),
        join_halves(b, c.permute32(mirror)),
        join_halves(c, b.permute32(mirror)),
        join_halves(d, a.permute32(mirror)),
    ]
}

/// The low half of one vector, and the high half of another.
#[inline(always)]
fn join_halves<V: Vector>(low: V, high: V) -> V {
    constant::<V>([!0, !0, !0, !0, 0, 0, 0, 0]).select(low, high)
}

/// The middle one of three tiles side by side, with its margins from the other two.
#[inline(always)]
pub fn across<V: Vector>(west: V, middle: V, east: V) -> V {
    west.shr32(CORE as u32) | middle | east.shl32(CORE as u32)
}

//! Takes one 24x24 tile of a soup four generations on, without leaving the registers.
//!
//! With a margin of four from its neighbors, a tile fills four vectors. Row y of the 32 is in lane
//! y / 4 of vector y % 4, so the margins above and below are exactly the first and last lanes.

use crate::engine::kernel::{Lanes, Sum, Totalistic, Vector};

/// Generations in a round, and cells in a margin.
pub const ROUND: u64 = 4;
pub const SIDE: i64 = 24;
/// The columns of a lane that are the tile's own, and those that its neighbors see.
const OWN: u32 = 0x0fff_fff0;
const WEST_EDGE: u32 = 0x0000_00f0;
const EAST_EDGE: u32 = 0x0f00_0000;

/// All that is not the tile's own is 0.
pub type Rows = [Lanes; 4];

/// Who will see that a tile has changed.
pub struct Stir {
    pub is_changed: bool,
    /// A bit for each of its eight neighbors, in reading order.
    pub directions: u8,
}

/// Computes a tile's next round.
#[inline(always)]
pub fn visit<V: Vector, R: Totalistic>(
    rule: &R,
    all: &[Rows],
    index: u32,
    links: &[u32; 8],
    out: &mut Rows,
) -> Stir {
    let old = &all[index as usize];
    let north = [&all[links[0] as usize], &all[links[1] as usize], &all[links[2] as usize]];
    let middle = [&all[links[3] as usize], old, &all[links[4] as usize]];
    let south = [&all[links[5] as usize], &all[links[6] as usize], &all[links[7] as usize]];
    let mut rows = [V::zero(); 4];
    for (vector, row) in rows.iter_mut().enumerate() {
        // Only the lanes that face this tile matter, so one shift serves above and below.
        let is_north = constant::<V>([0, 0, 0, 0, 0, 0, !0, 0]);
        let facing = across(
            is_north.select(V::load(&north[0][vector]), V::load(&south[0][vector])),
            is_north.select(V::load(&north[1][vector]), V::load(&south[1][vector])),
            is_north.select(V::load(&north[2][vector]), V::load(&south[2][vector])),
        );
        let [west, own, east] = middle;
        let level = across(V::load(&west[vector]), V::load(&own[vector]), V::load(&east[vector]));
        *row = level | facing.permute32(constant([6, 0, 0, 0, 0, 0, 0, 1]));
    }
    for _ in 0..ROUND {
        let sums = [line(rows[0]), line(rows[1]), line(rows[2]), line(rows[3])];
        let above = permuted(sums[3], constant([0, 0, 1, 2, 3, 4, 5, 6]));
        let below = permuted(sums[0], constant([1, 2, 3, 4, 5, 6, 7, 7]));
        let [a, b] = rule.next_two([above, sums[0], sums[1], sums[2]], [rows[0], rows[1]]);
        let [c, d] = rule.next_two([sums[1], sums[2], sums[3], below], [rows[2], rows[3]]);
        rows = [a, b, c, d];
    }
    let mut changes = V::zero();
    for vector in 0..4 {
        let own = rows[vector] & constant([0, OWN, OWN, OWN, OWN, OWN, OWN, 0]);
        changes = changes | own ^ V::load(&old[vector]);
        own.store(&mut out[vector]);
    }
    let Lanes([a, b, c, d]) = changes.lanes();
    let anywhere = a | b | c | d;
    let (top, anywhere, bottom) = ((a >> 32) as u32, (anywhere | anywhere >> 32) as u32, d as u32);
    let sees = [
        top & WEST_EDGE,
        top,
        top & EAST_EDGE,
        anywhere & WEST_EDGE,
        anywhere & EAST_EDGE,
        bottom & WEST_EDGE,
        bottom,
        bottom & EAST_EDGE,
    ];
    let mut directions = 0;
    for (direction, changes) in sees.into_iter().enumerate() {
        directions |= u8::from(changes != 0) << direction;
    }
    Stir { is_changed: anywhere != 0, directions }
}

#[inline(always)]
pub fn constant<V: Vector>(lanes: [u32; 8]) -> V {
    V::load(&Lanes::from_u32s(lanes))
}

/// The middle one of three tiles side by side, with its margins from the other two.
#[inline(always)]
fn across<V: Vector>(west: V, middle: V, east: V) -> V {
    west.shr32(SIDE as u32) | middle | east.shl32(SIDE as u32)
}

#[inline(always)]
fn line<V: Vector>(row: V) -> Sum<V> {
    Sum::of(row.shl32(1), row, row.shr32(1))
}

#[inline(always)]
fn permuted<V: Vector>(sum: Sum<V>, sources: V) -> Sum<V> {
    Sum { ones: sum.ones.permute32(sources), twos: sum.twos.permute32(sources) }
}

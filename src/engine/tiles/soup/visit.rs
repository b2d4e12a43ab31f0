//! Makes a window of one 24x24 tile of a soup, and takes the tile back out of it.
//!
//! A tile is a [`Square`] with an empty margin, so the margins above and below are exactly the first
//! and last lanes of each vector.

use crate::engine::kernel::{Lanes, Vector};
use crate::engine::tiles::geometry::{CORE_BITS, EAST_BITS, WEST_BITS};
use crate::engine::tiles::plane::{across, constant};
use crate::engine::window::Square;

/// Whether a visit changed a tile, and which of its neighbors have a changed cell in their margins.
pub struct TileChange {
    /// Whether any of the tile's own cells changed.
    pub is_changed: bool,
    /// A bit for each of its eight neighbors, in reading order.
    pub directions: u8,
}

/// The cells of tile `index`, with the margin filled in. `links` are its neighbors.
#[inline(always)]
pub fn gather<V: Vector>(all: &[Square], index: u32, links: &[u32; 8]) -> [V; 4] {
    let old = &all[index as usize];
    let north = [&all[links[0] as usize], &all[links[1] as usize], &all[links[2] as usize]];
    let middle = [&all[links[3] as usize], old, &all[links[4] as usize]];
    let south = [&all[links[5] as usize], &all[links[6] as usize], &all[links[7] as usize]];
    let mut rows = [V::zero(); 4];
    for (vector, row) in rows.iter_mut().enumerate() {
        // Only the lanes that face this tile matter, so one shift serves above and below.
        let is_north = constant::<V>([0, 0, 0, 0, 0, 0, !0, 0]);
        let facing = across(
            is_north.select(V::load(&north[0].0[vector]), V::load(&south[0].0[vector])),
            is_north.select(V::load(&north[1].0[vector]), V::load(&south[1].0[vector])),
            is_north.select(V::load(&north[2].0[vector]), V::load(&south[2].0[vector])),
        );
        let [west, own, east] = middle;
        let level =
            across(V::load(&west.0[vector]), V::load(&own.0[vector]), V::load(&east.0[vector]));
        *row = level | facing.permute32(constant([6, 0, 0, 0, 0, 0, 0, 1]));
    }
    rows
}

/// Writes to `out` the tile's own cells of a window that has been stepped, and compares them with
/// `old`.
#[inline(always)]
pub fn accept<V: Vector>(rows: [V; 4], old: &Square, out: &mut Square) -> TileChange {
    const C: u32 = CORE_BITS;
    let mut changes = V::zero();
    for (vector, row) in rows.into_iter().enumerate() {
        let own = row & constant([0, C, C, C, C, C, C, 0]);
        changes = changes | own ^ V::load(&old.0[vector]);
        own.store(&mut out.0[vector]);
    }
    let Lanes([a, b, c, d]) = changes.lanes();
    let anywhere = a | b | c | d;
    let (top, anywhere, bottom) = ((a >> 32) as u32, (anywhere | anywhere >> 32) as u32, d as u32);
    TileChange { is_changed: anywhere != 0, directions: seen_from(top, anywhere, bottom) }
}

/// The neighbors that see some cells, given the union of their top four rows, of all their rows and
/// of their bottom four.
#[inline(always)]
pub fn seen_from(top: u32, anywhere: u32, bottom: u32) -> u8 {
    let sees = [
        top & WEST_BITS,
        top,
        top & EAST_BITS,
        anywhere & WEST_BITS,
        anywhere & EAST_BITS,
        bottom & WEST_BITS,
        bottom,
        bottom & EAST_BITS,
    ];
    let mut directions = 0;
    for (direction, changes) in sees.into_iter().enumerate() {
        directions |= u8::from(changes != 0) << direction;
    }
    directions
}

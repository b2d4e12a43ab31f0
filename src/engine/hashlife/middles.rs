//! Presents groups of four leaves to a rule as 32x32 windows, and takes back their middles.

use super::id::Id;
use super::leaf::Leaf;
use super::store::Store;
use crate::engine::kernel::{Lanes, Vector};
use crate::engine::window::Windows;

/// Groups of four leaves, whose middles go to `results`, plane by plane.
pub struct Middles<'a> {
    pub store: &'a Store,
    pub groups: &'a [[Id; 4]],
    pub results: &'a mut [Leaf],
}

const LOW_HALVES: u64 = 0x0000_ffff_0000_ffff;

impl Middles<'_> {
    /// The even rows and the odd rows of two leaves side by side.
    #[inline(always)]
    fn side_by_side<V: Vector>(&self, west: Id, east: Id, plane: usize) -> [[u64; 4]; 2] {
        let west = V::load(&Lanes(self.store.leaf(west)[plane].0));
        let east = V::load(&Lanes(self.store.leaf(east)[plane].0));
        let low = V::splat(LOW_HALVES);
        [(west & low | east.shl32(16)).lanes().0, (west.shr32(16) | east.and_not(low)).lanes().0]
    }
}

impl Windows for Middles<'_> {
    #[inline(always)]
    fn count(&self) -> usize {
        self.groups.len()
    }

    #[inline(always)]
    fn gather<V: Vector>(&self, index: usize, plane: usize) -> [V; 4] {
        let [nw, ne, sw, se] = self.groups[index];
        let [top_even, top_odd] = self.side_by_side::<V>(nw, ne, plane);
        let [even, odd] = self.side_by_side::<V>(sw, se, plane);
        [
            V::load(&Lanes([top_even[0], top_even[1], even[0], even[1]])),
            V::load(&Lanes([top_odd[0], top_odd[1], odd[0], odd[1]])),
            V::load(&Lanes([top_even[2], top_even[3], even[2], even[3]])),
            V::load(&Lanes([top_odd[2], top_odd[3], odd[2], odd[3]])),
        ]
    }

    #[inline(always)]
    fn accept<V: Vector>(&mut self, index: usize, plane: usize, rows: [V; 4]) {
        let low = V::splat(LOW_HALVES);
        let first = low.select(rows[0].shr32(8), rows[1].shl32(8)).lanes().0;
        let second = low.select(rows[2].shr32(8), rows[3].shl32(8)).lanes().0;
        self.results[index * self.store.planes + plane] =
            Leaf([first[1], first[2], second[1], second[2]]);
    }
}

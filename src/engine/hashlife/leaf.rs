//! The 16x16 squares at the bottom of the tree, and how four of them make a window.

use super::store::{Id, Store};
use crate::engine::kernel::{Lanes, Vector};
use crate::engine::window::Windows;

/// One bit plane. The rows are in the order that turns into a window's with the least shuffling:
/// 0, 1, 4, 5, 8, 9, 12, 13, and then the others.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Leaf(pub [u64; 4]);

/// The word that holds a row, and its first bit there.
const fn place(y: usize) -> (usize, usize) {
    ((y & 2) + y / 8, (y & 1) * 16 + (y & 4) * 8)
}

impl Leaf {
    pub fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        let mut words = [0; 4];
        for y in 0..16 {
            let (word, bit) = place(y);
            words[word] |= u64::from(row(y)) << bit;
        }
        Self(words)
    }

    pub fn row(&self, y: usize) -> u16 {
        let (word, bit) = place(y);
        (self.0[word] >> bit) as u16
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    pub fn population(&self) -> u32 {
        Lanes(self.0).count_ones()
    }
}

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

//! Steps windows one at a time, and under a large table cell by cell, where something can change.
//!
//! The machines built in such rules are mostly wire that lies still. After the first generation,
//! a cell is looked up only if it or a neighbor has just changed.

use super::{MAX_PLANES, SIDE, Square, Windows, set_bits};
use crate::engine::kernel::{Kernel, Vector};
use crate::rule::Table;

/// Steps windows one at a time.
pub struct OneByOne<'a, W> {
    pub windows: W,
    /// Advances one window's bit planes by so many generations.
    pub step: &'a dyn Fn(&mut [Square], usize),
    pub generations: u32,
    pub planes: usize,
}

impl<W: Windows> Kernel for OneByOne<'_, W> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let mut all_planes = [Square::default(); MAX_PLANES];
        let planes = &mut all_planes[..self.planes];
        for index in 0..self.windows.count() {
            for (plane, square) in planes.iter_mut().enumerate() {
                *square = Square::of(self.windows.gather::<V>(index, plane));
            }
            if self.generations > 0 {
                (self.step)(planes, self.generations as usize);
            }
            for (plane, square) in planes.iter().enumerate() {
                self.windows.accept::<V>(index, plane, square.load());
            }
        }
    }
}

/// Advances a window by looking up single cells in a rule table.
pub fn step(table: &Table, planes: &mut [Square], generations: usize) {
    let mut states = [[0u8; SIDE]; SIDE];
    // Empty space stays empty, so to begin with it is as if every other cell had just changed.
    let mut changed = [0u32; SIDE];
    for (plane, square) in planes.iter().enumerate() {
        for y in 0..SIDE {
            changed[y] |= square.row(y);
            set_bits(square.row(y)).for_each(|x| states[y][x] |= 1 << plane);
        }
    }
    for ring in 1..=generations {
        let (before, changed_before) = (states, std::mem::take(&mut changed));
        for y in ring..SIDE - ring {
            let near = changed_before[y - 1] | changed_before[y] | changed_before[y + 1];
            for x in set_bits((near << 1 | near | near >> 1) & u32::MAX << ring & u32::MAX >> ring)
            {
                let state = table.next(&std::array::from_fn(|at| {
                    before[y + at / 3 - 1][(x + at % 3 - 1) % SIDE]
                }));
                let flipped = state ^ before[y][x];
                states[y][x] = state;
                changed[y] |= u32::from(flipped != 0) << x;
                set_bits(flipped.into()).for_each(|plane| planes[plane].flip(y, 1 << x));
            }
        }
    }
}

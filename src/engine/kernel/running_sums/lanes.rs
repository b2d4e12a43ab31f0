//! Counts in lanes of 8, 16 or 32 bits, a chunk of cells at a time.
//!
//! A loop over one chunk has a fixed length, so the compiler turns it into a few vector
//! instructions with no loop for a remainder. Rows are rounded up to whole chunks instead.

use bytemuck::Pod;

/// How many cells are worked on at once.
pub const CHUNK: usize = 32;

/// An unsigned integer that holds a count. Sums wrap, which does no harm to a total that fits.
pub trait CountLane: Pod + Ord {
    /// The low bits of `count`.
    fn of(count: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! count_lanes {
    ($($type:ty),+) => {$(
        impl CountLane for $type {
            #[inline(always)]
            fn of(count: u32) -> Self {
                count as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    )+};
}
count_lanes!(u8, u16, u32);

/// So many chunks of `lanes`, from any lane on.
#[inline(always)]
pub fn chunks_at<T>(lanes: &[T], start: usize, count: usize) -> &[[T; CHUNK]] {
    &lanes[start..].as_chunks().0[..count]
}

/// [`chunks_at`], to write to.
#[inline(always)]
pub fn chunks_at_mut<T>(lanes: &mut [T], start: usize, count: usize) -> &mut [[T; CHUNK]] {
    &mut lanes[start..].as_chunks_mut().0[..count]
}

/// 1 for each cell that is counted, and 0 for the rest.
#[inline(always)]
pub fn counted<T: CountLane>(cells: [u8; CHUNK]) -> [T; CHUNK] {
    let mut ones = [T::of(0); CHUNK];
    for lane in 0..CHUNK {
        ones[lane] = T::of((cells[lane] == 1).into());
    }
    ones
}

#[inline(always)]
pub fn add<T: CountLane>(mut sums: [T; CHUNK], terms: [T; CHUNK]) -> [T; CHUNK] {
    for lane in 0..CHUNK {
        sums[lane] = sums[lane].plus(terms[lane]);
    }
    sums
}

#[inline(always)]
pub fn subtract<T: CountLane>(mut sums: [T; CHUNK], terms: [T; CHUNK]) -> [T; CHUNK] {
    for lane in 0..CHUNK {
        sums[lane] = sums[lane].minus(terms[lane]);
    }
    sums
}

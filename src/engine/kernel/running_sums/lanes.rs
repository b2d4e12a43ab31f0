//! Counts in lanes of 8, 16 or 32 bits, a chunk of cells at a time.
//!
//! A loop over one chunk has a fixed length, so the compiler turns it into a few vector
//! instructions with no loop for a remainder. Rows are rounded up to whole chunks instead. Sums
//! wrap, which does no harm to a total that fits.

use crate::engine::kernel::lane::Lane;

/// How many cells are worked on at once.
pub const CHUNK: usize = 32;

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
pub fn counted<T: Lane>(cells: [u8; CHUNK]) -> [T; CHUNK] {
    let mut ones = [T::from(0); CHUNK];
    for lane in 0..CHUNK {
        ones[lane] = T::from(u8::from(cells[lane] == 1));
    }
    ones
}

#[inline(always)]
pub fn add<T: Lane>(mut sums: [T; CHUNK], terms: [T; CHUNK]) -> [T; CHUNK] {
    for lane in 0..CHUNK {
        sums[lane] = sums[lane].plus(terms[lane]);
    }
    sums
}

#[inline(always)]
pub fn subtract<T: Lane>(mut sums: [T; CHUNK], terms: [T; CHUNK]) -> [T; CHUNK] {
    for lane in 0..CHUNK {
        sums[lane] = sums[lane].minus(terms[lane]);
    }
    sums
}

#[inline(always)]
pub fn multiply<T: Lane>(mut products: [T; CHUNK], factor: T) -> [T; CHUNK] {
    for product in &mut products {
        *product = product.times(factor);
    }
    products
}

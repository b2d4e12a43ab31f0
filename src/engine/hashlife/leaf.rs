//! The squares at the bottom of the tree.

use crate::engine::kernel::Lanes;

/// How the leaves of a store hold their cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LeafLayout {
    /// 16x16 cells in so many bit planes, each of which is a [`Leaf`].
    Planes(usize),
    /// 4x4 cells, as a [`ByteSquare`] in the first half of one [`Leaf`].
    Bytes,
}

impl LeafLayout {
    /// The logarithm of a leaf's side.
    #[inline(always)]
    pub fn level(self) -> u32 {
        if self == Self::Bytes { 2 } else { 4 }
    }

    /// How many [`Leaf`]s one leaf takes.
    pub fn planes(self) -> usize {
        if let Self::Planes(planes) = self { planes } else { 1 }
    }
}

/// 4x4 cells at a byte each, in two words. Each half of a word is a *quad* of 2x2 cells.
///
/// ```text
/// word 0    byte 0 1 4 5
///                2 3 6 7
/// word 1         0 1 4 5
///                2 3 6 7
/// ```
pub type ByteSquare = [u64; 2];

/// One bit plane of a 16x16 leaf. Each word has four rows of 16 bits, in the order that turns into a
/// window's with the least shuffling:
///
/// ```text
///           bit 0    16    32    48
/// word 0    row 0     1     4     5
/// word 1        8     9    12    13
/// word 2        2     3     6     7
/// word 3       10    11    14    15
/// ```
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

/// The lowest bit of each byte.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// For each two rows of four bits, the word of two quads in which those cells are 1.
const SPREAD: [u64; 256] = {
    let (mut words, mut bits) = ([0; 256], 0);
    while bits < 256 {
        let mut at = 0;
        while at < 8 {
            let (x, y) = (at % 4, at / 4);
            words[bits] |= (bits as u64 >> at & 1) << (x / 2 * 32 + y * 16 + x % 2 * 8);
            at += 1;
        }
        bits += 1;
    }
    words
};

/// A leaf of [`LeafLayout::Bytes`].
impl Leaf {
    #[inline(always)]
    pub fn from_bytes([upper, lower]: ByteSquare) -> Self {
        Self([upper, lower, 0, 0])
    }

    #[inline(always)]
    pub fn bytes(&self) -> ByteSquare {
        [self.0[0], self.0[1]]
    }

    pub fn live_bytes(&self) -> u32 {
        self.0[..2].iter().flat_map(|word| word.to_le_bytes()).filter(|&cell| cell != 0).count()
            as u32
    }

    /// The 4x4 cells of some bit planes that lie in this column and row, of four each.
    #[inline]
    pub fn gather_bytes(planes: &[Leaf], (column, row): (usize, usize)) -> Self {
        let mut words = [0; 4];
        for (half, cells) in words[..2].iter_mut().enumerate() {
            let (word, bit) = place(4 * row + 2 * half);
            for (depth, plane) in planes.iter().enumerate() {
                let rows = plane.0[word] >> (bit + 4 * column);
                *cells |= SPREAD[(rows & 0xf | rows >> 12 & 0xf0) as usize] << depth;
            }
        }
        Self(words)
    }

    /// The reverse of [`Leaf::gather_bytes`], into planes that are empty in that place.
    pub fn scatter_bytes(&self, planes: &mut [Leaf], (column, row): (usize, usize)) {
        for (half, cells) in self.0[..2].iter().enumerate() {
            let (word, bit) = place(4 * row + 2 * half);
            for (depth, plane) in planes.iter_mut().enumerate() {
                // The product has the lowest bit of each byte in its top byte.
                let bits = (cells >> depth & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                let (upper, lower) = (bits & 3 | bits >> 2 & 0xc, bits >> 2 & 3 | bits >> 4 & 0xc);
                plane.0[word] |= (upper | lower << 16) << (bit + 4 * column);
            }
        }
    }
}

//! The 16x16 squares at the bottom of the tree.

use crate::engine::kernel::Lanes;

/// One bit plane of a leaf. Each word has four rows of 16 bits, in the order that turns into a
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

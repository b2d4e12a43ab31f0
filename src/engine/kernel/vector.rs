//! The 256-bit vector that kernels compute with, and its form in memory.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A vector at rest. Bit n is bit n % 64 of word n / 64, and narrower lanes count the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(32))]
pub struct Lanes(pub [u64; 4]);

impl Lanes {
    pub const ZERO: Lanes = Lanes([0; 4]);
    pub const BITS: usize = 256;

    /// Eight lanes of 32 bits.
    #[inline(always)]
    pub fn from_u32s(lanes: [u32; 8]) -> Self {
        let word = |i: usize| u64::from(lanes[2 * i]) | u64::from(lanes[2 * i + 1]) << 32;
        Self([word(0), word(1), word(2), word(3)])
    }

    #[inline(always)]
    pub fn u32_at(&self, lane: usize) -> u32 {
        (self.0[lane / 2 % 4] >> (lane % 2 * 32)) as u32
    }

    #[inline(always)]
    pub fn count_ones(&self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }
}

/// 256 bits in a register. Every function that is generic over this must be `#[inline(always)]`,
/// and so must any closure that it passes vectors through, or it is compiled without the
/// instructions that it needs and becomes many times slower.
pub trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    fn load(lanes: &Lanes) -> Self;
    fn lanes(self) -> Lanes;

    /// Shifts each 64-bit lane toward its high end, by less than 64.
    fn shl64(self, bits: u32) -> Self;
    fn shr64(self, bits: u32) -> Self;

    /// Shifts each 32-bit lane toward its high end. A shift of 32 gives 0.
    fn shl32(self, bits: u32) -> Self;
    fn shr32(self, bits: u32) -> Self;

    /// Each 32-bit lane takes the lane, from 0 to 7, that the same lane of `sources` names.
    fn permute32(self, sources: Self) -> Self;

    #[inline(always)]
    fn store(self, lanes: &mut Lanes) {
        *lanes = self.lanes();
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::load(&Lanes([word; 4]))
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    /// `self & !other`.
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }

    /// The low bit of the sum of three bits.
    #[inline(always)]
    fn xor3(self, b: Self, c: Self) -> Self {
        self ^ b ^ c
    }

    /// The high bit of the sum of three bits. It shares `self ^ b` with [`Vector::xor3`].
    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        self & b | (self ^ b) & c
    }

    /// `set` where this vector has a 1, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        self & set | clear.and_not(self)
    }

    /// Moves every bit one place up, and the last to the first.
    #[inline(always)]
    fn rotate_up(self) -> Self {
        let below = self.permute32(Self::load(&Lanes::from_u32s([6, 7, 0, 1, 2, 3, 4, 5])));
        self.shl64(1) | below.shr64(63)
    }

    /// Moves every bit one place down, and the first to the last.
    #[inline(always)]
    fn rotate_down(self) -> Self {
        let above = self.permute32(Self::load(&Lanes::from_u32s([2, 3, 4, 5, 6, 7, 0, 1])));
        self.shr64(1) | above.shl64(63)
    }
}

//! The registers that kernels compute with, and the 256-bit vector that is their form in memory.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A 256-bit vector in memory. Bit n is bit n % 64 of word n / 64, and narrower lanes count the same way.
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

/// Any logic on three registers, written as a closure would be. It is one instruction where the
/// processor has ternary logic.
macro_rules! gate {
    (|$a:ident, $b:ident, $c:ident| $logic:expr) => {{
        const TABLE: i32 = {
            let ($a, $b, $c) = (0xf0, 0xcc, 0xaa);
            $logic & 0xff
        };
        match $a.ternary::<TABLE>($b, $c) {
            Some(fused) => fused,
            None => $logic,
        }
    }};
}
pub(super) use gate;

/// A register that holds one vector, or two side by side. Every function that is generic over this
/// must be `#[inline(always)]`, and so must any closure that it passes registers through, or it is
/// compiled without the instructions that it needs and becomes many times slower.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const VECTORS: usize;
    const HAS_TERNARY: bool = false;

    /// Loads the first [`Bits::VECTORS`] of `vectors`.
    fn load_from(vectors: &[Lanes]) -> Self;
    fn store_to(self, vectors: &mut [Lanes]);
    fn splat(word: u64) -> Self;

    /// Shifts each 32-bit lane toward its high end. A shift of 32 gives 0.
    fn shl32(self, bits: u32) -> Self;
    fn shr32(self, bits: u32) -> Self;

    /// Each 32-bit lane takes the lane, of the whole register, that the same lane of `sources`
    /// names.
    fn permute32(self, sources: Self) -> Self;

    /// The logic that has this truth table, if one instruction can do it. See [`gate`].
    #[inline(always)]
    fn ternary<const TABLE: i32>(self, _b: Self, _c: Self) -> Option<Self> {
        None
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
        let a = self;
        gate!(|a, b, c| a ^ b ^ c)
    }

    /// The high bit of the sum of three bits. It shares `self ^ b` with [`Bits::xor3`].
    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        let a = self;
        gate!(|a, b, c| a & b | (a ^ b) & c)
    }

    /// `set` where this register has a 1, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        let mask = self;
        gate!(|mask, set, clear| mask & set | !mask & clear)
    }
}

/// [`Vector::look_up_bytes`], an index at a time.
pub fn look_up_each(entries: &mut [u8], indices: &[u8], table: &[u8]) {
    for (entry, &index) in entries.iter_mut().zip(indices) {
        *entry = table.get(usize::from(index)).copied().unwrap_or(0);
    }
}

/// A register that holds one vector.
pub trait Vector: Bits {
    /// The widest register of the same instruction set.
    type Wide: Bits;

    fn lanes(self) -> Lanes;

    /// Shifts each 64-bit lane toward its high end, by less than 64.
    fn shl64(self, bits: u32) -> Self;
    fn shr64(self, bits: u32) -> Self;

    /// Takes each half of the four vectors as a row of a 4x4 matrix of 32-bit lanes, and transposes
    /// both matrices.
    fn transpose_halves(vectors: [Self; 4]) -> [Self; 4];

    /// All ones in each 32-bit lane that is zero, and zeros in the others.
    fn is_zero32(self) -> Self;

    /// Puts two vectors in a wide register, or only the first if it has room for one.
    fn widen(vectors: [Self; 2]) -> Self::Wide;
    /// Splits a wide register into two vectors. If it holds only one, that comes twice.
    fn narrow(wide: Self::Wide) -> [Self; 2];

    /// Looks up each byte of `indices`, which must be below 16, in a table of 16 bytes. Both halves
    /// of `self` must hold the table.
    fn shuffle_bytes(self, indices: Self) -> Self;

    /// The byte of `set` where the highest bit of this register's byte is 1, and that of `clear`
    /// elsewhere.
    fn select_bytes(self, set: Self, clear: Self) -> Self;

    /// Shifts each byte, which must be even, one place down. Its highest bit then says whether the
    /// same bytes of `a` and `b` are equal.
    fn shift_in_equality(self, a: Self, b: Self) -> Self;

    /// Writes the table's entry for each index. An index past the table's end gives 0.
    #[inline(always)]
    fn look_up_bytes(entries: &mut [u8], indices: &[u8], table: &[u8]) {
        look_up_each(entries, indices, table);
    }

    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        Self::load_from(std::slice::from_ref(lanes))
    }

    #[inline(always)]
    fn store(self, lanes: &mut Lanes) {
        self.store_to(std::slice::from_mut(lanes));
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

//! The vector for any processor: four words, which the compiler pairs up where it can.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Bits, Lanes, Vector};

#[derive(Clone, Copy)]
pub struct Portable([u64; 4]);

macro_rules! each_word {
    ($i:ident => $word:expr) => {
        Portable([
            {
                let $i = 0;
                $word
            },
            {
                let $i = 1;
                $word
            },
            {
                let $i = 2;
                $word
            },
            {
                let $i = 3;
                $word
            },
        ])
    };
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_word!(i => self.0[i].$method(other.0[i]))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Portable {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        each_word!(i => !self.0[i])
    }
}

/// Multiplying by this copies the low half of a word to its high half.
const BOTH_HALVES: u64 = 1 << 32 | 1;

impl Portable {
    fn byte(&self, index: usize) -> u8 {
        self.0[index / 8].to_le_bytes()[index % 8]
    }

    fn from_bytes(byte: impl Fn(usize) -> u8) -> Self {
        let word = |i: usize| u64::from_le_bytes(std::array::from_fn(|j| byte(8 * i + j)));
        Self(std::array::from_fn(word))
    }
}

impl Vector for Portable {
    type Wide = Self;

    #[inline(always)]
    fn widen(vectors: [Self; 2]) -> Self {
        vectors[0]
    }

    #[inline(always)]
    fn narrow(wide: Self) -> [Self; 2] {
        [wide; 2]
    }

    #[inline(always)]
    fn shl64(self, bits: u32) -> Self {
        each_word!(i => self.0[i] << bits)
    }

    #[inline(always)]
    fn shr64(self, bits: u32) -> Self {
        each_word!(i => self.0[i] >> bits)
    }

    #[inline(never)]
    fn shuffle_bytes(self, indices: Self) -> Self {
        Self::from_bytes(|i| self.byte(usize::from(indices.byte(i) % 16)))
    }

    #[inline(never)]
    fn select_bytes(self, set: Self, clear: Self) -> Self {
        Self::from_bytes(|i| if self.byte(i) >= 0x80 { set.byte(i) } else { clear.byte(i) })
    }

    #[inline(never)]
    fn shift_in_equality(self, a: Self, b: Self) -> Self {
        Self::from_bytes(|i| self.byte(i) >> 1 | u8::from(a.byte(i) == b.byte(i)) << 7)
    }

    #[inline(always)]
    fn transpose_halves(vectors: [Self; 4]) -> [Self; 4] {
        let lane =
            |to: usize, lane: usize| u64::from(vectors[lane % 4].lanes().u32_at(lane / 4 * 4 + to));
        let vector = |to| each_word!(i => lane(to, 2 * i) | lane(to, 2 * i + 1) << 32);
        [vector(0), vector(1), vector(2), vector(3)]
    }

    #[inline(always)]
    fn is_zero32(self) -> Self {
        let mask = |lane: u64| u64::from(lane as u32 == 0) * u64::from(u32::MAX);
        each_word!(i => mask(self.0[i]) | mask(self.0[i] >> 32) << 32)
    }

    #[inline(always)]
    fn lanes(self) -> Lanes {
        Lanes(self.0)
    }
}

impl Bits for Portable {
    const VECTORS: usize = 1;

    #[inline(always)]
    fn load_from(vectors: &[Lanes]) -> Self {
        Self(vectors[0].0)
    }

    #[inline(always)]
    fn store_to(self, vectors: &mut [Lanes]) {
        vectors[0] = Lanes(self.0);
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 4])
    }

    #[inline(always)]
    fn shl32(self, bits: u32) -> Self {
        self.shl64(bits) & Self::splat(u64::from(u32::MAX.unbounded_shl(bits)) * BOTH_HALVES)
    }

    #[inline(always)]
    fn shr32(self, bits: u32) -> Self {
        self.shr64(bits) & Self::splat(u64::from(u32::MAX.unbounded_shr(bits)) * BOTH_HALVES)
    }

    #[inline(always)]
    fn permute32(self, sources: Self) -> Self {
        let (lanes, sources) = (self.lanes(), sources.lanes());
        let pick = |lane| u64::from(lanes.u32_at(sources.u32_at(lane) as usize));
        each_word!(i => pick(2 * i) | pick(2 * i + 1) << 32)
    }
}

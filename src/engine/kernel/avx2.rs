//! The vector for x86 processors that have AVX2.
//!
//! The intrinsics are sound only on such a processor. The type is private, so the one way to
//! reach them is [`Detected::run`], and a [`Detected`] exists only once the check has passed.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Lanes, Task, Vector};

/// Proof that this processor has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detected(());

impl Detected {
    pub fn check() -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        is_present.then_some(Self(()))
    }

    #[inline]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn run<T: Task>(task: T) -> T::Output {
            task.run::<Avx2>()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { run(task) }
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: this type is used only under `Detected::run`.
        Avx2(unsafe { $intrinsics })
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for Avx2 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                avx2!($intrinsic(self.0, other.0))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

impl Not for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

impl Vector for Avx2 {
    #[inline(always)]
    fn load(lanes: &Lanes) -> Self {
        // SAFETY: both types are 32 bytes, aligned to 32, in which any bits are valid.
        Self(unsafe { *std::ptr::from_ref(lanes).cast() })
    }

    #[inline(always)]
    fn lanes(self) -> Lanes {
        // SAFETY: as for `load`.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn store(self, lanes: &mut Lanes) {
        // SAFETY: as for `load`.
        unsafe { *std::ptr::from_mut(lanes).cast() = self.0 }
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        avx2!(_mm256_set1_epi64x(word as i64))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        avx2!(_mm256_andnot_si256(other.0, self.0))
    }

    #[inline(always)]
    fn shl64(self, bits: u32) -> Self {
        avx2!(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
    }

    #[inline(always)]
    fn shr64(self, bits: u32) -> Self {
        avx2!(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
    }

    #[inline(always)]
    fn shl32(self, bits: u32) -> Self {
        avx2!(_mm256_sllv_epi32(self.0, _mm256_set1_epi32(bits as i32)))
    }

    #[inline(always)]
    fn shr32(self, bits: u32) -> Self {
        avx2!(_mm256_srlv_epi32(self.0, _mm256_set1_epi32(bits as i32)))
    }

    #[inline(always)]
    fn permute32(self, sources: Self) -> Self {
        avx2!(_mm256_permutevar8x32_epi32(self.0, sources.0))
    }
}

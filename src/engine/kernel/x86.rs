//! The vectors for x86 processors that have AVX2 or AVX-512.
//!
//! The intrinsics are sound only on such a processor. The types are private, so the one way to
//! reach them is the `run` of an [`Avx2`] or an [`Avx512`], which exists only once its check has
//! passed.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::cast;

use super::vector::look_up_each;
use super::{Bits, Kernel, Lanes, Vector};

macro_rules! instruction_set {
    ($(#[$doc:meta])* $name:ident, $vector:ident, $($feature:tt)+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(());

        impl $name {
            pub fn check() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            #[inline]
            pub fn run<T: Kernel>(self, kernel: T) -> T::Output {
                $(#[target_feature(enable = $feature)])+
                fn run<T: Kernel>(kernel: T) -> T::Output {
                    kernel.run::<$vector>()
                }
                // SAFETY: `self` proves that the processor has these features.
                unsafe { run(kernel) }
            }
        }
    };
}

instruction_set! {
    /// Proof that this processor has AVX2, and the bit instructions that came with it.
    Avx2, Plain256, "avx2" "bmi1" "bmi2" "popcnt"
}

instruction_set! {
    /// Proof that it has AVX-512 as well, for vectors of both 256 and 512 bits.
    Avx512, Ternary256, "avx2" "bmi1" "bmi2" "popcnt" "avx512f" "avx512vl" "avx512bw" "avx512dq"
}

#[derive(Clone, Copy)]
struct Plain256(__m256i);

#[derive(Clone, Copy)]
struct Ternary256(__m256i);

#[derive(Clone, Copy)]
struct Ternary512(__m512i);

macro_rules! simd {
    ($intrinsics:expr) => {
        // SAFETY: each type is used only under the `run` that enables its instructions.
        Self(unsafe { $intrinsics })
    };
}

macro_rules! operators {
    ($type:ident: $($name:ident $method:ident $intrinsic:ident),+) => {
        $(impl $name for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                simd!($intrinsic(self.0, other.0))
            }
        })+

        impl Not for $type {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}

/// [`Vector::look_up_bytes`], by a shuffle for each 16 entries of the table.
#[target_feature(enable = "avx2")]
fn look_up_by_shuffles(entries: &mut [u8], indices: &[u8], table: &[u8]) {
    let (mut padded, length) = ([[0u8; 16]; 16], table.len().min(256));
    padded.as_flattened_mut()[..length].copy_from_slice(&table[..length]);
    let ((entries, last_entries), (indices, last_indices)) =
        (entries.as_chunks_mut::<32>(), indices.as_chunks::<32>());
    for (entries, indices) in entries.iter_mut().zip(indices) {
        let (mut indices, mut found): (__m256i, _) = (cast(*indices), _mm256_setzero_si256());
        for piece in &padded[..length.div_ceil(16)] {
            // This sets the high bit of an index beyond the piece, for which a shuffle gives 0.
            let within = _mm256_adds_epu8(indices, _mm256_set1_epi8(0x70));
            let piece = _mm256_broadcastsi128_si256(cast(*piece));
            found = _mm256_or_si256(found, _mm256_shuffle_epi8(piece, within));
            indices = _mm256_sub_epi8(indices, _mm256_set1_epi8(16));
        }
        *entries = cast(found);
    }
    look_up_each(last_entries, last_indices, table);
}

/// All that the two 256-bit vectors share. The items are what is a vector's own.
macro_rules! vector_of_256_bits {
    ($type:ident, Bits { $($bits:item)* } Vector { $($vector:item)* }) => {
        operators!($type:
            BitAnd bitand _mm256_and_si256,
            BitOr bitor _mm256_or_si256,
            BitXor bitxor _mm256_xor_si256
        );

        impl Bits for $type {
            const VECTORS: usize = 1;

            #[inline(always)]
            fn load_from(vectors: &[Lanes]) -> Self {
                // SAFETY: both types are 32 bytes, aligned to 32, in which any bits are valid.
                Self(unsafe { *std::ptr::from_ref(&vectors[0]).cast() })
            }

            #[inline(always)]
            fn store_to(self, vectors: &mut [Lanes]) {
                // SAFETY: as for `load_from`.
                unsafe { *std::ptr::from_mut(&mut vectors[0]).cast() = self.0 }
            }

            #[inline(always)]
            fn splat(word: u64) -> Self {
                simd!(_mm256_set1_epi64x(word as i64))
            }

            #[inline(always)]
            fn and_not(self, other: Self) -> Self {
                simd!(_mm256_andnot_si256(other.0, self.0))
            }

            #[inline(always)]
            fn shl32(self, bits: u32) -> Self {
                simd!(_mm256_sllv_epi32(self.0, _mm256_set1_epi32(bits as i32)))
            }

            #[inline(always)]
            fn shr32(self, bits: u32) -> Self {
                simd!(_mm256_srlv_epi32(self.0, _mm256_set1_epi32(bits as i32)))
            }

            #[inline(always)]
            fn permute32(self, sources: Self) -> Self {
                simd!(_mm256_permutevar8x32_epi32(self.0, sources.0))
            }

            $($bits)*
        }

        impl Vector for $type {
            $($vector)*

            #[inline(always)]
            fn shl64(self, bits: u32) -> Self {
                simd!(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
            }

            #[inline(always)]
            fn transpose_halves([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> [Self; 4] {
                let Self(low_ab) = simd!(_mm256_unpacklo_epi32(a, b));
                let Self(low_cd) = simd!(_mm256_unpacklo_epi32(c, d));
                let Self(high_ab) = simd!(_mm256_unpackhi_epi32(a, b));
                let Self(high_cd) = simd!(_mm256_unpackhi_epi32(c, d));
                [
                    simd!(_mm256_unpacklo_epi64(low_ab, low_cd)),
                    simd!(_mm256_unpackhi_epi64(low_ab, low_cd)),
                    simd!(_mm256_unpacklo_epi64(high_ab, high_cd)),
                    simd!(_mm256_unpackhi_epi64(high_ab, high_cd)),
                ]
            }

            #[inline(always)]
            fn is_zero32(self) -> Self {
                simd!(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()))
            }

            #[inline(always)]
            fn shr64(self, bits: u32) -> Self {
                simd!(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
            }

            #[inline(always)]
            fn shuffle_bytes(self, indices: Self) -> Self {
                simd!(_mm256_shuffle_epi8(self.0, indices.0))
            }

            #[inline(always)]
            fn select_bytes(self, set: Self, clear: Self) -> Self {
                simd!(_mm256_blendv_epi8(clear.0, set.0, self.0))
            }

            #[inline(always)]
            fn shift_in_equality(self, a: Self, b: Self) -> Self {
                // The mean of an even byte and 255, rounded up, is half of that byte plus 128.
                simd!(_mm256_avg_epu8(self.0, _mm256_cmpeq_epi8(a.0, b.0)))
            }

            #[inline(always)]
            fn look_up_bytes(entries: &mut [u8], indices: &[u8], table: &[u8]) {
                // SAFETY: as in `simd`.
                unsafe { look_up_by_shuffles(entries, indices, table) }
            }

            #[inline(always)]
            fn lanes(self) -> Lanes {
                // SAFETY: as for `load_from`.
                unsafe { transmute(self.0) }
            }
        }
    };
}

vector_of_256_bits! {
    Plain256,
    Bits {}
    Vector {
        type Wide = Self;

        #[inline(always)]
        fn widen(vectors: [Self; 2]) -> Self {
            vectors[0]
        }

        #[inline(always)]
        fn narrow(wide: Self) -> [Self; 2] {
            [wide; 2]
        }
    }
}

vector_of_256_bits! {
    Ternary256,
    Bits {
        const HAS_TERNARY: bool = true;

        #[inline(always)]
        fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Option<Self> {
            Some(simd!(_mm256_ternarylogic_epi64::<TABLE>(self.0, b.0, c.0)))
        }
    }
    Vector {
        type Wide = Ternary512;

        #[inline(always)]
        fn widen([low, high]: [Self; 2]) -> Ternary512 {
            // SAFETY: as in `simd`.
            Ternary512(unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low.0), high.0) })
        }

        #[inline(always)]
        fn narrow(wide: Ternary512) -> [Self; 2] {
            [simd!(_mm512_castsi512_si256(wide.0)), simd!(_mm512_extracti64x4_epi64::<1>(wide.0))]
        }
    }
}

operators!(Ternary512:
    BitAnd bitand _mm512_and_si512,
    BitOr bitor _mm512_or_si512,
    BitXor bitxor _mm512_xor_si512
);

impl Bits for Ternary512 {
    const VECTORS: usize = 2;
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn load_from(vectors: &[Lanes]) -> Self {
        // SAFETY: two vectors are 64 bytes, in which any bits are valid.
        Self(unsafe { vectors[..2].as_ptr().cast::<__m512i>().read_unaligned() })
    }

    #[inline(always)]
    fn store_to(self, vectors: &mut [Lanes]) {
        // SAFETY: as for `load_from`.
        unsafe { vectors[..2].as_mut_ptr().cast::<__m512i>().write_unaligned(self.0) }
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        simd!(_mm512_set1_epi64(word as i64))
    }

    #[inline(always)]
    fn shl32(self, bits: u32) -> Self {
        simd!(_mm512_sllv_epi32(self.0, _mm512_set1_epi32(bits as i32)))
    }

    #[inline(always)]
    fn shr32(self, bits: u32) -> Self {
        simd!(_mm512_srlv_epi32(self.0, _mm512_set1_epi32(bits as i32)))
    }

    #[inline(always)]
    fn permute32(self, sources: Self) -> Self {
        simd!(_mm512_permutexvar_epi32(sources.0, self.0))
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(self, b: Self, c: Self) -> Option<Self> {
        Some(simd!(_mm512_ternarylogic_epi64::<TABLE>(self.0, b.0, c.0)))
    }
}

//! The vector for 64-bit Arm processors: a pair of NEON's 128-bit registers, the low half first.
//!
//! The intrinsics are sound only on a processor that has NEON. The type is private, so the one way
//! to reach it is the `run` of a [`Neon`], which exists only once its check has passed.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::vector::look_up_each;
use super::{Bits, Kernel, Lanes, Vector};

/// Proof that this processor has NEON, and keeps the bytes of a lane in the order of [`Lanes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neon(());

impl Neon {
    pub fn check() -> Option<Self> {
        let is_usable = cfg!(target_endian = "little");
        (is_usable && std::arch::is_aarch64_feature_detected!("neon")).then_some(Self(()))
    }

    #[inline]
    pub fn run<T: Kernel>(self, kernel: T) -> T::Output {
        #[inline(never)]
        #[target_feature(enable = "neon")]
        fn run<T: Kernel>(kernel: T) -> T::Output {
            kernel.run::<NeonPair>()
        }
        // SAFETY: `self` proves that the processor has NEON.
        unsafe { run(kernel) }
    }
}

#[derive(Clone, Copy)]
struct NeonPair([uint8x16_t; 2]);

/// Computes each half of a vector from the same halves of the named ones, seen as lanes of a type.
macro_rules! each_half {
    ($lanes:ty, $($name:ident = $vector:expr),+ => $intrinsics:expr) => {{
        // SAFETY: a `NeonPair` is used only under `Neon::run`. The casts are between pairs of
        // registers, in which any bits are valid.
        unsafe {
            $(let $name = transmute::<NeonPair, [$lanes; 2]>($vector);)+
            let halves = [
                { $(let $name = $name[0];)+ $intrinsics },
                { $(let $name = $name[1];)+ $intrinsics },
            ];
            transmute::<[$lanes; 2], NeonPair>(halves)
        }
    }};
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for NeonPair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_half!(uint8x16_t, a = self, b = other => $intrinsic(a, b))
            }
        }
    };
}

operator!(BitAnd, bitand, vandq_u8);
operator!(BitOr, bitor, vorrq_u8);
operator!(BitXor, bitxor, veorq_u8);

impl Not for NeonPair {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        each_half!(uint8x16_t, a = self => vmvnq_u8(a))
    }
}

impl NeonPair {
    #[inline(always)]
    fn from_lanes(lanes: Lanes) -> Self {
        // SAFETY: both types are 32 bytes, in which any bits are valid.
        unsafe { transmute(lanes) }
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        Self([self.0[1], self.0[0]])
    }
}

impl Bits for NeonPair {
    const VECTORS: usize = 1;

    #[inline(always)]
    fn load_from(vectors: &[Lanes]) -> Self {
        Self::from_lanes(vectors[0])
    }

    #[inline(always)]
    fn store_to(self, vectors: &mut [Lanes]) {
        vectors[0] = self.lanes();
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::from_lanes(Lanes([word; 4]))
    }

    #[inline(always)]
    fn shl32(self, bits: u32) -> Self {
        each_half!(uint32x4_t, a = self => vshlq_u32(a, vdupq_n_s32(bits as i32)))
    }

    #[inline(always)]
    fn shr32(self, bits: u32) -> Self {
        each_half!(uint32x4_t, a = self => vshlq_u32(a, vdupq_n_s32(-(bits as i32))))
    }

    #[inline(always)]
    fn permute32(self, sources: Self) -> Self {
        // Lane n is bytes 4n to 4n + 3 of the pair.
        let bytes = each_half!(uint32x4_t, lane = sources => {
            vmlaq_n_u32(vdupq_n_u32(0x0302_0100), vandq_u32(lane, vdupq_n_u32(7)), 0x0404_0404)
        });
        let table = uint8x16x2_t(self.0[0], self.0[1]);
        each_half!(uint8x16_t, indices = bytes => vqtbl2q_u8(table, indices))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        each_half!(uint8x16_t, a = self, b = other => vbicq_u8(a, b))
    }

    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        (self ^ b).select(c, b)
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        each_half!(uint8x16_t, mask = self, a = set, b = clear => vbslq_u8(mask, a, b))
    }
}

impl Vector for NeonPair {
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
    fn lanes(self) -> Lanes {
        // SAFETY: as for `from_lanes`.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    fn shl64(self, bits: u32) -> Self {
        each_half!(uint64x2_t, a = self => vshlq_u64(a, vdupq_n_s64(bits.into())))
    }

    #[inline(always)]
    fn shr64(self, bits: u32) -> Self {
        each_half!(uint64x2_t, a = self => vshlq_u64(a, vdupq_n_s64(-i64::from(bits))))
    }

    #[inline(always)]
    fn transpose_halves([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let low_ab = each_half!(uint32x4_t, x = a, y = b => vzip1q_u32(x, y));
        let low_cd = each_half!(uint32x4_t, x = c, y = d => vzip1q_u32(x, y));
        let high_ab = each_half!(uint32x4_t, x = a, y = b => vzip2q_u32(x, y));
        let high_cd = each_half!(uint32x4_t, x = c, y = d => vzip2q_u32(x, y));
        [
            each_half!(uint64x2_t, x = low_ab, y = low_cd => vzip1q_u64(x, y)),
            each_half!(uint64x2_t, x = low_ab, y = low_cd => vzip2q_u64(x, y)),
            each_half!(uint64x2_t, x = high_ab, y = high_cd => vzip1q_u64(x, y)),
            each_half!(uint64x2_t, x = high_ab, y = high_cd => vzip2q_u64(x, y)),
        ]
    }

    #[inline(always)]
    fn is_zero32(self) -> Self {
        each_half!(uint32x4_t, a = self => vceqzq_u32(a))
    }

    #[inline(always)]
    fn shuffle_bytes(self, indices: Self) -> Self {
        each_half!(uint8x16_t, table = self, at = indices => vqtbl1q_u8(table, at))
    }

    #[inline(always)]
    fn select_bytes(self, set: Self, clear: Self) -> Self {
        each_half!(int8x16_t, a = self => vshrq_n_s8::<7>(a)).select(set, clear)
    }

    #[inline(always)]
    fn shift_in_equality(self, a: Self, b: Self) -> Self {
        each_half!(uint8x16_t, bits = self, x = a, y = b => vsriq_n_u8::<1>(vceqq_u8(x, y), bits))
    }

    #[inline(always)]
    fn look_up_bytes(entries: &mut [u8], indices: &[u8], table: &[u8]) {
        // SAFETY: a `NeonPair` is used only under `Neon::run`.
        unsafe { look_up_in_registers(entries, indices, table) }
    }

    #[inline(always)]
    fn rotate_up(self) -> Self {
        let below = each_half!(uint64x2_t, own = self, other = self.swap_halves() => {
            vextq_u64::<1>(other, own)
        });
        each_half!(uint64x2_t, own = self, carry = below => {
            vsriq_n_u64::<63>(vshlq_n_u64::<1>(own), carry)
        })
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        let above = each_half!(uint64x2_t, own = self, other = self.swap_halves() => {
            vextq_u64::<1>(own, other)
        });
        each_half!(uint64x2_t, own = self, carry = above => {
            vsliq_n_u64::<63>(vshrq_n_u64::<1>(own), carry)
        })
    }
}

/// [`Vector::look_up_bytes`], by one instruction for each 64 entries of the table.
#[target_feature(enable = "neon")]
fn look_up_in_registers(entries: &mut [u8], indices: &[u8], table: &[u8]) {
    let (mut padded, length) = ([0u8; 256], table.len().min(256));
    padded[..length].copy_from_slice(&table[..length]);
    // SAFETY: in this function's three casts, any bits are valid in either type.
    let pieces = unsafe { transmute::<[u8; 256], [uint8x16x4_t; 4]>(padded) };
    let ((entries, last_entries), (indices, last_indices)) =
        (entries.as_chunks_mut::<16>(), indices.as_chunks::<16>());
    for (entries, &indices) in entries.iter_mut().zip(indices) {
        // SAFETY: as above.
        let mut indices = unsafe { transmute::<[u8; 16], uint8x16_t>(indices) };
        let mut found = vdupq_n_u8(0);
        for &piece in &pieces[..length.div_ceil(64)] {
            // An index beyond the piece leaves its byte as it is.
            found = vqtbx4q_u8(found, piece, indices);
            indices = vsubq_u8(indices, vdupq_n_u8(64));
        }
        // SAFETY: as above.
        *entries = unsafe { transmute::<uint8x16_t, [u8; 16]>(found) };
    }
    look_up_each(last_entries, last_indices, table);
}

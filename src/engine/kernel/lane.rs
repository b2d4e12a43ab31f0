//! The unsigned integers that plain loops work in, which the compiler vectorizes.

use std::ops::{BitAnd, BitOr, BitXor, Shr};

/// The type of a lane. Its arithmetic wraps.
pub trait Lane:
    bytemuck::Pod
    + Ord
    + From<u8>
    + Into<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shr<u32, Output = Self>
{
    fn from_low_bits(value: u64) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    /// The high half of the product.
    fn times_high(self, other: Self) -> Self;
}

macro_rules! lanes {
    ($($lane:ty, $double:ty;)+) => {$(
        impl Lane for $lane {
            #[inline(always)]
            fn from_low_bits(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn times_high(self, other: Self) -> Self {
                (<$double>::from(self).wrapping_mul(other.into()) >> Self::BITS) as Self
            }
        }
    )+};
}

lanes!(u8, u16; u16, u32; u32, u64; u64, u128;);

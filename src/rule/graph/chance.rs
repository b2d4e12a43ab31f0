//! The random numbers of a rule, as a pure function of the seed, the generation, the cell and which
//! draw it is. Saved games depend on every constant here, so none may ever change.

use sha2::{Digest, Sha256};

/// A game's seed, in the form that draws are made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

impl Seed {
    pub fn of(text: &str) -> Self {
        let hash = Sha256::digest(text);
        Self(u64::from_le_bytes(std::array::from_fn(|index| hash[index])))
    }

    /// What the draws of one row in one generation share. See [`draw`].
    pub fn row_key(self, generation: i64, y: i64) -> u64 {
        mix(mix(self.0.wrapping_add(generation as u64)).wrapping_add(y as u64))
    }
}

/// The seed of a game that was never given one.
impl Default for Seed {
    fn default() -> Self {
        Self::of("")
    }
}

/// SplitMix64's step.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// The random number of the cell in column `x` of a row, after it has drawn `index` others. Only
/// the low 32 bits of each count. It is 32-bit arithmetic, so that it suits vector registers.
#[inline(always)]
pub fn draw(row_key: u64, x: u32, index: u32) -> u32 {
    let value = x.wrapping_add(index.wrapping_mul(0x9e37_79b9)).wrapping_add(row_key as u32);
    let value = (value ^ value >> 16).wrapping_mul(0x21f0_aaad) ^ (row_key >> 32) as u32;
    let value = (value ^ value >> 15).wrapping_mul(0x735a_2d97);
    value ^ value >> 15
}

//! The hashes by which squares are found.

use super::id::{EMPTY, Id};
use super::leaf::Leaf;
use crate::engine::window::mix;

/// The hash of each group, and whether it has live cells.
#[inline(always)]
pub fn hash_groups(groups: &[[Id; 4]]) -> impl ExactSizeIterator<Item = (u32, bool)> {
    groups.iter().map(|&group| (hash_quarters(group), group != [EMPTY; 4]))
}

/// The hash of each leaf of `depth` planes, and whether it has live cells.
#[inline(always)]
pub fn hash_leaves(planes: &[Leaf], depth: usize) -> impl ExactSizeIterator<Item = (u32, bool)> {
    let is_alive = |leaf: &[Leaf]| leaf.iter().fold(false, |any, plane| any | !plane.is_empty());
    planes.chunks_exact(depth).map(move |leaf| (hash_leaf(leaf), is_alive(leaf)))
}

#[inline(always)]
pub fn hash_quarters([nw, ne, sw, se]: [Id; 4]) -> u32 {
    let pair = |low: Id, high: Id| u64::from(low) | u64::from(high) << 32;
    (mix(pair(nw, ne), pair(sw, se)).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
}

#[inline(always)]
pub fn hash_leaf(planes: &[Leaf]) -> u32 {
    let fold = |hash, Leaf([a, b, c, d]): &Leaf| mix(mix(*a, *b) ^ hash, mix(*c, *d));
    (planes.iter().fold(0, fold) >> 32) as u32
}

//! Golly's macrocell format: a quadtree with one line for each distinct square.
//!
//! Squares stay shared in both directions, so the cost follows the file and not the population.

mod read;
mod timeline;
mod write;

pub(super) use read::{read, strip_signature};
pub(super) use write::write;

use crate::pattern::Point;

/// The root is at most 2^this cells on a side. It bounds every recursion over a pattern.
const MAX_LEVEL: u32 = 2048;
/// The level of the 8x8 pictures that are the leaves of a two-state file.
const PICTURE_LEVEL: u32 = 3;
/// Where the root's south-east quarter starts, in Golly's coordinates.
const ROOT_CENTER: Point = Point::new(0, 1);

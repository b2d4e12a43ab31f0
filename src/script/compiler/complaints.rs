//! What a rule is told when it asks its cell for too much, by the reader and the interpreter alike.

use std::fmt::Display;

use crate::rule::graph::MAX_REACH;
use crate::sys::counted;

/// What a shape must be.
pub const SHAPE_FORM: &str = "made of [dx, dy] or [dx, dy, weight], in integers";

pub fn too_far(offset: impl Display) -> String {
    format!("{offset} is too far: a cell sees up to {MAX_REACH} cells away")
}

pub fn weight_too_large(weight: impl Display) -> String {
    format!("{weight} does not fit in 32 bits")
}

/// For a count, in a rule whose highest state is `top`.
pub fn missing_state(count: impl Display, top: i64) -> String {
    format!("{count} asks about a state that the rule lacks: it has 0 to {top}")
}

/// For the mean of an array, or another statistic that needs `least` numbers.
pub fn too_few_numbers(statistic: &str, least: usize) -> String {
    format!("{statistic} needs an array of at least {}", counted(least as u64, "number"))
}

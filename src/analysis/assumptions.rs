//! What an analysis may assume of a rule, and the reason if it may not.

use num_integer::Integer;

use super::{AnalysisError, DEFAULT_LIMIT};
use crate::rule::Rule;

/// How often the rule itself repeats: cells that come back after a multiple of this do so for ever.
pub fn rule_period(rule: &Rule) -> Result<u64, AnalysisError> {
    let unrepeating = |cause| AnalysisError::Unrepeating { rule: rule.to_string(), cause };
    if rule.uses_chance() {
        return Err(unrepeating("uses chance"));
    }
    let period = rule.time_period().map(|period| period.lcm(&rule.background_period()));
    period
        .filter(|&period| period <= DEFAULT_LIMIT)
        .ok_or_else(|| unrepeating("depends on the generation without a short period"))
}

/// Fails unless a shape does the same wherever and whenever it is, but for a background that
/// alternates. Only then can objects be followed alone, and named.
pub fn require_objects(rule: &Rule) -> Result<(), AnalysisError> {
    let cause = match () {
        () if !rule.sees_circumstances() => return Ok(()),
        () if rule.uses_chance() => "uses chance",
        () if rule.is_block_rule() => "works on Margolus blocks",
        () if rule.uses_place() => "depends on where a cell is",
        () => "depends on the generation",
    };
    Err(AnalysisError::NoObjects { rule: rule.to_string(), cause })
}

//! Finds the narrowest family that a rule belongs to, since narrower rules run faster, print as
//! rulestrings and fit more file formats.
//!
//! A rule is narrowed only by proof. Random samples serve only to abandon a hopeless proof early.

mod fold;
mod graph;
mod known_cells;
mod larger;
mod table;
mod tabulate;
#[cfg(test)]
mod tests;

pub(super) use graph::{family_of_graph, table_of_graph};
pub(super) use table::{generations_table, minimized, narrowest};

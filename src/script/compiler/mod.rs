//! Turns a rule's closure into a table.

pub mod comparisons;
pub mod prober;
pub mod purity;
pub mod switches;

//! Searches many random soups on all cores, and counts what they leave.
//!
//! A soup's objects depend on the soup alone, and tallies add up in any order, so the result is
//! the same however the soups are shared among threads or machines.

mod escaped_ships;
mod ledger;
mod linear_growth;
mod quick_run;
mod report;
mod runner;
mod search;
mod shard;
mod source;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;

pub use report::{SoupReport, merge};
pub use search::{InterimReports, Search};
pub use shard::Shard;
pub use source::{SeededSoups, SoupSource, checked_total};
pub use symmetry::SoupSymmetry;

//! Pattern files and rules, checked against known results and against Golly itself.

// A helper may fail as a test does.
#![allow(clippy::unwrap_used, clippy::panic)]

mod archives;
mod cases;
mod collections;
#[path = "../common/mod.rs"]
mod common;
mod compiled_rules;
mod families;
mod golly;
mod golly5;
mod grids;
mod large_input;
mod larger_than_life;
mod lifeviewer_rules;
mod marked_rules;
mod mcell;
mod notations;
mod own_rules;
mod pictures;
mod rule_names;
mod support;
mod von_neumann;

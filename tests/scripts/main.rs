//! Scripts, as they run without a screen.

#![allow(clippy::unwrap_used)]

mod any_rule;
mod base_rules;
mod board_facts;
mod chance;
#[path = "../../src/script/tests/closure_grammar.rs"]
mod closure_grammar;
mod closures;
#[path = "../common/mod.rs"]
mod common;
mod construction;
mod examples;
mod experiments;
mod gallery;
mod language;
mod mistakes;
mod purity;
mod rule_interface;
mod rules;
mod seeds;
mod traps;
mod verbs;

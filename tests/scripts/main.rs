//! Scripts, as they run without a screen.

#![allow(clippy::unwrap_used)]

mod closures;
#[path = "../common/mod.rs"]
mod common;
mod examples;
mod language;
mod mistakes;
mod purity;
mod rules;
mod traps;
mod verbs;

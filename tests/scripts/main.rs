//! Scripts, as they run without a screen.

#![allow(clippy::unwrap_used)]

#[path = "../common/mod.rs"]
mod common;
mod examples;
mod mistakes;
mod rules;
mod traps;
mod verbs;

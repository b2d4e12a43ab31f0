//! Settling, identifying, counting, soup search and pictures, from the shell, from scripts and
//! from the menus.

#![allow(clippy::unwrap_used, clippy::panic)]

mod census;
#[path = "../common/mod.rs"]
mod common;
mod identify;
#[cfg(unix)]
mod menu;
mod pictures;
mod searches;
mod settling;
mod soups;
mod symmetry;

use serde_json::Value;

use common::Sandbox;

const R_PENTOMINO: &str = "b2o$2o$bo!";
const GLIDER: &str = "bo$2bo$3o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
    10bo5bo7bo$11bo3bo$12b2o!";

/// The words of a command line.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// The JSON result of a command, with a pattern on its standard input.
#[track_caller]
fn answer(line: &str, rle: &str) -> Value {
    let ran = Sandbox::new().run_with_input(&words(&format!("{line} - --json")), rle);
    serde_json::from_str(&ran.success()).unwrap()
}

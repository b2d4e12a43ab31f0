//! Conway's Game of Life for the terminal. `docs/architecture.md` maps the modules.

mod engine;
mod pattern;
mod rule;
mod sys;

fn main() {}

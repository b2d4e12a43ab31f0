//! Conway's Game of Life for the terminal. `docs/architecture.md` maps the modules.

mod analysis;
mod app;
mod chart;
mod cli;
mod engine;
mod export;
mod game;
mod graphics;
mod library;
mod pattern;
mod rule;
mod script;
mod session;
mod sys;
mod table;
mod theme;
mod tui;
mod ui_model;
mod workspace;

fn main() -> std::process::ExitCode {
    cli::main()
}

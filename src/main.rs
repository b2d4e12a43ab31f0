//! Conway's Game of Life for the terminal. `docs/architecture.md` maps the modules.

mod analysis;
mod cli;
mod engine;
mod game;
mod library;
mod pattern;
mod rule;
mod script;
mod session;
mod sys;
mod theme;

fn main() -> std::process::ExitCode {
    cli::main()
}

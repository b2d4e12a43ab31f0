//! Runs Rhai scripts: the engine, calls between scripts, limits, errors and help. It knows nothing
//! of games, rules or menus. Start at [`interpreter::Interpreter`].

pub mod callback;
pub mod console;
pub mod engine;
pub mod error;
pub mod exception;
mod guards;
pub mod help;
mod imports;
pub mod interpreter;
mod json;
pub mod linker;
pub mod links;
pub mod names;
pub mod nesting;
pub mod phase;
pub mod positions;
pub mod sources;
pub mod syntax;
pub mod unit;
pub mod values;
pub mod watchdog;

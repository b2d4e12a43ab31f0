//! Runs Rhai scripts: the engine, calls between scripts, limits, errors and help.

pub mod callback;
pub mod console;
pub mod error;
pub mod help;
pub mod imports;
pub mod interpreter;
pub mod linker;
pub mod links;
pub mod nesting;
pub mod positions;
pub mod registry;
pub mod sources;
pub mod values;
pub mod watchdog;

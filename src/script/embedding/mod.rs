//! Runs Rhai scripts: the engine, calls between scripts, limits, errors and help. It knows nothing
//! of games, rules or menus. Start at [`interpreter::Interpreter`].

mod advice;
pub mod callback;
pub mod console;
pub mod debugger;
pub mod engine;
pub mod error;
pub mod exception;
mod failures;
mod guards;
pub mod help;
mod imports;
pub mod interpreter;
pub mod json;
pub mod lexemes;
pub mod linker;
pub mod links;
pub mod names;
pub mod nesting;
pub mod phase;
pub mod positions;
pub mod rounding;
mod runtime_advice;
mod saved_variables;
pub mod sources;
pub mod steps;
pub mod syntax;
mod syntax_advice;
pub mod unit;
pub mod values;
pub mod watchdog;

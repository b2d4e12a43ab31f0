//! The Rhai verbs and the rule compiler. A front end is reached only through [`Host`].

mod analysis;
mod callback;
mod compiler;
mod console;
mod error;
mod help;
mod hooks;
mod host;
mod imports;
mod interface;
mod interpreter;
mod keyed_list;
mod launch;
mod linker;
mod links;
mod menus;
mod nesting;
mod positions;
mod prose;
mod purity;
mod record;
mod registry;
mod rules;
mod runtime;
mod saving;
mod screen;
mod sources;
mod stamps;
mod switches;
#[cfg(test)]
mod tests;
mod themes;
mod values;
mod verbs;
mod watchdog;

pub use console::is_incomplete;
pub use error::ScriptError;
pub use hooks::HookCount;
pub use host::{Host, Preferences, Standing};
pub use launch::Launch;
pub use record::echo;
pub use runtime::Runtime;
pub use screen::{KeptGame, Screen};
pub use sources::Source;
pub use watchdog::STACK_BYTES;

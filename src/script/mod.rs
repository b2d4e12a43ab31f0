//! The Rhai verbs and the rule compiler. A front end is reached only through [`Host`].

mod analysis;
mod compiler;
mod embedding;
mod hooks;
mod host;
mod launch;
mod runtime;
mod saving;
mod screen;
#[cfg(test)]
mod tests;
mod verbs;

pub use embedding::console::is_incomplete;
pub use embedding::error::ScriptError;
pub use embedding::sources::Source;
pub use embedding::watchdog::STACK_BYTES;
pub use hooks::HookCount;
pub use host::{Host, Preferences, Standing};
pub use launch::Launch;
pub use runtime::Runtime;
pub use screen::{KeptGame, Screen};
pub use verbs::record::echo;

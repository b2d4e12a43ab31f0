//! The Rhai verbs and the rule compiler. A front end is reached only through [`Host`].

mod compiler;
mod embedding;
mod host;
mod runtime;
mod screen;
#[cfg(test)]
mod tests;
mod verbs;

pub use embedding::console::is_incomplete;
pub use embedding::error::ScriptError;
pub use embedding::sources::Source;
pub use host::{Host, Standing};
pub use runtime::Runtime;
pub use screen::Screen;
pub use verbs::record::echo;

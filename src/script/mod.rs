//! Scripts, in three parts, each of which uses only those before it: `embedding` runs Rhai,
//! `compiler` turns a rule's closure into a table, and `verbs` are the functions that scripts call.
//! A front end calls [`Runtime`], and is reached only through [`Host`].

mod compiler;
mod embedding;
mod host;
mod live;
mod loading;
mod runtime;
mod screen;
mod silent;
#[cfg(test)]
mod tests;
mod tracing;
mod typed_line;
mod verbs;

pub use embedding::console::is_incomplete;
pub use embedding::debugger::view::{DebuggerEdit, Resumption, TraceState, TraceView, WatchView};
pub use embedding::error::ScriptError;
pub use embedding::sources::Source;
pub use embedding::steps::TracedSource;
pub use embedding::syntax::{is_script_file, syntax_error};
pub use host::{Entrant, Host, Standing};
pub use live::LiveRule;
pub use runtime::Runtime;
pub use screen::Screen;
pub use silent::installed_rules;
pub use tracing::RestartPoint;
pub use verbs::record::echo;
pub use verbs::rule_tracing::CellDecision;

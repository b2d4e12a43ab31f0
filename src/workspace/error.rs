//! Why a document could not open, advance or save its game.

use crate::analysis::AnalysisError;
use crate::game::GameError;
use crate::pattern::{BoardError, FileError};
use crate::rule::RuleError;
use crate::sys::Interrupted;

/// The error of a script that a document has called. The script layer takes back its own type.
pub type ScriptFailure = Box<dyn std::error::Error>;

#[derive(Debug, thiserror::Error)]
pub enum DocumentError {
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error(transparent)]
    Game(#[from] GameError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
    #[error(transparent)]
    Rule(#[from] RuleError),
    /// The game has only a placeholder for its rule, for the reason given.
    #[error("{0}")]
    RuleMissing(String),
    #[error("a hook cannot call generate, since that would fire the hook again")]
    GenerateInHook,
    #[error("a hook cannot advance the game, since that would fire it again")]
    StabilizeInHook,
    #[error("a hook is suspended: resume or cancel it first")]
    HookSuspended,
    #[error("{0}")]
    Script(ScriptFailure),
}

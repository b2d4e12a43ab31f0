//! Open games. A [`Document`] is one game with its view, hooks, pace, file and autosave, and it
//! opens, advances and saves that game for every front end. A [`Workspace`] holds several
//! documents, each on a thread of its own.

mod advance;
pub mod autosave;
mod background;
mod document;
mod error;
mod files;
mod handle;
mod hooks;
mod launch;
mod observer;
mod open_games;
mod pace;
mod recent;
mod rule_source;
mod search_checkpoint;
pub mod settings;
mod storage;
mod threads;

pub use advance::Tick;
pub use background::{BackgroundJob, InterimResults, JobNews};
pub use document::{Document, GameGuard};
pub use error::{DocumentError, ScriptFailure};
pub use handle::DocumentHandle;
pub use hooks::{Hook, HookAction, HookCount, SavedHooks};
pub use launch::{Launch, look_up_rule};
pub use observer::Observer;
pub use open_games::DocumentId;
pub use recent::RecentList;
pub use search_checkpoint::SearchCheckpoint;
pub use storage::{KeptGame, Storage};
pub use threads::{Lifecycle, Workspace, WorkspaceError};

/// How the user was looking at a game: the names and values that a session keeps for the screen.
pub type Preferences = std::collections::BTreeMap<String, String>;

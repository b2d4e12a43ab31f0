//! All that scripts know of a front end.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::forms::{Answers, Dialog, FileRequest};
use super::screen::Screen;
use crate::game::Game;

/// How the user was looking at a game: the names and values that a session keeps for the screen.
pub type Preferences = BTreeMap<String, String>;

/// Long work that is under way.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// What is being done, such as "Generating".
    pub task: String,
    /// From 0 to 1, if it is known.
    pub fraction: Option<f64>,
}

/// A front end. Its methods may run other scripts before they return, so whoever calls one holds
/// no borrow of the game, except to lend it to [`Host::progress`].
pub trait Host {
    /// A line of a script's output.
    fn print(&self, text: &str);

    /// A passing message.
    fn say(&self, text: &str);

    /// Something that is wrong but stops nothing.
    fn warn(&self, text: &str);

    /// Waits for the user to fill in a dialog. `None` if it was cancelled.
    fn dialog(&self, dialog: &Dialog) -> Option<Answers>;

    /// Waits for the user to name a file. `None` if that was cancelled.
    fn pick_file(&self, request: &FileRequest) -> Option<PathBuf>;

    /// Called between slices of long work and while a script sleeps, so that the game can be
    /// shown as it goes; and with `None` when the work is over.
    fn progress(&self, game: &mut Game, progress: Option<&Progress>);

    /// What to keep in a session that is about to be saved.
    fn preferences(&self) -> Preferences;

    /// The game was replaced. Only a session has preferences, and only a file has a path.
    fn opened(&self, path: Option<&Path>, preferences: &Preferences);

    fn saved(&self, path: &Path);

    fn screen(&self) -> Option<&dyn Screen> {
        None
    }
}

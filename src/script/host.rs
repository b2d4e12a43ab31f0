//! All that scripts know of a front end.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::screen::Screen;
use crate::game::Game;
use crate::pattern::Count;
use crate::sys::Progress;
use crate::ui_model::{Answers, Dialog, FileRequest};

/// How the user was looking at a game: the names and values that a session keeps for the screen.
pub type Preferences = BTreeMap<String, String>;

/// How one algorithm did in a race.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub name: &'static str,
    /// In the first generation, if it counts them.
    pub operations: Option<u64>,
    /// Both are in generations a second.
    pub speed: u64,
    pub speed_displayed: u64,
    /// At the finish.
    pub population: Count,
}

/// A front end. Its methods may run other scripts before they return, so whoever calls one holds
/// no borrow of the game, except to lend it to those that take it.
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

    /// Called before the game advances by `generations`. A front end that follows its course
    /// gives how many of them may pass before it is called again.
    fn observe(&self, _game: &mut Game, _generations: &Count) -> Option<Count> {
        None
    }

    /// What to keep in a session that is about to be saved.
    fn preferences(&self) -> Preferences;

    /// The game is about to be replaced, unless that fails.
    fn replacing(&self, _game: &mut Game) {}

    /// The game was replaced. Only a session has preferences, and only a file has a path.
    fn opened(&self, path: Option<&Path>, preferences: &Preferences);

    fn saved(&self, path: &Path);

    /// Races the algorithms. `watch` hears the standings before each heat, and ends the race if
    /// it gives false.
    fn challenge(
        &self,
        watch: &mut dyn FnMut(&[Standing]) -> bool,
    ) -> Result<Vec<Standing>, String>;

    fn screen(&self) -> Option<&dyn Screen> {
        None
    }
}

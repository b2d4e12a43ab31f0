//! What scripts can ask of a front end that has a screen.

use std::path::{Path, PathBuf};
use std::sync::MutexGuard;

use crate::pattern::Count;
use crate::session::ViewState;
use crate::ui_model::{Catalog, Page, Panel, ScreenAction};

pub trait Screen {
    /// Hold it only briefly: the screen thread needs it to draw.
    fn view_state(&self) -> MutexGuard<'_, ViewState>;

    fn perform(&self, action: ScreenAction);

    /// Puts text on the system clipboard.
    fn copy(&self, text: &str);

    /// Waits while the user reads.
    fn show_text(&self, page: Page);

    /// Waits for the user to choose an entry and a button. `None` if that was cancelled.
    fn browse(&self, catalog: Catalog) -> Option<(usize, usize)>;

    /// Shows a panel beside the board, in place of any other.
    fn set_panel(&self, panel: Option<Panel>);

    /// Waits while the user's editor has the terminal.
    fn edit(&self, path: &Path) -> Result<(), String>;

    /// Lets the user play until `is_done`, or until they interrupt.
    fn play_until(&self, is_done: &mut dyn FnMut() -> bool);

    /// Takes back an Esc that a verb has answered by ending early, so that the script goes on.
    fn dismiss_interrupt(&self);

    /// Loads the scripts again once the present one has ended.
    fn reload_soon(&self);

    /// Stores one of the look's preferences for later starts.
    fn make_default(&self, name: &str) -> Result<(), String>;

    /// The file that the game came from or was last saved to.
    fn current_file(&self) -> Option<PathBuf>;

    /// The latest first.
    fn recent_files(&self) -> Vec<PathBuf>;

    /// The autosaves of all games but the one in play, the latest first.
    fn kept_games(&self) -> Vec<KeptGame>;

    /// Deletes the one of [`Screen::kept_games`] that has this file.
    fn discard_kept_game(&self, file: &Path) -> Result<(), String>;

    /// If the running script goes on to replace the game, no copy of its unsaved edits is kept.
    fn allow_discard(&self);

    /// The generations and populations that the plot shows.
    fn population_samples(&self) -> Vec<(Count, Count)>;
}

/// A game that is in an autosave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptGame {
    pub file: PathBuf,
    pub label: String,
    pub has_unsaved_edits: bool,
}

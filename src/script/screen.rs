//! What scripts can ask of a front end that has a screen, and the plain data that they give it.

use std::path::{Path, PathBuf};
use std::sync::MutexGuard;

use super::Key;
use crate::pattern::{Count, Position};
use crate::session::Look;

pub trait Screen {
    /// Hold it only briefly: the screen thread needs it to draw.
    fn look(&self) -> MutexGuard<'_, Look>;

    fn perform(&self, action: ScreenAction);

    /// Puts text on the system clipboard.
    fn copy(&self, text: &str);

    /// Waits while the user reads.
    fn show_text(&self, page: Page);

    /// Waits for the user to choose an exhibit and a button. `None` if that was cancelled.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    pub dx: i64,
    pub dy: i64,
}

/// What the screen thread does by itself, so that it works even while a script is busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenAction {
    Cursor(Direction),
    Leap(Direction),
    Select(Direction),
    Pan(Direction),
    ZoomIn,
    ZoomOut,
    Menu,
    CommandWindow,
    NextWindow,
    Help,
    Cancel,
    Redraw,
    Suspend,
    Quit,
}

impl ScreenAction {
    /// How scripts name them.
    pub const NAMES: &str = "cursor-, leap-, select- or pan- with left, right, up or down; \
        zoom-in, zoom-out, menu, command-window, next-window, help, cancel, redraw, \
        suspend and quit";

    pub fn named(name: &str) -> Option<ScreenAction> {
        let direction = |name: &str| match name {
            "left" => Some(Direction { dx: -1, dy: 0 }),
            "right" => Some(Direction { dx: 1, dy: 0 }),
            "up" => Some(Direction { dx: 0, dy: -1 }),
            "down" => Some(Direction { dx: 0, dy: 1 }),
            _ => None,
        };
        Some(match name.split_once('-').unwrap_or((name, "")) {
            ("cursor", way) => Self::Cursor(direction(way)?),
            ("leap", way) => Self::Leap(direction(way)?),
            ("select", way) => Self::Select(direction(way)?),
            ("pan", way) => Self::Pan(direction(way)?),
            ("zoom", "in") => Self::ZoomIn,
            ("zoom", "out") => Self::ZoomOut,
            ("menu", "") => Self::Menu,
            ("command", "window") => Self::CommandWindow,
            ("next", "window") => Self::NextWindow,
            ("help", "") => Self::Help,
            ("cancel", "") => Self::Cancel,
            ("redraw", "") => Self::Redraw,
            ("suspend", "") => Self::Suspend,
            ("quit", "") => Self::Quit,
            _ => return None,
        })
    }
}

/// Text with a title. A line that starts with `# ` is a heading.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub title: String,
    pub text: String,
}

/// A page of help, and the parts of the screen from which F1 opens it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    pub page: Page,
    pub contexts: Vec<String>,
}

/// A key that the status line suggests. Clicking the hint presses the key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub key: Key,
    pub label: String,
}

/// A window beside the board, which leaves the user free to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panel {
    pub page: Page,
    pub rows: Vec<String>,
    pub buttons: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelEvent {
    Row(usize),
    Button(usize),
    Closed,
}

/// Things to choose from, by searching and by looking at them.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub title: String,
    pub exhibits: Vec<Exhibit>,
    /// The first is the default.
    pub buttons: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Exhibit {
    pub label: String,
    pub description: String,
    pub specimen: Option<Specimen>,
}

/// What a preview shows.
#[derive(Clone, Debug)]
pub enum Specimen {
    /// A path or a library name, which is not read until it is looked at.
    File(PathBuf),
    Position(Box<Position>),
}

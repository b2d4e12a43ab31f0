//! All that scripts know of a front end.

use std::path::PathBuf;

use super::screen::Screen;
use crate::pattern::Count;
use crate::ui_model::{Answers, Dialog, FileRequest};
use crate::workspace::{Observer, ScriptFailure};

/// How one algorithm did in the Challenge's race.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub name: String,
    /// How many operations the first generation took, if the algorithm counts them.
    pub operations: Option<u64>,
    /// Generations a second, without drawing.
    pub speed: u64,
    /// Generations a second, with every one drawn.
    pub speed_displayed: u64,
    /// The population at the finish.
    pub population: Count,
}

/// A user's algorithm in the Challenge's race.
pub trait Entrant {
    /// What errors call it.
    fn file(&self) -> String;

    /// What the results call it.
    fn name(&self) -> String;

    /// The next generation of a torus. Both hold 0 or 1 for every cell, row by row.
    fn step(&self, cells: &[u8], width: u32, height: u32) -> Result<Vec<u8>, ScriptFailure>;
}

/// A front end, which also observes the script's document. Its methods may run other scripts
/// before they return, so whoever calls one must not have the game borrowed.
pub trait Host: Observer {
    /// Shows a line of a script's output.
    fn print(&self, text: &str);

    /// Waits for the user to fill in a dialog. `None` if it was cancelled.
    fn dialog(&self, dialog: &Dialog) -> Option<Answers>;

    /// Waits for the user to name a file. `None` if that was cancelled.
    fn pick_file(&self, request: &FileRequest) -> Option<PathBuf>;

    /// Races the algorithms and the entrants. `watch` hears the standings before each heat, and
    /// ends the race if it returns false.
    fn challenge(
        &self,
        entrants: &[&dyn Entrant],
        watch: &mut dyn FnMut(&[Standing]) -> bool,
    ) -> Result<Vec<Standing>, ScriptFailure>;

    /// Whether the script is run only to learn its rule, and so must leave no trace.
    fn is_dry_run(&self) -> bool {
        false
    }

    fn screen(&self) -> Option<&dyn Screen> {
        None
    }
}

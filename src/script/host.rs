//! All that scripts know of a front end.

use std::path::PathBuf;

use super::screen::Screen;
use crate::engine::RunError;
use crate::pattern::Count;
use crate::ui_model::{Answers, Dialog, FileRequest};
use crate::workspace::Observer;

/// How one algorithm did in the Challenge's race.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub name: &'static str,
    /// How many operations the first generation took, if the algorithm counts them.
    pub operations: Option<u64>,
    /// Generations a second, without drawing.
    pub speed: u64,
    /// Generations a second, with every one drawn.
    pub speed_displayed: u64,
    /// The population at the finish.
    pub population: Count,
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

    /// Races the algorithms. `watch` hears the standings before each heat, and ends the race if
    /// it returns false.
    fn challenge(
        &self,
        watch: &mut dyn FnMut(&[Standing]) -> bool,
    ) -> Result<Vec<Standing>, RunError>;

    fn screen(&self) -> Option<&dyn Screen> {
        None
    }
}

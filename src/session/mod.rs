//! A game together with how the user was looking at it, and the `.foxlife` file that keeps both.

mod annotations;
mod archives;
mod cell_pixels;
mod edits;
mod files;
mod format;
mod lattice;
mod original;
mod position;
mod speed;
#[cfg(test)]
mod tests;
mod tree;
mod view;
mod view_state;
mod views;

use std::collections::BTreeMap;

pub use annotations::{Annotation, Mark};
pub use archives::{folder_of_choices, is_in_archive, rule_in_archive};
pub use cell_pixels::CellPixels;
pub use files::{
    FileKind, Opened, check_replaceable, is_damaged, open, open_bytes, rescue, save, save_whole,
};
pub use lattice::Lattice;
pub use original::{Loss, back_up, loss_on_saving};
pub use speed::Speed;
pub use view::{Spot, View, ViewId, Zoom};
pub use view_state::{Selection, Stamp, Switch, ViewState};

use crate::game::{Action, Game, History};
use crate::pattern::Position;

pub const EXTENSION: &str = "foxlife";

#[derive(Clone, Debug, PartialEq)]
pub struct Session {
    pub present: Position,
    /// The starting position, and the edits since.
    pub history: History,
    /// The screen's view, speed and theme, by name. Any text survives.
    pub preferences: BTreeMap<String, String>,
}

impl Session {
    pub fn of(game: &mut Game, preferences: BTreeMap<String, String>) -> Self {
        Self { history: game.history(), present: game.position().clone(), preferences }
    }

    /// The action that makes this the game.
    pub fn load_action(&self) -> Action {
        let Self { present, history, .. } = self;
        let has_past = history.current.start.generation < present.generation;
        Action::Load {
            present: Box::new(present.clone()),
            start: (has_past || history.has_edits()).then(|| Box::new(history.clone())),
        }
    }
}

/// A game that has only just begun.
impl From<Position> for Session {
    fn from(position: Position) -> Self {
        let history = History::without_edits(position.clone(), position.generation.clone());
        Self { history, present: position, preferences: BTreeMap::new() }
    }
}

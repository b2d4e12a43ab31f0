//! A game together with how the user was looking at it, and the `.foxlife` file that keeps both.

mod files;
mod format;
mod look;
mod speed;
#[cfg(test)]
mod tests;
mod tree;
mod view;

use std::collections::BTreeMap;

pub use files::{FileKind, Opened, is_damaged, open, open_bytes, rescue, save, spare_newer};
pub use look::{Look, Mark, Selection, Stamp, Switch};
pub use speed::Speed;
pub use view::{Spot, View, Zoom};

use crate::game::{Action, Game};
use crate::pattern::Position;

pub const EXTENSION: &str = "foxlife";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub present: Position,
    /// Where Rewind goes.
    pub start: Position,
    /// The screen's view, speed and theme, by name. Any text survives.
    pub preferences: BTreeMap<String, String>,
}

impl Session {
    pub fn of(game: &mut Game, preferences: BTreeMap<String, String>) -> Self {
        Self { start: game.starting_position(), present: game.position().clone(), preferences }
    }

    /// The action that makes this the game.
    pub fn load_action(&self) -> Action {
        let Self { present, start, .. } = self;
        Action::Load {
            present: Box::new(present.clone()),
            start: (start.generation < present.generation).then(|| Box::new(start.clone())),
        }
    }
}

/// A game that has only just begun.
impl From<Position> for Session {
    fn from(position: Position) -> Self {
        Self { start: position.clone(), present: position, preferences: BTreeMap::new() }
    }
}

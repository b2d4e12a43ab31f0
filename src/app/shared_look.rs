//! The settings that belong to the whole screen, and so are the same in every open game.

use crate::session::{Switch, ViewState};

pub struct SharedLook {
    theme: String,
    is_ascii: bool,
    /// Each game has its own grid switch, but a theme may turn it, so it goes with a new theme.
    has_grid: bool,
}

impl SharedLook {
    pub fn of(view_state: &ViewState) -> Self {
        Self {
            theme: view_state.theme.clone(),
            is_ascii: view_state.is_on(Switch::Ascii),
            has_grid: view_state.is_on(Switch::Grid),
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.theme == other.theme && self.is_ascii == other.is_ascii
    }

    /// Returns whether that changed anything.
    pub fn apply(&self, view_state: &mut ViewState) -> bool {
        if self.is_like(&Self::of(view_state)) {
            return false;
        }
        if view_state.theme != self.theme {
            view_state.theme.clone_from(&self.theme);
            view_state.turn(Switch::Grid, self.has_grid);
        }
        view_state.turn(Switch::Ascii, self.is_ascii);
        true
    }
}

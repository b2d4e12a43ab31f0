//! Several views of one game, each with its own zoom, center and cursor.
//!
//! A [`ViewState`]'s fields describe its active view, which is the one that scripts see. The others
//! wait in `inactive_views`, and change places with it when they are activated.

use super::view::{InactiveView, ViewId};
use super::view_state::{Switch, ViewState};

/// Each view costs a picture in every frame.
const MAX_VIEWS: usize = 4;

#[derive(Debug, thiserror::Error)]
#[error("a game can have at most {MAX_VIEWS} views. Close one first")]
pub struct TooManyViews;

impl ViewState {
    /// The active view first.
    pub fn view_ids(&self) -> Vec<ViewId> {
        std::iter::once(self.active_view).chain(self.inactive_views.keys().copied()).collect()
    }

    /// Adds a view that begins as a copy of the active one.
    pub fn add_view(&mut self) -> Result<ViewId, TooManyViews> {
        let taken = self.view_ids();
        let id = (0..MAX_VIEWS).map(ViewId).find(|id| !taken.contains(id)).ok_or(TooManyViews)?;
        self.inactive_views.insert(id, self.copy_of_active_view());
        Ok(id)
    }

    /// Removes a view, unless it is the only one.
    pub fn remove_view(&mut self, id: ViewId) {
        if let Some(&other) = self.inactive_views.keys().next().filter(|_| id == self.active_view) {
            self.activate_view(other);
        }
        self.inactive_views.remove(&id);
    }

    /// Does nothing if there is no such view.
    pub fn activate_view(&mut self, id: ViewId) {
        let Some(new) = self.inactive_views.remove(&id) else { return };
        self.inactive_views.insert(self.active_view, self.copy_of_active_view());
        (self.active_view, self.view, self.cursor) = (id, new.view, new.cursor);
        self.turn(Switch::Follow, new.follows);
    }

    fn copy_of_active_view(&self) -> InactiveView {
        InactiveView { view: self.view, cursor: self.cursor, follows: self.is_on(Switch::Follow) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::{Board, Point};

    #[test]
    fn each_view_keeps_its_own_zoom_and_cursor_until_the_board_changes() {
        let mut state = ViewState::default();
        state.resize(80, 24);
        let (first, before) = (state.active_view, (state.view, state.cursor));
        let second = state.add_view().unwrap();
        state.activate_view(second);
        state.go_to(Point::new(70, 20));
        state.zoom_by(-1);
        let zoomed = (state.view, state.cursor);
        state.activate_view(first);
        assert_eq!((state.view, state.cursor), before);
        assert_ne!(zoomed.0.zoom, before.0.zoom);
        let mut same_board = state.clone();
        same_board.remove_view(first);
        assert_eq!(
            ((same_board.view, same_board.cursor), same_board.view_ids()),
            (zoomed, vec![second])
        );

        state.meet(Board::torus(10, 10));
        state.activate_view(second);
        assert!(state.view.is_whole && state.board.area().contains(state.cursor));
    }
}

//! Shows a race on the screen in place of the game, and then puts the user's view back.

use std::sync::mpsc::channel;

use super::challenge::{Race, RaceDisplay};
use super::messages::{Outlet, Snapshot, Update};
use crate::engine::Engine;
use crate::pattern::Canvas;
use crate::rule::Rule;
use crate::session::ViewState;
use crate::sys::Progress;
use crate::workspace::DocumentHandle;

pub struct ScreenRaceDisplay<'a> {
    handle: &'a DocumentHandle,
    outlet: &'a Outlet,
    rule: Rule,
    /// The algorithm that is running.
    name: String,
    users_view_state: ViewState,
}

impl<'a> ScreenRaceDisplay<'a> {
    pub fn new(handle: &'a DocumentHandle, outlet: &'a Outlet) -> Self {
        let mut view_state = handle.view_state();
        let mut bare = view_state.clone();
        (bare.stamp, bare.selection) = (None, None);
        bare.marks.clear();
        Self {
            handle,
            outlet,
            rule: Rule::life(),
            name: String::new(),
            users_view_state: std::mem::replace(&mut *view_state, bare),
        }
    }
}

impl RaceDisplay for ScreenRaceDisplay<'_> {
    fn announce(&mut self, name: &str) {
        self.name = name.into();
    }

    fn show(&mut self, engine: &mut dyn Engine, generation: u32) {
        let mut view_state = self.handle.view_state();
        if view_state.board != Race::board() {
            view_state.meet(Race::board());
        }
        let mut canvas = Canvas::new(view_state.view.viewport());
        let view = view_state.active_view;
        drop(view_state);
        engine.draw(&mut canvas);
        let snapshot = Snapshot {
            picture: canvas.finish(),
            view,
            other_pictures: Vec::new(),
            board: Race::board(),
            rule: self.rule.clone(),
            generation: generation.into(),
            population: engine.population(),
            is_running: true,
            end_state: None,
            progress: Some(Progress::new(self.name.clone(), None)),
            job_progress: None,
            forecast: None,
            ages: Vec::new(),
            overview: None,
            plot: Vec::new(),
            state_counts: Vec::new(),
        };
        let (receipt, is_shown) = channel();
        (self.outlet)(Update::Frame(Box::new(snapshot), receipt));
        // Nothing is ever sent: the screen drops the receipt.
        let _ = is_shown.recv();
    }
}

impl Drop for ScreenRaceDisplay<'_> {
    fn drop(&mut self) {
        std::mem::swap(&mut *self.handle.view_state(), &mut self.users_view_state);
    }
}

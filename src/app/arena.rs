//! Shows a race on the screen in place of the game, and then puts the user's view back.

use std::sync::mpsc::channel;

use super::challenge::{Arena, Race};
use super::link::Shared;
use super::messages::{Snapshot, Update};
use crate::engine::Engine;
use crate::pattern::Canvas;
use crate::rule::Rule;
use crate::script::Progress;
use crate::session::Look;
use crate::sys::lock;

pub struct ScreenArena<'a> {
    shared: &'a Shared,
    rule: Rule,
    users_look: Look,
}

impl<'a> ScreenArena<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        let mut look = lock(&shared.look);
        let mut bare = look.clone();
        (bare.stamp, bare.selection) = (None, None);
        bare.marks.clear();
        Self { shared, rule: Rule::life(), users_look: std::mem::replace(&mut *look, bare) }
    }
}

impl Arena for ScreenArena<'_> {
    fn show(&mut self, engine: &mut dyn Engine, generation: u32) {
        let mut look = lock(&self.shared.look);
        if look.board != Race::board() {
            look.meet(Race::board());
        }
        let mut canvas = Canvas::new(look.view.viewport());
        drop(look);
        engine.draw(&mut canvas);
        let snapshot = Snapshot {
            picture: canvas.finish(),
            board: Race::board(),
            rule: self.rule.clone(),
            generation: generation.into(),
            population: engine.population(),
            is_running: true,
            fate: None,
            progress: Some(Progress { task: engine.kind().to_string(), fraction: None }),
            forecast: None,
            samples: Vec::new(),
        };
        let (receipt, is_shown) = channel();
        (self.shared.outlet)(Update::Frame(Box::new(snapshot), receipt));
        // Nothing is ever sent: the screen drops the receipt.
        let _ = is_shown.recv();
    }
}

impl Drop for ScreenArena<'_> {
    fn drop(&mut self) {
        std::mem::swap(&mut *lock(&self.shared.look), &mut self.users_look);
    }
}

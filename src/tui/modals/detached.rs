//! A dialog that a window has opened for itself, so that no worker is waiting for it.

use super::{HelpSubject, Modal, Response};
use crate::tui::input::Mouse;
use crate::tui::surface::Surface;
use crate::ui_model::Key;

pub struct Detached<M>(pub M);

impl<M: Modal> Modal for Detached<M> {
    fn draw(&mut self, surface: &mut Surface) {
        self.0.draw(surface);
    }

    fn key(&mut self, key: Key) -> Response {
        self.0.key(key)
    }

    fn mouse(&mut self, mouse: Mouse) -> Response {
        self.0.mouse(mouse)
    }

    fn paste(&mut self, text: &str) -> bool {
        self.0.paste(text)
    }

    fn takes_text(&self) -> bool {
        self.0.takes_text()
    }

    fn help_subject(&self) -> Option<HelpSubject> {
        self.0.help_subject()
    }

    fn blocks_worker(&self) -> bool {
        false
    }
}

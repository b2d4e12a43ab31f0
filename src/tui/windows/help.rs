//! The help as a window, which can stay open beside the board or the code.

use crate::tui::desktop::{WindowContent, WindowRequest};
use crate::tui::input::Mouse;
use crate::tui::modals::HelpSubject;
use crate::tui::surface::{Area, Surface};
use crate::tui::widgets::{Focus, PageReader};
use crate::ui_model::{Code, Key, WindowKind};

pub struct HelpWindow(pub PageReader);

impl WindowContent for HelpWindow {
    fn kind(&self) -> WindowKind {
        WindowKind::Help
    }

    fn title(&self) -> String {
        self.0.title()
    }

    fn draw(&mut self, surface: &mut Surface, inside: Area, _: Focus) {
        self.0.draw(surface, inside);
    }

    fn key(&mut self, key: Key, requests: &mut Vec<WindowRequest>) -> bool {
        // Esc is taken here so that it closes the help, and leaves a busy script running.
        let closes = matches!(key.code, Code::Enter | Code::Esc);
        requests.extend(closes.then_some(WindowRequest::Close));
        closes || self.0.key(key)
    }

    fn mouse(&mut self, mouse: Mouse, _: &mut Vec<WindowRequest>) {
        self.0.mouse(mouse);
    }

    /// Text that is pasted here is dropped, since the board may be out of sight.
    fn paste(&mut self, _: &str, _: &mut Vec<WindowRequest>) -> bool {
        true
    }

    fn help_subject(&mut self, _: &mut Vec<WindowRequest>) -> Option<HelpSubject> {
        None
    }
}

//! What a window shows, and what it may ask of the screen around it.

use std::any::Any;
use std::path::PathBuf;
use std::sync::mpsc::Sender;

use crate::app::Command;
use crate::pattern::Point;
use crate::tui::input::Mouse;
use crate::tui::modals::{HelpSubject, Modal};
use crate::tui::surface::{Area, Surface};
use crate::tui::widgets::Focus;
use crate::ui_model::{FileRequest, Key, ScreenAction, WindowKind};
use crate::workspace::DocumentId;

/// The inside of a window. The desktop gives it a frame, a place and the input that is meant for it.
pub trait WindowContent: Any {
    fn kind(&self) -> WindowKind;

    fn title(&self) -> String;

    /// The one game that it belongs to, which becomes the active one when it gets the focus.
    fn game(&self) -> Option<DocumentId> {
        None
    }

    /// Draws within `inside`, which is not empty, and sets `surface.caret` if it wants one.
    fn draw(&mut self, surface: &mut Surface, inside: Area, focus: Focus);

    /// Called with the area that it will be drawn in, before every frame and screen action.
    fn fit(&mut self, _inside: Area, _requests: &mut Vec<WindowRequest>) {}

    /// Returns false to pass the key on to the bindings. Esc, if passed on, closes the window.
    fn key(&mut self, _key: Key, _requests: &mut Vec<WindowRequest>) -> bool {
        false
    }

    /// A drag stays with the window where it began, wherever the mouse goes.
    fn mouse(&mut self, _mouse: Mouse, _requests: &mut Vec<WindowRequest>) {}

    /// Returns false if it has no use for the text, which is then pasted on the board.
    fn paste(&mut self, _text: &str, _requests: &mut Vec<WindowRequest>) -> bool {
        false
    }

    /// Performs an action of its own kind of window. Returns false if it does not know it.
    fn perform(&mut self, _action: ScreenAction, _requests: &mut Vec<WindowRequest>) -> bool {
        false
    }

    /// Returns false to stay open, say to ask first. It can request [`WindowRequest::Close`] later.
    fn may_close(&mut self, _requests: &mut Vec<WindowRequest>) -> bool {
        true
    }

    /// Whether a letter is typed into it, as opposed to being a command.
    fn takes_text(&self) -> bool {
        matches!(self.kind(), WindowKind::Command | WindowKind::Editor)
    }

    /// Whether the keys of its kind of window work while another window has the focus. Keys that
    /// type a character never do.
    fn has_global_keys(&self) -> bool {
        false
    }

    /// What F1 explains here. `None` if the window has answered by itself.
    fn help_subject(&mut self, _requests: &mut Vec<WindowRequest>) -> Option<HelpSubject> {
        Some(HelpSubject::Context(self.kind().name().into()))
    }
}

/// What a [`WindowContent`] asks the screen to do.
pub enum WindowRequest {
    /// Sends the active document, or a board's own, a command that later input waits for.
    Send(Command),
    /// Sends a command to one document, whether or not it is the active one.
    SendTo(DocumentId, Command),
    /// The same for a command that runs no script, so that nothing waits for it.
    Post(Command),
    /// Sets cells that the mouse has drawn on the board that asks.
    Stroke {
        points: Vec<Point>,
        state: u8,
    },
    /// Puts text on the system clipboard.
    Copy(String),
    Notice(String),
    /// Opens a file in an editor, at a line that counts from 1.
    OpenEditor {
        path: PathBuf,
        line: usize,
    },
    Modal(Box<dyn Modal>),
    /// Opens a file dialog, which drops the sender if it is cancelled.
    PickFile(FileRequest, Sender<PathBuf>),
    /// Closes the window that asks, without calling [`WindowContent::may_close`].
    Close,
}

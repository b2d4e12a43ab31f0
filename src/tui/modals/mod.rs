//! What floats over the board and takes all input until it closes: menus, dialogs and help.

mod browser;
mod control;
mod detached;
mod dialog;
mod file_dialog;
mod folder;
mod menu;
mod menu_bar;
mod popup;
mod preview_pane;
mod reading;

pub use browser::Browser;
pub use detached::Detached;
pub use dialog::DialogBox;
pub use file_dialog::FileDialog;
pub use menu::OpenMenu;
pub use menu_bar::MenuBar;
pub use reading::ReadingWindow;

use super::input::Mouse;
use super::surface::Surface;
use super::text_editor::CodeBox;
use crate::ui_model::{Code, Key, MenuAction, MenuItem, Page};

/// What a [`Modal`] wants done after some input.
pub enum Response {
    Stay,
    Close,
    /// Closes, and does what a menu item does.
    Choose(MenuAction),
    /// The key means nothing here.
    Unhandled,
}

/// What F1 should explain.
pub enum HelpSubject {
    /// The topic for this part of the screen.
    Context(String),
    Page(Page),
}

/// A menu, dialog or window that takes all input while it is on top.
pub trait Modal {
    fn draw(&mut self, surface: &mut Surface);

    /// Esc never arrives here unless [`Modal::handles_esc`]: it closes the modal.
    fn key(&mut self, key: Key) -> Response;

    fn mouse(&mut self, mouse: Mouse) -> Response;

    /// Returns false if the text was cut to fit.
    fn paste(&mut self, _text: &str) -> bool {
        true
    }

    /// Whether a letter would go into a field, as opposed to being a hot key.
    fn takes_text(&self) -> bool {
        false
    }

    /// The code box that has the focus. It is offered each key first, with the editor's bindings.
    fn code_box(&mut self) -> Option<&mut CodeBox> {
        None
    }

    /// What F1 explains here, or `None` if this is help already.
    fn help_subject(&self) -> Option<HelpSubject>;

    fn handles_esc(&self) -> bool {
        false
    }

    /// Called when Esc is about to close the modal.
    fn dismiss(&mut self) {}

    /// Whether the worker is waiting for this modal's answer.
    fn blocks_worker(&self) -> bool {
        true
    }

    fn menus_changed(&mut self, _pads: &[MenuItem]) {}
}

/// FoxPro's key for the default button.
const ACCEPT: Key = Key::ctrl('w');

/// How far Tab or Shift+Tab moves the focus.
fn tab_step(key: Key) -> Option<isize> {
    (key.code == Code::Tab).then_some(if key.shift { -1 } else { 1 })
}

fn first_line(text: &str) -> &str {
    text.trim().lines().next().unwrap_or_default()
}

//! The windows on the screen: their stack, their places and the focus.
//!
//! A window is a [`WindowContent`] in a frame. `tiling` gives each an area until the user moves or
//! sizes it, `arrange` turns that into what is on the screen, and `handling` does what the mouse
//! and the keys ask of a frame.

mod arrange;
mod content;
mod handling;
#[cfg(test)]
mod tests;
mod tiling;

use std::any::Any;

pub use content::{WindowContent, WindowRequest};
pub use handling::MouseTarget;
pub use tiling::BoardNeeds;

use super::surface::Area;
use super::widgets::WindowFrame;
use crate::ui_model::WindowKind;
use handling::Handling;

/// Names a window for as long as it is open. Later windows have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WindowId(u64);

/// Whether a window is shown. One that is hidden keeps its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Hidden,
    /// Shown only in rows that the board has no use for.
    IfSpare,
    Open,
}

struct DesktopWindow {
    id: WindowId,
    content: Box<dyn WindowContent>,
    visibility: Visibility,
    /// Where the user has put it. A smaller terminal changes `frame` but not this.
    chosen_area: Option<Area>,
    is_zoomed: bool,
    is_minimized: bool,
    /// Where it is on the screen, as of the last [`Desktop::arrange`].
    frame: WindowFrame,
}

impl DesktopWindow {
    fn kind(&self) -> WindowKind {
        self.content.kind()
    }

    /// Whether the user can go to it.
    fn is_listed(&self) -> bool {
        match self.visibility {
            Visibility::Hidden => false,
            Visibility::IfSpare => !self.frame.area.is_empty(),
            Visibility::Open => true,
        }
    }

    fn downcast<T: WindowContent>(&mut self) -> Option<&mut T> {
        (&mut *self.content as &mut dyn Any).downcast_mut()
    }
}

/// Every window that is not modal.
#[derive(Default)]
pub struct Desktop {
    /// Back to front. The last has the focus.
    stack: Vec<DesktopWindow>,
    opened: u64,
    /// The part of the screen that the windows share, and what the board needs of it.
    area: Area,
    needs: BoardNeeds,
    /// The windows that are on the screen, in the order in which they are drawn.
    drawn: Vec<WindowId>,
    handling: Handling,
}

impl Desktop {
    /// Opens a window in front, with the focus.
    pub fn open(&mut self, content: Box<dyn WindowContent>) -> WindowId {
        let id = self.open_behind(content, Visibility::Open);
        self.raise(id);
        id
    }

    /// Opens a window and leaves the focus where it is.
    pub fn open_behind(
        &mut self,
        content: Box<dyn WindowContent>,
        visibility: Visibility,
    ) -> WindowId {
        self.opened += 1;
        let (id, frame) = (WindowId(self.opened), WindowFrame::default());
        let (chosen_area, is_zoomed, is_minimized) = (None, false, false);
        let window =
            DesktopWindow { id, content, visibility, chosen_area, is_zoomed, is_minimized, frame };
        self.stack.insert(0, window);
        id
    }

    /// Brings a window to the front with the focus, even if it was hidden or minimized.
    pub fn raise(&mut self, id: WindowId) {
        self.focus_on(id);
        if let Some(window) = self.window_mut(id) {
            window.is_minimized = false;
        }
    }

    /// Brings some windows in front of the others, in the same order, but not past the one in focus.
    pub fn bring_forward(&mut self, is_chosen: impl Fn(&dyn WindowContent) -> bool) {
        if let Some((_, below)) = self.stack.split_last_mut() {
            below.sort_by_key(|window| is_chosen(&*window.content));
        }
    }

    /// Removes a window, without asking its content.
    pub fn close(&mut self, id: WindowId) {
        self.leave(id);
        self.stack.retain(|window| window.id != id);
    }

    pub fn set_visibility(&mut self, id: WindowId, visibility: Visibility) {
        if visibility != Visibility::Open {
            self.leave(id);
        }
        let Some(window) = self.window_mut(id) else { return };
        window.visibility = visibility;
        if visibility != Visibility::Open {
            (window.is_zoomed, window.is_minimized) = (false, false);
        }
    }

    /// If the window has the focus, gives that back to the one that had it before. A docked window
    /// gives it to a board or to code, and not to another docked window.
    pub fn leave(&mut self, id: WindowId) {
        let Some((top, below)) = self.stack.split_last().filter(|(top, _)| top.id == id) else {
            return;
        };
        let open = below.iter().filter(|window| window.visibility == Visibility::Open);
        let next = open.max_by_key(|window| {
            (!window.is_minimized, !(top.kind().is_docked() && window.kind().is_docked()))
        });
        if let Some(next) = next.map(|window| window.id) {
            self.stack.rotate_right(1);
            self.focus_on(next);
        }
    }

    /// The window that has the keyboard.
    pub fn focus(&self) -> Option<WindowId> {
        self.stack.last().map(|window| window.id)
    }

    pub fn focused(&self) -> Option<&dyn WindowContent> {
        self.stack.last().map(|window| &*window.content)
    }

    pub fn focused_kind(&self) -> Option<WindowKind> {
        self.focused().map(WindowContent::kind)
    }

    /// The window of a kind that had the focus last.
    pub fn front_of_kind(&self, kind: WindowKind) -> Option<WindowId> {
        self.stack.iter().rfind(|window| window.kind() == kind).map(|window| window.id)
    }

    /// The kinds of window whose keys work wherever the focus is.
    pub fn kinds_with_global_keys(&self) -> impl Iterator<Item = WindowKind> {
        let windows = self.stack.iter().rev();
        windows.filter(|window| window.content.has_global_keys()).map(DesktopWindow::kind)
    }

    pub fn visibility(&self, id: WindowId) -> Visibility {
        self.window(id).map_or(Visibility::Hidden, |window| window.visibility)
    }

    pub fn is_minimized(&self, id: WindowId) -> bool {
        self.window(id).is_some_and(|window| window.is_minimized)
    }

    /// The windows that the user can go to, in an order that raising one does not change.
    pub fn listed(&self) -> Vec<(WindowId, String)> {
        let mut listed: Vec<_> = self.stack.iter().filter(|window| window.is_listed()).collect();
        listed.sort_by_key(|window| (window.kind(), window.id));
        listed.into_iter().map(|window| (window.id, window.content.title())).collect()
    }

    /// A window's content, whatever its type.
    pub fn any_content(&mut self, id: WindowId) -> Option<&mut dyn WindowContent> {
        self.window_mut(id).map(|window| &mut *window.content)
    }

    pub fn content<T: WindowContent>(&mut self, id: WindowId) -> Option<&mut T> {
        self.window_mut(id)?.downcast()
    }

    /// The contents of one type, from the window that had the focus last.
    pub fn contents<T: WindowContent>(&mut self) -> impl Iterator<Item = (WindowId, &mut T)> {
        self.stack.iter_mut().rev().filter_map(|window| Some((window.id, window.downcast()?)))
    }

    /// The content of one type whose window had the focus last.
    pub fn front<T: WindowContent>(&self) -> Option<&T> {
        self.stack.iter().rev().find_map(|window| (&*window.content as &dyn Any).downcast_ref())
    }

    pub fn front_mut<T: WindowContent>(&mut self) -> Option<&mut T> {
        self.contents().next().map(|(_, content)| content)
    }

    /// Gives a window the focus. One that is minimized stays so.
    fn focus_on(&mut self, id: WindowId) {
        if let Some(level) = self.stack.iter().position(|window| window.id == id) {
            self.stack[level].visibility = Visibility::Open;
            self.stack[level..].rotate_left(1);
        }
    }

    fn window(&self, id: WindowId) -> Option<&DesktopWindow> {
        self.stack.iter().find(|window| window.id == id)
    }

    fn window_mut(&mut self, id: WindowId) -> Option<&mut DesktopWindow> {
        self.stack.iter_mut().find(|window| window.id == id)
    }
}

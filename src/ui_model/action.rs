//! The actions that the screen performs without a script, and their names.

use super::{EditorAction, TraceAction, WindowAction, WindowKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    pub dx: i64,
    pub dy: i64,
}

/// What the screen thread does by itself, so that it works even while a script is busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenAction {
    Cursor(Direction),
    Leap(Direction),
    Select(Direction),
    Pan(Direction),
    ZoomIn,
    ZoomOut,
    Menu,
    CommandWindow,
    /// Empties the Command window.
    ClearOutput,
    NextWindow,
    Window(WindowAction),
    Help,
    Cancel,
    Redraw,
    Suspend,
    Quit,
    Editor(EditorAction),
    Trace(TraceAction),
}

impl ScreenAction {
    /// How scripts name them.
    pub const NAMES: &str = "cursor-, leap-, select- or pan- with left, right, up or down; \
        window- with move, size, minimize, zoom, close, tile, previous, list or a number; \
        editor- with an action such as undo or find; \
        trace- with an action such as step or resume; \
        zoom-in, zoom-out, menu, command-window, clear-output, next-window, help, cancel, \
        redraw, suspend and quit";

    /// The kind of window that performs it. Its keys are bound only in that kind of window.
    pub fn window_kind(self) -> Option<WindowKind> {
        match self {
            Self::Editor(_) => Some(WindowKind::Editor),
            Self::Trace(action) => Some(action.window_kind()),
            _ => None,
        }
    }

    pub fn named(name: &str) -> Option<ScreenAction> {
        let direction = |name: &str| match name {
            "left" => Some(Direction { dx: -1, dy: 0 }),
            "right" => Some(Direction { dx: 1, dy: 0 }),
            "up" => Some(Direction { dx: 0, dy: -1 }),
            "down" => Some(Direction { dx: 0, dy: 1 }),
            _ => None,
        };
        Some(match name.split_once('-').unwrap_or((name, "")) {
            ("cursor", way) => Self::Cursor(direction(way)?),
            ("leap", way) => Self::Leap(direction(way)?),
            ("select", way) => Self::Select(direction(way)?),
            ("pan", way) => Self::Pan(direction(way)?),
            ("zoom", "in") => Self::ZoomIn,
            ("zoom", "out") => Self::ZoomOut,
            ("editor", action) => Self::Editor(EditorAction::named(action)?),
            ("menu", "") => Self::Menu,
            ("command", "window") => Self::CommandWindow,
            ("clear", "output") => Self::ClearOutput,
            ("next", "window") => Self::NextWindow,
            ("trace", action) => Self::Trace(TraceAction::named(action)?),
            ("window", name) => Self::Window(WindowAction::named(name)?),
            ("help", "") => Self::Help,
            ("cancel", "") => Self::Cancel,
            ("redraw", "") => Self::Redraw,
            ("suspend", "") => Self::Suspend,
            ("quit", "") => Self::Quit,
            _ => return None,
        })
    }
}

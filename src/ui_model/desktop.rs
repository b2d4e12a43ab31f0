//! The kinds of window, and what can be done to any window.

/// What a window shows. The Window menu lists windows in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum WindowKind {
    Board,
    Editor,
    Trace,
    Debug,
    Panel,
    Why,
    Command,
    Plot,
    Chart,
    Help,
}

impl WindowKind {
    pub const ALL: [Self; 9] = [
        Self::Board,
        Self::Editor,
        Self::Trace,
        Self::Debug,
        Self::Panel,
        Self::Why,
        Self::Command,
        Self::Plot,
        Self::Help,
    ];

    /// Its name in scripts, which is also the context of its help topic.
    pub fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Editor => "editor",
            Self::Trace => "trace",
            Self::Debug => "debug",
            Self::Panel => "panel",
            Self::Why => "why",
            Self::Command => "command",
            Self::Plot => "plot",
            Self::Chart => "chart",
            Self::Help => "help",
        }
    }

    /// Whether it is for writing or debugging a program.
    pub fn is_code(self) -> bool {
        matches!(self, Self::Editor | Self::Trace | Self::Debug)
    }

    /// Whether its place is at an edge of the board.
    pub fn is_docked(self) -> bool {
        matches!(self, Self::Panel | Self::Why | Self::Command | Self::Plot)
    }
}

/// What the screen does to the window in focus, or to all the windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowAction {
    Move,
    Size,
    Minimize,
    Zoom,
    Close,
    Tile,
    Previous,
    /// Goes to the window with this index in the list.
    Raise(usize),
    /// In a menu, stands for one item for each window that is open.
    List,
}

impl WindowAction {
    /// The action that scripts name `window-` and then `name`.
    pub fn named(name: &str) -> Option<WindowAction> {
        Some(match name {
            "move" => Self::Move,
            "size" => Self::Size,
            "minimize" => Self::Minimize,
            "zoom" => Self::Zoom,
            "close" => Self::Close,
            "tile" => Self::Tile,
            "previous" => Self::Previous,
            "list" => Self::List,
            number => Self::Raise(number.parse::<usize>().ok()?.checked_sub(1)?),
        })
    }
}

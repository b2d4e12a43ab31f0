//! The menu bar and the key bindings.

use std::collections::{BTreeMap, BTreeSet};

use super::{Key, ScreenAction, WindowKind};

/// The menu bar and the keys, as they are at one moment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Menus {
    /// Each is a [`MenuKind::Submenu`].
    pub pads: Vec<MenuItem>,
    pub bindings: BTreeMap<Key, Binding>,
    /// The keys that work only in one kind of window, where they win over `bindings`.
    pub window_bindings: BTreeMap<(WindowKind, Key), Binding>,
    /// The keys that do nothing because a script has taken them, or their items, away.
    pub removed_keys: BTreeSet<Key>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuItem {
    /// `&` marks the hot key, and `&&` is an ampersand.
    pub label: String,
    /// The first is the one to show. A key that was bound again later is left out.
    pub keys: Vec<Key>,
    /// `None` if the item never has a tick.
    pub checked: Option<bool>,
    pub enabled: bool,
    pub help: Option<String>,
    pub kind: MenuKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MenuKind {
    Command(MenuAction),
    Submenu(Vec<MenuItem>),
    /// Never first, last or beside another.
    Separator,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub command: MenuAction,
    /// For a menu item, its label.
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MenuAction {
    /// A closure, which the script runtime runs.
    Script(CommandId),
    /// Something that the screen does itself.
    Screen(ScreenAction),
}

impl MenuAction {
    /// The kind of window that its keys are confined to.
    pub fn window_kind(&self) -> Option<WindowKind> {
        match self {
            Self::Script(_) => None,
            Self::Screen(action) => action.window_kind(),
        }
    }
}

/// It stays valid for as long as an item with the same labels, or the same key, exists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CommandId {
    /// The labels down to the item, each with the number of its twins before it.
    Item(Vec<(String, usize)>),
    Key(Key),
}

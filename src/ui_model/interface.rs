//! Everything that scripts have defined for the screen: menus, keys, hints, help and the theme.

use super::{Key, Menus, Page, WindowKind};
use crate::theme::Theme;

/// All that the scripts have defined for the screen, as it is at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interface {
    pub menus: Menus,
    pub hints: Vec<Hint>,
    pub topics: Vec<Topic>,
    pub theme: Theme,
    pub has_click_hooks: bool,
}

/// A page of help, and the parts of the screen from which F1 opens it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    pub page: Page,
    pub contexts: Vec<String>,
}

/// A key that the status line suggests. Clicking the hint presses the key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub key: Key,
    pub label: String,
    /// The kind of window that it is confined to.
    pub window: Option<WindowKind>,
}

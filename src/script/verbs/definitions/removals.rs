//! The menu items and keys that scripts have taken away.
//!
//! A removal hides what was defined before it, and nothing later. So it also reaches the items that
//! a closure makes afresh each time, and a script that removes something can be run twice.

use std::collections::HashMap;

use crate::ui_model::{Key, without_marks};

/// Each removal with its serial number among all definitions.
#[derive(Clone, Default)]
pub struct Removals {
    /// By the plain labels from the pad down to the item.
    items: HashMap<Vec<String>, u64>,
    keys: HashMap<Key, u64>,
}

/// A label without its marks, its letter case and the dots at its end.
pub fn plain_label(label: &str) -> String {
    without_marks(label).trim().trim_end_matches(['.', '…']).to_lowercase()
}

impl Removals {
    pub fn add_item(&mut self, path: Vec<String>, serial: u64) {
        self.items.insert(path, serial);
    }

    pub fn add_key(&mut self, key: Key, serial: u64) {
        self.keys.insert(key, serial);
    }

    /// Adds `later`'s, with `offset` added to their serial numbers.
    pub fn extend(&mut self, later: Self, offset: u64) {
        self.items.extend(later.items.into_iter().map(|(path, serial)| (path, serial + offset)));
        self.keys.extend(later.keys.into_iter().map(|(key, serial)| (key, serial + offset)));
    }

    /// Whether the item with these labels, or a submenu that holds it, was removed after `serial`.
    pub fn hides_item<'a>(&self, labels: impl Iterator<Item = &'a str>, serial: u64) -> bool {
        !self.items.is_empty() && {
            let path: Vec<_> = labels.map(plain_label).collect();
            (1..=path.len()).any(|end| self.items.get(&path[..end]).is_some_and(|&at| at > serial))
        }
    }

    /// Whether the key was unbound after `serial`.
    pub fn hides_key(&self, key: Key, serial: u64) -> bool {
        self.keys.get(&key).is_some_and(|&at| at > serial)
    }
}

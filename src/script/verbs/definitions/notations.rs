//! The notations that scripts have defined, and the rules that were lately read in them.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;

use super::keyed_list::KeyedList;
use crate::rule::Rule;
use crate::script::embedding::callback::Callback;

/// When so many rules are cached, they are all dropped.
const MAX_CACHED_RULES: usize = 64;

/// A way to spell a family of rules.
#[derive(Clone)]
pub struct Notation {
    pub name: String,
    pub example: String,
    pub summary: String,
    /// Takes a rule's text, and gives a map that describes the rule, or `()`.
    pub reader: Callback,
    pub is_bundled: bool,
    /// Whether its script defines it again after a reload.
    pub is_reloaded: bool,
}

#[derive(Clone, Default)]
pub struct Notations {
    defined: KeyedList<String, Notation>,
    /// The bundled scripts that have yet to be loaded. `None` until a notation is first wanted.
    pub unloaded: Option<VecDeque<String>>,
    /// The errors of the scripts that failed to load.
    pub load_errors: Vec<String>,
    /// The texts that are being read, the outermost first.
    pub under_way: Vec<String>,
    /// The rules that recorded games have brought along, whose notations need not be installed.
    pub restored: HashMap<String, Rule>,
    /// For each rule that one of the user's notations has given, by its name, that script's path.
    pub sources: HashMap<String, PathBuf>,
    cache: HashMap<String, Rule>,
}

impl Notations {
    /// Defines a notation, or replaces the one of its name. A bundled one never replaces a user's.
    pub fn set(&mut self, notation: Notation) {
        let key = notation.name.to_lowercase();
        if !notation.is_bundled {
            self.restored.clear();
            self.clear_cache();
        } else if self.defined.get(&key).is_some_and(|old| !old.is_bundled) {
            return;
        }
        self.defined.set(key, notation);
    }

    /// The user's notations and then the bundled ones, each in the order of their definition.
    pub fn in_order(&self) -> Vec<Notation> {
        let mut all: Vec<_> = self.defined.values().cloned().collect();
        all.sort_by_key(|notation| notation.is_bundled);
        all
    }

    /// Keeps the notations that no script will define again as it loads.
    pub fn inherit(&mut self, old: Notations) {
        for notation in old.defined.values().filter(|notation| !notation.is_reloaded) {
            if self.defined.get(&notation.name.to_lowercase()).is_none_or(|new| new.is_bundled) {
                self.set(notation.clone());
            }
        }
    }

    pub fn cached(&self, text: &str) -> Option<Rule> {
        self.restored.get(text).or_else(|| self.cache.get(text)).cloned()
    }

    pub fn add_to_cache(&mut self, text: &str, rule: &Rule) {
        if self.cache.len() >= MAX_CACHED_RULES {
            self.clear_cache();
        }
        self.cache.insert(text.into(), rule.clone());
    }

    /// For when a text may have come to mean another rule.
    pub fn clear_cache(&mut self) {
        self.cache.clear();
    }
}

//! The files that have defined rules, and the rules that one run of a script defines.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::keyed_list::KeyedList;
use crate::rule::{Rule, is_same_name};
use crate::sys::FileStamp;

/// What one document knows of the files that have defined its rules.
#[derive(Default)]
pub struct RuleFileNotes {
    /// Each file as it was when a rule was last taken from it.
    stamps: HashMap<PathBuf, Option<FileStamp>>,
    /// Only while [`DefinedRules::during`] asks for them.
    defined: Option<DefinedRules>,
}

impl RuleFileNotes {
    /// Notes a rule that the running script has just defined. Returns true if that is all that was
    /// wanted of the script.
    pub fn note_defined(&mut self, name: &str, rule: &Rule) -> bool {
        for file in rule.origin().files() {
            self.note(file);
        }
        let Some(defined) = &mut self.defined else { return false };
        defined.rules.set(name.to_lowercase(), (name.into(), rule.clone()));
        defined.last_wanted.as_ref().is_some_and(|wanted| is_same_name(wanted, name))
    }

    /// Does a reload. If that fails, no rule was taken from the files that it has read.
    pub fn during_reload<E>(
        notes: &RefCell<Self>,
        reload: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        let stamps = notes.borrow().stamps.clone();
        reload().inspect_err(|_| notes.borrow_mut().stamps = stamps)
    }

    /// Notes a file as it is now. Gives whether it has changed, if it was noted before.
    pub fn note(&mut self, path: &Path) -> Option<bool> {
        let stamp = FileStamp::of(path);
        // Some editors remove a file just before they write it again.
        self.stamps.insert(path.into(), stamp).map(|old| old != stamp && stamp.is_some())
    }
}

/// The rules that a script has defined, each with the name that it gave.
#[derive(Default)]
pub struct DefinedRules {
    rules: KeyedList<String, (String, Rule)>,
    last_wanted: Option<String>,
}

impl DefinedRules {
    /// Runs a script and lists its rules. It is ended once it has defined `last_wanted`.
    pub fn during<T>(
        notes: &RefCell<RuleFileNotes>,
        last_wanted: Option<&str>,
        script: impl FnOnce() -> T,
    ) -> (T, Self) {
        let own = Self { last_wanted: last_wanted.map(String::from), ..Self::default() };
        let outer = notes.borrow_mut().defined.replace(own);
        let result = script();
        let own = std::mem::replace(&mut notes.borrow_mut().defined, outer);
        (result, own.unwrap_or_default())
    }

    pub fn named(&self, name: &str) -> Option<Rule> {
        self.rules.values().find(|(known, _)| is_same_name(known, name)).map(|it| it.1.clone())
    }

    /// The rule, if there is exactly one.
    pub fn only(&self) -> Option<Rule> {
        self.rules.values().next().filter(|_| self.rules.values().len() == 1).map(|it| it.1.clone())
    }
}

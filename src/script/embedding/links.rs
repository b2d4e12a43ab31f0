//! Which compiled script holds each public function, closure and error position.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use super::sources::Source;
use super::unit::{Function, ScriptId, Unit};

/// A script that nothing refers to is remembered for this many compilations, so that an error can
/// still quote it.
const RECENT_UNITS: usize = 1000;
/// Rhai counts lines in 16 bits, and this leaves half of them to the script.
const MAX_BLANK_LINES: usize = 32_000;

#[derive(Clone, Default)]
pub struct Links {
    /// The public functions of the scripts that are loaded at the start, by name and arity.
    pub public: HashMap<(String, usize), Rc<Unit>>,
    by_key: HashMap<String, Rc<Unit>>,
    /// By the name that a closure or a bound function pointer carries.
    by_pointer: HashMap<String, Rc<Unit>>,
    by_fingerprint: HashMap<u64, ScriptId>,
    /// How often each closure's name has been met in a second script.
    clashes: HashMap<String, usize>,
    recent: VecDeque<String>,
    serial: u64,
}

impl Links {
    pub fn unit(&self, key: &str) -> Option<Rc<Unit>> {
        self.by_key.get(key).cloned()
    }

    /// The script that made the closure or the bound function pointer with this name.
    pub fn owner(&self, pointer: &str) -> Option<Rc<Unit>> {
        self.by_pointer.get(pointer).cloned()
    }

    pub fn set_owner(&mut self, pointer: &str, unit: &Rc<Unit>) {
        self.by_pointer.insert(pointer.into(), unit.clone());
    }

    /// The functions that every script can call, in no order.
    pub fn public_functions(&self) -> impl Iterator<Item = Function> {
        self.public.iter().filter_map(|((name, arity), unit)| {
            unit.functions().find(|known| known.name == *name && known.parameters.len() == *arity)
        })
    }

    /// The same text from the same place keeps its identity, so running it again takes no memory.
    pub fn identify(&mut self, source: &Source) -> ScriptId {
        let mut hasher = DefaultHasher::new();
        source.hash(&mut hasher);
        let fingerprint = hasher.finish();
        self.by_fingerprint.get(&fingerprint).cloned().unwrap_or_else(|| {
            self.serial += 1;
            let key = match self.by_key.contains_key(&source.name) {
                true => format!("{} #{}", source.name, self.serial),
                false => source.name.clone(),
            };
            ScriptId { key, serial: self.serial, blank_lines: 0, fingerprint }
        })
    }

    /// If another script has a closure of this name, a number of blank lines that has not been
    /// tried against it.
    pub fn avoid_clash(&mut self, closure: &str, identity: &ScriptId) -> Option<usize> {
        self.by_pointer.get(closure).filter(|owner| owner.identity.serial != identity.serial)?;
        let clashes = self.clashes.entry(closure.into()).or_default();
        *clashes += 1;
        Some((identity.blank_lines + *clashes) % MAX_BLANK_LINES)
    }

    /// Lets [`Links::identify`] know the script again.
    pub fn remember(&mut self, identity: &ScriptId) {
        self.by_fingerprint.insert(identity.fingerprint, identity.clone());
    }

    pub fn add(&mut self, unit: &Rc<Unit>) {
        let key = &unit.identity.key;
        if self.by_key.insert(key.clone(), unit.clone()).is_none() {
            self.recent.push_back(key.clone());
        }
        if self.recent.len() > RECENT_UNITS
            && let Some(oldest) = self.recent.pop_front()
            && self.by_key.get(&oldest).is_some_and(|unit| Rc::strong_count(unit) == 1)
            && let Some(unit) = self.by_key.remove(&oldest)
        {
            self.by_fingerprint.remove(&unit.identity.fingerprint);
        }
    }
}

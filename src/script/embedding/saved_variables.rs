//! Copies the variables that closures have captured, so that a change to them can be taken back.

use std::collections::HashSet;

use rhai::{Dynamic, Module};

use super::nesting::{shared_address, visit_children};

/// Captured variables, each with the value that it had when it was added.
pub struct SavedVariables {
    variables: Vec<(Dynamic, Dynamic)>,
    addresses: HashSet<usize>,
    /// How many more values may be looked at.
    room: usize,
}

impl SavedVariables {
    pub fn unlimited() -> Self {
        Self::within(usize::MAX)
    }

    /// It gives up once it has looked at so many values.
    pub fn within(values: usize) -> Self {
        Self { variables: Vec::new(), addresses: HashSet::new(), room: values }
    }

    /// Saves every captured variable that can be reached from a value.
    pub fn add(&mut self, value: &Dynamic) {
        let address = shared_address(value);
        if self.room == 0 || address.is_some_and(|address| !self.addresses.insert(address)) {
            return;
        }
        self.room -= 1;
        visit_children(value, &mut |child| self.add(child));
        if address.is_some() && self.is_complete() && !value.is_read_only() {
            self.variables.push((value.clone(), value.flatten_clone()));
        }
    }

    /// The same for what a module exports.
    pub fn add_module(&mut self, module: &Module) {
        module.iter_var().for_each(|(_, value)| self.add(value));
        module.iter_sub_modules().for_each(|(_, inner)| self.add_module(inner));
    }

    /// Whether it has not given up.
    pub fn is_complete(&self) -> bool {
        self.room > 0
    }

    pub fn is_empty(&self) -> bool {
        self.variables.is_empty()
    }

    pub fn restore(&self) {
        for (variable, value) in &self.variables {
            if let Some(mut content) = variable.clone().write_lock::<Dynamic>() {
                *content = value.clone();
            }
        }
    }
}

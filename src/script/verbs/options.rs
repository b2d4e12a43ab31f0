//! Reads the map of options that some verbs take last.

use rhai::{Dynamic, Map};

use super::arguments::{Argument, FromScript};
use crate::script::embedding::exception::ScriptResult;
use crate::sys::excerpt;

/// A script's options, whose names have been checked. Their case does not matter.
pub struct ScriptOptions<'a> {
    given: Map,
    argument: &'a Argument<'a>,
}

impl<'a> ScriptOptions<'a> {
    /// Fails if there is an option that is not one of `known`.
    pub fn new(value: Dynamic, known: &[&str], argument: &'a Argument) -> ScriptResult<Self> {
        let given = Map::from_script(value, argument)?;
        let is_known = |name: &str| known.iter().any(|known| known.eq_ignore_ascii_case(name));
        if let Some(name) = given.keys().find(|name| !is_known(name)) {
            let (verb, name, known) = (argument.verb, excerpt(name), known.join(", "));
            return Err(format!("{verb} has no option \"{name}\"; it has {known}").into());
        }
        Ok(Self { given, argument })
    }

    pub fn get<T: FromScript>(&self, name: &str) -> ScriptResult<Option<T>> {
        let found = self.given.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        let value = found.map_or(Dynamic::UNIT, |(_, value)| value.flatten_clone());
        Option::from_script(value, &Argument { name, ..*self.argument })
    }
}

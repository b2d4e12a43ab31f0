//! The rules that scripts have named, and how any rule's name is looked up.

use std::path::Path;

use super::compiler::Recipe;
use super::error::Outcome;
use super::keyed_list::KeyedList;
use super::runtime::Runtime;
use crate::game::{Action, Excess};
use crate::pattern::{Board, split_rule};
use crate::rule::{Rule, RuleError, RuleFiles, RuleResolver, spelled_for_files};
use crate::sys::did_you_mean;

/// In the order in which they were first defined.
#[derive(Default)]
pub struct Rules(KeyedList<String, NamedRule>);

#[derive(Clone)]
struct NamedRule {
    name: String,
    definition: Definition,
    is_from_startup: bool,
}

#[derive(Clone)]
pub enum Definition {
    /// A bundled rule waits until it is wanted, which keeps the start quick.
    Waiting(Recipe),
    Compiled(Rule),
}

/// Files spell `Brian's Brain` as `Brian_s_Brain`, and letter case never matters.
pub fn is_same_name(a: &str, b: &str) -> bool {
    key_of(a) == key_of(b)
}

fn key_of(name: &str) -> String {
    spelled_for_files(name.trim()).to_ascii_lowercase()
}

impl Rules {
    pub fn names(&self) -> Vec<String> {
        self.0.values().map(|rule| rule.name.clone()).collect()
    }

    /// Keeps the rules that no script will define again as it loads.
    pub fn inherit(&mut self, old: Rules) {
        for rule in old.0.values().filter(|rule| !rule.is_from_startup) {
            if self.find(&rule.name).is_none() {
                self.set(rule.clone());
            }
        }
    }

    fn find(&self, name: &str) -> Option<&NamedRule> {
        self.0.get(&key_of(name))
    }

    fn set(&mut self, rule: NamedRule) {
        self.0.set(key_of(&rule.name), rule);
    }
}

impl Runtime {
    /// Refuses a name that [`Runtime::find_rule`] would take for something else.
    pub(super) fn check_rule_name(name: &str) -> Outcome {
        match name.parse::<Rule>() {
            Ok(rule) => Err(format!(
                "\"{name}\" reads as the rulestring {rule}; give the rule another name"
            )
            .into()),
            _ if name.trim().is_empty() => Err("a rule needs a name".into()),
            _ if name.contains(|c: char| c.is_control() || ":/".contains(c)) => Err(format!(
                "\"{name}\" cannot name a rule, since : and / belong to rulestrings and \
                     control characters to nothing"
            )
            .into()),
            _ => Ok(()),
        }
    }

    pub(super) fn define_rule(&self, name: &str, definition: Definition) -> Outcome {
        let is_from_startup = self.is_loading();
        let new = NamedRule { name: name.trim().into(), definition, is_from_startup };
        self.definitions().rules.set(new);
        self.offer_rule(name)
    }

    /// The rule that a script has given this name.
    pub(super) fn scripted_rule(&self, name: &str) -> Outcome<Option<Rule>> {
        self.interpreter();
        let found = self
            .definitions()
            .rules
            .find(name)
            .map(|rule| (rule.name.clone(), rule.definition.clone()));
        match found {
            None => Ok(None),
            Some((_, Definition::Compiled(rule))) => Ok(Some(rule)),
            Some((name, Definition::Waiting(recipe))) => {
                let rule = recipe.compile(self, &name)?;
                let rules = &mut self.definitions().rules;
                if let Some(waiting) = rules.find(&name).cloned() {
                    rules.set(NamedRule {
                        definition: Definition::Compiled(rule.clone()),
                        ..waiting
                    });
                }
                Ok(Some(rule))
            }
        }
    }

    /// The rule that `text` spells or names, and the board in its suffix.
    pub(super) fn find_rule(&self, text: &str) -> Outcome<(Rule, Option<Board>)> {
        let (name, board) = split_rule(text)?;
        // The lookup takes "Life" to be Conway's rule, but a script may say otherwise.
        if name.parse::<Rule>().is_err()
            && let Some(rule) = self.scripted_rule(name)?
        {
            return Ok((rule, board));
        }
        let folder = self.pattern_folder.borrow().clone();
        Ok((self.look_up_rule(name, &folder, self)?, board))
    }

    /// [`Rule::lookup`], with a suggestion for a name that is nearly a script's.
    pub(super) fn look_up_rule(
        &self,
        name: &str,
        folder: &Path,
        rules: &dyn RuleResolver,
    ) -> Outcome<Rule> {
        Rule::lookup(name, Some(folder), rules).map_err(|error| {
            let names = self.definitions().rules.names();
            match (&error, did_you_mean(name, names.iter().map(String::as_str))) {
                (RuleError::Unknown(_), Some(hint)) => format!("{error}. {hint}").into(),
                _ => error.into(),
            }
        })
    }

    /// The name under which a script defines the game's rule. Several may have the same cells'
    /// fates, so the one that was chosen comes first.
    pub(super) fn name_of_rule_in_use(&self) -> Option<String> {
        let rule = self.game().ok()?.rule().clone();
        let names = [self.chosen_rule.borrow().clone(), rule.to_string(), "Life".into()];
        names
            .into_iter()
            .find(|name| self.scripted_rule(name).is_ok_and(|r| r.as_ref() == Some(&rule)))
    }

    /// Runs the game under what the name now means, if that has changed.
    pub(super) fn follow_rule(&self, name: &str) -> Outcome {
        let in_use = self.game()?.rule().clone();
        if let Some(rule) = self.scripted_rule(name)?.filter(|rule| *rule != in_use) {
            self.apply(Action::SetRule(rule, Excess::Refuse))?;
            self.host().warn(&format!("The game now runs under the new {name}"));
        }
        Ok(())
    }
}

/// Scripted names come before `.rule` files. Asking starts Rhai.
impl RuleResolver for Runtime {
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        match self.scripted_rule(name) {
            Ok(None) => RuleFiles::new(self.folders()).resolve(name, beside),
            Ok(found) => Ok(found),
            Err(fault) => Err(RuleError::Definition(self.explain(&fault, None).to_string())),
        }
    }
}

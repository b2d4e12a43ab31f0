//! The rules that scripts have named, and how any rule's name is looked up.

use std::path::Path;

use super::keyed_list::KeyedList;
use crate::game::{Action, Excess};
use crate::pattern::{Board, split_rule};
use crate::rule::{
    Rule, RuleError, RuleFiles, RuleResolver, is_same_name, spelled_for_files, words_of_name,
};
use crate::script::compiler::prober::Recipe;
use crate::script::embedding::error::ScriptResult;
use crate::script::runtime::{Phase, Runtime};
use crate::sys::excerpt;
use crate::workspace::look_up_rule;

/// In the order in which they were first defined.
#[derive(Default)]
pub struct Rules(KeyedList<String, NamedRule>);

#[derive(Clone)]
struct NamedRule {
    name: String,
    definition: Definition,
    is_from_startup: bool,
    is_bundled: bool,
}

#[derive(Clone)]
pub enum Definition {
    /// A bundled rule waits until it is wanted, which keeps the start quick.
    Waiting(Recipe),
    Compiled(Rule),
}

/// Two rules that would have one name in files cannot both be defined.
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
        self.0.get(&key_of(name)).filter(|rule| is_same_name(&rule.name, name))
    }

    fn set(&mut self, rule: NamedRule) {
        self.0.set(key_of(&rule.name), rule);
    }
}

impl Runtime {
    /// Refuses a name that [`Runtime::find_rule`] would take for something else.
    pub(in crate::script) fn check_rule_name(name: &str) -> ScriptResult {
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

    pub(in crate::script) fn define_rule(
        &self,
        name: &str,
        definition: Definition,
    ) -> ScriptResult {
        let is_from_startup = self.is_loading();
        let is_bundled = self.phase() == Phase::Loading { is_bundled: true };
        let new = NamedRule { name: name.trim().into(), definition, is_from_startup, is_bundled };
        self.definitions().rules.set(new);
        if self.document().awaits_rule(name) && self.phase() == Phase::Playing {
            let (rule, _) = self.find_rule(name)?;
            self.play(|document, _| document.supply_rule(rule))?;
        }
        Ok(())
    }

    /// The rule that a script has given this name.
    pub(in crate::script) fn scripted_rule(&self, name: &str) -> ScriptResult<Option<Rule>> {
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

    /// Whether one of the user's scripts, and not a bundled one, has defined this name.
    fn is_users_rule(&self, name: &str) -> bool {
        self.interpreter();
        self.definitions().rules.find(name).is_some_and(|rule| !rule.is_bundled)
    }

    /// The game's rule, if it has this name and a file brought it along.
    fn file_rule_in_use(&self, name: &str) -> ScriptResult<Option<Rule>> {
        let in_use = self.game().ok().map(|game| game.rule().clone());
        match in_use.filter(|rule| is_same_name(&rule.to_string(), name)) {
            Some(rule) if !self.is_users_rule(name) => Ok(rule.reread()?),
            _ => Ok(None),
        }
    }

    /// The rule that `text` spells or names, and the board in its suffix.
    pub(in crate::script) fn find_rule(&self, text: &str) -> ScriptResult<(Rule, Option<Board>)> {
        let (name, board) = split_rule(text)?;
        // The lookup takes "Life" to be Conway's rule, but a script may say otherwise.
        if name.parse::<Rule>().is_err()
            && let Some(rule) = self.file_rule_in_use(name)?.or(self.scripted_rule(name)?)
        {
            return Ok((rule, board));
        }
        let folder = self.document().pattern_folder.borrow().clone();
        Ok((look_up_rule(name, &folder, self)?, board))
    }

    /// The name under which a script defines the game's rule. Several may have the same cells'
    /// fates, so the one that was chosen comes first.
    pub(in crate::script) fn name_of_rule_in_use(&self) -> Option<String> {
        let rule = self.game().ok()?.rule().clone();
        let names = [self.document().chosen_rule.borrow().clone(), rule.to_string(), "Life".into()];
        names
            .into_iter()
            .find(|name| self.scripted_rule(name).is_ok_and(|r| r.as_ref() == Some(&rule)))
    }

    /// Runs the game under what the name now means, if that has changed.
    pub(in crate::script) fn follow_rule(&self, name: &str) -> ScriptResult {
        let in_use = self.game()?.rule().clone();
        if let Some(rule) = self.scripted_rule(name)?.filter(|rule| *rule != in_use) {
            self.apply(Action::SetRule(rule, Excess::Refuse))?;
            self.host().warn(&format!("The game now runs under the new {name}"));
        }
        Ok(())
    }
}

/// The user's scripts come first, then the `.rule` files beside the pattern and in the user's
/// folder, and then the bundled scripts. Asking starts Rhai.
impl RuleResolver for Runtime {
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        let scripted = |name: &str| {
            self.scripted_rule(name)
                .map_err(|fault| RuleError::Definition(self.explain(&fault, None).to_string()))
        };
        let Some(rule) = scripted(name)? else {
            if let Some(rule) = self.files().resolve(name, beside)? {
                return Ok(Some(rule));
            }
            let (names, words) = (self.definitions().rules.names(), words_of_name(name));
            let alike = names.iter().find(|known| words_of_name(known) == words);
            return alike.map_or(Ok(None), |known| scripted(known));
        };
        if !self.is_users_rule(name) {
            // A saved copy of the bundled rule is that rule, as the Rule menu knows it.
            let differs = |own: &Rule| !own.acts_like(&rule) || own.colors() != rule.colors();
            return Ok(self.files().find_own(name, beside)?.filter(differs).or(Some(rule)));
        }
        let own = RuleFiles::default().find_own(name, beside);
        if own.is_ok_and(|own| own.is_some_and(|own| !own.acts_like(&rule))) {
            self.host().warn(&format!(
                "your script's rule \"{}\" is used, and not the other one beside the pattern",
                excerpt(name)
            ));
        }
        Ok(Some(rule))
    }

    fn files(&self) -> RuleFiles {
        RuleFiles::new(self.folders())
    }

    fn names(&self) -> Vec<String> {
        self.definitions().rules.names()
    }
}

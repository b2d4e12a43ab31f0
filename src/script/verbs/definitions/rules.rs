//! The rules that scripts have named.

use super::keyed_list::KeyedList;
use crate::rule::{Rgb, Rule, is_same_name, spelled_for_files};
use crate::script::compiler::closure::{ClosureForm, RuleClosure};
use crate::script::embedding::callback::Callback;

/// The named rules, in the order in which they were first defined.
#[derive(Clone, Default)]
pub struct Rules(KeyedList<String, NamedRule>);

#[derive(Clone)]
pub struct NamedRule {
    pub name: String,
    pub definition: Definition,
    pub is_from_startup: bool,
    pub is_bundled: bool,
}

#[derive(Clone)]
pub enum Definition {
    /// A bundled rule waits until it is wanted, which keeps the start quick.
    Waiting(RuleClosure, DeclaredStates),
    Compiled(Rule),
}

/// The states that a script gives a rule.
#[derive(Clone)]
pub struct DeclaredStates {
    pub count: u16,
    /// None, or one for each state.
    pub names: Vec<String>,
    pub colors: Vec<(u8, Rgb)>,
}

impl DeclaredStates {
    pub fn unnamed(count: u16) -> Self {
        Self { count, names: Vec::new(), colors: Vec::new() }
    }

    /// A closure for a rule with these states. Its parameters decide its form, if they can be told.
    pub fn closure(
        &self,
        closure: Callback,
        usual: ClosureForm,
    ) -> Result<RuleClosure, &'static str> {
        let form = match (usual, closure.arity(), self.count) {
            (_, None, _) | (ClosureForm::Block, Some(1), _) => usual,
            (ClosureForm::Block, ..) => {
                return Err("a block rule's closure takes |block|, which is [nw, ne, sw, se]");
            }
            (_, Some(1), _) => ClosureForm::Cell,
            (_, Some(2), 2) => ClosureForm::Counted,
            _ => {
                return Err("a rule's closure takes |cell|, or with two states |alive, neighbors|");
            }
        };
        Ok(RuleClosure { states: self.count, form, closure })
    }

    /// The rule with these names and colors.
    pub fn applied_to(self, rule: Rule) -> Rule {
        rule.with_appearance(self.names, self.colors)
    }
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

    pub fn find(&self, name: &str) -> Option<&NamedRule> {
        self.0.get(&key_of(name)).filter(|rule| is_same_name(&rule.name, name))
    }

    pub fn set(&mut self, rule: NamedRule) {
        self.0.set(key_of(&rule.name), rule);
    }
}

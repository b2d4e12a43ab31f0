//! The rules that closures are built on, with `cell.nextUnder`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::rule::graph::Circumstances;
use crate::rule::{CellRule, Rule, Surroundings};
use crate::script::embedding::exception::ScriptResult;

/// Finds the rule that a text spells or names.
pub type BaseRuleFinder = Rc<dyn Fn(&str) -> ScriptResult<Rule>>;

/// A rule, with its steps from even generations and from odd ones.
type PreparedRule = Rc<(Rule, [CellRule; 2])>;

/// Looks each base rule up once for a closure, however often that is called.
#[derive(Default)]
pub struct BaseRules {
    pub finder: RefCell<Option<BaseRuleFinder>>,
    found: RefCell<HashMap<String, PreparedRule>>,
}

/// Another rule, and how it sees the states of the rule that is built on it.
pub struct BaseRule {
    prepared: PreparedRule,
    /// For each state of the outer rule, the base rule's.
    pub seen: Vec<u8>,
}

impl BaseRules {
    /// For when a name may have come to mean another rule.
    pub fn forget(&self) {
        self.found.borrow_mut().clear();
    }

    /// What `cell.nextUnder(text, seen)` means in a rule with so many states.
    pub fn find(&self, text: &str, seen: Option<&[i64]>, states: u16) -> ScriptResult<BaseRule> {
        let prepared = self.prepared(text)?;
        let rule = &prepared.0;
        let last = rule.states() - 1;
        let cause = match seen {
            None if states > rule.states() => format!(
                "{rule} has only states 0 to {last}, so give an array that says which of those \
                 each of the {states} states is to it"
            ),
            None => {
                let seen = (0..states).map(|state| state as u8).collect();
                return Ok(BaseRule { prepared, seen });
            }
            Some(seen) if seen.len() != usize::from(states) => {
                format!("the array needs an entry for each of {states} states, not {}", seen.len())
            }
            Some(seen) => match seen.iter().find(|state| !(0..=i64::from(last)).contains(*state)) {
                Some(state) => format!("{rule} has only states 0 to {last}, not {state}"),
                None => {
                    let seen = seen.iter().map(|&state| state as u8).collect();
                    return Ok(BaseRule { prepared, seen });
                }
            },
        };
        Err(format!("nextUnder: {cause}").into())
    }

    fn prepared(&self, text: &str) -> ScriptResult<PreparedRule> {
        if let Some(known) = self.found.borrow().get(text) {
            return Ok(known.clone());
        }
        let finder = self.finder.borrow().clone().ok_or("no other rule can be found here")?;
        let rule = finder(text)?;
        if let Some(cause) = rule.refusal_to_inline() {
            return Err(format!("nextUnder: no rule can be built on {rule}, since {cause}").into());
        }
        let prepared = Rc::new((rule.clone(), rule.cell_rules()));
        self.found.borrow_mut().insert(text.into(), prepared.clone());
        Ok(prepared)
    }
}

impl BaseRule {
    pub fn rule(&self) -> &Rule {
        &self.prepared.0
    }

    /// The state that the base rule gives a cell of the outer rule.
    pub fn next(&self, cell: &impl Surroundings, circumstances: &Circumstances) -> u8 {
        let phase = &self.prepared.1[(circumstances.generation & 1) as usize];
        phase.next(&MappedCell { cell, seen: &self.seen }, circumstances)
    }
}

struct MappedCell<'a, S> {
    cell: &'a S,
    seen: &'a [u8],
}

impl<S: Surroundings> Surroundings for MappedCell<'_, S> {
    fn state_at(&self, dx: i64, dy: i64) -> u8 {
        self.seen[usize::from(self.cell.state_at(dx, dy))]
    }
}

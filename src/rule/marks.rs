//! Rules that run a plain rule of two states, and use their other states to mark its cells, as
//! History does. Analysis sees through the marks, and a change of rule converts the cells.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::graph::{GraphBuilder, GraphNode};
use super::{Rule, RuleData};

/// What each state of a marking rule stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarkedStates {
    /// Rules of one scheme mean the same by each state that they share.
    pub scheme: String,
    /// The states that are alive under the plain rule.
    pub alive: Vec<u8>,
    /// The states that are more than marks, since they change what lives.
    pub active: Vec<u8>,
    /// Empty, or for each state, what it becomes under a rule of the same scheme that lacks it.
    pub fallback: Vec<u8>,
}

/// How a rule marks another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    pub plain: Rule,
    pub states: MarkedStates,
}

impl Rule {
    /// The same rule, known to mark another. It fails if the marks do not suit its states.
    pub fn with_marks(self, marks: Marks) -> Result<Self, String> {
        let MarkedStates { alive, active, fallback, .. } = &marks.states;
        let mut listed = alive.iter().chain(active).chain(fallback);
        if marks.plain.states() != 2 || marks.plain.marks().is_some() {
            return Err(format!("the plain rule must have two states, unlike {}", marks.plain));
        } else if let Some(state) = listed.find(|&&state| u16::from(state) >= self.states()) {
            return Err(format!("its marks name the state {state}, which it lacks"));
        } else if !alive.contains(&1) || alive.contains(&0) || active.iter().any(|&it| it < 2) {
            return Err("its states 0 and 1 must be the plain dead and live ones".into());
        } else if !fallback.is_empty()
            && (fallback.len() != usize::from(self.states()) || fallback[0] != 0)
        {
            return Err("its fallback must have an entry for each state, the first being 0".into());
        }
        Ok(Self(Arc::new(RuleData { marks: Some(marks), ..Arc::unwrap_or_clone(self.0) })))
    }

    /// The same rule, with every state taken at face value.
    pub fn without_marks(&self) -> Self {
        Self(Arc::new(RuleData { marks: None, ..RuleData::clone(&self.0) }))
    }

    pub fn marks(&self) -> Option<&Marks> {
        self.0.marks.as_ref()
    }

    /// The rule that this one marks, or else itself.
    pub fn plain(&self) -> &Rule {
        self.marks().map_or(self, |marks| &marks.plain)
    }

    /// What each state becomes when a game changes from this rule to `new`, unless all stay as
    /// they are. Marks are kept within a scheme, and are dropped on the way to any other, or to a
    /// rule of two states.
    pub fn conversion_to(&self, new: &Rule) -> Option<Vec<u8>> {
        let own = &self.marks()?.states;
        let keeps_marks = match new.marks() {
            Some(marks) => marks.states.scheme == own.scheme,
            None if new.states() == 2 => false,
            None => return None,
        };
        let converted = |state: u8| {
            let fallback = own.fallback.get(usize::from(state)).copied();
            let mut kept = [state].into_iter().chain(fallback);
            kept.find(|&state| keeps_marks && u16::from(state) < new.states())
                .unwrap_or(own.alive.contains(&state).into())
        };
        let states = self.all_states();
        let table: Vec<u8> = states.clone().map(converted).collect();
        (!states.eq(table.iter().copied())).then_some(table)
    }

    /// This rule without its mere marks, so that only 0, 1 and its active states occur, and what
    /// each state becomes under it. `None` if it has no such marks.
    pub fn with_only_active_marks(&self) -> Option<(Rule, Vec<u8>)> {
        let MarkedStates { alive, active, .. } = &self.marks()?.states;
        let kept =
            |state| if active.contains(&state) { state } else { alive.contains(&state).into() };
        let table: Vec<u8> = self.all_states().map(kept).collect();
        if self.all_states().eq(table.iter().copied()) || self.refusal_to_inline().is_some() {
            return None;
        }
        let mut builder = GraphBuilder::new(self.states());
        // What the marks are taken for is of no account, and dead is the simplest.
        let seen = |state| if state == 1 || active.contains(&state) { state } else { 0 };
        let index = self.inline(&mut builder, &self.all_states().map(seen).collect::<Vec<_>>())?;
        let entries = table.iter().map(|&state| state.into()).collect();
        let next = builder.add(GraphNode::Lookup { table: entries, index });
        Some((Rule::from_graph(&self.0.name, builder.finish(next)), table))
    }

    /// Each state of the rule, in order.
    pub fn all_states(&self) -> std::ops::RangeInclusive<u8> {
        0..=(self.states() - 1) as u8
    }
}

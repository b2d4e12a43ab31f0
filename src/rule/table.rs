//! A rule with many states, as a graph of questions about the neighborhood.
//!
//! A full table of 256 states would have 256^9 rows. A script asks only a few questions before
//! it answers, and a Golly rule tree asks about each site in turn, so both fit this one form.

use std::sync::Arc;

use super::{Neighborhood, Site};

/// Something that a [`Table`] asks about a neighborhood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Question {
    /// What state is this site in? There is an answer for each state.
    State(Site),
    /// How many of the eight neighbors are in this state? There are nine answers.
    Count(u8),
}

impl Question {
    /// The index of the answer, among a [`Decision`]'s, that holds for these cells.
    pub fn answer(self, cells: &Neighborhood) -> usize {
        match self {
            Question::State(site) => cells[site as usize].into(),
            Question::Count(state) => {
                let all = cells.iter().filter(|&&cell| cell == state).count();
                all - usize::from(cells[Site::Center as usize] == state)
            }
        }
    }
}

/// Where an answer leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Branch {
    /// To the cell's next state.
    State(u8),
    /// To the decision with this index.
    Ask(u32),
}

/// A question, and the branch that each of its answers leads to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decision {
    pub question: Question,
    pub answers: Box<[Branch]>,
}

/// A rule on the 3x3 neighborhood as a decision graph, in which each decision leads only to
/// earlier ones. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    states: u16,
    decisions: Arc<[Decision]>,
    root: Branch,
}

impl Table {
    /// `None` unless every decision has all its answers, and each is a state of the rule or an
    /// earlier decision.
    pub fn new(states: u16, decisions: Vec<Decision>, root: Branch) -> Option<Self> {
        let is_valid = |branch: &Branch, limit: usize| match *branch {
            Branch::State(state) => u16::from(state) < states,
            Branch::Ask(index) => (index as usize) < limit,
        };
        let all_valid = decisions.iter().enumerate().all(|(index, decision)| {
            let is_complete = match decision.question {
                Question::State(_) => decision.answers.len() == usize::from(states),
                Question::Count(state) => decision.answers.len() == 9 && u16::from(state) < states,
            };
            is_complete && decision.answers.iter().all(|branch| is_valid(branch, index))
        });
        ((2..=256).contains(&states) && all_valid && is_valid(&root, decisions.len()))
            .then_some(Self { states, decisions: decisions.into(), root })
    }

    /// Like [`Table::new`], for decisions that are valid by construction.
    pub(super) fn new_unchecked(states: u16, decisions: Vec<Decision>, root: Branch) -> Self {
        Self { states, decisions: decisions.into(), root }
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    pub fn decisions(&self) -> &[Decision] {
        &self.decisions
    }

    pub fn root(&self) -> Branch {
        self.root
    }

    /// The center's next state. Every cell must be in a state of the rule.
    pub fn next(&self, cells: &Neighborhood) -> u8 {
        let mut branch = self.root;
        loop {
            match branch {
                Branch::State(state) => return state,
                Branch::Ask(index) => {
                    let decision = &self.decisions[index as usize];
                    branch = decision.answers[decision.question.answer(cells)];
                }
            }
        }
    }
}

//! What a rule is: how a cell's next state follows from its neighborhood.

mod larger;
mod neighborhood;
mod table;

use std::fmt;
use std::sync::Arc;

pub use larger::{LargerThanLife, Shape};
pub use neighborhood::{Counts, Neighborhood, Site, Transitions};
pub use table::{Branch, Decision, Question, Table};

/// A color as red, green and blue.
pub type Rgb = [u8; 3];

/// The kinds of rule, by what an engine must do to run them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Family {
    /// Any rule that sees only which of the nine cells are in state 1: B/S, isotropic, hexagonal,
    /// von Neumann, MAP and Wolfram. With more than two states it is a Generations rule, in which
    /// a cell that fails to survive ages through states 2 and up, and then dies.
    Binary {
        transitions: Transitions,
        states: u16,
    },
    /// Any rule on the 3x3 neighborhood, with up to 256 states.
    Table(Table),
    LargerThanLife(LargerThanLife),
}

/// A rule and its name. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule(Arc<Definition>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Definition {
    name: String,
    family: Family,
    colors: Vec<(u8, Rgb)>,
}

impl Rule {
    /// Conway's rule.
    pub fn life() -> Self {
        let transitions = Transitions::from_counts(Counts::LIFE);
        Self::named("B3/S23", Family::Binary { transitions, states: 2 })
    }

    /// A rule that goes by `name`.
    pub fn named(name: &str, family: Family) -> Self {
        Self(Arc::new(Definition { name: name.into(), family, colors: Vec::new() }))
    }

    pub fn family(&self) -> &Family {
        &self.0.family
    }

    /// How many states a cell can have, from 2 to 256.
    pub fn states(&self) -> u16 {
        match self.family() {
            Family::Binary { states, .. } => *states,
            Family::Table(table) => table.states(),
            Family::LargerThanLife(rule) => rule.states,
        }
    }

    /// The colors that the rule's own file gives its states.
    pub fn colors(&self) -> &[(u8, Rgb)] {
        &self.0.colors
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.name)
    }
}

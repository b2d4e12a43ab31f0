//! The questions that other modules ask a rule, so that they need not know its [`Family`].

use super::graph::Graph;
use super::{Counts, Family, Rgb, Rule};

impl Rule {
    /// How far a cell sees, along either axis.
    pub fn reach(&self) -> u32 {
        match self.family() {
            Family::Generations { .. } | Family::Table(_) => 1,
            Family::LargerThanLife(rule) => rule.reach(),
            Family::Graph(graph) => graph.reach(),
        }
    }

    /// The reach, if the rule is defined by a count of the cells within a range. Golly runs such
    /// a rule with a separate algorithm, which has its own limits on boards and file formats.
    pub fn counted_range(&self) -> Option<u32> {
        match self.family() {
            Family::Generations { .. } | Family::Table(_) | Family::Graph(_) => None,
            Family::LargerThanLife(rule) => Some(rule.reach()),
        }
    }

    /// Whether a dead cell that sees only dead cells comes alive, as under B0.
    pub fn has_birth_from_nothing(&self) -> bool {
        match self.family() {
            Family::Generations { transitions, .. } => transitions.lives(0),
            Family::Table(table) => table.next(&[0; 9]) != 0,
            Family::LargerThanLife(rule) => rule.inverts_background() || rule.fills_empty_space(),
            Family::Graph(graph) => graph.has_birth_from_nothing(),
        }
    }

    /// Whether the rule draws random numbers.
    pub fn uses_chance(&self) -> bool {
        self.graph().is_some_and(Graph::uses_chance)
    }

    /// Whether the rule asks where a cell is, as a block rule does.
    pub fn uses_place(&self) -> bool {
        match self.family() {
            Family::LargerThanLife(rule) => rule.uses_place(),
            _ => self.graph().is_some_and(Graph::uses_place),
        }
    }

    /// Whether the rule asks for the generation, as a block rule does.
    pub fn uses_time(&self) -> bool {
        self.graph().is_some_and(Graph::uses_time)
    }

    /// Whether the rule works on Margolus blocks.
    pub fn is_block_rule(&self) -> bool {
        self.graph().is_some_and(Graph::is_block)
    }

    /// After how many generations the rule is the same again: 1 unless [`Rule::uses_time`], and
    /// `None` if no period can be shown. Chance and an alternating background are not considered.
    pub fn time_period(&self) -> Option<u64> {
        self.graph().map_or(Some(1), Graph::time_period)
    }

    /// The same for how far cells may be moved along either axis without changing what they do.
    pub fn place_period(&self) -> Option<u64> {
        self.graph().map_or_else(|| Some(1 + u64::from(self.uses_place())), Graph::place_period)
    }

    fn graph(&self) -> Option<&Graph> {
        match self.family() {
            Family::Graph(graph) => Some(graph),
            Family::Generations { .. } | Family::Table(_) | Family::LargerThanLife(_) => None,
        }
    }

    /// Whether odd generations obey another rule than even ones, as under B0 without S8.
    pub fn alternates(&self) -> bool {
        match self.family() {
            Family::Generations { transitions, .. } => {
                let [even, odd] = transitions.phases();
                even != odd
            }
            Family::Table(_) | Family::Graph(_) => false,
            Family::LargerThanLife(rule) => rule.alternates(),
        }
    }

    /// After how many generations empty space repeats: 2 if [`Rule::alternates`], and otherwise 1.
    pub fn background_period(&self) -> u64 {
        1 + u64::from(self.alternates())
    }

    /// Whether states 2 and up are the ages of a dying cell, rather than kinds of cell.
    pub fn states_are_ages(&self) -> bool {
        match self.family() {
            Family::Generations { .. } | Family::LargerThanLife(_) => true,
            Family::Table(_) | Family::Graph(_) => false,
        }
    }

    /// The neighbor counts that give birth and survival, if this is a two-state B/S rule.
    pub fn life_like_counts(&self) -> Option<Counts> {
        match self.family() {
            Family::Generations { transitions, states: 2 } => transitions.counts(),
            Family::Generations { .. }
            | Family::Table(_)
            | Family::LargerThanLife(_)
            | Family::Graph(_) => None,
        }
    }

    /// The color that the rule gives a state, or else the one that is usual in its family, if any.
    pub fn color_of(&self, state: u8) -> Option<Rgb> {
        let own = self.colors().iter().find(|&&(known, _)| known == state);
        own.map(|&(_, rgb)| rgb).or_else(|| match self.family() {
            Family::LargerThanLife(rule) => rule.usual_color(state),
            Family::Generations { .. } | Family::Table(_) | Family::Graph(_) => None,
        })
    }

    /// Why Golly refuses the rulestring, if it does.
    pub fn refusal_by_golly(&self) -> Option<String> {
        match self.family() {
            Family::Generations { .. } | Family::Table(_) | Family::Graph(_) => None,
            Family::LargerThanLife(rule) => rule.refusal_by_golly(),
        }
    }

    /// Whether two rules differ at most in name and colors. It is quick, but takes differently
    /// built tables for different rules; [`Rule::acts_like`] does not.
    pub fn has_same_definition(&self, other: &Rule) -> bool {
        self.family() == other.family()
    }
}

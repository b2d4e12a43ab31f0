//! What a rule means for one cell: its next state, given what it sees.
//!
//! The engines compute the same thing for many cells at once. Everything else asks [`CellRule`].

use std::sync::Arc;

use super::graph::{Circumstances, Graph};
use super::{Family, LargerThanLife, Rule, Site, Surroundings, Table, Transitions};

/// A rule prepared for the step from a generation to the next, a cell at a time. Under a rule
/// that inverts the background, the states that it takes and gives are the stored ones: a cell is
/// in state 1 if it differs from the background.
#[derive(Clone, Debug)]
pub struct CellRule {
    pub(super) rule: Rule,
    pub(super) phase: RulePhase,
}

/// The part of a rule that may differ between even and odd generations.
#[derive(Clone, Debug)]
pub(super) enum RulePhase {
    Generations(Transitions),
    Table(Table),
    LargerThanLife(LargerThanLife),
    Graph(Arc<Graph>),
}

impl Rule {
    /// Whether the nine cells of the [`Neighborhood`] are all that the rule asks about.
    pub fn sees_only_neighborhood(&self) -> bool {
        self.reach() == 1 && !self.sees_circumstances()
    }

    /// Whether the same cells may do something else in another place, generation or game.
    pub fn sees_circumstances(&self) -> bool {
        self.uses_chance() || self.uses_place() || self.uses_time()
    }

    /// The step from an even generation, and from an odd one. They differ only if the
    /// [`Rule::background_period`] is 2. Preparing them takes a while, so keep the result.
    pub fn cell_rules(&self) -> [CellRule; 2] {
        let phases = match self.family() {
            Family::Generations { transitions, .. } => {
                transitions.phases().map(RulePhase::Generations)
            }
            Family::Table(table) => [table, table].map(|table| RulePhase::Table(table.clone())),
            Family::LargerThanLife(rule) => rule.phases().map(RulePhase::LargerThanLife),
            Family::Graph(graph) => [graph, graph].map(|graph| RulePhase::Graph(graph.clone())),
        };
        phases.map(|phase| CellRule { rule: self.clone(), phase })
    }
}

impl CellRule {
    /// The same as [`Rule::sees_only_neighborhood`].
    pub fn sees_only_neighborhood(&self) -> bool {
        self.rule.sees_only_neighborhood()
    }

    /// The cell's next state. Every cell that it sees must be in a state of the rule.
    #[inline]
    pub fn next(&self, cell: &impl Surroundings, circumstances: &Circumstances) -> u8 {
        let state = cell.state_at(0, 0);
        let lives = match &self.phase {
            RulePhase::Table(table) => return table.next(&cell.neighborhood()),
            RulePhase::Graph(graph) => return graph.next(cell, circumstances),
            RulePhase::Generations(transitions) => {
                let cells = cell.neighborhood();
                let live = Site::ALL.iter().filter(|&&site| cells[site as usize] == 1);
                transitions.lives(live.map(|site| site.bit()).sum())
            }
            RulePhase::LargerThanLife(phase) => lives_by_count(phase, cell, circumstances),
        };
        self.rule.aged(state, lives)
    }
}

/// Whether a cell is born or survives under Larger than Life. It is kept out of line so that
/// [`CellRule::next`] stays small enough to inline for the other rules.
#[inline(never)]
fn lives_by_count(phase: &LargerThanLife, cell: &impl Surroundings, at: &Circumstances) -> bool {
    phase.lives(cell.state_at(0, 0), phase.count(cell, (at.x, at.y)))
}

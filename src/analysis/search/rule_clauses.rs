//! One step of a rule as clauses, which a formula repeats for every cell and generation.
//!
//! With two states, there is a clause for each prime implicant of the rule and of its negation:
//! each least set of facts about the nine cells that settles the next state. That needs no extra
//! variables, and lets the solver draw every conclusion that one cell's step allows.
//!
//! With more states there would be too many of those. The rule becomes a decision diagram instead,
//! which asks about one cell after another. Each node has a variable, "the questions get here", and
//! each edge a clause: if they get here and the cell is in this state, then they get there.

use rustc_hash::FxHashMap;

use super::error::{MAX_TABLE_STATES, SearchError, StopCheck};
use crate::rule::graph::Circumstances;
use crate::rule::{CellRule, Neighborhood, Rule, Site};

/// Something that is true or false of one cell's step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepFact {
    /// The cell with this index in a [`Neighborhood`] is in this state.
    Sees(usize, u8),
    Becomes(u8),
    /// The decision diagram gets to this node.
    Reaches(usize),
}

#[derive(Default)]
pub struct RuleClauses {
    pub states: u16,
    /// How many nodes the decision diagram has.
    pub nodes: usize,
    /// In each clause, at least one fact has the truth beside it.
    pub clauses: Vec<Vec<(StepFact, bool)>>,
}

pub fn check_rule(rule: &Rule) -> Result<(), SearchError> {
    let cause = match () {
        () if rule.uses_chance() => "uses chance".into(),
        () if rule.is_block_rule() => "works on Margolus blocks".into(),
        () if rule.uses_place() => "depends on where a cell is".into(),
        () if rule.uses_time() => "depends on the generation".into(),
        () if rule.reach() > 1 => format!("sees {} cells away", rule.reach()),
        () if rule.has_birth_from_nothing() => "makes cells out of nothing".into(),
        () if rule.states() > MAX_TABLE_STATES && !rule.states_are_ages() => {
            format!("has {} states", rule.states())
        }
        () => return Ok(()),
    };
    Err(SearchError::UnfitRule { rule: rule.to_string(), cause })
}

impl RuleClauses {
    /// The rule must have passed [`check_rule`].
    pub fn of(rule: &Rule, stop_check: StopCheck) -> Result<Self, SearchError> {
        let [step, _] = rule.cell_rules();
        if rule.states() == 2 {
            return Ok(Self { states: 2, nodes: 0, clauses: prime_implicants(&step) });
        }
        let mut diagram =
            DiagramBuilder { rule, step, stop_check, nodes: FxHashMap::default(), clauses: vec![] };
        let root = diagram.node(&mut [0; 9], 0)?;
        diagram.clauses.push(vec![(root, true)]);
        Ok(Self { states: rule.states(), nodes: diagram.nodes.len(), clauses: diagram.clauses })
    }

    /// Fails if the solver would need more than `memory` bytes for the steps of so many cells.
    pub fn check_memory(&self, cells: u64, memory: u64) -> Result<(), SearchError> {
        let clauses: usize = self.clauses.iter().map(|clause| 40 + 4 * clause.len()).sum();
        let bytes =
            cells * (clauses + 150 * self.nodes + 30 * usize::from(self.states).pow(2)) as u64;
        if bytes > memory { Err(SearchError::OutOfMemory(bytes.div_ceil(1 << 20))) } else { Ok(()) }
    }
}

/// A cube is a number in base 3 with a digit for each cell: dead, alive, or 2 for either.
fn prime_implicants(step: &CellRule) -> Vec<Vec<(StepFact, bool)>> {
    const EITHER: u8 = 2;
    let weights: [usize; 9] = std::array::from_fn(|site| 3usize.pow(site as u32));
    let digits = |cube: usize| -> Neighborhood { weights.map(|weight| (cube / weight % 3) as u8) };
    // The next state that all the neighborhoods of a cube agree on.
    let mut agreed: Vec<Option<u8>> = Vec::new();
    for cube in 0..3usize.pow(9) {
        let cells = digits(cube);
        agreed.push(match cells.iter().position(|&digit| digit == EITHER) {
            Some(site) => {
                let [alive, dead] = [1, 2].map(|less| agreed[cube - less * weights[site]]);
                alive.filter(|_| alive == dead)
            }
            None => Some(step.next(&cells, &Circumstances::default())),
        });
    }
    let clause = |(cube, next): (usize, &Option<u8>)| {
        let (next, cells) = ((*next)?, digits(cube));
        let fixed = || (0..9).filter(|&site| cells[site] != EITHER);
        let widened = |site: usize| cube + usize::from(EITHER - cells[site]) * weights[site];
        let premises = fixed().map(|site| (StepFact::Sees(site, cells[site]), false));
        let is_prime = fixed().all(|site| agreed[widened(site)].is_none());
        is_prime.then(|| premises.chain([(StepFact::Becomes(next), true)]).collect())
    };
    agreed.iter().enumerate().filter_map(clause).collect()
}

struct DiagramBuilder<'a> {
    rule: &'a Rule,
    step: CellRule,
    stop_check: StopCheck<'a>,
    /// Each node, by the cell that it asks about and where each answer leads.
    nodes: FxHashMap<(usize, Vec<StepFact>), usize>,
    clauses: Vec<Vec<(StepFact, bool)>>,
}

impl DiagramBuilder<'_> {
    /// The center is asked last, so that the nodes for the neighbors serve all its states.
    const ORDER: [usize; 9] = [0, 1, 2, 3, 5, 6, 7, 8, Site::Center as usize];

    /// Where the questions are once the first `asked` have the answers in `cells`.
    fn node(&mut self, cells: &mut Neighborhood, asked: usize) -> Result<StepFact, SearchError> {
        let Some(&site) = Self::ORDER.get(asked) else {
            return Ok(StepFact::Becomes(self.step.next(cells, &Circumstances::default())));
        };
        if asked == 4 {
            (self.stop_check)()?;
        }
        // To its neighbors, a dying cell is as good as dead.
        let asks_only_if_alive = self.rule.states_are_ages() && site != Site::Center as usize;
        let mut children = Vec::new();
        for state in 0..if asks_only_if_alive { 2 } else { self.rule.states() } {
            cells[site] = state as u8;
            children.push(self.node(cells, asked + 1)?);
        }
        if children.iter().all(|child| *child == children[0]) {
            return Ok(children[0]);
        }
        let fresh = self.nodes.len();
        let node = *self.nodes.entry((site, children.clone())).or_insert(fresh);
        for (state, child) in children.into_iter().enumerate().filter(|_| node == fresh) {
            let is_otherwise = match asks_only_if_alive {
                true => (StepFact::Sees(site, 1), state == 0),
                false => (StepFact::Sees(site, state as u8), false),
            };
            self.clauses.push(vec![(StepFact::Reaches(node), false), is_otherwise, (child, true)]);
        }
        Ok(StepFact::Reaches(node))
    }
}

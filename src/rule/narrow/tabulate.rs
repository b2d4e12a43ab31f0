//! Turns a graph on the 3x3 neighborhood into a table, by partial evaluation.
//!
//! We compute what we can of the graph, and find the first question that the result waits for.
//! Then we assume each answer in turn, and do the same again. The *residue* is what is left to do
//! at any point: the unknown nodes that the result still needs, and the known values that they
//! use. Equal residues give equal tables, so each is worked out once. That makes a sum of eight
//! cells cost as much as its partial sums, and not as much as its arrangements.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

use super::fold::fold;
use super::known_cells::{KnownCells, neighbors};
use crate::rule::builder::MAX_ANSWERS;
use crate::rule::graph::{Graph, GraphNode, NodeId, Weighted};
use crate::rule::tree::ORDER;
use crate::rule::{Branch, Question, Site, Table, TableBuilder};

/// A rule that tells no more neighborhoods apart than this runs as a table, if that is quick to
/// find. Scripts may count on 300,000; the rest allows for a graph that asks in another order.
const MAX_CASES: u64 = 400_000;
/// A rule with more cases runs as a table only if its circuit surely has no more gates than this.
const MAX_GATES: usize = 1500;
/// The most nodes that are computed in search of such a small table.
const MAX_SMALL_WORK: usize = 500_000;
/// The most numbers in the residues that are remembered. Each takes 8 bytes.
const MAX_REMEMBERED: usize = 1 << 23;

/// What a table is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To run the rule. The table asks for counts where it can, and must be small.
    Running,
    /// To make a rule tree. The table asks only about sites, and may be large.
    Tree,
}

/// The graph's table, or `None` if it would be too large or take more than `max_work` computed
/// nodes to find. The graph must depend on nothing but the states of the 3x3 neighborhood.
pub fn tabulate(graph: &Graph, purpose: Purpose, max_work: usize) -> Option<Table> {
    let nodes = graph.nodes();
    let mut tabulator = Tabulator {
        graph,
        purpose,
        max_work,
        shapes: nodes.iter().map(|node| SiteWeights::of(node, purpose)).collect(),
        values: vec![Ok(0); nodes.len()],
        is_needed: vec![false; nodes.len()],
        known: KnownCells::new(graph.states()),
        table: TableBuilder::default(),
        solved: FxHashMap::default(),
        cost: TabulationCost::default(),
    };
    let all: Vec<usize> = (0..nodes.len()).collect();
    if purpose == Purpose::Running && tabulator.has_far_too_many_cases(&all) {
        tabulator.cost.cases = MAX_CASES + 1;
    }
    tabulator.cost.work = 0;
    let root = tabulator.explore(&all)?;
    Some(tabulator.table.finish(graph.states(), root))
}

/// A node's value, or the first question that it waits for.
type PartialValue = Result<i64, Question>;

/// The shape of a sum or a count, as a weight that all eight neighbors share, and what each site
/// has beyond that.
#[derive(Clone, Copy, Default)]
struct SiteWeights {
    shared: i64,
    own: [i64; 9],
}

impl SiteWeights {
    fn of(node: &GraphNode, purpose: Purpose) -> Self {
        let mut weights = Self::default();
        let (GraphNode::Sum(shape) | GraphNode::Count { shape, .. }) = node else { return weights };
        for Weighted { offset, weight } in shape.iter() {
            weights.own[site_at(offset.dx.into(), offset.dy.into()) as usize] = (*weight).into();
        }
        if purpose == Purpose::Running && matches!(node, GraphNode::Count { .. }) {
            let around = || neighbors().map(|site| weights.own[site as usize]);
            let is_usual = |weight: &i64| around().filter(|other| other == weight).count() >= 6;
            weights.shared = around().find(is_usual).unwrap_or(0);
            neighbors().for_each(|site| weights.own[site as usize] -= weights.shared);
        }
        weights
    }
}

fn site_at(dx: i64, dy: i64) -> Site {
    Site::ALL[(dy.clamp(-1, 1) * 3 + dx.clamp(-1, 1) + 4) as usize]
}

/// What a table has taken so far.
#[derive(Default)]
struct TabulationCost {
    /// The neighborhoods that were told apart, which are the paths through the table.
    cases: u64,
    /// An upper bound on the gates of its circuit.
    gates: usize,
    answers: usize,
    /// The nodes that were computed.
    work: usize,
    remembered: usize,
}

struct Tabulator<'a> {
    graph: &'a Graph,
    purpose: Purpose,
    max_work: usize,
    shapes: Vec<SiteWeights>,
    values: Vec<PartialValue>,
    /// Scratch space, which is all false between uses.
    is_needed: Vec<bool>,
    known: KnownCells,
    table: TableBuilder,
    /// The table for each residue, and how many cases it has.
    solved: FxHashMap<Vec<i64>, (Branch, u64)>,
    cost: TabulationCost,
}

impl Tabulator<'_> {
    /// The table for the neighborhoods that agree with the assumptions. `pending` lists, in order,
    /// the nodes that were needed and unknown before the last of those.
    fn explore(&mut self, pending: &[usize]) -> Option<Branch> {
        let question = match self.evaluate(pending) {
            Ok(state) => {
                self.cost.cases = self.cost.cases.saturating_add(1);
                return Some(Branch::State(state as u8));
            }
            Err(question) => question,
        };
        let (pending, residue) = self.residue(pending);
        if let Some(&(branch, cases)) = self.solved.get(&residue) {
            self.cost.cases = self.cost.cases.saturating_add(cases);
            return Some(branch);
        }
        let (cases_before, mut branches) = (self.cost.cases, Vec::new());
        for answer in self.known.answers(question) {
            let is_possible = self.known.assume(question, answer);
            branches.push(if is_possible { Some(self.explore(&pending)?) } else { None });
            self.known.retract(question);
        }
        // An answer that cannot occur gets the first one's branch, which keeps the table small.
        let first = branches.iter().find_map(|&branch| branch).unwrap_or(Branch::State(0));
        let branch = self.ask(question, branches.iter().map(|branch| branch.unwrap_or(first)));
        if self.cost.remembered < MAX_REMEMBERED {
            self.cost.remembered += residue.len();
            self.solved.insert(residue, (branch, self.cost.cases - cases_before));
        }
        self.is_affordable().then_some(branch)
    }

    fn ask(&mut self, question: Question, answers: impl Iterator<Item = Branch>) -> Branch {
        let known = self.table.decisions().len();
        let branch = self.table.ask(question, answers);
        if let Some(new) = self.table.decisions().get(known) {
            // Each bit of the state takes a selection, of three gates, for each answer. Eight
            // comparisons and their sum take fewer gates than the nine answers to a count.
            let bits = (self.graph.states() - 1).ilog2() as usize + 1;
            let selections = if let Question::Count(_) = question { 2 } else { 1 };
            self.cost.gates += 3 * bits * selections * new.answers.len();
            self.cost.answers += new.answers.len();
        }
        branch
    }

    fn is_affordable(&self) -> bool {
        let TabulationCost { cases, gates, answers, work, .. } = self.cost;
        let is_small = cases <= MAX_CASES || (gates <= MAX_GATES && work <= MAX_SMALL_WORK);
        (is_small || self.purpose == Purpose::Tree)
            && work <= self.max_work
            && answers <= MAX_ANSWERS
    }

    /// Estimates the cases by random paths, as Knuth does the size of a search tree. With at most
    /// [`MAX_CASES`], a path has `k` times those odds or more at most one time in `k`.
    fn has_far_too_many_cases(&mut self, all: &[usize]) -> bool {
        const PATHS: i32 = 40;
        const RISK: f64 = 1e-9;
        let mut rng = Xoshiro256StarStar::seed_from_u64(0);
        let mut path_odds = || {
            let mut odds: u64 = 1;
            while self.cost.work <= self.max_work
                && let Err(question) = self.evaluate(all)
            {
                let answers = self.known.answers(question);
                let is_possible = |&answer: &u8| {
                    let is_possible = self.known.assume(question, answer);
                    self.known.retract(question);
                    is_possible
                };
                let possible: Vec<u8> = answers.filter(is_possible).collect();
                let Some(choice) = (rng.next_u32() as usize).checked_rem(possible.len()) else {
                    break;
                };
                odds = odds.saturating_mul(possible.len() as u64);
                self.known.assume(question, possible[choice]);
            }
            self.known = KnownCells::new(self.graph.states());
            odds
        };
        // Further paths could only add to the evidence, so it stops as soon as there is enough.
        let mut all_odds = Vec::new();
        (0..PATHS).any(|_| {
            all_odds.push(path_odds());
            all_odds.sort_unstable();
            let mut subsets = 1.0;
            (1..).zip(all_odds.iter().rev()).any(|(paths, &odds)| {
                subsets *= f64::from(PATHS + 1 - paths) / f64::from(paths);
                (0..paths).fold(subsets, |risk, _| risk * MAX_CASES as f64 / odds as f64) < RISK
            })
        })
    }

    /// Computes these nodes under the assumptions, and gives the result.
    fn evaluate(&mut self, pending: &[usize]) -> PartialValue {
        self.cost.work += pending.len();
        for &index in pending {
            self.values[index] = self.value(index);
        }
        self.values[self.graph.result().index()]
    }

    fn value(&self, index: usize) -> PartialValue {
        let (node, of) = (&self.graph.nodes()[index], |id: NodeId| self.values[id.index()]);
        let state = |site: Site| {
            self.known.sites[site as usize].map(i64::from).ok_or(Question::State(site))
        };
        match *node {
            GraphNode::Cell(offset) => state(site_at(offset.dx.into(), offset.dy.into())),
            GraphNode::CellAt { dx, dy } => state(site_at(of(dx)?, of(dy)?)),
            GraphNode::Sum(_) | GraphNode::Count { .. } => {
                let (total, question) = self.partial_total(index)?;
                question.map_or(Ok(total), Err)
            }
            _ => fold(self.graph, node, |id| of(id).ok()).ok_or_else(|| {
                let waiting = self.operands_in_use(node).find_map(|id| of(id).err());
                waiting.unwrap_or(Question::State(Site::Center))
            }),
        }
    }

    /// The known part of a sum or a count, and the first question about the rest of it. It fails
    /// if the state to be counted is unknown.
    fn partial_total(&self, index: usize) -> Result<(i64, Option<Question>), Question> {
        let counted = match self.graph.nodes()[index] {
            GraphNode::Count { state, .. } => Some(self.values[state.index()]?),
            _ => None,
        };
        let SiteWeights { shared, own } = &self.shapes[index];
        let (mut total, mut question) = (0, None);
        match counted {
            Some(state) if !(0..self.graph.states().into()).contains(&state) => {
                return Ok((0, None));
            }
            Some(state) if *shared != 0 => match self.known.count(state as u8) {
                Some(count) => total = shared * count,
                None => question = Some(Question::Count(state as u8)),
            },
            _ => {}
        }
        for site in ORDER.into_iter().filter(|&site| own[site as usize] != 0) {
            match self.known.sites[site as usize].map(i64::from) {
                Some(state) => {
                    total += own[site as usize] * counted.map_or(state, |of| (of == state).into());
                }
                None => question = question.or(Some(Question::State(site))),
            }
        }
        Ok((total, question))
    }

    /// The node's operands, without the branch that a known condition rules out.
    fn operands_in_use(&self, node: &GraphNode) -> impl Iterator<Item = NodeId> + use<> {
        let unused = match *node {
            GraphNode::Select { condition, .. } => {
                self.values[condition.index()].ok().map(|value| if value == 0 { 1 } else { 2 })
            }
            _ => None,
        };
        node.operands().enumerate().filter(move |(at, _)| Some(*at) != unused).map(|(_, id)| id)
    }

    /// Those of the pending nodes that are still needed and unknown, and numbers that identify them
    /// along with all that they can learn from the assumptions so far.
    fn residue(&mut self, pending: &[usize]) -> (Vec<usize>, Vec<i64>) {
        let (mut remaining, mut residue) = (Vec::new(), Vec::new());
        let (mut may_ask_sites, mut may_ask_counts, mut may_reread) = (false, false, false);
        self.is_needed[self.graph.result().index()] = true;
        for &index in pending.iter().rev() {
            if !std::mem::take(&mut self.is_needed[index]) {
                continue;
            }
            remaining.push(index);
            let (node, header) = (&self.graph.nodes()[index], residue.len());
            // The header is the node's index, and then a bit for whether each operand is known.
            residue.push((index as i64) << 3);
            for (place, operand) in self.operands_in_use(node).enumerate() {
                match self.values[operand.index()] {
                    Ok(value) => {
                        residue[header] |= 1 << place;
                        residue.push(value);
                    }
                    Err(_) => self.is_needed[operand.index()] = true,
                }
            }
            match *node {
                GraphNode::Cell(offset) => may_ask_sites |= (offset.dx, offset.dy) != (0, 0),
                GraphNode::CellAt { .. } => {
                    may_ask_sites = true;
                    may_reread |= residue[header] & 3 != 3;
                }
                GraphNode::Sum(_) | GraphNode::Count { .. } => {
                    let SiteWeights { shared, own } = &self.shapes[index];
                    may_ask_counts |= *shared != 0;
                    may_ask_sites |= neighbors().any(|site| own[site as usize] != 0);
                    let is_open = |site: &Site| {
                        own[*site as usize] != 0 && self.known.sites[*site as usize].is_none()
                    };
                    let open: u16 = Site::ALL.into_iter().filter(is_open).map(Site::bit).sum();
                    match self.partial_total(index) {
                        Ok((total, question)) => {
                            let lacks_count = matches!(question, Some(Question::Count(_)));
                            residue.extend([total, open.into(), lacks_count.into()]);
                        }
                        Err(_) => may_reread = true,
                    }
                }
                _ => {}
            }
        }
        remaining.reverse();
        residue.push(-1);
        // Counts and sites limit each other's possible answers.
        let knows_sites = neighbors().any(|site| self.known.sites[site as usize].is_some());
        if may_reread
            || (may_ask_counts && knows_sites)
            || (may_ask_sites && !self.known.counts.is_empty())
        {
            residue.extend(self.known.sites.map(|state| state.map_or(-1, i64::from)));
            residue.extend(
                self.known.counts.iter().flat_map(|&(state, count)| [state, count].map(i64::from)),
            );
        } else if may_ask_counts {
            let counted = self.known.counts.iter().map(|&(_, count)| i64::from(count)).sum();
            residue.extend([counted, self.known.counts.len() as i64]);
        }
        (remaining, residue)
    }
}

//! Steps a plain rectangle of cells, a byte each, under the rules that cannot be bit-sliced.

use std::sync::Arc;

use super::InstructionSet;
use super::patch::Patch;
use super::program::GraphStepper;
use super::running_sums::RunningSums;
use crate::rule::graph::Graph;
use crate::rule::{Branch, LargerThanLife, Neighborhood, Question, Table};

/// A rule that is computed at a byte a cell: a large table, Larger than Life, or a graph. It is
/// cheap to clone.
#[derive(Clone, Debug)]
pub struct ByteRule(ByteMethod);

#[derive(Clone, Debug)]
enum ByteMethod {
    Table(Arc<Lookup>),
    Larger(Arc<RunningSums>),
    Graph(Arc<GraphStepper>),
}

impl ByteRule {
    pub(super) fn from_table(table: &Table) -> Self {
        Self(ByteMethod::Table(Arc::new(Lookup::new(table))))
    }

    pub(super) fn from_larger(phase: &LargerThanLife) -> Self {
        Self(ByteMethod::Larger(Arc::new(RunningSums::new(phase))))
    }

    pub(super) fn from_graph(graph: &Arc<Graph>) -> Self {
        Self(ByteMethod::Graph(Arc::new(GraphStepper::new(graph.clone()))))
    }

    /// How far a cell sees.
    pub fn reach(&self) -> usize {
        match &self.0 {
            ByteMethod::Table(_) => 1,
            ByteMethod::Graph(graph) => graph.reach(),
            ByteMethod::Larger(sums) => sums.reach(),
        }
    }

    /// How far outside the bounds of the live cells a cell can be born, unless empty space gives
    /// birth.
    pub fn growth(&self) -> usize {
        match &self.0 {
            ByteMethod::Larger(sums) => sums.growth(),
            _ => self.reach(),
        }
    }

    /// Roughly how many processor cycles a cell takes.
    pub fn cost(&self) -> usize {
        match &self.0 {
            ByteMethod::Table(_) => 25,
            ByteMethod::Graph(graph) => graph.cost(),
            ByteMethod::Larger(sums) => sums.cost(),
        }
    }

    /// About how much memory a thread takes to step a patch of this width.
    pub fn scratch_bytes(&self, width: usize) -> usize {
        match &self.0 {
            ByteMethod::Larger(sums) => sums.scratch_bytes(width),
            // At most 32-bit sums, for as many rows as a cell can see.
            _ => 4 * (2 * self.reach() + 3) * (width + 2 * self.reach()),
        }
    }

    /// Writes the patch's next generation to its target.
    pub fn step(&self, instructions: InstructionSet, patch: Patch) {
        match &self.0 {
            ByteMethod::Table(lookup) => lookup.step(patch),
            ByteMethod::Graph(graph) => graph.step(instructions, patch),
            ByteMethod::Larger(sums) => sums.step(instructions, patch),
        }
    }
}

/// A table's decisions in one array, so that each question costs one dependent load.
#[derive(Debug)]
struct Lookup {
    links: Vec<LookupNode>,
    root: LookupNode,
}

#[derive(Clone, Copy, Debug)]
enum LookupNode {
    State(u8),
    /// The question, and where its answers start.
    Ask(Question, u32),
}

impl Lookup {
    fn new(table: &Table) -> Self {
        let (mut links, mut decisions) = (Vec::new(), Vec::new());
        let link = |decisions: &[LookupNode], branch| match branch {
            Branch::State(state) => LookupNode::State(state),
            Branch::Ask(index) => decisions[index as usize],
        };
        for decision in table.decisions() {
            let start = links.len() as u32;
            links.extend(decision.answers.iter().map(|&answer| link(&decisions, answer)));
            decisions.push(LookupNode::Ask(decision.question, start));
        }
        Self { links, root: link(&decisions, table.root()) }
    }

    fn next(&self, cells: &Neighborhood) -> u8 {
        let mut link = self.root;
        loop {
            match link {
                LookupNode::State(state) => return state,
                LookupNode::Ask(question, start) => {
                    link = self.links[start as usize + question.answer(cells)];
                }
            }
        }
    }

    fn step(&self, patch: Patch) {
        // Patterns under such rules are mostly empty space, which is passed over in runs.
        const RUN: usize = 6;
        let Patch { width, height, source, source_stride, target, target_stride, .. } = patch;
        let from_nothing = self.next(&[0; 9]);
        for y in 0..height {
            let rows = [0, 1, 2].map(|dy| &source[(y + dy) * source_stride..][..width + 2]);
            let runs = target[y * target_stride..][..width].chunks_mut(RUN);
            for (start, run) in (0..).step_by(RUN).zip(runs) {
                if rows.iter().all(|row| row[start..].first_chunk() == Some(&[0; RUN + 2])) {
                    run.fill(from_nothing);
                    continue;
                }
                for (x, cell) in (start..).zip(run) {
                    *cell = self.next(&std::array::from_fn(|site| rows[site / 3][x + site % 3]));
                }
            }
        }
    }
}

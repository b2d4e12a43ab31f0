//! Decides whether a condition in a graph can ever hold, such as a divisor's being zero.
//!
//! The proof is branch and bound. Assume that the condition holds, and narrow the range of every
//! node, forward from its operands and backward from its uses. A range that becomes empty refutes
//! the assumption. Otherwise split one range in two, and try each half. A case that cannot be
//! refuted suggests an example, which counts only if the graph really gives it.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::SeedableRng;
use rustc_hash::FxHashMap;

use super::builder::GraphBuilder;
use super::compiled::evaluate;
use super::float_bounds::FloatBounder;
use super::inference::{FALSE, certain_equalities, narrow_operands};
use super::node::{GraphNode, MAX_REACH, NodeId, Offset, Weighted};
use super::operator::{BinaryOp, UnaryOp};
use super::range::ValueRange;
use super::sample::Sample;

/// How many times a node's range is worked out before a proof is given up.
const MAX_WORK: usize = 200_000;
/// So many entries of a table or a shape take about as long to go through as one node.
const ENTRIES_FOR_A_NODE: usize = 32;
/// How many samples are tried as examples.
const SAMPLES: usize = 200;

/// Whether a condition can hold.
pub enum Possibility {
    Never,
    /// It holds for this cell.
    Example(Sample),
    /// Neither a proof nor an example was found.
    Unknown,
}

impl GraphBuilder {
    /// Whether it can be proved that a node is 0 for every cell.
    pub fn never_holds(&mut self, condition: NodeId) -> bool {
        Prover::new(self, condition).unrefuted_case().is_none()
    }

    /// Whether there is a cell for which a node is not 0.
    pub fn can_hold(&mut self, condition: NodeId) -> Possibility {
        let prover = Prover::new(self, condition);
        let Some(case) = prover.unrefuted_case() else { return Possibility::Never };
        let mut rng = Xoshiro256StarStar::seed_from_u64(0);
        for round in 0..SAMPLES {
            let mut sample = Sample::random(prover.states, &mut rng);
            if round % 2 == 0 {
                prover.steer(&mut sample, &case);
            }
            let values = evaluate(&prover.nodes, self.is_block(), &sample, &sample.circumstances);
            if values.last() == Some(&0) {
                return Possibility::Example(sample);
            }
        }
        Possibility::Unknown
    }
}

/// The nodes of a condition. The last is its negation, which the prover assumes to be 0.
struct Prover {
    states: u16,
    nodes: Vec<GraphNode>,
    /// The nodes whose ranges are worth splitting: inputs, and those that are used twice.
    splittable: Vec<usize>,
    /// The node of each cell that has one.
    cells: FxHashMap<Offset, usize>,
    /// For each node, how many others use it.
    uses: Vec<usize>,
    /// Groups of nodes of which at least one is true.
    equalities: Vec<Vec<usize>>,
}

impl Prover {
    fn new(builder: &mut GraphBuilder, condition: NodeId) -> Self {
        let negation = builder.not(condition);
        let nodes = builder.needed_nodes(negation);
        let mut uses = vec![0; nodes.len()];
        nodes.iter().flat_map(GraphNode::operands).for_each(|operand| uses[operand.index()] += 1);
        let is_splittable = |&index: &usize| !nodes[index].is_computed() || uses[index] > 1;
        let cells = nodes.iter().enumerate().filter_map(|(index, node)| match node {
            GraphNode::Cell(offset) => Some((*offset, index)),
            _ => None,
        });
        Self {
            cells: cells.collect(),
            states: builder.states(),
            splittable: (0..nodes.len()).filter(is_splittable).collect(),
            equalities: certain_equalities(&nodes),
            uses,
            nodes,
        }
    }

    /// Ranges within which the condition may hold, or `None` if it never does.
    fn unrefuted_case(&self) -> Option<Vec<ValueRange>> {
        let case = self.search(|_, width| width)?;
        // A long loop on a few inputs has many narrow nodes, but is settled by its inputs.
        self.search(|index, _| if self.uses[index] > 1 { index as u64 } else { u64::MAX })?;
        Some(case)
    }

    /// Always splits the node of least `rank`, which is given its index and the width of its range.
    fn search(&self, rank: impl Fn(usize, u64) -> u64) -> Option<Vec<ValueRange>> {
        let mut first = vec![ValueRange::ANY; self.nodes.len()];
        first[self.nodes.len() - 1] = FALSE;
        let (mut cases, mut work) = (vec![first], 0);
        while let Some(mut case) = cases.pop() {
            work += 3 * (self.nodes.len() + self.entries_read(&case) / ENTRIES_FOR_A_NODE);
            let narrowed =
                self.narrow_forward(&mut case).and_then(|()| self.narrow_backward(&mut case));
            if narrowed.and_then(|()| self.narrow_forward(&mut case)).is_none() {
                continue;
            }
            let width = |&index: &usize| case[index].max.abs_diff(case[index].min);
            let open = self.splittable.iter().copied().filter(|index| width(index) > 0);
            let best = open.min_by_key(|index| rank(*index, width(index)));
            let Some(index) = best.filter(|_| work < MAX_WORK) else {
                return Some(case);
            };
            let ValueRange { min, max } = case[index];
            let middle = min.wrapping_add_unsigned(max.abs_diff(min) / 2);
            for half in [ValueRange { min: middle + 1, max }, ValueRange { min, max: middle }] {
                case[index] = half;
                cases.push(case.clone());
            }
        }
        None
    }

    /// How many entries of tables and shapes it takes, at most, to work out a case's ranges.
    fn entries_read(&self, case: &[ValueRange]) -> usize {
        let read = |node: &GraphNode| match node {
            GraphNode::Lookup { table, index } => {
                let ValueRange { min, max } = case[index.index()];
                max.abs_diff(min).min(table.len() as u64) as usize
            }
            _ => node.entries(),
        };
        self.nodes.iter().map(read).sum()
    }

    /// `None` if a range becomes empty, or if more cells are counted than a shape has.
    fn narrow_forward(&self, case: &mut [ValueRange]) -> Option<()> {
        let mut counted_by_shape = FxHashMap::<_, i64>::default();
        let mut floats = FloatBounder::default();
        for (index, node) in self.nodes.iter().enumerate() {
            let range = ValueRange::of(node, self.states, |id| case[id.index()]);
            let closer = match *node {
                GraphNode::Unary(UnaryOp::ToInt, a) => (floats.bounds(&self.nodes, case, a))
                    .map(|[min, max]| ValueRange { min: min as i64, max: max as i64 }),
                GraphNode::Binary(BinaryOp::FloatLess, a, b) => {
                    let [a, b] = [a, b].map(|float| floats.bounds(&self.nodes, case, float));
                    a.zip(b).and_then(|([least, _], [_, most])| (least >= most).then_some(FALSE))
                }
                GraphNode::Sum(ref shape) if !self.cells.is_empty() => {
                    Some(self.sum_range(shape, case))
                }
                _ => None,
            };
            case[index] = case[index].intersection(range)?.intersection(closer.unwrap_or(range))?;
            if let GraphNode::Count { shape, state } = node
                && let GraphNode::Constant(_) = self.nodes[state.index()]
                && range.min == 0
                && case[index].min > 0
            {
                // Counts on one shape are of different states, since no node is in a graph twice.
                let counted = counted_by_shape.entry(shape).or_default();
                *counted += case[index].min;
                (*counted <= range.max).then_some(())?;
            }
        }
        Some(())
    }

    /// The range of a sum, given those of its cells that have nodes of their own.
    fn sum_range(&self, shape: &[Weighted], case: &[ValueRange]) -> ValueRange {
        let any = ValueRange { min: 0, max: i64::from(self.states) - 1 };
        shape.iter().fold(ValueRange { min: 0, max: 0 }, |sum, cell| {
            let own = self.cells.get(&cell.offset).and_then(|&index| case[index].intersection(any));
            let ValueRange { min, max } = own.unwrap_or(any);
            let [a, b] = [min, max].map(|state| state * i64::from(cell.weight));
            ValueRange { min: sum.min + a.min(b), max: sum.max + a.max(b) }
        })
    }

    fn narrow_backward(&self, case: &mut [ValueRange]) -> Option<()> {
        let mut nodes = self.nodes.iter().enumerate().rev();
        nodes.try_for_each(|(index, node)| narrow_operands(node, index, case))?;
        let may_hold = |group: &Vec<usize>| group.iter().any(|&index| case[index] != FALSE);
        self.equalities.iter().all(may_hold).then_some(())
    }

    /// Changes a sample so that its inputs are more likely to lie within a case's ranges.
    fn steer(&self, sample: &mut Sample, case: &[ValueRange]) {
        let place = |offset: Offset| {
            [offset.dy, offset.dx].map(|part| (i64::from(part) + MAX_REACH) as usize)
        };
        let mut taken = Vec::new();
        let mut set = |offset: Offset, state: i64| {
            let is_free = !taken.contains(&offset);
            if is_free {
                let [row, column] = place(offset);
                sample.states[row][column] = state.clamp(0, i64::from(self.states) - 1) as u8;
                taken.push(offset);
            }
            is_free
        };
        for (node, range) in self.nodes.iter().zip(case) {
            if let GraphNode::Cell(offset) = node {
                set(*offset, range.min);
            }
        }
        for (node, range) in self.nodes.iter().zip(case) {
            let mut wanted = range.min;
            match node {
                GraphNode::Count { shape, state } => shape.iter().for_each(|cell| {
                    if wanted > 0 && set(cell.offset, case[state.index()].min) {
                        wanted -= i64::from(cell.weight);
                    }
                }),
                GraphNode::Sum(shape) => shape.iter().for_each(|cell| {
                    let state =
                        (wanted / i64::from(cell.weight)).clamp(0, i64::from(self.states) - 1);
                    wanted -= state * i64::from(cell.weight) * i64::from(set(cell.offset, state));
                }),
                _ => {}
            }
        }
        let circumstances = &mut sample.circumstances;
        for (node, range) in self.nodes.iter().zip(case) {
            let nearest = |value: i64| value.clamp(range.min, range.max);
            match node {
                GraphNode::X => circumstances.x = nearest(circumstances.x),
                GraphNode::Y => circumstances.y = nearest(circumstances.y),
                GraphNode::Generation => {
                    circumstances.generation = nearest(circumstances.generation)
                }
                _ => {}
            }
        }
    }
}

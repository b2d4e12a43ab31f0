//! The inner loops that the engines share, free of any board's layout.
//!
//! Cells are bit-sliced: a [`Vector`] holds one bit of each of 256 cells, and a rule is boolean
//! logic on the vectors that hold those cells' neighbors. An engine decides which cell goes in
//! which bit. It writes its loop once, as a [`Kernel`], and [`InstructionSet::run`] runs the copy
//! that was compiled for this processor. [`CompiledRule::new`] turns a rule into its fastest form.

mod aging;
mod bit_blasting;
mod bytes;
mod circuit;
mod dispatch;
mod exceptions;
mod fitting;
mod gates;
mod lane;
#[cfg(target_arch = "aarch64")]
mod neon;
mod packing;
mod patch;
mod portable;
mod program;
mod running_sums;
mod shapes;
mod shuffles;
mod synthesis;
#[cfg(test)]
mod tests;
mod totalistic;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use aging::AgingStepper;
pub use bytes::ByteRule;
pub use circuit::{BATCH, Circuit, Registers};
pub use dispatch::{InstructionSet, Kernel};
pub use exceptions::Exceptions;
pub use packing::{pack, unpack};
pub use patch::Patch;
pub use shapes::STRIP;
#[cfg(test)]
pub use shapes::image;
pub use shuffles::{Blocks, ShuffleTables};
pub use totalistic::{CountMasks, Life, Pair, Sum, Totalistic};
pub use vector::{Bits, Lanes, Vector};

use crate::rule::graph::{Circumstances, Graph, GraphNode};
use crate::rule::{Counts, Family, Rule, Table, Transitions};

/// Past this cost of a table's circuit, looking every cell up in the table is as fast.
const MAX_TABLE_COST: usize = 1500;
/// An operation on a byte a cell takes eight times the vectors of a gate. A circuit must beat that
/// by half, since bytes waste less on the margins of tiles.
const GATES_FOR_A_BYTE_OPERATION: usize = 4;

/// A rule in the form that computes it fastest. Each variant holds the step from an even generation
/// and the step from an odd one, which differ under B0 and where two rules take turns.
pub enum CompiledRule {
    Sliced([Stepper; 2]),
    /// Large tables, Larger than Life and graphs, at a byte a cell.
    Bytes([ByteRule; 2]),
}

/// One generation of a rule, as logic on bit planes.
#[derive(Clone, Debug)]
pub enum Stepper {
    /// Conway's rule, which [`Life`] computes.
    Life,
    /// Any other two-state rule that only counts neighbors.
    Counts(Box<CountMasks>),
    /// An isotropic two-state rule that nearly only counts neighbors.
    Exceptions(Box<Exceptions>),
    /// Any other two-state rule on the 3x3 neighborhood, if the processor can shuffle bytes.
    Shuffles(Box<ShuffleTables>),
    /// A Generations rule with more than two states.
    Aging(Box<AgingStepper>),
    /// Any other rule on the 3x3 neighborhood whose logic is small enough to bit-slice.
    Circuit(Circuit),
}

impl CompiledRule {
    pub fn new(rule: &Rule) -> Self {
        match rule.family() {
            Family::Generations { transitions, states } => {
                Self::Sliced(Stepper::phases(transitions, *states))
            }
            Family::Table(table) => match Stepper::phases_of_table(table, MAX_TABLE_COST) {
                Some(phases) => Self::Sliced(phases),
                None => Self::Bytes(twice(ByteRule::from_table(table))),
            },
            Family::LargerThanLife(rule) => Self::Bytes(match rule.phases() {
                [even, odd] if even == odd => twice(ByteRule::from_larger(&even)),
                phases => phases.each_ref().map(ByteRule::from_larger),
            }),
            Family::Graph(graph) => {
                Stepper::phases_of_graph(graph).map_or_else(|| Self::for_bytes(rule), Self::Sliced)
            }
        }
    }

    /// The same, but a graph is never bit-sliced.
    pub fn for_bytes(rule: &Rule) -> Self {
        match rule.family() {
            Family::Graph(graph) => Self::Bytes(twice(ByteRule::from_graph(graph))),
            _ => Self::new(rule),
        }
    }
}

fn twice<T: Clone>(step: T) -> [T; 2] {
    [step.clone(), step]
}

impl Stepper {
    /// The steps of a Generations rule from an even generation, and from an odd one.
    pub fn phases(transitions: &Transitions, states: u16) -> [Self; 2] {
        match transitions.phases() {
            [even, odd] if even == odd => twice(Self::from_transitions(&even, states)),
            phases => phases.map(|phase| Self::from_transitions(&phase, states)),
        }
    }

    /// The steps of a table. `None` if it has more than two states, and its circuit would
    /// [cost](Circuit::cost) more than `max_cost`.
    pub fn phases_of_table(table: &Table, max_cost: usize) -> Option<[Self; 2]> {
        if table.states() == 2 {
            let transitions = Transitions::from_next_state(|cells| table.next(cells));
            return Some(twice(Self::by_arrangement(&transitions, InstructionSet::best())));
        }
        synthesis::from_table(table, max_cost).map(Self::Circuit).map(twice)
    }

    /// The steps of a graph, if it can be bit-sliced and is quicker so.
    fn phases_of_graph(graph: &Graph) -> Option<[Self; 2]> {
        let period = graph.time_period().filter(|&period| period <= 2)?;
        let is_local = graph.reach() == 1 && !graph.uses_chance() && !graph.uses_place();
        if !is_local || graph.has_birth_from_nothing() {
            return None;
        }
        let operations = |node: &GraphNode| match node {
            GraphNode::Lookup { table, .. } => 1 + table.len().min(512) / 16,
            _ => usize::from(node.is_computed()) + node.shape_entries(),
        };
        let operations: usize = graph.nodes().iter().map(operations).sum();
        let max_cost = MAX_TABLE_COST.min(GATES_FOR_A_BYTE_OPERATION * operations);
        let phase = |generation| {
            if graph.states() > 2 {
                return bit_blasting::from_graph(graph, generation, max_cost).map(Self::Circuit);
            }
            let circumstances = Circumstances { generation, ..Circumstances::default() };
            let transitions =
                Transitions::from_next_state(|cells| graph.next(cells, &circumstances));
            Some(Self::from_transitions(&transitions, 2))
        };
        if period == 1 { phase(0).map(twice) } else { Some([phase(0)?, phase(1)?]) }
    }

    fn from_transitions(transitions: &Transitions, states: u16) -> Self {
        let two_state = match transitions.counts() {
            Some(Counts::LIFE) => Self::Life,
            Some(counts) => Self::Counts(Box::new(CountMasks::new(counts))),
            None => Self::by_arrangement(transitions, InstructionSet::best()),
        };
        match states {
            2 => two_state,
            _ => Self::Aging(Box::new(AgingStepper::new(two_state, states))),
        }
    }

    /// The form that is fastest on `instructions`, of those that suit every two-state rule.
    fn by_arrangement(transitions: &Transitions, instructions: InstructionSet) -> Self {
        let circuit = instructions.max_two_state_cost().and_then(|max_cost| {
            Some(synthesis::from_transitions(transitions)).filter(|it| it.cost() <= max_cost)
        });
        let (exceptions, tables) = (Exceptions::new(transitions), ShuffleTables::new(transitions));
        match (circuit, exceptions.filter(|it| it.cost() < tables.cost())) {
            (Some(circuit), _) => Self::Circuit(circuit),
            (None, Some(exceptions)) => Self::Exceptions(Box::new(exceptions)),
            (None, None) => Self::Shuffles(Box::new(tables)),
        }
    }
}

/// How many bit planes are needed for a cell that has this many states.
pub fn planes_for(states: u16) -> usize {
    (states.max(2) - 1).ilog2() as usize + 1
}

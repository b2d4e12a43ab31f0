//! A finished expression graph, and its meaning for one cell.

use super::circumstances::Circumstances;
use super::node::{GraphNode, MAX_REACH, NodeId, Offset, Weighted};
use super::range::ValueRange;
use crate::rule::Surroundings;

/// A rule as a list of nodes, each computed from earlier ones. The last is the next state, and its
/// range lies within the rule's states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    states: u16,
    is_block: bool,
    nodes: Vec<GraphNode>,
    ranges: Vec<ValueRange>,
}

impl Graph {
    /// For nodes whose operands are earlier ones. The caller sees to the range of the result.
    pub(super) fn from_sound(states: u16, is_block: bool, nodes: Vec<GraphNode>) -> Self {
        let mut ranges: Vec<ValueRange> = Vec::with_capacity(nodes.len());
        for node in &nodes {
            ranges.push(ValueRange::of(node, states, |id| ranges[id.index()]));
        }
        Self { states, is_block, nodes, ranges }
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    /// Whether it is a rule on Margolus blocks, whose cells share their random numbers.
    pub fn is_block(&self) -> bool {
        self.is_block
    }

    pub fn nodes(&self) -> &[GraphNode] {
        &self.nodes
    }

    pub fn range(&self, id: NodeId) -> ValueRange {
        self.ranges[id.index()]
    }

    /// The range of each node, in order.
    pub fn ranges(&self) -> &[ValueRange] {
        &self.ranges
    }

    /// The node that is the next state.
    pub fn result(&self) -> NodeId {
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// How far a cell sees along either axis, but at least 1.
    pub fn reach(&self) -> u32 {
        let furthest = |id: &NodeId| {
            let ValueRange { min, max } = self.range(*id);
            min.unsigned_abs().max(max.unsigned_abs()).min(MAX_REACH as u64) as u32
        };
        let reach = |node: &GraphNode| match node {
            GraphNode::Cell(offset) => Some(offset.reach()),
            GraphNode::CellAt { dx, dy } => Some(furthest(dx).max(furthest(dy))),
            GraphNode::Sum(shape) | GraphNode::Count { shape, .. } => {
                shape.iter().map(|cell| cell.offset.reach()).max()
            }
            _ => None,
        };
        self.nodes.iter().filter_map(reach).fold(1, u32::max)
    }

    /// Whether the rule draws random numbers.
    pub fn uses_chance(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node, GraphNode::Draw(_)))
    }

    /// Whether the rule asks for the cell's coordinates, or about the board.
    pub fn uses_place(&self) -> bool {
        self.uses_board()
            || self.nodes.iter().any(|node| matches!(node, GraphNode::X | GraphNode::Y))
    }

    /// Whether the rule asks for the board's size, or whether it wraps.
    pub fn uses_board(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node, GraphNode::Board(_)))
    }

    /// Whether the rule asks for the generation.
    pub fn uses_time(&self) -> bool {
        self.nodes.contains(&GraphNode::Generation)
    }

    /// Whether the same cells may do something else in another place, generation or game.
    pub fn sees_circumstances(&self) -> bool {
        self.uses_chance() || self.uses_place() || self.uses_time()
    }

    /// Whether the states of the cell and its eight neighbors are all that the rule asks about.
    pub fn sees_only_neighborhood(&self) -> bool {
        self.reach() == 1 && !self.sees_circumstances()
    }

    /// The cell's next state.
    pub fn next(&self, cell: &impl Surroundings, circumstances: &Circumstances) -> u8 {
        let values = evaluate(&self.nodes, self.is_block, cell, circumstances);
        values[self.result().index()] as u8
    }
}

/// The value of each node for one cell.
pub(super) fn evaluate(
    nodes: &[GraphNode],
    is_block: bool,
    cell: &impl Surroundings,
    circumstances: &Circumstances,
) -> Vec<i64> {
    let state = |Offset { dx, dy }: Offset| i64::from(cell.state_at(dx.into(), dy.into()));
    let total = |shape: &[Weighted], term: &dyn Fn(i64) -> i64| -> i64 {
        shape.iter().map(|cell| i64::from(cell.weight) * term(state(cell.offset))).sum()
    };
    let mut values: Vec<i64> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let of = |id: &NodeId| values[id.index()];
        values.push(match node {
            GraphNode::Constant(value) => *value,
            GraphNode::Cell(offset) => state(*offset),
            GraphNode::CellAt { dx, dy } => {
                let [dx, dy] = [dx, dy].map(|part| of(part).clamp(-MAX_REACH, MAX_REACH));
                cell.state_at(dx, dy).into()
            }
            GraphNode::Sum(shape) => total(shape, &|state| state),
            GraphNode::Count { shape, state } => total(shape, &|found| (found == of(state)).into()),
            GraphNode::X => circumstances.x,
            GraphNode::Y => circumstances.y,
            GraphNode::Generation => circumstances.generation,
            GraphNode::Board(fact) => circumstances.board_fact(*fact),
            GraphNode::Draw(index) => circumstances.draw(of(index) as u32, is_block).into(),
            GraphNode::Unary(op, a) => op.apply(of(a)),
            GraphNode::Binary(op, a, b) => op.apply(of(a), of(b)),
            GraphNode::Select { condition, then, otherwise } => {
                of(if of(condition) != 0 { then } else { otherwise })
            }
            GraphNode::Lookup { table, index } => {
                table[of(index).clamp(0, table.len() as i64 - 1) as usize]
            }
        });
    }
    values
}

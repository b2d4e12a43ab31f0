//! Builds an expression graph, never adding the same node twice. Its algebra is in `simplify`.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::compiled::{Graph, evaluate};
use super::float_bounds::FloatBounder;
use super::node::{GraphNode, NodeId, Offset, Weighted};
use super::operator::{BinaryOp, UnaryOp};
use super::range::ValueRange;
use super::sample::Sample;

/// A value from the place or the generation counts as bounded once its range is no wider than this.
const MAX_BOUNDED_WIDTH: u64 = 1 << 40;

/// A graph under construction. Its caller keeps [`GraphBuilder::len`] within a limit.
pub struct GraphBuilder {
    states: u16,
    is_block: bool,
    /// Whether it is built on a rule that works on blocks.
    has_block_part: bool,
    nodes: Vec<GraphNode>,
    ranges: Vec<ValueRange>,
    unbounded: Vec<bool>,
    known: FxHashMap<GraphNode, NodeId>,
}

impl GraphBuilder {
    /// An empty graph for a rule with 2 to 256 states.
    pub fn new(states: u16) -> Self {
        let (nodes, ranges, unbounded, known) = Default::default();
        Self { states, is_block: false, has_block_part: false, nodes, ranges, unbounded, known }
    }

    /// How many nodes have been added, those that the result will not need included.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, id: NodeId) -> &GraphNode {
        &self.nodes[id.index()]
    }

    pub fn range(&self, id: NodeId) -> ValueRange {
        self.ranges[id.index()]
    }

    /// Whether a value may grow with the cell's place or the generation, as `x * 3` does and
    /// `x % 3` does not.
    pub fn is_unbounded(&self, id: NodeId) -> bool {
        self.unbounded[id.index()]
    }

    /// The first of some conditions that is not 0 for a cell.
    pub fn first_holding(
        &self,
        conditions: impl IntoIterator<Item = NodeId>,
        sample: &Sample,
    ) -> Option<usize> {
        let values = evaluate(&self.nodes, self.is_block, sample, &sample.circumstances);
        conditions.into_iter().position(|condition| values[condition.index()] != 0)
    }

    /// The least and the greatest value of a float. `None` if it may be infinite or NaN.
    pub fn float_bounds(&self, id: NodeId) -> Option<[f64; 2]> {
        FloatBounder::default().bounds(&self.nodes, &self.ranges, id)
    }

    /// A node's value when its operands have these, if it depends on nothing else.
    pub fn value_given(&self, id: NodeId, operand: impl Fn(NodeId) -> i64) -> Option<i64> {
        let exactly = |id| ValueRange { min: operand(id), max: operand(id) };
        ValueRange::of(self.node(id), self.states, exactly).single()
    }

    pub(super) fn states(&self) -> u16 {
        self.states
    }

    pub(super) fn is_block(&self) -> bool {
        self.is_block
    }

    /// Adds a node without any algebra, unless it is there already or has only one value.
    pub(super) fn intern(&mut self, node: GraphNode) -> NodeId {
        if let Some(&id) = self.known.get(&node) {
            return id;
        }
        let value = ValueRange::of(&node, self.states, |id| self.range(id)).single();
        match value.map(GraphNode::Constant) {
            Some(constant) if constant != node => self.intern(constant),
            _ => {
                let id = self.append(node.clone());
                self.known.insert(node, id);
                id
            }
        }
    }

    /// Adds a node exactly as it is.
    pub(super) fn append(&mut self, node: GraphNode) -> NodeId {
        let range = ValueRange::of(&node, self.states, |id| self.range(id));
        let grows = match node {
            GraphNode::X | GraphNode::Y | GraphNode::Generation => true,
            GraphNode::Unary(_, a) => self.is_unbounded(a),
            GraphNode::Binary(_, a, b) | GraphNode::Select { then: a, otherwise: b, .. } => {
                self.is_unbounded(a) || self.is_unbounded(b)
            }
            _ => false,
        };
        self.unbounded.push(grows && range.max.abs_diff(range.min) > MAX_BOUNDED_WIDTH);
        self.ranges.push(range);
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn constant(&mut self, value: i64) -> NodeId {
        self.add(GraphNode::Constant(value))
    }

    pub fn float(&mut self, value: f64) -> NodeId {
        self.constant(value.to_bits() as i64)
    }

    pub fn unary(&mut self, op: UnaryOp, a: NodeId) -> NodeId {
        self.add(GraphNode::Unary(op, a))
    }

    pub fn binary(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> NodeId {
        self.add(GraphNode::Binary(op, a, b))
    }

    /// 1 where `a` is 0, and otherwise 0.
    pub fn not(&mut self, a: NodeId) -> NodeId {
        let zero = self.constant(0);
        self.binary(BinaryOp::Equal, a, zero)
    }

    pub fn select(&mut self, condition: NodeId, then: NodeId, otherwise: NodeId) -> NodeId {
        self.add(GraphNode::Select { condition, then, otherwise })
    }

    /// Cells in any order as the shape of a [`GraphNode::Sum`] or a [`GraphNode::Count`].
    pub fn shape(cells: impl IntoIterator<Item = Weighted>) -> Arc<[Weighted]> {
        let mut weights = BTreeMap::<Offset, i32>::new();
        for Weighted { offset, weight } in cells {
            let total = weights.entry(offset).or_default();
            *total = total.saturating_add(weight);
        }
        weights.retain(|_, weight| *weight != 0);
        weights.into_iter().map(|(offset, weight)| Weighted { offset, weight }).collect()
    }

    /// Makes this a rule on Margolus blocks, and returns the states of the cell's block as
    /// `[nw, ne, sw, se]`. Leaving an even generation, blocks start at even coordinates.
    pub fn block_cells(&mut self) -> [NodeId; 4] {
        self.is_block = true;
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(column, row)| {
            let by_corner = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(own_column, own_row)| {
                self.add(GraphNode::Cell(Offset { dx: column - own_column, dy: row - own_row }))
            });
            self.own_corner(by_corner)
        })
    }

    /// Notes that part of the graph works on Margolus blocks. The whole then counts as doing so,
    /// unless it draws random numbers, which are each cell's own.
    pub fn note_blocks(&mut self) {
        self.has_block_part = true;
    }

    /// Of four values for `[nw, ne, sw, se]`, the one for the cell's own corner of its block.
    pub fn own_corner(&mut self, [nw, ne, sw, se]: [NodeId; 4]) -> NodeId {
        let [is_east, is_south] = [GraphNode::X, GraphNode::Y].map(|axis| {
            let (axis, generation) = (self.add(axis), self.add(GraphNode::Generation));
            let (sum, one) = (self.binary(BinaryOp::Xor, axis, generation), self.constant(1));
            self.binary(BinaryOp::And, sum, one)
        });
        let (north, south) = (self.select(is_east, ne, nw), self.select(is_east, se, sw));
        self.select(is_south, south, north)
    }

    /// The graph whose result is `next`, clamped to the rule's states. It has only the nodes that
    /// the result needs.
    pub fn finish(&mut self, mut next: NodeId) -> Graph {
        let (range, top) = (self.range(next), i64::from(self.states) - 1);
        if range.min < 0 || range.max > top {
            let (zero, top) = (self.constant(0), self.constant(top));
            let floored = self.binary(BinaryOp::Max, next, zero);
            next = self.binary(BinaryOp::Min, floored, top);
        }
        let nodes = self.needed_nodes(next);
        let draws = || nodes.iter().any(|node| matches!(node, GraphNode::Draw(_)));
        Graph::from_sound(self.states, self.is_block || self.has_block_part && !draws(), nodes)
    }

    /// The nodes that `next` is computed from, numbered afresh, with `next` as the last.
    pub(super) fn needed_nodes(&self, next: NodeId) -> Vec<GraphNode> {
        let mut is_needed = vec![false; next.index() + 1];
        is_needed[next.index()] = true;
        for index in (0..is_needed.len()).rev() {
            if is_needed[index] {
                self.nodes[index].operands().for_each(|operand| is_needed[operand.index()] = true);
            }
        }
        let (mut nodes, mut new_ids) = (Vec::new(), Vec::new());
        for (index, is_needed) in is_needed.into_iter().enumerate() {
            new_ids.push(NodeId(nodes.len() as u32));
            if is_needed {
                nodes.push(self.nodes[index].map_operands(|operand| new_ids[operand.index()]));
            }
        }
        nodes
    }
}

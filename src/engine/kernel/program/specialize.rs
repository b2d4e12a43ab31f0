//! Rewrites a graph into one that gives the same states, and that vectors compute more cheaply.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::kernel::Patch;
use crate::rule::graph::{BinaryOp, Graph, GraphBuilder, GraphNode, MAX_REACH, NodeId, ValueRange};

/// The most entries in a table that stands for a slow computation.
const MAX_TABLE_ENTRIES: u64 = 4096;
/// The most entries in all such tables of one graph.
const TABLE_BUDGET: u64 = 1 << 20;

/// Bounds on the coordinates and the generation, within which they fit in narrower lanes.
#[derive(Clone, Copy, Debug)]
pub struct Vicinity {
    coordinates: ValueRange,
    generations: ValueRange,
}

impl Vicinity {
    /// The narrowest first. Each range but [`ValueRange::ANY`] holds a power of two of values.
    pub const ALL: [Self; 4] = {
        let positive = ValueRange { min: 0, max: (1 << 19) - 1 };
        let around_zero = ValueRange { min: -(1 << 28), max: (1 << 28) - 1 };
        let early = ValueRange { min: 0, max: (1 << 22) - 1 };
        [
            Self { coordinates: positive, generations: early },
            Self { coordinates: positive, generations: ValueRange::ANY },
            Self { coordinates: around_zero, generations: early },
            Self { coordinates: ValueRange::ANY, generations: ValueRange::ANY },
        ]
    };

    /// The place in [`Vicinity::ALL`] of the first that holds the whole patch.
    pub fn index_for(patch: &Patch) -> usize {
        let corner = patch.corner;
        let ends = [(corner.x, patch.width), (corner.y, patch.height)]
            .map(|(start, length)| [start, start.saturating_add(length as i64)]);
        let holds = |vicinity: &Self| {
            vicinity.generations.contains(corner.generation)
                && ends.as_flattened().iter().all(|&end| vicinity.coordinates.contains(end))
        };
        Self::ALL.iter().position(holds).unwrap_or(Self::ALL.len() - 1)
    }
}

/// A graph with the same result within the vicinity. In it, the index of each `Lookup` and the
/// offsets of each `CellAt` are known to need no clamping.
pub fn specialized(graph: &Graph, vicinity: Vicinity) -> Graph {
    let mut specializer = Specializer {
        builder: GraphBuilder::new(graph.states()),
        vicinity,
        tabulated: FxHashMap::default(),
        table_budget: TABLE_BUDGET,
    };
    let mut new_ids: Vec<NodeId> = Vec::with_capacity(graph.nodes().len());
    for node in graph.nodes() {
        new_ids.push(specializer.add(node.map_operands(|operand| new_ids[operand.index()])));
    }
    specializer.builder.finish(new_ids[graph.result().index()])
}

/// A node's value for each value of another, its source, from the least up.
#[derive(Clone)]
struct Tabulated {
    source: NodeId,
    values: Arc<[i64]>,
}

struct Specializer {
    builder: GraphBuilder,
    vicinity: Vicinity,
    tabulated: FxHashMap<NodeId, Tabulated>,
    table_budget: u64,
}

impl Specializer {
    fn add(&mut self, node: GraphNode) -> NodeId {
        if let Some(table) = self.tabulate(&node) {
            return self.look_up(table);
        }
        match node {
            GraphNode::X | GraphNode::Y => self.known_within(node, self.vicinity.coordinates),
            GraphNode::Generation => self.known_within(node, self.vicinity.generations),
            GraphNode::CellAt { dx, dy } => {
                let [dx, dy] = [dx, dy].map(|part| self.clamped(part, -MAX_REACH, MAX_REACH));
                self.builder.add(GraphNode::CellAt { dx, dy })
            }
            GraphNode::Lookup { table, index } => {
                let index = self.clamped(index, 0, table.len() as i64 - 1);
                let ValueRange { min, max } = self.builder.range(index);
                let id = self.builder.add(GraphNode::Lookup { table: table.clone(), index });
                if self.spend_on_table(index) {
                    let values = table[min as usize..=max as usize].into();
                    self.tabulated.insert(id, Tabulated { source: index, values });
                }
                id
            }
            GraphNode::Binary(op @ (BinaryOp::Divide | BinaryOp::Remainder), a, b) => {
                self.divide(op, a, b)
            }
            _ => self.builder.add_without_fusing(node),
        }
    }

    fn clamped(&mut self, id: NodeId, min: i64, max: i64) -> NodeId {
        let floored = self.builder.with_constant(BinaryOp::Max, id, min);
        self.builder.with_constant(BinaryOp::Min, floored, max)
    }

    /// The node behind a mask that does not change its value, but shows its range.
    fn known_within(&mut self, node: GraphNode, range: ValueRange) -> NodeId {
        let id = self.builder.add(node);
        if range == ValueRange::ANY {
            return id;
        }
        let from_zero = self.builder.with_constant(BinaryOp::Subtract, id, range.min);
        let masked = self.builder.with_constant(BinaryOp::And, from_zero, range.max - range.min);
        self.builder.with_constant(BinaryOp::Add, masked, range.min)
    }

    /// Vectors divide only what is not negative, so this divides the magnitude and restores the sign.
    fn divide(&mut self, op: BinaryOp, a: NodeId, b: NodeId) -> NodeId {
        let dividend = self.builder.range(a);
        if dividend.min >= 0 || dividend.min == i64::MIN || self.builder.range(b).min < 0 {
            return self.builder.binary(op, a, b);
        }
        let builder = &mut self.builder;
        let zero = builder.constant(0);
        let [negated, positive] = [(BinaryOp::Subtract, zero, a), (BinaryOp::Max, a, zero)]
            .map(|(op, left, right)| builder.binary(op, left, right));
        let magnitude = builder.binary(BinaryOp::Max, negated, positive);
        let result = builder.binary(op, magnitude, b);
        let [is_negative, negated] =
            [(BinaryOp::Less, a, zero), (BinaryOp::Subtract, zero, result)]
                .map(|(op, left, right)| builder.binary(op, left, right));
        builder.select(is_negative, negated, result)
    }

    /// Returns false if a table over the source's values would be too large.
    fn spend_on_table(&mut self, source: NodeId) -> bool {
        let ValueRange { min, max } = self.builder.range(source);
        let entries = max.abs_diff(min).saturating_add(1);
        let fits = entries <= MAX_TABLE_ENTRIES.min(self.table_budget);
        self.table_budget -= if fits { entries } else { 0 };
        fits
    }

    /// The table of an operation that is slow in vectors, if it follows from one small number.
    fn tabulate(&mut self, node: &GraphNode) -> Option<Tabulated> {
        let is_slow = match *node {
            GraphNode::Unary(..) => true,
            GraphNode::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, _, bits) => {
                self.builder.range(bits).single().is_none()
            }
            GraphNode::Binary(..) => node.operands().any(|operand| {
                let ValueRange { min, max } = self.builder.range(operand);
                self.tabulated.contains_key(&operand) && max.abs_diff(min) > u16::MAX.into()
            }),
            _ => false,
        };
        if !is_slow {
            return None;
        }
        let mut sources = (node.operands())
            .filter(|&operand| self.builder.range(operand).single().is_none())
            .map(|operand| self.tabulated.get(&operand).map_or(operand, |table| table.source));
        let source = sources.next()?;
        if !sources.all(|other| other == source) || !self.spend_on_table(source) {
            return None;
        }
        let ValueRange { min, max } = self.builder.range(source);
        let value = |id: NodeId, at: i64| match self.builder.range(id).single() {
            Some(constant) => constant,
            None if id == source => at,
            None => self.tabulated[&id].values[at.abs_diff(min) as usize],
        };
        let values = (min..=max).map(|at| match *node {
            GraphNode::Unary(op, a) => Some(op.apply(value(a, at))),
            GraphNode::Binary(op, a, b) => Some(op.apply(value(a, at), value(b, at))),
            _ => None,
        });
        Some(Tabulated { source, values: values.collect::<Option<_>>()? })
    }

    fn look_up(&mut self, table: Tabulated) -> NodeId {
        let least = self.builder.range(table.source).min;
        let from_zero = self.builder.with_constant(BinaryOp::Subtract, table.source, least);
        let index = self.clamped(from_zero, 0, table.values.len() as i64 - 1);
        let id = self.builder.add(GraphNode::Lookup { table: table.values.clone(), index });
        self.tabulated.insert(id, table);
        id
    }
}

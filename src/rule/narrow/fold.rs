//! Computes a node of a graph when only some of its operands are known.

use crate::rule::graph::{BinaryOp, Graph, GraphNode, NodeId, ValueRange};

/// The node's value, if the known operands settle it. A node that reads a cell, its place, its
/// generation or a random number gives `None`.
pub fn fold(graph: &Graph, node: &GraphNode, known: impl Fn(NodeId) -> Option<i64>) -> Option<i64> {
    match *node {
        GraphNode::Constant(value) => Some(value),
        GraphNode::Unary(op, a) => Some(op.apply(known(a)?)),
        GraphNode::Binary(op, a, b) => match (known(a), known(b)) {
            (Some(a), Some(b)) => Some(op.apply(a, b)),
            (Some(value), None) => absorbs(op, value, graph.range(b)).then_some(value),
            (None, Some(value)) => absorbs(op, value, graph.range(a)).then_some(value),
            (None, None) => None,
        },
        GraphNode::Select { condition, then, otherwise } => match known(condition) {
            Some(0) => known(otherwise),
            Some(_) => known(then),
            None => known(then).filter(|&value| known(otherwise) == Some(value)),
        },
        GraphNode::Lookup { ref table, index } => {
            Some(table[known(index)?.clamp(0, table.len() as i64 - 1) as usize])
        }
        _ => None,
    }
}

/// Whether the operation gives `value` whenever that is one operand and the other is in a range.
fn absorbs(op: BinaryOp, value: i64, other: ValueRange) -> bool {
    match op {
        BinaryOp::And | BinaryOp::Multiply => value == 0,
        BinaryOp::Or => value == 1 && other.min >= 0 && other.max <= 1,
        BinaryOp::Min => value <= other.min,
        BinaryOp::Max => value >= other.max,
        _ => false,
    }
}

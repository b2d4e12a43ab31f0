//! How many bits of each node must be computed.
//!
//! A lane holds a value modulo a power of two, without a sign. That loses nothing in two cases. If
//! the node's range has no more values than the lane, the lane tells which of them it is. And the
//! low bits of a sum, a product or a bitwise operation follow from the low bits of its operands.

use crate::rule::graph::{BinaryOp, Graph, GraphNode, ValueRange};

/// The size of a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Width {
    U8,
    U16,
    U32,
    U64,
}

impl Width {
    /// The narrowest that holds this number.
    pub fn holding(number: u64) -> Self {
        let fits = |width: &Self| number <= width.largest();
        [Self::U8, Self::U16, Self::U32].into_iter().find(fits).unwrap_or(Self::U64)
    }

    /// The narrowest that tells all the values of a range apart.
    pub fn spanning(range: ValueRange) -> Self {
        Self::holding(range.max.abs_diff(range.min))
    }

    pub fn bytes(self) -> usize {
        1 << self as usize
    }

    pub fn bits(self) -> u32 {
        8 << self as u32
    }

    /// The largest number that it holds.
    pub fn largest(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// What must be subtracted from the values of a range, so that they lie in this width in order.
    pub fn bias_for(self, range: ValueRange) -> i64 {
        if range.min >= 0 && range.max as u64 <= self.largest() { 0 } else { range.min }
    }
}

/// The width in which to compute each node.
pub fn widths(graph: &Graph) -> Vec<Width> {
    use BinaryOp::{Add, And, Multiply, Or, ShiftLeft, Subtract, Xor};
    let ranges = graph.ranges();
    // A node's entry is first the most that its users ask of it, and then its width.
    let mut widths = vec![Width::U8; ranges.len()];
    for (index, node) in graph.nodes().iter().enumerate().rev() {
        let own = widths[index].min(Width::spanning(ranges[index]));
        widths[index] = own;
        let asked = match *node {
            GraphNode::Binary(Add | Subtract | Multiply | And | Or | Xor, ..) => [own; 3],
            GraphNode::Binary(ShiftLeft, _, bits) if graph.range(bits).single().is_some() => {
                [own; 3]
            }
            GraphNode::Select { .. } => [Width::U64, own, own],
            _ => [Width::U64; 3],
        };
        for (operand, asked) in node.operands().zip(asked) {
            widths[operand.index()] = widths[operand.index()].max(asked);
        }
    }
    widths
}

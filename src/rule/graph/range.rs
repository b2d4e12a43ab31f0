//! Bounds on the values of a node, by interval arithmetic.

use super::circumstances::BoardFact;
use super::node::{GraphNode, NodeId};
use super::operator::BinaryOp;

/// The least and the greatest value that a node may have. The true ones may be closer together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueRange {
    pub min: i64,
    pub max: i64,
}

impl ValueRange {
    pub const ANY: Self = Self { min: i64::MIN, max: i64::MAX };
    pub const BOOLEAN: Self = Self { min: 0, max: 1 };

    /// The one value in the range, if it has only one.
    pub fn single(self) -> Option<i64> {
        (self.min == self.max).then_some(self.min)
    }

    pub fn contains(self, value: i64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    pub fn is_within(self, other: Self) -> bool {
        other.min <= self.min && self.max <= other.max
    }

    /// `None` if the two have no value in common.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        (min <= max).then_some(Self { min, max })
    }

    /// The smallest range that holds all the values, or [`ValueRange::ANY`] if one would wrap.
    fn around(values: impl IntoIterator<Item = i128>) -> Self {
        let widen = |(min, max): (i128, i128), value| (min.min(value), max.max(value));
        let (min, max) = values.into_iter().fold((i128::MAX, i128::MIN), widen);
        match (min.try_into(), max.try_into()) {
            (Ok(min), Ok(max)) => Self { min, max },
            _ => Self::ANY,
        }
    }

    /// The range of a node in a rule with so many states, given those of its operands.
    pub(super) fn of(node: &GraphNode, states: u16, range: impl Fn(NodeId) -> Self) -> Self {
        let top = i64::from(states) - 1;
        match node {
            &GraphNode::Constant(value) => Self { min: value, max: value },
            GraphNode::Cell(_) | GraphNode::CellAt { .. } => Self { min: 0, max: top },
            GraphNode::Sum(shape) | GraphNode::Count { shape, .. } => {
                let scale = if matches!(node, GraphNode::Sum(_)) { top } else { 1 };
                let total = |part: fn(i64, i64) -> i64| -> i64 {
                    shape.iter().map(|cell| part(cell.weight.into(), 0) * scale).sum()
                };
                Self { min: total(i64::min), max: total(i64::max) }
            }
            &GraphNode::Unary(op, a) => {
                range(a).single().map_or(Self::ANY, |a| Self::around([op.apply(a).into()]))
            }
            GraphNode::X | GraphNode::Y => Self::ANY,
            GraphNode::Generation => Self { min: 0, max: (1 << 62) - 1 },
            GraphNode::Board(BoardFact::Wraps) => Self { min: 0, max: 1 },
            GraphNode::Board(_) | GraphNode::Draw(_) => Self { min: 0, max: u32::MAX.into() },
            &GraphNode::Binary(BinaryOp::Multiply, a, b) if a == b => {
                let Self { min, max } = range(a);
                match min == max {
                    true => Self::around([min.wrapping_mul(min).into()]),
                    false => {
                        Self::around([min, 0.clamp(min, max), max].map(|a| i128::from(a).pow(2)))
                    }
                }
            }
            &GraphNode::Binary(op, a, b) => Self::of_binary(op, range(a), range(b)),
            &GraphNode::Select { condition, then, .. } if !range(condition).contains(0) => {
                range(then)
            }
            &GraphNode::Select { condition, otherwise, .. }
                if range(condition).single() == Some(0) =>
            {
                range(otherwise)
            }
            &GraphNode::Select { then, otherwise, .. } => {
                let (a, b) = (range(then), range(otherwise));
                Self { min: a.min.min(b.min), max: a.max.max(b.max) }
            }
            GraphNode::Lookup { table, index } => {
                let ValueRange { min, max } = range(*index);
                let [first, last] =
                    [min, max].map(|end| end.clamp(0, table.len() as i64 - 1) as usize);
                Self::around(table[first..=last].iter().map(|&entry| entry.into()))
            }
        }
    }

    pub(super) fn of_binary(op: BinaryOp, a: Self, b: Self) -> Self {
        let corners = |apply: fn(i128, i128) -> i128| {
            let pairs = [(a.min, b.min), (a.min, b.max), (a.max, b.min), (a.max, b.max)];
            Self::around(pairs.map(|(a, b)| apply(a.into(), b.into())))
        };
        let magnitude = i128::from(a.min).abs().max(i128::from(a.max).abs());
        match op {
            _ if let Some((a, b)) = a.single().zip(b.single()) => {
                Self::around([op.apply(a, b).into()])
            }
            BinaryOp::Equal if a.intersection(b).is_none() => Self::around([0]),
            BinaryOp::Less if a.max < b.min || a.min >= b.max => {
                Self::around([(a.max < b.min).into()])
            }
            BinaryOp::ShiftLeft => corners(|a, b| a << b.clamp(0, 63)),
            BinaryOp::ShiftRight => corners(|a, b| a >> b.clamp(0, 63)),
            BinaryOp::Remainder if a.min >= 0 && a.max < b.min => a,
            BinaryOp::And if a.min >= 0 && b.min >= 0 => Self { min: 0, max: a.max.min(b.max) },
            BinaryOp::Add => corners(|a, b| a + b),
            BinaryOp::Subtract => corners(|a, b| a - b),
            BinaryOp::Multiply => corners(|a, b| a * b),
            BinaryOp::Scale => corners(|a, b| (a * b) >> 32),
            BinaryOp::Min => corners(i128::min),
            BinaryOp::Max => corners(i128::max),
            BinaryOp::Divide if b.min > 0 => corners(|a, b| a / b),
            BinaryOp::Remainder if b.min > 0 => {
                Self { min: a.min.clamp(1 - b.max, 0), max: a.max.clamp(0, b.max - 1) }
            }
            BinaryOp::Remainder if a.min >= 0 && b.min >= 0 => {
                Self { min: 0, max: a.max.min(b.max - 1).max(0) }
            }
            BinaryOp::Divide if a.min >= 0 && b.min >= 0 => Self { min: 0, ..a },
            BinaryOp::Divide | BinaryOp::Remainder => Self::around([-magnitude, magnitude]),
            BinaryOp::And if b.min >= 0 => Self { min: 0, max: b.max },
            BinaryOp::And if a.min >= 0 => Self { min: 0, max: a.max },
            BinaryOp::Or | BinaryOp::Xor if a.min >= 0 && b.min >= 0 => {
                let bits = 64 - (a.max | b.max).leading_zeros();
                let min = if op == BinaryOp::Or { a.min.max(b.min) } else { 0 };
                Self { min, max: ((1u64 << bits) - 1) as i64 }
            }
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => {
                // The high bits of both are copies of their signs, and so are those of the result.
                let low = [a.min, a.max, b.min, b.max]
                    .iter()
                    .fold(0i64, |all, end| all | (end ^ (end >> 63)));
                let max = ((1u64 << (64 - low.leading_zeros())) - 1) as i64;
                Self { min: !max, max }
            }
            BinaryOp::Equal | BinaryOp::Less | BinaryOp::FloatLess | BinaryOp::FloatEqual => {
                Self::BOOLEAN
            }
            _ => Self::ANY,
        }
    }
}

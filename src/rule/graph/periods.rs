//! Finds after how many generations, or how many cells, a rule that asks for those repeats itself.

use num_integer::Integer;

use super::compiled::Graph;
use super::node::{GraphNode, NodeId};
use super::operator::BinaryOp;
use super::range::ValueRange;

/// A longer period is of no use to anyone.
const MAX_PERIOD: u64 = 1 << 20;
/// The coordinates for which a period is proved. Without a bound, even `x + y` might wrap.
const COORDINATES: ValueRange = ValueRange { min: -(1 << 52), max: 1 << 52 };

/// How a node's value changes with a variable. Each number is the period of everything in it but
/// the variable itself.
#[derive(Clone, Copy)]
enum Variation {
    Periodic(u64),
    /// Modulo any m it repeats after m, being the variable under `+`, `-` and `*`.
    Modular(u64),
    /// The same, but only where m is a power of two, since bitwise logic is involved or the value
    /// may wrap at 64 bits.
    Bitwise(u64),
    /// A remainder that would repeat but for its sign. Whether it is 0 does repeat.
    Signed(u64),
    Unknown,
}

use Variation::{Bitwise, Modular, Periodic, Signed, Unknown};

impl Graph {
    /// After how many generations the rule is the same again: 1 if it never asks for the
    /// generation, and `None` if no period can be shown. Chance is not considered.
    pub fn time_period(&self) -> Option<u64> {
        self.period_in(|node| *node == GraphNode::Generation)
    }

    /// The same for how far a cell may be moved along either axis.
    pub fn place_period(&self) -> Option<u64> {
        self.period_in(|node| matches!(node, GraphNode::X | GraphNode::Y))
    }

    fn period_in(&self, is_variable: impl Fn(&GraphNode) -> bool) -> Option<u64> {
        let mut variations: Vec<Variation> = Vec::new();
        for (node, range) in self.nodes().iter().zip(self.ranges_within_coordinates()) {
            let of = |id: NodeId| variations[id.index()];
            let combine = |period, operand| match of(operand) {
                Periodic(other) => common(period, other),
                _ => None,
            };
            let variation = match *node {
                _ if is_variable(node) => Some(Modular(1)),
                _ if let Some(period) = node.operands().try_fold(1, combine) => {
                    Some(Periodic(period))
                }
                GraphNode::Binary(op, a, b) => self.variation_of(op, (a, of(a)), (b, of(b))),
                _ => None,
            };
            variations.push(match variation {
                Some(Modular(period)) if range == ValueRange::ANY => Bitwise(period),
                variation => variation.unwrap_or(Unknown),
            });
        }
        if let Some(&Periodic(period)) = variations.last() { Some(period) } else { None }
    }

    /// The range of each node for cells within [`COORDINATES`]. That of a node which may wrap is
    /// [`ValueRange::ANY`].
    fn ranges_within_coordinates(&self) -> Vec<ValueRange> {
        let mut ranges: Vec<ValueRange> = Vec::new();
        for node in self.nodes() {
            ranges.push(match node {
                GraphNode::X | GraphNode::Y => COORDINATES,
                _ => ValueRange::of(node, self.states(), |id| ranges[id.index()]),
            });
        }
        ranges
    }

    fn variation_of(
        &self,
        op: BinaryOp,
        (a, left): (NodeId, Variation),
        (b, right): (NodeId, Variation),
    ) -> Option<Variation> {
        let constant = self.range(b).single().and_then(|value| u64::try_from(value).ok());
        let is_bitwise = matches!((left, right), (Bitwise(_), _) | (_, Bitwise(_)));
        let period = match (left, right) {
            (Signed(period), _) if (op, constant) == (BinaryOp::Equal, Some(0)) => {
                return Some(Periodic(period));
            }
            (Periodic(p) | Modular(p) | Bitwise(p), Periodic(q) | Modular(q) | Bitwise(q)) => {
                common(p, q)?
            }
            _ => return None,
        };
        Some(match (op, constant) {
            (BinaryOp::And, Some(mask)) => {
                Periodic(common(period, (mask + 1).checked_next_power_of_two()?)?)
            }
            (BinaryOp::Remainder, Some(m @ 1..)) if !is_bitwise || m.is_power_of_two() => {
                let period = common(period, m)?;
                if self.range(a).min >= 0 { Periodic(period) } else { Signed(period) }
            }
            // A product of two variables soon wraps at 64 bits, which only powers of two survive.
            (BinaryOp::Multiply, None) | (BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, _) => {
                Bitwise(period)
            }
            (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply, _) => {
                if is_bitwise {
                    Bitwise(period)
                } else {
                    Modular(period)
                }
            }
            _ => return None,
        })
    }
}

fn common(a: u64, b: u64) -> Option<u64> {
    (b <= MAX_PERIOD).then(|| a.lcm(&b)).filter(|&period| period <= MAX_PERIOD)
}

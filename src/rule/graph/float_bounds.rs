//! Bounds on the floats in a graph, by interval arithmetic. Rounding keeps the order of results, so
//! the bounds need no margin.

use rustc_hash::FxHashMap;

use super::node::{GraphNode, NodeId};
use super::operator::{BinaryOp, UnaryOp, bits, float};
use super::range::ValueRange;

/// The least and the greatest value, which are finite.
type FloatBounds = [f64; 2];
/// Nodes, and the range of each as an integer.
type RangedNodes<'a> = (&'a [GraphNode], &'a [ValueRange]);

/// No bounds are found for a float that is computed from a longer chain of others.
const MAX_DEPTH: usize = 1000;

/// Finds the bounds of floats, and remembers them.
#[derive(Default)]
pub(super) struct FloatBounder(FxHashMap<NodeId, Option<FloatBounds>>);

impl FloatBounder {
    /// `None` if the float may be infinite or NaN, or if that cannot be ruled out.
    pub fn bounds(
        &mut self,
        nodes: &[GraphNode],
        ranges: &[ValueRange],
        id: NodeId,
    ) -> Option<FloatBounds> {
        self.within(MAX_DEPTH, (nodes, ranges), id)
    }

    fn within(&mut self, depth: usize, graph: RangedNodes, id: NodeId) -> Option<FloatBounds> {
        if let Some(&bounds) = self.0.get(&id) {
            return bounds;
        }
        let bounds = of_node(graph, id, |id| self.within(depth.checked_sub(1)?, graph, id));
        *self.0.entry(id).or_insert(bounds)
    }
}

fn of_node(
    (nodes, ranges): RangedNodes,
    id: NodeId,
    mut of: impl FnMut(NodeId) -> Option<FloatBounds>,
) -> Option<FloatBounds> {
    match nodes[id.index()] {
        GraphNode::Constant(value) => around([float(value)]),
        GraphNode::Lookup { ref table, index } => {
            let ValueRange { min, max } = ranges[index.index()];
            let [first, last] = [min, max].map(|end| end.clamp(0, table.len() as i64 - 1) as usize);
            around(table[first..=last].iter().copied().map(float))
        }
        GraphNode::Select { condition, then, otherwise } => {
            match ranges[condition.index()].single() {
                Some(truth) => of(if truth != 0 { then } else { otherwise }),
                None => around([of(then)?, of(otherwise)?].concat()),
            }
        }
        GraphNode::Unary(UnaryOp::ToFloat, a) => {
            Some([ranges[a.index()].min as f64, ranges[a.index()].max as f64])
        }
        GraphNode::Unary(UnaryOp::ToInt, _) => None,
        GraphNode::Unary(op, a) => around(with_zero(of(a)?).map(|a| float(op.apply(bits(a))))),
        GraphNode::Binary(BinaryOp::FloatMultiply, a, b) if a == b => {
            around(with_zero(of(a)?).map(|a| a * a))
        }
        GraphNode::Binary(op, a, b) => of_binary(op, of(a)?, of(b)?),
        _ => None,
    }
}

fn of_binary(op: BinaryOp, [a_min, a_max]: FloatBounds, b: FloatBounds) -> Option<FloatBounds> {
    use BinaryOp::*;
    let corners = [a_min, a_max].map(|a| b.map(|b| float(op.apply(bits(a), bits(b))))).concat();
    let may_be_zero = b[0] <= 0.0 && b[1] >= 0.0;
    match op {
        FloatAdd | FloatSubtract | FloatMultiply | FloatMin | FloatMax => around(corners),
        FloatDivide if !may_be_zero => around(corners),
        FloatRemainder if !may_be_zero => {
            let size = b[0].abs().max(b[1].abs());
            Some([a_min.clamp(-size, 0.0), a_max.clamp(0.0, size)])
        }
        _ => None,
    }
}

/// The bounds, and the value between them that is nearest to zero.
fn with_zero([min, max]: FloatBounds) -> [f64; 3] {
    [min, 0f64.clamp(min, max), max]
}

fn around(values: impl IntoIterator<Item = f64>) -> Option<FloatBounds> {
    values.into_iter().try_fold([f64::MAX, f64::MIN], |[min, max], value| {
        value.is_finite().then(|| [min.min(value), max.max(value)])
    })
}

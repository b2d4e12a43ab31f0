//! Seeded random graphs, for the tests that compare other forms of a rule with its graph.

use super::builder::GraphBuilder;
use super::compiled::Graph;
use super::node::{GraphNode, NodeId, Offset, Weighted};
use super::operator::{BinaryOp, UnaryOp};
use super::text::{BINARY_NAMES, UNARY_NAMES};
use crate::sys::test_rng::TestRng;

/// A graph with nodes of every kind, which sees no further than `reach`.
pub fn random_graph(rng: &mut TestRng, states: u16, reach: i8) -> Graph {
    let mut builder = GraphBuilder::new(states);
    let nodes = random_nodes(rng, &mut builder, reach, GraphBuilder::add);
    // Several nodes count toward the result, so that few of them are dropped as unneeded.
    let last = nodes.iter().rev().take(4).copied();
    let mixed = last.reduce(|a, b| builder.binary(BinaryOp::Xor, a, b)).unwrap();
    let [mask, states] = [0xffff, states.into()].map(|value| builder.constant(value));
    let low = builder.binary(BinaryOp::And, mixed, mask);
    let next = builder.binary(BinaryOp::Remainder, low, states);
    builder.finish(next)
}

/// Adds some random nodes through `add`.
pub(super) fn random_nodes(
    rng: &mut TestRng,
    builder: &mut GraphBuilder,
    reach: i8,
    add: fn(&mut GraphBuilder, GraphNode) -> NodeId,
) -> Vec<NodeId> {
    let offset = |rng: &mut TestRng| {
        let [dx, dy] = [(); 2].map(|()| rng.below(2 * reach as usize + 1) as i8 - reach);
        Offset { dx, dy }
    };
    let shape = |rng: &mut TestRng| {
        let cells = (0..1 + rng.below(9))
            .map(|_| Weighted { offset: offset(rng), weight: rng.pick(&[1, 1, 1, 2, -3, 300]) });
        GraphBuilder::shape(Vec::from_iter(cells))
    };
    let constant = |rng: &mut TestRng| {
        rng.pick(&[0, 0, 1, 1, 2, 3, 4, 7, 8, 14, 255, 256, -1, -5, 70_000, 1 << 31])
    };
    let mut nodes = vec![add(builder, GraphNode::Cell(Offset::CENTER))];
    for _ in 0..4 + rng.below(24) {
        let [a, b, c] = [(); 3].map(|()| nodes[nodes.len() - 1 - rng.below(nodes.len().min(6))]);
        let fixed = builder.constant(constant(rng));
        let node = match rng.below(20) {
            0..3 => GraphNode::Cell(offset(rng)),
            3 => GraphNode::Sum(shape(rng)),
            4 => GraphNode::Count { shape: shape(rng), state: rng.pick(&[a, fixed]) },
            5 => [GraphNode::X, GraphNode::Y, GraphNode::Generation][rng.below(3)].clone(),
            6 => GraphNode::Draw(rng.pick(&[a, fixed])),
            7 => {
                let limit = builder.constant(i64::from(reach) + 1);
                let [dx, dy] = [a, b]
                    .map(|part| add(builder, GraphNode::Binary(BinaryOp::Remainder, part, limit)));
                GraphNode::CellAt { dx, dy }
            }
            8 => GraphNode::Lookup {
                table: (0..1 + rng.below(40)).map(|_| constant(rng)).collect(),
                index: a,
            },
            9 | 10 => GraphNode::Select { condition: a, then: rng.pick(&[b, fixed]), otherwise: c },
            11 => {
                let [a, b] = [a, b].map(|x| add(builder, GraphNode::Unary(UnaryOp::ToFloat, x)));
                let float = add(builder, GraphNode::Binary(rng.pick(&BINARY_NAMES[15..]).0, a, b));
                GraphNode::Unary(
                    UnaryOp::ToInt,
                    add(builder, GraphNode::Unary(rng.pick(&UNARY_NAMES[2..]).0, float)),
                )
            }
            12 | 13 => GraphNode::Binary(
                rng.pick(&[BinaryOp::Add, BinaryOp::Equal]),
                a,
                rng.pick(&[b, fixed]),
            ),
            _ => GraphNode::Binary(rng.pick(&BINARY_NAMES[..15]).0, a, rng.pick(&[b, fixed])),
        };
        nodes.push(add(builder, node));
    }
    nodes
}

//! Seeded random graphs that keep a soup alive, and in which all that they ask makes a difference.

use crate::engine::samples::TestRng;
use crate::rule::graph::BinaryOp::{self, Add, And, Remainder};
use crate::rule::graph::{GraphBuilder, GraphNode, NodeId, Offset};
use crate::rule::{Family, Rule};

/// A rule that stays a graph, even if it could be narrowed.
pub fn rule_of(mut builder: GraphBuilder, next: NodeId) -> Rule {
    Rule::named("graph", Family::Graph(builder.finish(next).into())).seeded("test")
}

fn with(builder: &mut GraphBuilder, op: BinaryOp, a: NodeId, b: i64) -> NodeId {
    let b = builder.constant(b);
    builder.binary(op, a, b)
}

/// A rule that adds up some cells, and perhaps the place, the generation and a draw. It may rest
/// in some generations, so that a cell can change after all that it sees has stood still.
pub fn summing_rule(rng: &mut TestRng, reach: u32, may_fill_space: bool) -> Rule {
    let states = rng.pick(&[2, 3, 5, 40, 256]);
    let mut builder = GraphBuilder::new(states);
    let own = builder.add(GraphNode::Cell(Offset::CENTER));
    let (mut seen, reach) = (own, i64::from(reach));
    for index in 0..3 {
        let mut offset = [(); 2].map(|()| i64::from(rng.below(2 * reach as u32 + 1)) - reach);
        if index == 0 {
            offset[rng.below(2) as usize] = rng.pick(&[-reach, reach]);
        }
        let cell = builder.add(GraphNode::Cell(Offset::new(offset[0], offset[1]).unwrap()));
        seen = builder.binary(Add, seen, cell);
    }
    let (zero, mask, mut total) = (builder.constant(0), rng.pick(&[1, 255]), seen);
    for source in [GraphNode::X, GraphNode::Y, GraphNode::Generation, GraphNode::Draw(zero)] {
        if rng.below(4) == 0 {
            let source = builder.add(source);
            let term = with(&mut builder, And, source, mask);
            total = builder.binary(Add, total, term);
        }
    }
    let mut next = with(&mut builder, Remainder, total, states.into());
    if !may_fill_space {
        next = builder.select(seen, next, zero);
    }
    if rng.below(3) == 0 {
        let generation = builder.add(GraphNode::Generation);
        let rests = with(&mut builder, Remainder, generation, rng.pick(&[2, 3, 4]));
        next = builder.select(rests, own, next);
    }
    rule_of(builder, next)
}

/// A rule that shuffles each Margolus block in one of two ways, chosen by chance or by its cells.
pub fn block_rule(rng: &mut TestRng) -> Rule {
    let mut builder = GraphBuilder::new(rng.pick(&[2, 3, 40]));
    let block = builder.block_cells();
    let [first, second] = [(); 2].map(|()| {
        let mut shuffled = block;
        (1..4).for_each(|last| shuffled.swap(last, rng.below(last as u32 + 1) as usize));
        builder.own_corner(shuffled)
    });
    let chooser = if rng.below(3) == 0 {
        let zero = builder.constant(0);
        builder.add(GraphNode::Draw(zero))
    } else {
        builder.binary(Add, block[0], block[3])
    };
    let is_first = with(&mut builder, And, chooser, 1);
    let next = builder.select(is_first, first, second);
    rule_of(builder, next)
}

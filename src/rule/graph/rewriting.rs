//! Questions about a graph that are answered by building it again with other cells.

use super::builder::GraphBuilder;
use super::circumstances::Circumstances;
use super::compiled::Graph;
use super::node::{GraphNode, NodeId, Offset, Weighted};
use super::operator::BinaryOp;

impl Graph {
    /// Whether a dead cell among dead cells may come alive, at any place or time or by any chance.
    /// It is true unless the opposite can be proved.
    pub fn has_birth_from_nothing(&self) -> bool {
        if self.sees_only_neighborhood() {
            return self.next(&[0; 9], &Circumstances::default()) != 0;
        }
        let mut builder = GraphBuilder::new(self.states());
        let next = self.rebuild(&mut builder, |builder, node| match node {
            GraphNode::Cell(_) | GraphNode::CellAt { .. } | GraphNode::Sum(_) => {
                Some(builder.constant(0))
            }
            GraphNode::Count { shape, state } => {
                let all = builder.constant(shape.iter().map(|cell| i64::from(cell.weight)).sum());
                let counts_dead = builder.not(state);
                Some(builder.binary(BinaryOp::Multiply, counts_dead, all))
            }
            node => Some(builder.add(node)),
        });
        next.is_none_or(|next| !builder.never_holds(next))
    }

    /// Whether the graph can be shown to stay the same when every offset is moved by `transform`.
    pub fn is_invariant(&self, transform: impl Fn((i64, i64)) -> (i64, i64)) -> bool {
        let moved = |offset: Offset| {
            let (dx, dy) = transform((offset.dx.into(), offset.dy.into()));
            Offset::new(dx, dy)
        };
        let moved_shape = |shape: &[Weighted]| {
            let cells =
                shape.iter().map(|cell| Some(Weighted { offset: moved(cell.offset)?, ..*cell }));
            cells.collect::<Option<Vec<_>>>().map(GraphBuilder::shape)
        };
        let mut builder = GraphBuilder::new(self.states());
        let original =
            self.rebuild(&mut builder, |builder, node| Some(builder.add_without_fusing(node)));
        let image = self.rebuild(&mut builder, |builder, node| {
            Some(builder.add_without_fusing(match node {
                GraphNode::Cell(offset) => GraphNode::Cell(moved(offset)?),
                GraphNode::Sum(shape) => GraphNode::Sum(moved_shape(&shape)?),
                GraphNode::Count { shape, state } => {
                    GraphNode::Count { shape: moved_shape(&shape)?, state }
                }
                GraphNode::CellAt { .. }
                | GraphNode::X
                | GraphNode::Y
                | GraphNode::Board(_)
                | GraphNode::Draw(_) => {
                    return None;
                }
                node => node,
            }))
        });
        image.is_some() && image == original
    }

    /// The graph with constants in place of what it asks about the board. Whatever only another
    /// board needs is folded away.
    pub fn on_board(&self, circumstances: &Circumstances) -> Graph {
        let mut builder = GraphBuilder::new(self.states());
        let next = self.rebuild(&mut builder, |builder, node| match node {
            GraphNode::Board(fact) => Some(builder.constant(circumstances.board_fact(fact))),
            node => Some(builder.add(node)),
        });
        let Some(next) = next else { return self.clone() };
        Graph::from_sound(self.states(), self.is_block(), builder.finish(next).nodes().to_vec())
    }

    /// Passes each node, with its operands in `builder`, to `add`, and returns the result's node.
    fn rebuild(
        &self,
        builder: &mut GraphBuilder,
        add: impl Fn(&mut GraphBuilder, GraphNode) -> Option<NodeId>,
    ) -> Option<NodeId> {
        let mut ids: Vec<NodeId> = Vec::new();
        for node in self.nodes() {
            ids.push(add(builder, node.map_operands(|operand| ids[operand.index()]))?);
        }
        ids.pop()
    }
}

//! The parts of an expression graph.

use std::sync::Arc;

use super::circumstances::BoardFact;
use super::operator::{BinaryOp, UnaryOp};
use crate::rule::Site;

/// How far a cell may see, along either axis.
pub const MAX_REACH: i64 = 16;
/// The most nodes in one graph.
pub const MAX_NODES: usize = 20_000;
/// The most [`GraphNode::entries`] in all the nodes of one graph.
pub const MAX_ENTRIES: usize = 1 << 21;
/// The most of those that are in shapes, each of which may take several vector instructions.
pub const MAX_SHAPE_ENTRIES: usize = 1 << 17;

/// A node's place in its graph's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// So far right and down from the cell. Neither part is beyond [`MAX_REACH`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Offset {
    pub dy: i8,
    pub dx: i8,
}

/// One cell of a shape, and how many times it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Weighted {
    pub offset: Offset,
    pub weight: i32,
}

/// One value for each cell, which is a 64-bit integer. A boolean is 0 or 1, and a float is the
/// bits of an `f64`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum GraphNode {
    Constant(i64),
    /// The state of the cell at a fixed offset.
    Cell(Offset),
    /// The state of the cell at a computed offset, each part of which is clamped to [`MAX_REACH`].
    CellAt {
        dx: NodeId,
        dy: NodeId,
    },
    /// The weighted sum of the states in a shape, which is in reading order without repeats.
    Sum(Arc<[Weighted]>),
    /// The sum of the weights of the cells in such a shape that are in a state.
    Count {
        shape: Arc<[Weighted]>,
        state: NodeId,
    },
    X,
    Y,
    /// The generation that is being left, as [`super::Circumstances::generation`] gives it.
    Generation,
    /// Before an engine runs the graph, [`super::Graph::on_board`] puts a constant in its place.
    Board(BoardFact),
    /// A random number below 2^32. The operand is how many the cell has drawn before this one.
    Draw(NodeId),
    Unary(UnaryOp, NodeId),
    Binary(BinaryOp, NodeId, NodeId),
    /// `then` where the condition is not 0, and otherwise `otherwise`.
    Select {
        condition: NodeId,
        then: NodeId,
        otherwise: NodeId,
    },
    /// An entry of a table that is not empty. The index is clamped to the table.
    Lookup {
        table: Arc<[i64]>,
        index: NodeId,
    },
}

impl Offset {
    pub const CENTER: Self = Self { dx: 0, dy: 0 };

    /// `None` beyond [`MAX_REACH`].
    pub fn new(dx: i64, dy: i64) -> Option<Self> {
        let part = |part: i64| (-MAX_REACH..=MAX_REACH).contains(&part).then_some(part as i8);
        Some(Self { dx: part(dx)?, dy: part(dy)? })
    }

    pub fn of(site: Site) -> Self {
        let (dx, dy) = site.offset();
        Self { dx: dx as i8, dy: dy as i8 }
    }

    /// The greater of its distances along the two axes.
    pub fn reach(self) -> u32 {
        self.dx.unsigned_abs().max(self.dy.unsigned_abs()).into()
    }
}

impl GraphNode {
    /// The same node with each operand replaced, in order.
    pub fn map_operands(&self, mut map: impl FnMut(NodeId) -> NodeId) -> Self {
        let mut node = self.clone();
        match &mut node {
            Self::Constant(_) | Self::Cell(_) | Self::Sum(_) => {}
            Self::X | Self::Y | Self::Generation | Self::Board(_) => {}
            Self::Count { state: a, .. } | Self::Lookup { index: a, .. } => *a = map(*a),
            Self::Draw(a) | Self::Unary(_, a) => *a = map(*a),
            Self::CellAt { dx: a, dy: b } | Self::Binary(_, a, b) => (*a, *b) = (map(*a), map(*b)),
            Self::Select { condition: a, then: b, otherwise: c } => {
                (*a, *b, *c) = (map(*a), map(*b), map(*c));
            }
        }
        node
    }

    /// The length of its table or its shape, if it has one.
    pub fn entries(&self) -> usize {
        match self {
            Self::Lookup { table, .. } => table.len(),
            _ => self.shape_entries(),
        }
    }

    /// The length of its shape, if it has one.
    pub fn shape_entries(&self) -> usize {
        match self {
            Self::Sum(shape) | Self::Count { shape, .. } => shape.len(),
            _ => 0,
        }
    }

    /// Whether its value follows from those of its operands alone.
    pub fn is_computed(&self) -> bool {
        matches!(
            self,
            Self::Unary(..) | Self::Binary(..) | Self::Select { .. } | Self::Lookup { .. }
        )
    }

    /// The nodes that this one is computed from.
    pub fn operands(&self) -> impl Iterator<Item = NodeId> + use<> {
        let none = NodeId(0);
        let (operands, count) = match *self {
            Self::Constant(_) | Self::Cell(_) | Self::Sum(_) => ([none; 3], 0),
            Self::X | Self::Y | Self::Generation | Self::Board(_) => ([none; 3], 0),
            Self::Count { state: a, .. } | Self::Lookup { index: a, .. } => ([a, none, none], 1),
            Self::Draw(a) | Self::Unary(_, a) => ([a, none, none], 1),
            Self::CellAt { dx: a, dy: b } | Self::Binary(_, a, b) => ([a, b, none], 2),
            Self::Select { condition, then, otherwise } => ([condition, then, otherwise], 3),
        };
        operands.into_iter().take(count)
    }
}

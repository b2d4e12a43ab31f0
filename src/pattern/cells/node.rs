//! The shared, immutable squares that a pattern's quadtree is made of.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::pattern::{Block, Count};

/// A square of side 2^level. It does not know its level: whoever walks the tree keeps count.
/// A square with no live cells is always [`Node::EMPTY`].
#[derive(Clone, Default)]
pub struct Node(Option<Arc<NodeData>>);

struct NodeData {
    /// The number of live cells, saturating at `u64::MAX`.
    population: u64,
    density: f32,
    max_state: u8,
    kind: NodeKind,
}

pub enum NodeKind {
    /// A square at [`Block::LEVEL`].
    Leaf(Block),
    /// A larger square, as its quarters: north-west, north-east, south-west and south-east.
    Branch([Node; 4]),
}

static NO_CHILDREN: [Node; 4] = [Node::EMPTY; 4];
static NO_CELLS: LazyLock<Block> = LazyLock::new(Block::default);

impl Node {
    pub const EMPTY: Node = Node(None);

    pub fn leaf(block: Block) -> Self {
        let population = block.population();
        if population == 0 {
            return Self::EMPTY;
        }
        Self(Some(Arc::new(NodeData {
            population: population.into(),
            density: population as f32 / (Block::SIDE * Block::SIDE) as f32,
            max_state: if block.planes().len() == 1 { 1 } else { block.max_state() },
            kind: NodeKind::Leaf(block),
        })))
    }

    pub fn branch(children: [Node; 4]) -> Self {
        let contents = || children.iter().filter_map(|child| child.0.as_deref());
        let Some(max_state) = contents().map(|child| child.max_state).max() else {
            return Self::EMPTY;
        };
        Self(Some(Arc::new(NodeData {
            population: contents().fold(0, |sum, child| child.population.saturating_add(sum)),
            density: (contents().map(|child| child.density).sum::<f32>() / 4.0).max(f32::EPSILON),
            max_state,
            kind: NodeKind::Branch(children),
        })))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether the square is a leaf or a branch. `None` if it is empty.
    pub fn kind(&self) -> Option<&NodeKind> {
        self.0.as_deref().map(|content| &content.kind)
    }

    /// The quarters of a square above the leaves.
    pub fn children(&self) -> &[Node; 4] {
        match self.kind() {
            Some(NodeKind::Branch(children)) => children,
            _ => &NO_CHILDREN,
        }
    }

    /// The cells of a leaf.
    pub fn block(&self) -> &Block {
        match self.kind() {
            Some(NodeKind::Leaf(block)) => block,
            _ => &NO_CELLS,
        }
    }

    /// Tells shared squares apart from copies, for as long as the node lives. Work on a tree is
    /// remembered by it, so that a square that occurs a trillion times is visited once.
    pub fn id(&self) -> usize {
        self.0.as_ref().map_or(0, |content| Arc::as_ptr(content) as usize)
    }

    pub(super) fn density(&self) -> f32 {
        self.0.as_ref().map_or(0.0, |content| content.density)
    }

    pub(super) fn max_state(&self) -> u8 {
        self.0.as_ref().map_or(0, |content| content.max_state)
    }

    pub(super) fn population(&self, known: &mut FxHashMap<usize, Count>) -> Count {
        let small = self.0.as_ref().map_or(0, |content| content.population);
        if small < u64::MAX {
            return small.into();
        }
        if let Some(population) = known.get(&self.id()) {
            return population.clone();
        }
        let population: Count = self.children().iter().map(|child| child.population(known)).sum();
        known.insert(self.id(), population.clone());
        population
    }

    /// The middle of a square that is at least two levels above the leaves.
    pub fn middle(&self) -> Node {
        Node::branch(std::array::from_fn(|i| self.children()[i].children()[3 - i].clone()))
    }

    /// This square with another [`Node::middle`].
    pub fn with_middle(&self, middle: &Node) -> Node {
        Node::branch(std::array::from_fn(|i| {
            let mut quarter = self.children()[i].children().clone();
            quarter[3 - i] = middle.children()[i].clone();
            Node::branch(quarter)
        }))
    }
}

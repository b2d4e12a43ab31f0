//! The cells of a pattern, as an immutable quadtree with 64x64 leaves.
//!
//! One form serves every size. A soup costs little more than a bit a cell; a pattern of 2^70
//! cells is small because its squares repeat; and a copy shares everything with its original,
//! which is what makes checkpoints and undo cheap.

mod builder;
mod combine;
mod list;
mod matching;
mod measure;
mod node;
mod states;
#[cfg(test)]
mod tests;
mod transform;

use std::fmt;

pub use builder::CellsBuilder;
pub use combine::Combination;
pub use matching::Template;
pub use node::{Node, NodeKind};
pub use transform::Transform;

use super::{Block, Canvas, Point, Quadtree};

/// The level at which a square covers every [`Point`], wherever its center is.
const NEAR_LEVEL: u32 = 66;

/// Cells at fixed coordinates. Two are equal if they have the same states in the same places.
#[derive(Clone)]
pub struct Cells {
    root: Node,
    level: u32,
    /// The top left cell of the root's south-east quarter.
    center: Point,
}

impl Default for Cells {
    fn default() -> Self {
        Self::from_tree(Node::EMPTY, Self::MIN_LEVEL, Point::ORIGIN)
    }
}

impl Cells {
    /// The lowest level of the root, which is always a branch so that it has a center.
    pub const MIN_LEVEL: u32 = Block::LEVEL + 1;

    /// The cells of a square of side 2^`level`, at least [`Cells::MIN_LEVEL`], whose south-east
    /// quarter starts at `center`.
    pub fn from_tree(root: Node, level: u32, center: Point) -> Self {
        let mut cells = Self { root, level, center };
        while cells.level > Self::MIN_LEVEL && cells.has_empty_border() {
            cells.root = cells.root.middle();
            cells.level -= 1;
        }
        cells
    }

    /// The root, its level and its center, as [`Cells::from_tree`] takes them.
    pub fn tree(&self) -> (&Node, u32, Point) {
        (&self.root, self.level, self.center)
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    pub fn get(&self, point: Point) -> u8 {
        let (x, y) = self.relative(point);
        if level_to_reach(x, y) > self.level {
            return 0;
        }
        // The top bit of a two's complement offset is set on the low side, the others on the high.
        let mut node = &self.root.children()[quarter(x, y, self.level) ^ 3];
        for level in (Block::LEVEL + 1..self.level).rev() {
            node = &node.children()[quarter(x, y, level)];
        }
        node.block().get((x & 63) as usize, (y & 63) as usize)
    }

    pub fn set(&mut self, point: Point, state: u8) {
        fn set(node: &Node, level: u32, x: i128, y: i128, flip: usize, state: u8) -> Node {
            if level == Block::LEVEL {
                let mut block = node.block().clone();
                block.fill_row((y & 63) as usize, 1 << (x & 63), state);
                return Node::leaf(block);
            }
            let mut children = node.children().clone();
            let child = &mut children[quarter(x, y, level) ^ flip];
            *child = set(child, level - 1, x, y, 0, state);
            Node::branch(children)
        }
        if self.get(point) != state {
            let (x, y) = self.relative(point);
            self.grow_to(level_to_reach(x, y));
            self.root = set(&self.root, self.level, x, y, 3, state);
        }
    }

    /// Paints what the canvas shows, at a cost that follows its size and not the population.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.draw_tree(&self, &self.root, self.level, self.center);
    }

    fn relative(&self, point: Point) -> (i128, i128) {
        let from = |to: i64, center: i64| i128::from(to) - i128::from(center);
        (from(point.x, self.center.x), from(point.y, self.center.y))
    }

    fn grow_to(&mut self, level: u32) {
        while self.level < level {
            self.root = Node::EMPTY.with_middle(&self.root);
            self.level += 1;
        }
    }

    fn has_empty_border(&self) -> bool {
        self.root.children().iter().enumerate().all(|(i, quarter)| {
            quarter.children().iter().enumerate().all(|(j, part)| j == 3 - i || part.is_empty())
        })
    }

    /// The part of the tree that points can reach, in which offsets fit an `i128`.
    fn near(&self) -> (Node, u32) {
        let root = (NEAR_LEVEL..self.level).fold(self.root.clone(), |root, _| root.middle());
        (root, self.level.min(NEAR_LEVEL))
    }
}

/// Which quarter of a square at `level` holds an offset from a corner of the grid.
fn quarter(x: i128, y: i128, level: u32) -> usize {
    let bit = (level - 1).min(127);
    (x >> bit & 1 | (y >> bit & 1) << 1) as usize
}

/// The least level at which a square reaches this offset from its center.
fn level_to_reach(x: i128, y: i128) -> u32 {
    129 - (x ^ x >> 127 | y ^ y >> 127).leading_zeros()
}

impl<'a> Quadtree for &'a Cells {
    type Node = &'a Node;
    const LEAF_LEVEL: u32 = Block::LEVEL;

    fn children(&self, node: &'a Node, _level: u32) -> [&'a Node; 4] {
        node.children().each_ref()
    }

    fn is_empty(&self, node: &'a Node, _level: u32) -> bool {
        node.is_empty()
    }

    fn density(&self, node: &'a Node, _level: u32) -> f32 {
        node.density()
    }

    fn draw_leaf(&self, leaf: &'a Node, top_left: Point, canvas: &mut Canvas) {
        canvas.draw_block(top_left, leaf.block());
    }
}

impl FromIterator<(Point, u8)> for Cells {
    fn from_iter<I: IntoIterator<Item = (Point, u8)>>(cells: I) -> Self {
        let mut builder = CellsBuilder::default();
        for (point, state) in cells {
            builder.add_run(point, 1, state);
        }
        builder.build()
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} cells", self.population())?;
        if self.population() <= 200u8.into() {
            for (Point { x, y }, state) in self.live() {
                write!(formatter, " ({x},{y})={state}")?;
            }
        }
        Ok(())
    }
}

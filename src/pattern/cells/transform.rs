//! Moves, turns and mirrors cells.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Cells, Node, NodeKind};
use crate::pattern::{Block, Point};

/// A turn or a mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// Swaps left and right.
    FlipX,
    /// Swaps top and bottom.
    FlipY,
    /// A quarter turn clockwise.
    Rotate,
}

impl Cells {
    /// The cells moved right and down by any distance.
    pub fn translated(&self, dx: &BigInt, dy: &BigInt) -> Cells {
        let (x, y) = (dx + self.center.x, dy + self.center.y);
        match (i64::try_from(&x), i64::try_from(&y)) {
            (Ok(x), Ok(y)) => Cells { center: Point::new(x, y), ..self.clone() },
            _ => self.recentered(&-x, &-y, Point::ORIGIN),
        }
    }

    /// The cells moved right and down. It may be `None` if some would then lie beyond the 64-bit
    /// range, and is never `None` otherwise.
    pub fn shifted(&self, dx: i64, dy: i64) -> Option<Cells> {
        self.shifted_in_range(&dx.into(), &dy.into())
    }

    /// The cells moved so that their bounds start at `top_left`, or `None` as for
    /// [`Cells::shifted`].
    pub fn moved_to(&self, top_left: Point) -> Option<Cells> {
        let Some(bounds) = self.bounds() else { return Some(Cells::default()) };
        self.shifted_in_range(&(top_left.x - bounds.x), &(top_left.y - bounds.y))
    }

    /// The tree's center may be far from every cell, so its leaving the range proves nothing.
    fn shifted_in_range(&self, dx: &BigInt, dy: &BigInt) -> Option<Cells> {
        let fits = |center: i64, distance: &BigInt| i64::try_from(distance + center).is_ok();
        let moved = self.translated(dx, dy);
        let center_fits = fits(self.center.x, dx) && fits(self.center.y, dy);
        (center_fits || moved.is_empty() || moved.rect().is_some()).then_some(moved)
    }

    /// The cells turned or mirrored about the top left corner of the cell at the origin, so
    /// `FlipX` takes column x to column -1 - x.
    pub fn transformed(&self, transform: Transform) -> Cells {
        let Point { x, y } = self.center;
        if x == i64::MIN || y == i64::MIN {
            return self.centered_on(Point::ORIGIN).transformed(transform);
        }
        let center = match transform {
            Transform::FlipX => Point::new(-x, y),
            Transform::FlipY => Point::new(x, -y),
            Transform::Rotate => Point::new(-y, x),
        };
        let sources = match transform {
            Transform::FlipX => [1, 0, 3, 2],
            Transform::FlipY => [2, 3, 0, 1],
            Transform::Rotate => [2, 0, 3, 1],
        };
        let leaf = |block: &Block| transform_block(block, transform);
        let root = rebuild(&self.root, sources, &leaf, &mut FxHashMap::default());
        Cells { root, level: self.level, center }
    }

    /// The cells whose state is below `limit`.
    pub fn without_states_from(&self, limit: u16) -> Cells {
        let leaf = |block: &Block| {
            let kept = |y: usize| {
                (0..64).filter(|&x| u16::from(block.get(x, y)) < limit).map(|x| 1 << x).sum::<u64>()
            };
            Block::from_rows(&[block], |plane, y| block.row(plane, y) & kept(y))
        };
        if u16::from(self.max_state()) < limit {
            return self.clone();
        }
        Cells::from_tree(
            rebuild(&self.root, [0, 1, 2, 3], &leaf, &mut FxHashMap::default()),
            self.level,
            self.center,
        )
    }

    /// The cells with each state `s` changed to `table[s]`, or left if the table is too short for
    /// it. Dead cells stay dead.
    pub fn mapped(&self, table: &[u8]) -> Cells {
        let new = |state: u8| table.get(usize::from(state)).copied().unwrap_or(state);
        let leaf = |block: &Block| {
            let mut mapped = Block::from_planes(Vec::new());
            for y in 0..Block::SIDE {
                let mut left = block.occupied(y);
                while left != 0 {
                    let state = block.get(left.trailing_zeros() as usize, y);
                    let alike = block.in_state(y, state);
                    mapped.fill_row(y, alike, new(state));
                    left &= !alike;
                }
            }
            mapped
        };
        if (1..=self.max_state()).all(|state| new(state) == state) {
            return self.clone();
        }
        let root = rebuild(&self.root, [0, 1, 2, 3], &leaf, &mut FxHashMap::default());
        Cells::from_tree(root, self.level, self.center)
    }

    /// The same cells in the same places, in a tree with another center.
    pub fn centered_on(&self, center: Point) -> Cells {
        if center == self.center {
            return self.clone();
        }
        let (x, y) = self.relative(center);
        self.recentered(&x.into(), &y.into(), center)
    }

    /// The tree whose center is at this offset from the present one, with that called `center`.
    fn recentered(&self, x: &BigInt, y: &BigInt, center: Point) -> Cells {
        let mut grown = self.clone();
        grown.grow_to(self.level.max(x.bits().max(y.bits()) as u32 + 1) + 1);
        // With this much empty border, a window on the root tiled 2x2 shows each cell once.
        let root = SquareCutter::new(x, y, grown.level).cut([&grown.root; 4], grown.level);
        Cells::from_tree(root, grown.level, center)
    }
}

/// A tree with each leaf changed, and each branch's quarters taken from `sources`.
fn rebuild(
    node: &Node,
    sources: [usize; 4],
    leaf: &dyn Fn(&Block) -> Block,
    done: &mut FxHashMap<usize, Node>,
) -> Node {
    if let Some(result) = done.get(&node.id()) {
        return result.clone();
    }
    let result = match node.kind() {
        None => return Node::EMPTY,
        Some(NodeKind::Leaf(block)) => Node::leaf(leaf(block)),
        Some(NodeKind::Branch(children)) => {
            Node::branch(sources.map(|i| rebuild(&children[i], sources, leaf, done)))
        }
    };
    done.insert(node.id(), result.clone());
    result
}

fn transform_block(block: &Block, transform: Transform) -> Block {
    match transform {
        Transform::FlipX => {
            Block::from_rows(&[block], |plane, y| block.row(plane, y).reverse_bits())
        }
        Transform::FlipY => Block::from_rows(&[block], |plane, y| block.row(plane, 63 - y)),
        Transform::Rotate => transform_block(&block.transposed(), Transform::FlipX),
    }
}

/// Cuts squares out of 2x2 groups of squares, at one offset modulo their side.
struct SquareCutter {
    /// The offset's bits, the lowest first, each as a quarter: 1 for x's bit plus 2 for y's.
    quarters: Vec<usize>,
    /// The offset is a multiple of the side of a square at this level and below.
    aligned_level: u32,
    /// The offset within a leaf.
    in_leaf: [usize; 2],
    done: FxHashMap<[usize; 4], Node>,
}

impl SquareCutter {
    fn new(x: &BigInt, y: &BigInt, level: u32) -> Self {
        let quarter = |bit: u64| usize::from(x.bit(bit)) | usize::from(y.bit(bit)) << 1;
        let quarters: Vec<usize> = (0..level.into()).map(quarter).collect();
        let aligned_level = quarters.iter().take_while(|&&quarter| quarter == 0).count() as u32;
        let in_leaf = [0, 1].map(|axis| {
            (0..Block::LEVEL as usize).map(|bit| (quarters[bit] >> axis & 1) << bit).sum()
        });
        Self { quarters, aligned_level, in_leaf, done: FxHashMap::default() }
    }

    fn cut(&mut self, group: [&Node; 4], level: u32) -> Node {
        if level <= self.aligned_level || group.iter().all(|node| node.is_empty()) {
            return group[0].clone();
        }
        let key = group.map(Node::id);
        if let Some(result) = self.done.get(&key) {
            return result.clone();
        }
        let result = if level == Block::LEVEL {
            let [x, y] = self.in_leaf;
            Node::leaf(Block::window(group.map(Node::block), x, y))
        } else {
            let first = self.quarters[level as usize - 1];
            let part = |x: usize, y: usize| &group[y / 2 * 2 + x / 2].children()[y % 2 * 2 + x % 2];
            Node::branch(std::array::from_fn(|i| {
                let (x, y) = (first % 2 + i % 2, first / 2 + i / 2);
                self.cut(std::array::from_fn(|j| part(x + j % 2, y + j / 2)), level - 1)
            }))
        };
        self.done.insert(key, result.clone());
        result
    }
}

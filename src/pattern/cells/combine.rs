//! Crops, clears, combines and compares cells.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cells, NEAR_LEVEL, Node};
use crate::pattern::block::columns;
use crate::pattern::{Block, Rect};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    Inside,
    Outside,
}

/// How two sets of cells make one. A cell that is kept has the state that it had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    /// The cells of both. Where they overlap, the second wins.
    Union,
    /// The cells of the first that are dead in the second.
    Difference,
    /// The cells of the first that are alive in the second.
    Intersection,
    /// The cells that are alive in just one.
    ExclusiveOr,
    /// A live cell wherever the two have different states.
    Mismatch,
}

impl Combination {
    /// Whether the cells of the first, and of the second, are kept where the other has none.
    fn keeps_lone_cells(self) -> [bool; 2] {
        match self {
            Self::Union | Self::ExclusiveOr | Self::Mismatch => [true, true],
            Self::Difference => [true, false],
            Self::Intersection => [false, false],
        }
    }
}

/// The left, top, right and bottom cells of a rectangle, from a square's top left.
type Span = [i128; 4];

impl Cells {
    /// The cells inside `area`.
    pub fn cropped(&self, area: Rect) -> Cells {
        let (root, level) = self.mask_near(area, Keep::Inside);
        Cells::from_tree(root, level, self.center)
    }

    /// The cells outside `area`.
    pub fn cleared(&self, area: Rect) -> Cells {
        fn replace_middle(root: &Node, level: u32, near: Node) -> Node {
            match level {
                ..=NEAR_LEVEL => near,
                _ => root.with_middle(&replace_middle(&root.middle(), level - 1, near)),
            }
        }
        let (near, _) = self.mask_near(area, Keep::Outside);
        Cells::from_tree(replace_middle(&self.root, self.level, near), self.level, self.center)
    }

    /// These cells with the live cells of `top` laid over them.
    pub fn overlaid(&self, top: &Cells) -> Cells {
        self.combined(top, Combination::Union)
    }

    pub fn combined(&self, other: &Cells, how: Combination) -> Cells {
        if self.is_empty() && how.keeps_lone_cells()[1] {
            return other.clone();
        }
        let (first, second) = self.aligned_with(other);
        let root =
            combine([&first.root, &second.root], first.level, how, &mut FxHashMap::default());
        Cells::from_tree(root, first.level, first.center)
    }

    fn mask_near(&self, area: Rect, keep: Keep) -> (Node, u32) {
        let (root, level) = self.near();
        let ((left, top), (right, bottom)) = (self.relative(area.min), self.relative(area.max));
        let span = [left, top, right, bottom].map(|offset| offset + (1 << (level - 1)));
        (mask(&root, level, span, keep, &mut FxHashMap::default()), level)
    }

    /// Both trees with this one's center and the same level.
    fn aligned_with(&self, other: &Cells) -> (Cells, Cells) {
        let (mut first, mut second) = (self.clone(), other.centered_on(self.center));
        first.grow_to(second.level);
        second.grow_to(first.level);
        (first, second)
    }
}

fn mask(
    node: &Node,
    level: u32,
    span: Span,
    keep: Keep,
    done: &mut FxHashMap<(usize, Span), Node>,
) -> Node {
    let last = (1 << level) - 1;
    let span = [span[0].max(0), span[1].max(0), span[2].min(last), span[3].min(last)];
    let [left, top, right, bottom] = span;
    let is_outside = left > right || top > bottom;
    if node.is_empty() || is_outside || span == [0, 0, last, last] {
        return if is_outside == (keep == Keep::Outside) { node.clone() } else { Node::EMPTY };
    }
    if let Some(result) = done.get(&(node.id(), span)) {
        return result.clone();
    }
    let result = if level == Block::LEVEL {
        let (block, inside) = (node.block(), columns(left as usize, right as usize));
        Node::leaf(Block::from_rows(&[block], |plane, y| {
            let inside = if (top..=bottom).contains(&(y as i128)) { inside } else { 0 };
            block.row(plane, y) & if keep == Keep::Inside { inside } else { !inside }
        }))
    } else {
        Node::branch(std::array::from_fn(|i| {
            let (x, y) = ((i as i128 % 2) << (level - 1), (i as i128 / 2) << (level - 1));
            let span = [left - x, top - y, right - x, bottom - y];
            mask(&node.children()[i], level - 1, span, keep, done)
        }))
    };
    done.insert((node.id(), span), result.clone());
    result
}

fn combine(
    pair: [&Node; 2],
    level: u32,
    how: Combination,
    done: &mut FxHashMap<[usize; 2], Node>,
) -> Node {
    if let Some(empty) = pair.iter().position(|node| node.is_empty()) {
        let is_kept = how.keeps_lone_cells()[1 - empty];
        return if is_kept { pair[1 - empty].clone() } else { Node::EMPTY };
    }
    let key = pair.map(Node::id);
    if key[0] == key[1] {
        let is_kept = matches!(how, Combination::Union | Combination::Intersection);
        return if is_kept { pair[0].clone() } else { Node::EMPTY };
    } else if let Some(result) = done.get(&key) {
        return result.clone();
    }
    let result = if level == Block::LEVEL {
        let [first, second] = pair.map(Node::block);
        Node::leaf(Block::from_rows(&[first, second], |plane, y| {
            let (a, b) = (first.row(plane, y), second.row(plane, y));
            match how {
                Combination::Union => a & !second.occupied(y) | b,
                Combination::Difference => a & !second.occupied(y),
                Combination::Intersection => a & second.occupied(y),
                Combination::ExclusiveOr => a & !second.occupied(y) | b & !first.occupied(y),
                Combination::Mismatch => a ^ b,
            }
        }))
    } else {
        let quarter =
            |i: usize| combine(pair.map(|node| &node.children()[i]), level - 1, how, done);
        Node::branch(std::array::from_fn(quarter))
    };
    done.insert(key, result.clone());
    result
}

impl PartialEq for Cells {
    fn eq(&self, other: &Cells) -> bool {
        fn same(a: &Node, b: &Node, level: u32, seen: &mut FxHashSet<[usize; 2]>) -> bool {
            if a.id() == b.id() || a.is_empty() || b.is_empty() {
                a.id() == b.id()
            } else if level == Block::LEVEL {
                a.block() == b.block()
            } else {
                // A pair that was seen before was equal, or the comparison would have ended.
                let mut pairs = a.children().iter().zip(b.children());
                !seen.insert([a.id(), b.id()]) || pairs.all(|(a, b)| same(a, b, level - 1, seen))
            }
        }
        if self.population() != other.population() {
            return false;
        }
        let (first, second) = self.aligned_with(other);
        same(&first.root, &second.root, first.level, &mut FxHashSet::default())
    }
}

impl Eq for Cells {}

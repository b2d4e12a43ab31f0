//! Population, bounds and memory, exact at any size.

use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cells, Node, NodeKind};
use crate::pattern::{Block, Bounds, Count, Rect};

#[derive(Clone, Copy)]
enum BoundsEdge {
    Left,
    Right,
    Top,
    Bottom,
}

impl Cells {
    pub fn population(&self) -> Count {
        self.root.population(&mut FxHashMap::default())
    }

    pub fn max_state(&self) -> u8 {
        self.root.max_state()
    }

    /// The smallest rectangle around the live cells. `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        if self.is_empty() {
            return None;
        }
        let side = Count::from(1u8) << self.level;
        let start = |center: i64, margin: &Count| {
            BigInt::from(center) + BigInt::from(margin.clone()) - BigInt::from(&side >> 1u8)
        };
        let [left, right, top, bottom] =
            [BoundsEdge::Left, BoundsEdge::Right, BoundsEdge::Top, BoundsEdge::Bottom]
                .map(|side| self.margin(side));
        Some(Bounds {
            x: start(self.center.x, &left),
            y: start(self.center.y, &top),
            width: &side - left - right,
            height: &side - top - bottom,
        })
    }

    /// The bounds, if there are cells and all lie within the 64-bit range.
    pub fn rect(&self) -> Option<Rect> {
        self.bounds()?.rect()
    }

    /// How many leaves [`Cells::leaves`] would list, up to `u64::MAX`, and how many of them are
    /// stored apart. The cost follows the second number.
    pub fn leaf_counts(&self) -> (u64, u64) {
        fn count(node: &Node, distinct: &mut u64, known: &mut FxHashMap<usize, u64>) -> u64 {
            let total = match (known.get(&node.id()), node.kind()) {
                (Some(&total), _) => return total,
                (_, None) => return 0,
                (_, Some(NodeKind::Leaf(_))) => {
                    *distinct += 1;
                    1
                }
                (_, Some(NodeKind::Branch(children))) => children
                    .iter()
                    .fold(0, |sum, child| count(child, distinct, known).saturating_add(sum)),
            };
            known.insert(node.id(), total);
            total
        }
        let mut distinct = 0;
        (count(&self.root, &mut distinct, &mut FxHashMap::default()), distinct)
    }

    /// About how many bytes these cells take that `other` does not share in the same place.
    pub fn bytes_beyond(&self, other: &Cells) -> usize {
        fn bytes(node: &Node, twin: &Node, seen: &mut FxHashSet<usize>) -> usize {
            const NODE: usize = 96;
            match node.kind() {
                Some(_) if node.id() == twin.id() || !seen.insert(node.id()) => 0,
                Some(NodeKind::Leaf(block)) => NODE + size_of_val(block.planes()),
                Some(NodeKind::Branch(children)) => {
                    let pairs = children.iter().zip(twin.children());
                    NODE + pairs.map(|(child, twin)| bytes(child, twin, seen)).sum::<usize>()
                }
                None => 0,
            }
        }
        bytes(&self.root, &other.root, &mut FxHashSet::default())
    }

    /// How many empty rows or columns lie between one side of the root and the cells.
    fn margin(&self, side: BoundsEdge) -> Count {
        let outer = match side {
            BoundsEdge::Left => [0, 2],
            BoundsEdge::Right => [1, 3],
            BoundsEdge::Top => [0, 1],
            BoundsEdge::Bottom => [2, 3],
        };
        let mut margin = Count::ZERO;
        let mut front = vec![&self.root];
        for level in (Block::LEVEL..self.level).rev() {
            let mut next = live_quarters(&front, outer);
            if next.is_empty() {
                margin.set_bit(level.into(), true);
                next = live_quarters(&front, outer.map(|quarter| 3 - quarter));
            }
            front = next;
        }
        let (mut columns, mut rows) = (0, 0);
        for (leaf, y) in front.iter().flat_map(|leaf| (0..Block::SIDE).map(move |y| (leaf, y))) {
            let occupied = leaf.block().occupied(y);
            columns |= occupied;
            rows |= u64::from(occupied != 0) << y;
        }
        margin
            + match side {
                BoundsEdge::Left => columns.trailing_zeros(),
                BoundsEdge::Right => columns.leading_zeros(),
                BoundsEdge::Top => rows.trailing_zeros(),
                BoundsEdge::Bottom => rows.leading_zeros(),
            }
    }
}

/// The distinct squares with live cells among the chosen quarters of `nodes`.
fn live_quarters<'a>(nodes: &[&'a Node], quarters: [usize; 2]) -> Vec<&'a Node> {
    let all = nodes.iter().flat_map(|node| quarters.map(|quarter| &node.children()[quarter]));
    let mut live: Vec<&Node> = all.filter(|node| !node.is_empty()).collect();
    live.sort_unstable_by_key(|node| node.id());
    live.dedup_by_key(|node| node.id());
    live
}

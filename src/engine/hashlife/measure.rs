//! Population, bounds and pictures, straight from the store's squares.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::id::{EMPTY, Id, LEAF, RootSquare};
use super::leaf::{Leaf, LeafLayout};
use super::planes::{PLANES_LEVEL, SquarePlanes};
use super::store::{Store, TOO_MANY};
use crate::engine::window::MAX_PLANES;
use crate::pattern::{Block, Bounds, Canvas, Count, Point, Quadtree};

/// A tree in which every square has been counted.
pub struct CountedTree<'a> {
    store: &'a mut Store,
    /// The populations that are too large for their branches.
    large: FxHashMap<Id, Count>,
}

impl<'a> CountedTree<'a> {
    pub fn new(store: &'a mut Store, root: Id) -> Self {
        let mut tree = Self { store, large: FxHashMap::default() };
        tree.count(root);
        tree
    }

    pub fn population(&self, id: Id) -> Count {
        self.large.get(&id).cloned().unwrap_or_else(|| self.recorded(id).into())
    }

    fn recorded(&self, id: Id) -> u32 {
        match id {
            LEAF.. if self.store.layout == LeafLayout::Bytes => self.store.leaf(id)[0].live_bytes(),
            LEAF.. => union(self.store.leaf(id)).population(),
            _ => self.store.branches[id as usize].population(),
        }
    }

    fn count(&mut self, id: Id) -> u32 {
        let recorded = self.recorded(id);
        if id == EMPTY || (1..TOO_MANY).contains(&recorded) || self.large.contains_key(&id) {
            return recorded;
        }
        let mut sum = 0;
        for quarter in self.store.current_quarters(id) {
            sum = TOO_MANY.min(sum + self.count(quarter));
        }
        self.store.branches[id as usize].set_population(sum);
        if sum == TOO_MANY {
            self.count_exactly(id);
        }
        sum
    }

    #[inline(never)]
    fn count_exactly(&mut self, id: Id) {
        let exact = self.store.current_quarters(id).into_iter().map(|id| self.population(id)).sum();
        self.large.insert(id, exact);
    }
}

impl Quadtree for CountedTree<'_> {
    type Node = Id;
    const LEAF_LEVEL: u32 = PLANES_LEVEL;

    fn children(&self, id: Id, _level: u32) -> [Id; 4] {
        self.store.current_quarters(id)
    }

    fn is_empty(&self, id: Id, _level: u32) -> bool {
        id == EMPTY
    }

    fn density(&self, id: Id, level: u32) -> f32 {
        let (leading, dropped) = match self.recorded(id) {
            TOO_MANY => {
                let exact = self.population(id);
                let dropped = exact.bits().saturating_sub(32);
                ((exact >> dropped).to_u32().unwrap_or(0), dropped as i32)
            }
            population => (population, 0),
        };
        (f64::from(leading) * 2f64.powi(dropped - 2 * level as i32)) as f32
    }

    fn draw_leaf(&self, leaf: Id, top_left: Point, canvas: &mut Canvas) {
        let mut buffer = SquarePlanes::default();
        let planes = self.store.planes_of(leaf, &mut buffer);
        let mut row = [0; MAX_PLANES];
        for y in 0..16 {
            row.iter_mut().zip(planes).for_each(|(bits, plane)| *bits = plane.row(y).into());
            canvas.draw_row(top_left.offset(0, y as i64), &row[..planes.len()]);
        }
    }
}

/// The cells that are alive in any plane.
fn union(planes: &[Leaf]) -> Leaf {
    Leaf(std::array::from_fn(|i| planes.iter().fold(0, |word, plane| word | plane.0[i])))
}

impl Store {
    /// How many 64x64 blocks of a square have live cells.
    pub fn blocks(&self, id: Id, level: u32, known: &mut FxHashMap<Id, f64>) -> f64 {
        if id == EMPTY || level == Block::LEVEL {
            return f64::from(id != EMPTY);
        } else if let Some(&blocks) = known.get(&id) {
            return blocks;
        }
        let mut blocks = 0.0;
        for quarter in self.current_quarters(id) {
            blocks += self.blocks(quarter, level - 1, known);
        }
        known.insert(id, blocks);
        blocks
    }

    pub fn bounds(&self, tree: &RootSquare) -> Option<Bounds> {
        if tree.root == EMPTY {
            return None;
        }
        let columns = |leaf: Leaf| (0..16).fold(0, |columns, y| columns | leaf.row(y));
        let rows = |leaf: Leaf| (0..16).fold(0, |rows, y| rows | u16::from(leaf.row(y) != 0) << y);
        let left = self.margin(tree, [0, 2], |leaf| columns(leaf).trailing_zeros());
        let right = self.margin(tree, [1, 3], |leaf| columns(leaf).leading_zeros());
        let top = self.margin(tree, [0, 1], |leaf| rows(leaf).trailing_zeros());
        let bottom = self.margin(tree, [2, 3], |leaf| rows(leaf).leading_zeros());
        let side = Count::from(1u8) << tree.level;
        let half = BigInt::from(&side >> 1u8);
        Some(Bounds {
            width: &side - &left - right,
            height: &side - &top - bottom,
            x: BigInt::from(left) + tree.center.x - &half,
            y: BigInt::from(top) + tree.center.y - half,
        })
    }

    /// The gap between the cells and the side of the root along which the `outer` quarters lie.
    fn margin(&self, tree: &RootSquare, outer: [usize; 2], in_leaf: impl Fn(Leaf) -> u32) -> Count {
        let live_quarters = |front: &[Id], which: [usize; 2]| {
            let all = front.iter().flat_map(|&id| which.map(|i| self.current_quarters(id)[i]));
            let mut live: Vec<Id> = all.filter(|&id| id != EMPTY).collect();
            live.sort_unstable();
            live.dedup();
            live
        };
        let (mut margin, mut front) = (Count::ZERO, vec![tree.root]);
        for level in (PLANES_LEVEL..tree.level).rev() {
            let nearer = live_quarters(&front, outer);
            margin.set_bit(level.into(), nearer.is_empty());
            front = if nearer.is_empty() {
                live_quarters(&front, outer.map(|i| 3 - i))
            } else {
                nearer
            };
        }
        let mut buffer = SquarePlanes::default();
        let gaps = front.into_iter().map(|id| in_leaf(union(self.planes_of(id, &mut buffer))));
        margin + gaps.min().unwrap_or(0)
    }
}

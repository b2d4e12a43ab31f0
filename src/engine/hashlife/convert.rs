//! Converts between the store's squares and [`Cells`], keeping what is shared.

use rustc_hash::FxHashMap;

use super::id::{EMPTY, Id, RootSquare};
use super::leaf::Leaf;
use super::planes::{SquarePlanes, place};
use super::store::Store;
use crate::pattern::{Block, Cells, Node};

/// The root that was last imported or exported, in both forms. Where new cells match it, in the
/// same place, nothing is converted: an import costs only the squares that changed, and checkpoints
/// share what stood still.
#[derive(Clone, Default)]
pub struct ConversionCache {
    node: Node,
    id: Id,
    level: u32,
}

impl ConversionCache {
    /// Crops or pads the cached root about its center, until it is at `level`.
    fn resize(&mut self, level: u32, store: &mut Store) {
        while self.level != level && self.id != EMPTY {
            if self.level > level {
                (self.node, self.id) = (self.node.middle(), store.middle(self.id));
                self.level -= 1;
            } else {
                (self.node, self.id) = (Node::EMPTY.with_middle(&self.node), store.padded(self.id));
                self.level += 1;
            }
        }
    }
}

/// The root of `cells`, or `None` if the store fills up.
pub fn import(store: &mut Store, cells: &Cells, cache: &mut ConversionCache) -> Option<Id> {
    let (node, level, _) = cells.tree();
    cache.resize(level, store);
    let mut import = Import { store, done: FxHashMap::default() };
    let id = import.square(node, level, (&cache.node, cache.id))?;
    *cache = ConversionCache { node: node.clone(), id, level };
    Some(id)
}

/// The cells of `tree`, sharing with the previous conversion whatever has not changed.
pub fn export(store: &mut Store, tree: &RootSquare, cache: &mut ConversionCache) -> Cells {
    if store.is_read_only() && cache.level != tree.level {
        *cache = ConversionCache::default();
    }
    cache.resize(tree.level, store);
    let mut export = Export { store, done: FxHashMap::default() };
    let node = export.square(tree.root, tree.level, (&cache.node, cache.id));
    *cache = ConversionCache { node: node.clone(), id: tree.root, level: tree.level };
    Cells::from_tree(node, tree.level, tree.center)
}

struct Import<'a> {
    store: &'a mut Store,
    done: FxHashMap<(usize, u32), Id>,
}

impl Import<'_> {
    fn square(&mut self, node: &Node, level: u32, cache: (&Node, Id)) -> Option<Id> {
        if node.is_empty() {
            return Some(EMPTY);
        } else if node.id() == cache.0.id() {
            return Some(cache.1);
        } else if let Some(&id) = self.done.get(&(node.id(), level)) {
            return Some(id);
        } else if self.store.is_full() {
            return None;
        }
        let id = if level == Block::LEVEL {
            self.block(node.block())
        } else {
            let (mut quarters, cached) = ([EMPTY; 4], self.store.quarters(cache.1));
            for (i, child) in node.children().iter().enumerate() {
                quarters[i] = self.square(child, level - 1, (&cache.0.children()[i], cached[i]))?;
            }
            self.store.join(quarters)
        };
        self.done.insert((node.id(), level), id);
        Some(id)
    }

    #[inline(never)]
    fn block(&mut self, block: &Block) -> Id {
        let mut planes = SquarePlanes::default();
        let quarters = std::array::from_fn(|i| {
            std::array::from_fn(|j| {
                let (column, row) = place(i, j);
                for (leaf, rows) in planes.iter_mut().zip(block.planes()) {
                    *leaf = Leaf::from_rows(|y| (rows[row * 16 + y] >> (column * 16)) as u16);
                }
                self.store.add_planes(&planes)
            })
        });
        let quarters = quarters.map(|leaves| self.store.join(leaves));
        self.store.join(quarters)
    }
}

struct Export<'a> {
    store: &'a Store,
    done: FxHashMap<Id, Node>,
}

impl Export<'_> {
    fn square(&mut self, id: Id, level: u32, cache: (&Node, Id)) -> Node {
        if id == EMPTY {
            return Node::EMPTY;
        } else if let Some(node) = self.done.get(&id) {
            return node.clone();
        }
        let node = if id == cache.1 {
            cache.0.clone()
        } else if level == Block::LEVEL {
            Node::leaf(self.block(id))
        } else {
            let (mut children, cached) = ([Node::EMPTY; 4], self.store.current_quarters(cache.1));
            for (i, quarter) in self.store.current_quarters(id).into_iter().enumerate() {
                children[i] = self.square(quarter, level - 1, (&cache.0.children()[i], cached[i]));
            }
            Node::branch(children)
        };
        self.done.insert(id, node.clone());
        node
    }

    #[inline(never)]
    fn block(&self, id: Id) -> Block {
        let (mut planes, mut buffer) = (Vec::new(), SquarePlanes::default());
        for (i, quarter) in self.store.current_quarters(id).into_iter().enumerate() {
            let leaves = self.store.current_quarters(quarter).into_iter().enumerate();
            for (j, leaf) in leaves.filter(|&(_, leaf)| leaf != EMPTY) {
                let (column, row) = place(i, j);
                let square = self.store.planes_of(leaf, &mut buffer);
                if square.len() > planes.len() {
                    planes.reserve_exact(square.len() - planes.len());
                    planes.resize(square.len(), [0; Block::SIDE]);
                }
                for (rows, leaf) in planes.iter_mut().zip(square) {
                    for y in 0..16 {
                        rows[row * 16 + y] |= u64::from(leaf.row(y)) << (column * 16);
                    }
                }
            }
        }
        Block::from_planes(planes)
    }
}

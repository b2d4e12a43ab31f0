//! Collects runs and blocks, in any order, into [`Cells`].

use rustc_hash::FxHashMap;

use super::{Cells, Node, level_to_reach, quarter};
use crate::pattern::block::columns;
use crate::pattern::{Block, Point};

#[derive(Default)]
pub struct CellsBuilder {
    /// Each block with its top left cell.
    blocks: Vec<(Point, Block)>,
    index: FxHashMap<Point, usize>,
    /// The block used last, which is nearly always the one needed next.
    recent: usize,
}

impl CellsBuilder {
    /// The block that holds `point`. Blocks start at multiples of 64.
    pub fn block_mut(&mut self, point: Point) -> &mut Block {
        let corner = Point::new(point.x & !63, point.y & !63);
        if self.blocks.get(self.recent).is_none_or(|(at, _)| *at != corner) {
            self.recent = *self.index.entry(corner).or_insert(self.blocks.len());
            if self.recent == self.blocks.len() {
                self.blocks.push((corner, Block::default()));
            }
        }
        &mut self.blocks[self.recent].1
    }

    /// Gives `state` to `length` cells from `start` rightward, as far as coordinates go.
    pub fn add_run(&mut self, start: Point, mut length: u64, state: u8) {
        let mut x = start.x;
        while length > 0 {
            let first = (x & 63) as usize;
            let taken = length.min(64 - first as u64);
            let bits = columns(first, first + taken as usize - 1);
            self.block_mut(Point::new(x, start.y)).fill_row((start.y & 63) as usize, bits, state);
            length -= taken;
            let Some(next) = x.checked_add_unsigned(taken) else { return };
            x = next;
        }
    }

    /// Sets, in one bit plane, the cells that `bits` marks. Its lowest bit is the cell at `start`.
    /// Those beyond the 64-bit range are left out.
    pub fn add_bits(&mut self, start: Point, plane: usize, bits: u64) {
        let spread = u128::from(bits) << (start.x & 63);
        let next = start.x.checked_add(64);
        for (x, word) in [(Some(start.x), spread as u64), (next, (spread >> 64) as u64)] {
            if let Some(x) = x.filter(|_| word != 0) {
                self.block_mut(Point::new(x, start.y)).plane_mut(plane)[(start.y & 63) as usize] |=
                    word;
            }
        }
    }

    /// How many blocks there are so far. Each plane of one takes 512 bytes.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    pub fn build(self) -> Cells {
        let reach = |(at, _): &(Point, Block)| level_to_reach(at.x.into(), at.y.into());
        let level = self.blocks.iter().map(reach).fold(Cells::MIN_LEVEL, u32::max);
        let leaves = self.blocks.into_iter().map(|(at, block)| (at, Node::leaf(block))).collect();
        Cells::from_tree(assemble(leaves, level, 3), level, Point::ORIGIN)
    }
}

/// `flip` is 3 at the root, whose quarters go by the sign bits, and 0 below it.
fn assemble(mut leaves: Vec<(Point, Node)>, level: u32, flip: usize) -> Node {
    if level == Block::LEVEL || leaves.is_empty() {
        return leaves.pop().map_or(Node::EMPTY, |(_, leaf)| leaf);
    }
    let mut quarters: [Vec<(Point, Node)>; 4] = Default::default();
    for (at, leaf) in leaves {
        quarters[quarter(at.x.into(), at.y.into(), level) ^ flip].push((at, leaf));
    }
    Node::branch(quarters.map(|leaves| assemble(leaves, level - 1, 0)))
}

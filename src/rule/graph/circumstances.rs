//! What a rule may ask about a cell besides the states around it.

use super::chance::{Seed, draw};

/// Where and when a cell is, and the seed of its game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Circumstances {
    /// The cell's own coordinates on the board, which never lie beyond an edge.
    pub x: i64,
    pub y: i64,
    /// The generation that is being left, modulo 2^62.
    pub generation: i64,
    pub seed: Seed,
    /// The board's width if its left and right edges are joined, and likewise its height.
    pub wrap: [Option<i64>; 2],
    /// The board's width and height. An endless side is 0.
    pub size: [u32; 2],
}

/// What a rule may ask about the board. The answer is the same for every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardFact {
    /// 0 if the board is endless that way, as is `Height`.
    Width,
    Height,
    /// 1 if the board's edges are joined, and 0 if they are dead or it has none.
    Wraps,
}

impl Circumstances {
    /// The generation is counted modulo this.
    pub const GENERATION_MODULUS: i64 = 1 << 62;

    pub fn board_fact(&self, fact: BoardFact) -> i64 {
        match fact {
            BoardFact::Width => self.size[0].into(),
            BoardFact::Height => self.size[1].into(),
            BoardFact::Wraps => (self.wrap != [None; 2]).into(),
        }
    }

    /// The column (axis 0) or row (axis 1) at which the Margolus block of `coordinate` starts.
    #[inline(always)]
    pub fn block_start(&self, axis: usize, coordinate: i64) -> i64 {
        let start = coordinate.wrapping_sub((coordinate ^ self.generation) & 1);
        match self.wrap[axis] {
            Some(side) if start < 0 => start + side,
            _ => start,
        }
    }

    /// The cell's random number after `index` others. All the cells of a block have the same ones.
    pub fn draw(&self, index: u32, is_block: bool) -> u32 {
        let (x, y) = match is_block {
            true => (self.block_start(0, self.x), self.block_start(1, self.y)),
            false => (self.x, self.y),
        };
        draw(self.seed.row_key(self.generation, y), x as u32, index)
    }
}

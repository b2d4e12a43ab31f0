//! What the dense engine asks of each way to lay a board out in memory.

use crate::engine::kernel::{InstructionSet, Lanes};
use crate::engine::{EngineError, Resources};
use crate::pattern::{Board, Count};
use crate::sys::huge_vec;

/// The least work, in processor cycles, that is worth a look at the clock.
pub const CYCLES_BETWEEN_CLOCKS: usize = 100_000;

/// A finite board in one memory layout. Cells enter and leave it as plain rows. Such a row has
/// [`GridSize::words`] words for each bit plane, and keeps cell x in bit x % 64 of word x / 64:
///
/// ```text
/// |             plane 0             |             plane 1             | ...
/// | cells 0..64 | 64..128 | ... | 0 | cells 0..64 | 64..128 | ... | 0 |
/// ```
pub trait Grid: Send {
    fn clear(&mut self);

    /// Sets the generation, for a grid whose rule may ask for more than its parity.
    fn set_generation(&mut self, _generation: &Count) {}

    fn get(&self, x: usize, y: usize) -> u8;

    /// Sets one cell, and discards any work on a generation that is partly computed.
    fn set(&mut self, x: usize, y: usize, state: u8);

    /// Sets a row that is still clear.
    fn write_row(&mut self, y: usize, row: &[u64]);

    /// Copies row `y` into `row`, which must be all zeros.
    fn read_row(&self, y: usize, row: &mut [u64]);

    /// Marks the live cells of a row in one plane of zeros, in the grid's own order of bits. Rows
    /// in that order can be combined bit by bit, and deinterleaved once.
    fn occupied(&self, y: usize, marks: &mut [u64]);

    /// Puts bits from the order of [`Grid::occupied`] into the plain one.
    fn deinterleave(&self, _marks: &mut [u64]) {}

    fn population(&self) -> u64;

    /// See [`crate::engine::Engine::busy_share`].
    fn busy_share(&self) -> Option<f64> {
        None
    }

    /// Does a short piece of work toward `generations`, from a generation whose parity is `phase`.
    /// Returns how many generations it completed, which may be 0.
    fn advance(&mut self, generations: u64, phase: usize) -> u64;
}

#[derive(Clone, Copy, Debug)]
pub struct GridSize {
    pub width: usize,
    pub height: usize,
    /// How many bits a cell's state takes.
    pub planes: usize,
}

impl GridSize {
    /// The length of one plane of a plain row: whole vectors, and a word to spare, so that 64
    /// bits can be read from any cell.
    pub fn words(&self) -> usize {
        self.width.div_ceil(Lanes::BITS) * 4 + 1
    }
}

/// The board that a grid is made for, and what the grid may use.
#[derive(Clone, Copy)]
pub struct GridSetup {
    pub board: Board,
    pub size: GridSize,
    pub resources: Resources,
    pub instructions: InstructionSet,
}

impl GridSetup {
    /// Refuses a grid of so many bytes, before any of them is allocated.
    pub fn check_budget(&self, bytes: u128) -> Result<(), EngineError> {
        let limit = u128::from(self.resources.memory).min(isize::MAX as u128);
        if bytes <= limit { Ok(()) } else { Err(self.out_of_memory()) }
    }

    /// A zeroed buffer, or an error if the system has less to give than the budget allows.
    pub fn allocate<T: Clone + Default>(&self, length: usize) -> Result<Vec<T>, EngineError> {
        let mut buffer = huge_vec(length).map_err(|_| self.out_of_memory())?;
        buffer.resize(length, T::default());
        Ok(buffer)
    }

    fn out_of_memory(&self) -> EngineError {
        EngineError::OutOfMemory { budget: self.resources.memory }
    }
}

/// The 64 bits of a plain row that start at cell `x`.
#[inline(always)]
pub fn bits_at(row: &[u64], x: usize) -> u64 {
    ((u128::from(row[x / 64 + 1]) << 64 | u128::from(row[x / 64])) >> (x % 64)) as u64
}

/// Sets, in a plain row, the 64 bits that start at cell `x`.
#[inline(always)]
pub fn add_bits_at(row: &mut [u64], x: usize, bits: u64) {
    let spread = u128::from(bits) << (x % 64);
    row[x / 64] |= spread as u64;
    row[x / 64 + 1] |= (spread >> 64) as u64;
}

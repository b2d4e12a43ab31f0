//! A cell's state and its count share a byte, and the counts are kept from one generation to the
//! next. Only a birth or a death has anything to tell the neighbors.

use super::Algorithm;
use super::simulation::{CellPosition, Simulation};
use crate::engine::EngineKind;

/// The lowest bit is the state, and the bits above it are the count.
const ALIVE: u8 = 1;
const ONE_NEIGHBOR: u8 = 1 << 1;

pub struct PackedByte {
    cells: Vec<u8>,
}

impl Algorithm for PackedByte {
    const KIND: EngineKind = EngineKind::PackedByte;
    const BYTES_A_CELL: u64 = 3;

    fn new(simulation: &Simulation, states: Vec<u8>) -> Self {
        let mut board = Self { cells: vec![0; states.len()] };
        for index in (0..states.len()).filter(|&index| states[index] != 0) {
            board.toggle(simulation, index);
        }
        board
    }

    fn states(&self) -> impl Iterator<Item = u8> {
        self.cells.iter().map(|cell| cell & ALIVE)
    }

    fn get(&self, simulation: &Simulation, cell: CellPosition) -> u8 {
        self.cells[simulation.index(cell)] & ALIVE
    }

    fn set(&mut self, simulation: &Simulation, cell: CellPosition, _: u8) {
        self.toggle(simulation, simulation.index(cell));
    }

    fn step(&mut self, simulation: &Simulation) -> u64 {
        let mut operations = 0;
        for (index, cell) in self.cells.clone().into_iter().enumerate() {
            operations += 1;
            let is_alive = cell & ALIVE != 0;
            if cell != 0 && simulation.lives(is_alive, cell >> 1) != is_alive {
                operations += self.toggle(simulation, index);
            }
        }
        operations
    }
}

impl PackedByte {
    /// Flips a cell and updates its neighbors' counts. Returns how many neighbors it has.
    fn toggle(&mut self, simulation: &Simulation, index: usize) -> u64 {
        self.cells[index] ^= ALIVE;
        let was_born = self.cells[index] & ALIVE != 0;
        let mut updated = 0;
        for neighbor in simulation.neighbors(simulation.position(index)) {
            let cell = &mut self.cells[simulation.index(neighbor)];
            *cell = if was_born { *cell + ONE_NEIGHBOR } else { *cell - ONE_NEIGHBOR };
            updated += 1;
        }
        updated
    }
}

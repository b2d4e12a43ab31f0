//! A cell's state and its count share a byte, and the counts are kept from one generation to the
//! next. Only a birth or a death has anything to tell the neighbors.

use super::Algorithm;
use super::field::{Field, Position};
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

    fn new(field: &Field, states: Vec<u8>) -> Self {
        let mut board = Self { cells: vec![0; states.len()] };
        for index in (0..states.len()).filter(|&index| states[index] != 0) {
            board.toggle(field, index);
        }
        board
    }

    fn states(&self) -> impl Iterator<Item = u8> {
        self.cells.iter().map(|cell| cell & ALIVE)
    }

    fn get(&self, field: &Field, cell: Position) -> u8 {
        self.cells[field.index(cell)] & ALIVE
    }

    fn set(&mut self, field: &Field, cell: Position, _: u8) {
        self.toggle(field, field.index(cell));
    }

    fn step(&mut self, field: &Field) -> u64 {
        let mut operations = 0;
        for (index, cell) in self.cells.clone().into_iter().enumerate() {
            operations += 1;
            let is_alive = cell & ALIVE != 0;
            if cell != 0 && field.lives(is_alive, cell >> 1) != is_alive {
                operations += self.toggle(field, index);
            }
        }
        operations
    }
}

impl PackedByte {
    /// Says how many neighbors it told.
    fn toggle(&mut self, field: &Field, index: usize) -> u64 {
        self.cells[index] ^= ALIVE;
        let was_born = self.cells[index] & ALIVE != 0;
        let mut told = 0;
        for neighbor in field.neighbors(field.position(index)) {
            let cell = &mut self.cells[field.index(neighbor)];
            *cell = if was_born { *cell + ONE_NEIGHBOR } else { *cell - ONE_NEIGHBOR };
            told += 1;
        }
        told
    }
}

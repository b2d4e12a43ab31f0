//! Scatter, in a one-dimensional array. It does as many operations, but each is cheaper: away
//! from the edges, a cell's neighbors are always the same distances along the array.

use super::Algorithm;
use super::field::{DIRECTIONS, Field, Position};
use crate::engine::EngineKind;

const ALIVE: u8 = 10;

pub struct Flat {
    cells: Vec<u8>,
}

impl Algorithm for Flat {
    const KIND: EngineKind = EngineKind::Flat;
    const BYTES_A_CELL: u64 = 2;

    fn new(_: &Field, states: Vec<u8>) -> Self {
        Self { cells: states.into_iter().map(|state| state * ALIVE).collect() }
    }

    fn states(&self) -> impl Iterator<Item = u8> {
        self.cells.iter().map(|cell| cell / ALIVE)
    }

    fn get(&self, field: &Field, cell: Position) -> u8 {
        self.cells[field.index(cell)] / ALIVE
    }

    fn set(&mut self, field: &Field, cell: Position, state: u8) {
        self.cells[field.index(cell)] = state * ALIVE;
    }

    fn step(&mut self, field: &Field) -> u64 {
        let distances = DIRECTIONS.map(|(dx, dy)| (dy * field.width as i64 + dx) as isize);
        let mut operations = 0;
        for index in 0..self.cells.len() {
            operations += 1;
            if self.cells[index] < ALIVE {
                continue;
            }
            let mut tell = |neighbor: usize| {
                self.cells[neighbor] += 1;
                operations += 1;
            };
            let (x, y) = field.position(index);
            if (1..field.width - 1).contains(&x) && (1..field.height - 1).contains(&y) {
                distances.iter().for_each(|&distance| tell(index.wrapping_add_signed(distance)));
            } else {
                field.neighbors((x, y)).for_each(|neighbor| tell(field.index(neighbor)));
            }
        }
        for cell in &mut self.cells {
            *cell = if field.lives(*cell >= ALIVE, *cell % ALIVE) { ALIVE } else { 0 };
        }
        operations
    }
}

//! Scatter, in a one-dimensional array. It does as many operations, but each is cheaper: away
//! from the edges, a cell's neighbors are always the same distances along the array.

use super::Algorithm;
use super::simulation::{CellPosition, DIRECTIONS, Simulation};
use crate::engine::EngineKind;

const ALIVE: u8 = 10;

pub struct Flat {
    cells: Vec<u8>,
}

impl Algorithm for Flat {
    const KIND: EngineKind = EngineKind::Flat;
    const BYTES_A_CELL: u64 = 2;

    fn new(_: &Simulation, states: Vec<u8>) -> Self {
        Self { cells: states.into_iter().map(|state| state * ALIVE).collect() }
    }

    fn states(&self) -> impl Iterator<Item = u8> {
        self.cells.iter().map(|cell| cell / ALIVE)
    }

    fn get(&self, simulation: &Simulation, cell: CellPosition) -> u8 {
        self.cells[simulation.index(cell)] / ALIVE
    }

    fn set(&mut self, simulation: &Simulation, cell: CellPosition, state: u8) {
        self.cells[simulation.index(cell)] = state * ALIVE;
    }

    fn step(&mut self, simulation: &Simulation) -> u64 {
        let distances = DIRECTIONS.map(|(dx, dy)| (dy * simulation.width as i64 + dx) as isize);
        let mut operations = 0;
        for index in 0..self.cells.len() {
            operations += 1;
            if self.cells[index] < ALIVE {
                continue;
            }
            let mut add_to = |neighbor: usize| {
                self.cells[neighbor] += 1;
                operations += 1;
            };
            let (x, y) = simulation.position(index);
            if (1..simulation.width - 1).contains(&x) && (1..simulation.height - 1).contains(&y) {
                distances.iter().for_each(|&distance| add_to(index.wrapping_add_signed(distance)));
            } else {
                simulation
                    .neighbors((x, y))
                    .for_each(|neighbor| add_to(simulation.index(neighbor)));
            }
        }
        for cell in &mut self.cells {
            *cell = if simulation.lives(*cell >= ALIVE, *cell % ALIVE) { ALIVE } else { 0 };
        }
        operations
    }
}

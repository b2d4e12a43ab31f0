//! The FoxPro author's own algorithm. Most cells are dead, so instead of every cell asking its
//! neighbors, the live ones tell theirs. One array holds a cell's count, plus 10 if it is alive.

use super::Algorithm;
use super::simulation::{CellPosition, Simulation};
use crate::engine::EngineKind;

const ALIVE: u8 = 10;

pub struct Scatter {
    rows: Vec<Vec<u8>>,
}

impl Algorithm for Scatter {
    const KIND: EngineKind = EngineKind::Scatter;
    const BYTES_A_CELL: u64 = 3;

    fn new(simulation: &Simulation, states: Vec<u8>) -> Self {
        let row = |states: &[u8]| states.iter().map(|state| state * ALIVE).collect();
        Self { rows: states.chunks(simulation.width).map(row).collect() }
    }

    fn states(&self) -> impl Iterator<Item = u8> {
        self.rows.iter().flatten().map(|cell| cell / ALIVE)
    }

    fn get(&self, _: &Simulation, (x, y): CellPosition) -> u8 {
        self.rows[y][x] / ALIVE
    }

    fn set(&mut self, _: &Simulation, (x, y): CellPosition, state: u8) {
        self.rows[y][x] = state * ALIVE;
    }

    fn step(&mut self, simulation: &Simulation) -> u64 {
        let mut operations = 0;
        for y in 0..simulation.height {
            for x in 0..simulation.width {
                operations += 1;
                if self.rows[y][x] >= ALIVE {
                    for (x, y) in simulation.neighbors((x, y)) {
                        self.rows[y][x] += 1;
                        operations += 1;
                    }
                }
            }
        }
        for cell in self.rows.iter_mut().flatten() {
            *cell = if simulation.lives(*cell >= ALIVE, *cell % ALIVE) { ALIVE } else { 0 };
        }
        operations
    }
}

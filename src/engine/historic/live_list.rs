//! Visits only the live cells and their neighbors, so empty space costs nothing.

use super::Algorithm;
use super::simulation::{CellPosition, Simulation};
use crate::engine::EngineKind;

const ALIVE: u8 = 10;

pub struct LiveList {
    live: Vec<CellPosition>,
    /// As in scatter: a cell's count, plus 10 if it is alive.
    cells: Vec<u8>,
}

impl Algorithm for LiveList {
    const KIND: EngineKind = EngineKind::LiveList;
    const BYTES_A_CELL: u64 = 2 + 2 * size_of::<CellPosition>() as u64;

    fn new(simulation: &Simulation, states: Vec<u8>) -> Self {
        let live = (0..states.len()).filter(|&index| states[index] != 0);
        let live = live.map(|index| simulation.position(index)).collect();
        Self { live, cells: states.into_iter().map(|state| state * ALIVE).collect() }
    }

    fn states(&self) -> impl Iterator<Item = u8> {
        self.cells.iter().map(|cell| cell / ALIVE)
    }

    fn get(&self, simulation: &Simulation, cell: CellPosition) -> u8 {
        self.cells[simulation.index(cell)] / ALIVE
    }

    fn set(&mut self, simulation: &Simulation, cell: CellPosition, state: u8) {
        self.cells[simulation.index(cell)] = state * ALIVE;
        match state {
            0 => self.live.retain(|&other| other != cell),
            _ => self.live.push(cell),
        }
    }

    fn step(&mut self, simulation: &Simulation) -> u64 {
        let mut operations = 0;
        // A dead cell joins the list when it first hears of a live neighbor.
        for listed in 0..self.live.len() {
            for neighbor in simulation.neighbors(self.live[listed]) {
                let cell = &mut self.cells[simulation.index(neighbor)];
                if *cell == 0 {
                    self.live.push(neighbor);
                }
                *cell += 1;
                operations += 1;
            }
        }
        self.live.retain(|&position| {
            let cell = &mut self.cells[simulation.index(position)];
            *cell = if simulation.lives(*cell >= ALIVE, *cell % ALIVE) { ALIVE } else { 0 };
            operations += 1;
            *cell == ALIVE
        });
        operations
    }
}

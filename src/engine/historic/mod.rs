//! The algorithms that the FoxPro author described, written to be read.
//!
//! Each counts its operations as he did: one for a look at a cell to see whether there is work to
//! do, and one for each neighbor that is read or added to. Applying the rule is free.

mod flat;
mod live_list;
mod naive;
mod packed_byte;
mod scatter;
mod simulation;
#[cfg(test)]
mod tests;

pub use flat::Flat;
pub use live_list::LiveList;
pub use naive::Naive;
pub use packed_byte::PackedByte;
pub use scatter::Scatter;

use super::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Board, Canvas, Cells, CellsBuilder, Count, Point};
use crate::rule::Rule;
use simulation::{CellPosition, Simulation};

/// One way to store a finite board and compute its next generation.
pub trait Algorithm: Send {
    const KIND: EngineKind;
    /// The most memory that it needs for a cell.
    const BYTES_A_CELL: u64;
    /// Whether it needs a two-state rule that only counts the eight neighbors.
    const ONLY_COUNTS: bool = true;

    /// Starts from the state of each cell, in reading order.
    fn new(simulation: &Simulation, states: Vec<u8>) -> Self;

    /// The state of each cell, in reading order.
    fn states(&self) -> impl Iterator<Item = u8>;

    fn get(&self, simulation: &Simulation, cell: CellPosition) -> u8;

    /// Changes a cell to `state`, which is not the one that it has.
    fn set(&mut self, simulation: &Simulation, cell: CellPosition, state: u8);

    /// Computes a generation, and says how many operations that took.
    fn step(&mut self, simulation: &Simulation) -> u64;
}

/// An algorithm as an engine.
pub struct Historic<A> {
    simulation: Simulation,
    algorithm: A,
    operations: u64,
}

impl<A: Algorithm> Historic<A> {
    pub fn new(board: &Board, rule: &Rule, resources: Resources) -> Result<Self, EngineError> {
        let unsuited =
            |reason: &str| EngineError::Unsuited { engine: A::KIND, reason: reason.into() };
        let simulation =
            Simulation::new(board, rule).ok_or_else(|| unsuited("it needs a finite board"))?;
        if A::ONLY_COUNTS && !simulation.only_counts() {
            return Err(unsuited("it needs a two-state B/S rule on all eight neighbors"));
        }
        if (simulation.area() as u64).saturating_mul(A::BYTES_A_CELL) > resources.memory {
            return Err(EngineError::OutOfMemory { budget: resources.memory });
        }
        Ok(Self {
            algorithm: A::new(&simulation, vec![0; simulation.area()]),
            simulation,
            operations: 0,
        })
    }

    fn live(&self) -> impl Iterator<Item = (Point, u8)> {
        let live = self.algorithm.states().enumerate().filter(|&(_, state)| state != 0);
        live.map(|(index, state)| {
            let (x, y) = self.simulation.position(index);
            (Point::new(x as i64, y as i64), state)
        })
    }
}

impl<A: Algorithm> Engine for Historic<A> {
    fn kind(&self) -> EngineKind {
        A::KIND
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        let mut states = vec![0; self.simulation.area()];
        cells.try_for_each_run(|run| {
            let start = self.simulation.index((run.start.x as usize, run.start.y as usize));
            states[start..][..run.length as usize].fill(run.state);
            Ok(())
        })?;
        self.simulation.set_generation(generation);
        self.algorithm = A::new(&self.simulation, states);
        self.operations = 0;
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let wanted = u64::try_from(generations).unwrap_or(u64::MAX);
        let mut done = 0;
        while done < wanted && (done == 0 || !slice.is_over()) {
            self.operations = self.algorithm.step(&self.simulation);
            self.simulation.circumstances = self.simulation.circumstances.later(1);
            done += 1;
        }
        Ok(done.into())
    }

    fn get(&mut self, point: Point) -> u8 {
        self.algorithm.get(&self.simulation, (point.x as usize, point.y as usize))
    }

    fn set(&mut self, point: Point, state: u8) -> bool {
        if self.get(point) != state {
            self.algorithm.set(&self.simulation, (point.x as usize, point.y as usize), state);
        }
        true
    }

    fn cells(&mut self) -> Cells {
        let mut builder = CellsBuilder::default();
        self.live().for_each(|(point, state)| builder.add_run(point, 1, state));
        builder.build()
    }

    fn population(&mut self) -> Count {
        self.algorithm.states().filter(|&state| state != 0).count().into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.cells().draw(canvas);
    }

    fn operations(&self) -> Option<u64> {
        Some(self.operations)
    }
}

//! The engine for finite boards, which computes every cell of every generation.
//!
//! It keeps the board in one of three grids: [`Sideways`] for a low board under a B/S rule,
//! [`Interleaved`] for any other rule that can be bit-sliced, and [`Bytes`] for the rest.

mod bytes;
mod grid;
mod interleaved;
mod rows;
mod sideways;
#[cfg(test)]
mod tests;

use bytes::Bytes;
use grid::{Grid, GridSetup, GridSize};
use interleaved::Interleaved;
use sideways::Sideways;

use super::kernel::{CompiledRule, InstructionSet, planes_for};
use super::{Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Board, Bounds, Canvas, Cells, Count, Point};
use crate::rule::Rule;

/// The dense engine, which keeps every cell of a finite board.
pub struct Dense {
    grid: Box<dyn Grid>,
    size: GridSize,
    /// The parity of the generation.
    phase: usize,
    /// The population, if it has been counted since the last advance or load.
    population: Option<u64>,
}

impl Dense {
    pub fn new(board: &Board, rule: &Rule, resources: Resources) -> Result<Self, EngineError> {
        Self::with_instructions(board, rule, resources, InstructionSet::best())
    }

    fn with_instructions(
        board: &Board,
        rule: &Rule,
        resources: Resources,
        instructions: InstructionSet,
    ) -> Result<Self, EngineError> {
        let (width, height) = board.size().ok_or_else(|| EngineError::Unsuited {
            engine: EngineKind::Dense,
            reason: "it needs a finite board".into(),
        })?;
        let planes = planes_for(rule.states());
        let size = GridSize { width: width as usize, height: height as usize, planes };
        let setup = GridSetup { board: *board, size, resources, instructions };
        let grid: Box<dyn Grid> = match CompiledRule::new(rule) {
            CompiledRule::Bytes(phases) => Box::new(Bytes::new(setup, rule, phases)?),
            CompiledRule::Sliced(phases) => match Sideways::phases_for(&setup, &phases) {
                Some(phases) => Box::new(Sideways::new(setup, phases)?),
                None => Box::new(Interleaved::new(setup, phases)?),
            },
        };
        Ok(Self { grid, size, phase: 0, population: Some(0) })
    }
}

impl Engine for Dense {
    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError> {
        rows::load(&mut *self.grid, self.size, cells);
        self.grid.set_generation(generation);
        self.phase = generation.bit(0).into();
        self.population = None;
        Ok(())
    }

    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError> {
        let wanted = u64::try_from(generations).unwrap_or(u64::MAX);
        let mut done = 0;
        while done < wanted {
            let stepped = self.grid.advance(wanted - done, self.phase);
            self.phase ^= (stepped % 2) as usize;
            self.population = None;
            done += stepped;
            if done < wanted && slice.is_over() {
                break;
            }
        }
        Ok(done.into())
    }

    fn get(&mut self, point: Point) -> u8 {
        self.grid.get(point.x as usize, point.y as usize)
    }

    fn set(&mut self, point: Point, state: u8) -> bool {
        let old = self.get(point);
        if old != state {
            self.grid.set(point.x as usize, point.y as usize, state);
            self.population =
                self.population.map(|count| count + u64::from(state != 0) - u64::from(old != 0));
        }
        true
    }

    fn cells(&mut self) -> Cells {
        rows::cells(&*self.grid, self.size)
    }

    fn population(&mut self) -> Count {
        (*self.population.get_or_insert_with(|| self.grid.population())).into()
    }

    fn bounds(&mut self) -> Option<Bounds> {
        rows::bounds(&*self.grid, self.size).map(Bounds::from)
    }

    fn busy_share(&self) -> Option<f64> {
        self.grid.busy_share()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        rows::draw(&*self.grid, self.size, canvas);
    }
}

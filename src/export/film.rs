//! A copy of a game that is wound to each generation that is to be shown.

use crate::analysis::{AnalysisError, Control};
use crate::engine::{self, Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Count, Position};

pub struct Film<'a> {
    pub engine: Box<dyn Engine>,
    start: &'a Position,
    time: Count,
}

impl<'a> Film<'a> {
    pub fn new(start: &'a Position, resources: Resources) -> Result<Self, EngineError> {
        let mut engine = engine::open(EngineKind::Auto, &start.board, &start.rule, resources)?;
        engine.load(&start.cells, &start.generation)?;
        Ok(Self { engine, start, time: Count::ZERO })
    }

    /// Generations since the start.
    pub fn time(&self) -> &Count {
        &self.time
    }

    pub fn generation(&self) -> Count {
        &self.start.generation + &self.time
    }

    pub fn go_to(&mut self, time: Count, control: &mut Control) -> Result<(), AnalysisError> {
        if time < self.time {
            self.engine.load(&self.start.cells, &self.start.generation)?;
            self.time = Count::ZERO;
        }
        while self.time < time {
            if control.interrupt.is_raised() {
                return Err(AnalysisError::Interrupted);
            }
            let slice = Slice::new(Slice::USUAL, control.interrupt);
            self.time += self.engine.advance(&(&time - &self.time), &slice)?;
            (control.progress)((&self.time).try_into().unwrap_or(u64::MAX));
        }
        Ok(())
    }
}

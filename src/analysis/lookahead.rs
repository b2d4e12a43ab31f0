//! The copy of a game that an analysis runs ahead, and copies of its cells to go back to.

use crate::engine::{Engine, EngineError, EngineKind, Resources, RunError, Runner};
use crate::pattern::{Cells, Position};
use crate::sys::Task;

/// The cells at some time, counted from the generation that the analysis starts from.
#[derive(Clone)]
pub struct TimedCells {
    pub time: u64,
    pub cells: Cells,
}

/// A [`Runner`] whose times and populations are 64-bit numbers, which no analysis outruns.
pub struct Lookahead(Runner);

impl Lookahead {
    /// `label` names the analysis in reports of progress.
    pub fn new(
        start: &Position,
        resources: Resources,
        label: &'static str,
    ) -> Result<Self, EngineError> {
        Runner::new(EngineKind::Auto, start, resources, label).map(Self)
    }

    pub fn engine(&mut self) -> &mut dyn Engine {
        self.0.engine.as_mut()
    }

    pub fn cells(&mut self) -> Cells {
        self.engine().cells()
    }

    /// The population, or `u64::MAX` if it is greater.
    pub fn population(&mut self) -> u64 {
        self.engine().population().try_into().unwrap_or(u64::MAX)
    }

    /// The generations since the start.
    pub fn time(&self) -> u64 {
        self.0.time().try_into().unwrap_or(u64::MAX)
    }

    pub fn snapshot(&mut self) -> TimedCells {
        TimedCells { time: self.time(), cells: self.cells() }
    }

    pub fn restore(&mut self, snapshot: &TimedCells) -> Result<(), EngineError> {
        self.0.restore(&snapshot.cells, snapshot.time.into())
    }

    /// Goes back to time 0.
    pub fn rewind(&mut self) -> Result<(), EngineError> {
        self.0.rewind()
    }

    pub fn advance(&mut self, generations: u64, task: &Task) -> Result<(), RunError> {
        self.0.advance(&generations.min(u64::MAX - self.time()).into(), task)
    }
}

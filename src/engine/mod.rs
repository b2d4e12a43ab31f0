//! The ways to compute generations. The choice of engine never changes a result.

mod auto;
#[cfg(test)]
mod cell_rule_tests;
mod choice;
mod dense;
#[cfg(test)]
mod edit_tests;
#[cfg(test)]
mod endless_tests;
#[cfg(test)]
mod graph_tests;
mod hashlife;
mod historic;
mod kernel;
mod kind;
mod patch_stepper;
mod runner;
#[cfg(test)]
pub mod samples;
mod tiles;
mod window;

use std::time::{Duration, Instant};

// Other modules open engines for a position, so that none can leave out its seed.
#[cfg(not(test))]
use choice::open;
#[cfg(test)]
pub use choice::open;
pub use choice::open_for;
pub use kind::EngineKind;
pub use patch_stepper::PatchStepper;
pub use runner::{RunError, Runner, run_in_slices};
pub use tiles::{SoupTileId, SoupTiles};

use crate::pattern::{Bounds, Canvas, Cells, Count, Point};
use crate::sys::{Interrupt, Task};

/// Holds one board's cells in the form that it computes fastest. Under a B0 rule, the cells are
/// those that differ from the background.
pub trait Engine: Send {
    /// The engine that is doing the work, which is never `Auto`.
    fn kind(&self) -> EngineKind;

    /// Replaces the cells, which lie on the board and are in states of the rule. What the engine
    /// has learned stays. The generation matters to rules that ask for it, or whose background
    /// alternates. After an error, the engine must be loaded again before it is used.
    fn load(&mut self, cells: &Cells, generation: &Count) -> Result<(), EngineError>;

    /// Advances by up to `generations`, returning soon after the slice is over, and says by how
    /// many. That may be 0 in the middle of a long jump, which a call with the same count takes up
    /// again. After an error, the cells are as they were before the call.
    fn advance(&mut self, generations: &Count, slice: &Slice) -> Result<Count, EngineError>;

    /// The state of a cell, which lies on the board.
    fn get(&mut self, point: Point) -> u8;

    /// Gives a cell of the board a state of the rule, in place. Returns false, with the cells
    /// unchanged, if the engine has no room for it: the edit then takes an [`Engine::load`].
    #[must_use]
    fn set(&mut self, point: Point, state: u8) -> bool;

    /// Exports the cells, which can cost as much as dozens of generations.
    fn cells(&mut self) -> Cells;

    fn population(&mut self) -> Count;

    fn bounds(&mut self) -> Option<Bounds> {
        self.cells().bounds()
    }

    fn draw(&mut self, canvas: &mut Canvas);

    /// About how much of the board tiles would have to step, from 0 to 1, if that is cheap to tell.
    fn busy_share(&self) -> Option<f64> {
        None
    }

    /// How many operations the latest generation took. Only the historic engines count them.
    fn operations(&self) -> Option<u64> {
        None
    }
}

/// How long an engine may keep control.
pub struct Slice {
    deadline: Instant,
    interrupt: Interrupt,
    is_open_ended: bool,
}

impl Slice {
    /// Short enough that the screen stays lively.
    pub const USUAL: Duration = Duration::from_millis(10);

    /// A slice of `length` from now, which ends early if the task is interrupted.
    pub fn new(length: Duration, task: &Task) -> Self {
        Self {
            deadline: Instant::now() + length,
            interrupt: task.interrupt().clone(),
            is_open_ended: false,
        }
    }

    /// A new slice of the usual length.
    pub fn of(task: &Task) -> Self {
        Self::new(Self::USUAL, task)
    }

    /// For a run that will go on after the generations that are asked for, so that a change of
    /// engine or a search for a cycle may pay even if those are few.
    pub fn open_ended(self) -> Self {
        Self { is_open_ended: true, ..self }
    }

    /// How many generations to plan for.
    fn outlook(&self, remaining: &Count) -> Count {
        if self.is_open_ended { remaining + u64::MAX } else { remaining.clone() }
    }

    /// The start of this slice, from now.
    fn at_most(&self, length: Duration) -> Self {
        let deadline = self.deadline.min(Instant::now() + length);
        Self { deadline, interrupt: self.interrupt.clone(), ..*self }
    }

    /// Advances leg by leg until the generations are done or the slice is over. A leg is told how
    /// many remain, and says how many it did.
    fn repeat(
        &self,
        generations: &Count,
        mut leg: impl FnMut(&Count) -> Result<Count, EngineError>,
    ) -> Result<Count, EngineError> {
        let mut remaining = generations.clone();
        while remaining != Count::ZERO {
            match leg(&remaining) {
                Ok(done) => remaining -= done,
                Err(error) if remaining == *generations => return Err(error),
                // After progress, an error is left for the next call to meet.
                Err(_) => break,
            }
            if remaining != Count::ZERO && self.is_over() {
                break;
            }
        }
        Ok(generations - remaining)
    }

    /// This reads the clock, so ask no more than every few microseconds.
    pub fn is_over(&self) -> bool {
        self.interrupt.is_raised() || Instant::now() >= self.deadline
    }
}

/// What an engine may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    pub threads: usize,
    /// In bytes.
    pub memory: u64,
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            memory: crate::sys::default_memory_budget(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineError {
    #[error("{} run this game: {reason}", match engine {
        EngineKind::Auto => "no engine can".into(),
        named => format!("the {named} engine cannot"),
    })]
    Unsuited { engine: EngineKind, reason: String },
    #[error("the game needs more than its {} MB of memory; allow more with --memory", budget >> 20)]
    OutOfMemory { budget: u64 },
}

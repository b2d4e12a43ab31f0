//! Runs an engine to a generation, one slice after another, as part of a task.

use super::{Engine, EngineError, EngineKind, Resources, Slice, open_for};
use crate::pattern::{Cells, Count, Position};
use crate::sys::{Interrupted, Progress, Task, WorkCount};

/// Calls `step` until it has done `generations`, the task stops it, or it fails. `step` is given
/// the generations that remain and a new slice, and returns how many it did, which may be 0.
/// `describe` turns the generations done so far into a report of progress.
pub fn run_in_slices<E: From<Interrupted>>(
    generations: &Count,
    task: &Task,
    describe: impl Fn(&Count) -> Progress,
    mut step: impl FnMut(&Count, &Slice) -> Result<Count, E>,
) -> Result<(), E> {
    let mut remaining = generations.clone();
    while remaining != Count::ZERO {
        task.report(|| describe(&(generations - &remaining)))?;
        remaining -= step(&remaining, &Slice::of(task))?;
    }
    Ok(())
}

/// Why a run ended before its last generation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// An engine that runs a copy of a position, with no history and no hooks. Its *time* is the
/// number of generations since that position.
pub struct Runner {
    pub engine: Box<dyn Engine>,
    start_cells: Cells,
    start_generation: Count,
    time: Count,
    /// The latest time before the last [`Runner::restore`], so that progress never goes back.
    furthest: Count,
    label: &'static str,
}

impl Runner {
    /// `label` names the work in reports of progress, as "Drawing" does.
    pub fn new(
        kind: EngineKind,
        start: &Position,
        resources: Resources,
        label: &'static str,
    ) -> Result<Self, EngineError> {
        let mut engine = open_for(kind, start, resources)?;
        engine.load(&start.cells, &start.generation)?;
        let (start_cells, start_generation) = (start.cells.clone(), start.generation.clone());
        let (time, furthest) = (Count::ZERO, Count::ZERO);
        Ok(Self { engine, start_cells, start_generation, time, furthest, label })
    }

    pub fn time(&self) -> &Count {
        &self.time
    }

    pub fn generation(&self) -> Count {
        &self.start_generation + &self.time
    }

    /// Replaces the cells with those of another time.
    pub fn restore(&mut self, cells: &Cells, time: Count) -> Result<(), EngineError> {
        self.engine.load(cells, &(&self.start_generation + &time))?;
        let left = std::mem::replace(&mut self.time, time);
        self.furthest = left.max(std::mem::take(&mut self.furthest));
        Ok(())
    }

    /// Goes back to time 0.
    pub fn rewind(&mut self) -> Result<(), EngineError> {
        self.restore(&self.start_cells.clone(), Count::ZERO)
    }

    /// Runs so many more generations. After an error, the runner is wherever it had got to.
    pub fn advance(&mut self, generations: &Count, task: &Task) -> Result<(), RunError> {
        let Self { engine, time, furthest, label, .. } = self;
        let began = time.clone();
        let describe = |done: &Count| {
            let reached = (&began + done).max(furthest.clone());
            Progress::counting(*label, WorkCount::Generations(reached))
        };
        run_in_slices(generations, task, describe, |remaining, slice| {
            let done = engine.advance(remaining, slice)?;
            *time += &done;
            Ok(done)
        })
    }

    /// Goes to any time. An earlier one is reached by running again from the start.
    pub fn go_to(&mut self, time: &Count, task: &Task) -> Result<(), RunError> {
        if *time < self.time {
            self.rewind()?;
            self.furthest = Count::ZERO;
        }
        self.advance(&(time - &self.time), task)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::{Board, Point};

    #[test]
    fn a_run_goes_on_after_an_empty_slice_and_stops_with_its_task() {
        let (task, mut asked) = (Task::default(), Vec::new());
        let describe = |_: &Count| Progress::new("Working", None);
        let result = run_in_slices(&9u8.into(), &task, describe, |remaining, _| {
            asked.push(u8::try_from(remaining).unwrap());
            if asked.len() == 3 {
                task.interrupt().raise();
            }
            Ok(Count::from(asked.len() - 1))
        });
        assert_eq!((result, asked), (Err(Interrupted), vec![9, 9, 8]));
    }

    #[test]
    fn a_runner_goes_to_later_and_earlier_times() {
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        let cells: Cells = glider.into_iter().map(|(x, y)| (Point::new(x, y), 1)).collect();
        let start = Position { cells, generation: 7u8.into(), ..Position::empty(Board::INFINITE) };
        let mut runner = Runner::new(EngineKind::Auto, &start, Resources::default(), "").unwrap();
        for periods in [3u8, 1] {
            runner.go_to(&(4 * periods).into(), &Task::default()).unwrap();
            let moved = start.cells.shifted(periods.into(), periods.into());
            assert_eq!(Some(runner.engine.cells()), moved);
            assert_eq!(runner.generation(), (7 + 4 * periods).into());
        }
    }
}

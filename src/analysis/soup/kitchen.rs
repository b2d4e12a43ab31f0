//! Takes one soup from its start to its objects. Each thread of a search has one of these.

use super::convoy::Convoy;
use super::grid::{Grid, LOOK};
use super::{cells_of, rows};
use crate::analysis::AnalysisError;
use crate::analysis::ash::Ash;
use crate::analysis::catalog::Catalog;
use crate::analysis::clusters::Marks;
use crate::analysis::cycle::Trail;
use crate::analysis::orbit::Object;
use crate::analysis::settle::prove_on_plane;
use crate::analysis::shape::ShapeStepper;
use crate::analysis::survey::contents;
use crate::analysis::work::{Moment, Odometer, Runner, pause};
use crate::engine::Resources;
use crate::engine::kernel::{InstructionSet, Life, Stepper};
use crate::pattern::{Board, CellsBuilder, Count, Position};
use crate::rule::Rule;

/// A soup that has not settled by this generation is given up.
const MAX_AGE: u64 = 100_000;
/// So is one that has this many cells, or this many tiles awake.
const MAX_POPULATION: u64 = 100_000;
const MAX_AWAKE: usize = 2000;
/// Every so many generations, ships are taken off the grid, and its population is counted.
const RECRUITING: u64 = 3 * LOOK;
const WEIGHING: u64 = 64 * LOOK;
/// The grid finds only oscillators that hold together in some phase, and of at most this period.
const MAX_QUICK_PERIOD: u64 = 32;
/// So the general method takes over after so many failures in a row, or at this age.
const MAX_QUICK_FAILURES: u32 = 7;
const MAX_QUICK_AGE: u64 = 24_000;

pub struct Kitchen {
    catalog: Catalog,
    stepper: Stepper,
    instructions: InstructionSet,
    grid: Grid,
    resources: Resources,
    /// Opened when it is first needed, which under Conway's rule is rare.
    runner: Option<Runner>,
}

enum Quick {
    Settled(Ash),
    Exploded,
    Undecided(Moment),
}

impl Kitchen {
    pub fn new(rule: &Rule, resources: Resources) -> Self {
        let [stepper, _] = Stepper::phases(rule);
        let catalog = Catalog::new(ShapeStepper::new(rule, &Count::ZERO));
        let instructions = InstructionSet::best();
        Self { catalog, stepper, instructions, grid: Grid::default(), resources, runner: None }
    }

    pub fn stepper(&self) -> &ShapeStepper {
        &self.catalog.stepper
    }

    /// The objects that a soup settles into, or `None` if it does not.
    pub async fn cook(
        &mut self,
        seed: &str,
        index: u64,
    ) -> Result<Option<Vec<Object>>, AnalysisError> {
        let rows = rows(seed, index);
        let moment = match self.cook_on_grid(rows).await {
            Quick::Settled(ash) => return Ok(Some(ash.objects(&mut self.catalog).await)),
            Quick::Exploded => return Ok(None),
            Quick::Undecided(moment) => moment,
        };
        let runner = match &mut self.runner {
            Some(runner) => runner,
            absent => {
                let empty = Position {
                    rule: self.catalog.stepper.rule().clone(),
                    ..Position::empty(Board::INFINITE)
                };
                absent.insert(Runner::new(&empty, self.resources, &Odometer::default())?)
            }
        };
        runner.restore(&moment)?;
        let trail = &mut Trail::new(moment);
        let found =
            prove_on_plane(runner, &mut self.catalog, MAX_AGE, MAX_POPULATION, trail).await?;
        let Some((moment, proof)) = found else { return Ok(None) };
        let contents =
            contents(&proof, &moment, &Board::INFINITE, runner, &mut self.catalog).await?;
        Ok(contents.unclassified.is_empty().then_some(contents.objects))
    }

    async fn cook_on_grid(&mut self, rows: [u16; 16]) -> Quick {
        if self.stepper().beat() != 1 || !matches!(self.stepper, Stepper::Life | Stepper::Counts(_))
        {
            return Quick::Undecided(Moment { time: 0, cells: cells_of(rows) });
        }
        self.grid.load(rows);
        let mut convoy = Convoy::default();
        // How many cells were changing at the last looks, the latest first.
        let mut stirs: [u32; 7] = std::array::from_fn(|look| u32::MAX - look as u32);
        let (mut time, mut failures, mut next_attempt) = (0u64, 0, 0);
        while time < MAX_QUICK_AGE && failures < MAX_QUICK_FAILURES {
            stirs.rotate_right(1);
            stirs[0] = match &self.stepper {
                Stepper::Counts(masks) => self.grid.run(self.instructions, &**masks),
                _ => self.grid.run(self.instructions, &Life),
            };
            time += LOOK;
            convoy.advance(&mut self.grid, time);
            if time.is_multiple_of(RECRUITING) {
                convoy.recruit(&mut self.grid, time, &mut self.catalog).await;
            }
            // Five looks apart, the periods 5, 15 and 30 repeat too.
            let looks_settled =
                stirs[0] == 0 || [1, 5].iter().any(|&lag| stirs[..2] == stirs[lag..lag + 2]);
            // A maze changes only along its rim, so few of its tiles are awake.
            let is_huge = time.is_multiple_of(WEIGHING) && self.grid.population() > MAX_POPULATION;
            if self.grid.awake() > MAX_AWAKE || is_huge {
                return Quick::Exploded;
            } else if !looks_settled {
                (failures, next_attempt) = (0, 0);
            } else if time >= next_attempt {
                let mut marks = Marks::default();
                self.grid.for_each_row(|start, bits| marks.add_row(start, bits));
                convoy.for_each_row(time, |start, bits| marks.add_row(start, bits));
                if let Some(ash) =
                    Ash::find(marks, |_| 1, time, MAX_QUICK_PERIOD, &mut self.catalog).await
                {
                    return Quick::Settled(ash);
                }
                next_attempt = time + (LOOK << failures);
                failures += 1;
            }
            pause().await;
        }
        let mut builder = CellsBuilder::default();
        self.grid.for_each_row(|start, bits| builder.add_bits(start, 0, bits));
        convoy.for_each_row(time, |start, bits| builder.add_bits(start, 0, bits));
        Quick::Undecided(Moment { time, cells: builder.build() })
    }
}

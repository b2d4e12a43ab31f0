//! Takes one soup from its start to its objects. Each thread of a search has one of these.

use super::escaped_ships::EscapedShips;
use super::seed::{cells_of, rows};
use crate::analysis::AnalysisError;
use crate::analysis::ash::Ash;
use crate::analysis::catalog::OrbitCatalog;
use crate::analysis::clusters::PointSet;
use crate::analysis::cycle::RestartPoints;
use crate::analysis::lookahead::{Lookahead, TimedCells};
use crate::analysis::orbit::Object;
use crate::analysis::settle::prove_on_plane;
use crate::analysis::shape::ShapeStepper;
use crate::analysis::survey::contents;
use crate::engine::{Resources, SoupTiles};
use crate::pattern::{Board, CellsBuilder, Count, Position};
use crate::rule::Rule;
use crate::sys::{Interrupted, Task};

/// A soup that has not settled by this generation is given up.
const MAX_AGE: u64 = 100_000;
/// A soup with more cells than this counts as unsettled.
const MAX_POPULATION: u64 = 100_000;
/// A soup with more tiles awake than this counts as unsettled.
const MAX_AWAKE: usize = 2000;
/// The generations between attempts to take escaping ships off the grid.
const SHIP_CHECK_INTERVAL: u64 = 3 * SoupTiles::STEP;
/// The generations between counts of the population.
const POPULATION_CHECK_INTERVAL: u64 = 64 * SoupTiles::STEP;
/// The quick method finds only oscillators of at most this period that are connected in some phase.
const MAX_QUICK_PERIOD: u64 = 32;
/// The general method takes over once the quick one has failed this many times in a row.
const MAX_QUICK_FAILURES: u32 = 7;
/// The general method takes over at this generation.
const MAX_QUICK_AGE: u64 = 24_000;

/// Runs soups until they settle: first by a quick method on [`SoupTiles`], and if that cannot
/// decide, by the general method that a census of any pattern uses.
pub struct SoupRunner {
    catalog: OrbitCatalog,
    /// The fast engine, if it can run the rule.
    grid: Option<SoupTiles>,
    resources: Resources,
    /// The general method's engine. It is opened when first needed, which under Conway's rule is
    /// rare.
    runner: Option<Lookahead>,
}

/// What the quick method made of a soup.
enum QuickResult {
    Settled(Ash),
    Exploded,
    Undecided(TimedCells),
}

impl SoupRunner {
    pub fn new(rule: &Rule, resources: Resources) -> Self {
        let catalog = OrbitCatalog::new(ShapeStepper::new(rule, &Count::ZERO));
        Self { catalog, grid: SoupTiles::new(rule), resources, runner: None }
    }

    pub fn stepper(&self) -> &ShapeStepper {
        &self.catalog.stepper
    }

    /// The objects that a soup settles into, or `None` if it does not.
    pub fn run_soup(
        &mut self,
        seed: &str,
        index: u64,
        task: &Task,
    ) -> Result<Option<Vec<Object>>, AnalysisError> {
        let rows = rows(seed, index);
        let snapshot = match self.run_on_grid(rows, task)? {
            QuickResult::Settled(ash) => return Ok(Some(ash.objects(&mut self.catalog, task)?)),
            QuickResult::Exploded => return Ok(None),
            QuickResult::Undecided(snapshot) => snapshot,
        };
        let runner = match &mut self.runner {
            Some(runner) => runner,
            absent => {
                let empty = Position {
                    rule: self.catalog.stepper.rule().clone(),
                    ..Position::empty(Board::INFINITE)
                };
                absent.insert(Lookahead::new(&empty, self.resources, "Searching")?)
            }
        };
        runner.restore(&snapshot)?;
        let restart_points = &mut RestartPoints::new(snapshot);
        let found = prove_on_plane(
            runner,
            &mut self.catalog,
            MAX_AGE,
            MAX_POPULATION,
            restart_points,
            task,
        )?;
        let Some((snapshot, proof)) = found else { return Ok(None) };
        let contents =
            contents(&proof, &snapshot, &Board::INFINITE, runner, &mut self.catalog, task)?;
        Ok(contents.unclassified.is_empty().then_some(contents.objects))
    }

    fn run_on_grid(&mut self, rows: [u16; 16], task: &Task) -> Result<QuickResult, Interrupted> {
        let Some(grid) = &mut self.grid else {
            return Ok(QuickResult::Undecided(TimedCells { time: 0, cells: cells_of(rows) }));
        };
        grid.load(rows);
        let mut ships = EscapedShips::default();
        // How many cells were changing after each of the last steps, the latest first.
        let mut changes: [u32; 7] = std::array::from_fn(|age| u32::MAX - age as u32);
        let (mut time, mut failures, mut next_attempt) = (0u64, 0, 0);
        while time < MAX_QUICK_AGE && failures < MAX_QUICK_FAILURES {
            changes.rotate_right(1);
            changes[0] = grid.advance();
            time += SoupTiles::STEP;
            ships.advance(grid, time);
            if time.is_multiple_of(SHIP_CHECK_INTERVAL) {
                ships.remove_escaping(grid, time, &mut self.catalog, task)?;
            }
            // Five steps apart, the periods 5, 15 and 30 repeat too.
            let looks_settled =
                changes[0] == 0 || [1, 5].iter().any(|&lag| changes[..2] == changes[lag..lag + 2]);
            // A maze changes only along its border, so few of its tiles are awake.
            let is_huge = time.is_multiple_of(POPULATION_CHECK_INTERVAL)
                && grid.population() > MAX_POPULATION;
            if grid.awake() > MAX_AWAKE || is_huge {
                return Ok(QuickResult::Exploded);
            } else if !looks_settled {
                (failures, next_attempt) = (0, 0);
            } else if time >= next_attempt {
                let mut marks = PointSet::default();
                grid.for_each_row(|start, bits| marks.add_row(start, bits));
                ships.for_each_row(time, |start, bits| marks.add_row(start, bits));
                if let Some(ash) =
                    Ash::find(marks, |_| 1, time, MAX_QUICK_PERIOD, &mut self.catalog, task)?
                {
                    return Ok(QuickResult::Settled(ash));
                }
                next_attempt = time + (SoupTiles::STEP << failures);
                failures += 1;
            }
            task.check()?;
        }
        let mut builder = CellsBuilder::default();
        grid.for_each_row(|start, bits| builder.add_bits(start, 0, bits));
        ships.for_each_row(time, |start, bits| builder.add_bits(start, 0, bits));
        Ok(QuickResult::Undecided(TimedCells { time, cells: builder.build() }))
    }
}

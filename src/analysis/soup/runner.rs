//! Takes one soup from its start to its objects. Each thread of a search has one of these.

use super::linear_growth::{SoupActivity, activity};
use super::quick_run::{MAX_POPULATION, QuickResult, QuickRun};
use super::source::SoupStart;
use crate::analysis::AnalysisError;
use crate::analysis::catalog::OrbitCatalog;
use crate::analysis::cycle::RestartPoints;
use crate::analysis::lookahead::{Lookahead, TimedCells};
use crate::analysis::orbit::Object;
use crate::analysis::settle::{Proof, first_settled, prove_on_plane};
use crate::analysis::shape::{ShapeStepper, can_list};
use crate::analysis::survey::contents;
use crate::engine::{Resources, SoupTiles};
use crate::pattern::{Board, Count, Position};
use crate::rule::Rule;
use crate::sys::Task;

/// A soup that has not settled by the first of these generations is counted there if it grows
/// linearly, which gives about as much debris as apgsearch counts. At the second, it is that or
/// given up.
const AGES: [u64; 2] = [32_760, MAX_AGE];
const MAX_AGE: u64 = 100_000;
/// Common objects are soon learned again, so a small catalog keeps a long search's memory level.
const MAX_CATALOG_CELLS: usize = 100_000;
/// The general engine is opened afresh after so many soups, which frees all that it has remembered.
const SOUPS_PER_ENGINE: u32 = 256;

/// Runs soups until they settle: first by a [`QuickRun`], and if that cannot decide, by the general
/// method that a census of any pattern uses.
pub struct SoupRunner {
    catalog: OrbitCatalog,
    /// The fast engine, if it can run the rule.
    grid: Option<SoupTiles>,
    general: GeneralEngine,
}

/// The general method's engine. It is opened when first needed, which under Conway's rule is rare.
struct GeneralEngine {
    empty: Position,
    resources: Resources,
    runner: Option<Lookahead>,
    soups_seen: u32,
}

/// What a soup has left.
pub struct SoupRemains {
    objects: Vec<Object>,
    /// The code of each source of linear growth.
    growth: Vec<String>,
    /// A generation by which it had settled, unless it grows.
    pub settled_by: Option<u64>,
}

impl SoupRunner {
    pub fn new(rule: &Rule, resources: Resources) -> Self {
        let mut catalog = OrbitCatalog::new(ShapeStepper::new(rule, &Count::ZERO));
        catalog.max_cells = MAX_CATALOG_CELLS;
        let empty = Position { rule: rule.clone(), ..Position::empty(Board::INFINITE) };
        Self {
            catalog,
            grid: SoupTiles::new(rule),
            general: GeneralEngine { empty, resources, runner: None, soups_seen: 0 },
        }
    }

    pub fn apgcodes<'a>(&'a self, remains: &'a SoupRemains) -> impl Iterator<Item = &'a str> {
        let objects = remains.objects.iter().map(|object| object.apgcode(&self.catalog.stepper));
        objects.chain(remains.growth.iter().map(String::as_str))
    }

    /// What a soup leaves, or `None` if it neither settles nor grows linearly.
    pub fn run_soup(
        &mut self,
        soup: &SoupStart,
        task: &Task,
    ) -> Result<Option<SoupRemains>, AnalysisError> {
        self.general.soups_seen = (self.general.soups_seen + 1) % SOUPS_PER_ENGINE;
        if self.general.soups_seen == 0 {
            self.general.runner = None;
        }
        let catalog = &mut self.catalog;
        let settled =
            |objects, time| SoupRemains { objects, growth: Vec::new(), settled_by: Some(time) };
        let mut snapshot = match (soup, &mut self.grid) {
            (SoupStart::Rows(rows), Some(grid)) => {
                let mut run = QuickRun::new(grid, rows);
                match run.settle(AGES[0], catalog, task)? {
                    QuickResult::Settled(ash) => {
                        return Ok(Some(settled(ash.objects(catalog, task)?, run.settled_by())));
                    }
                    QuickResult::Exploded => return Ok(None),
                    QuickResult::Undecided => run.snapshot(),
                }
            }
            _ => TimedCells { time: 0, cells: soup.to_cells() },
        };
        let runner = self.general.open()?;
        for age in AGES {
            if snapshot.time < age {
                runner.restore(&snapshot)?;
                let restart_points = &mut RestartPoints::new(snapshot);
                let found =
                    prove_on_plane(runner, catalog, age, MAX_POPULATION, restart_points, task)?;
                if let Some((snapshot, proof)) = found {
                    let left =
                        contents(&proof, &snapshot, &Board::INFINITE, runner, catalog, task)?;
                    return Ok(left
                        .unclassified
                        .is_empty()
                        .then(|| settled(left.objects, snapshot.time)));
                }
                if runner.population() > MAX_POPULATION {
                    return Ok(None);
                }
                // The proof has looked further, by an amount that must not show in the counts.
                let earlier = std::iter::from_fn(|| restart_points.pop()).find(|it| it.time <= age);
                let Some(earlier) = earlier else { return Ok(None) };
                runner.restore(&earlier)?;
                runner.advance(age - earlier.time, task)?;
                snapshot = runner.snapshot();
            }
            if !can_list(&snapshot.cells) {
                return Ok(None);
            }
            match activity(&snapshot, runner, catalog, task)? {
                SoupActivity::Linear(objects, growth) => {
                    return Ok(Some(SoupRemains { objects, growth, settled_by: None }));
                }
                SoupActivity::Widespread => break,
                SoupActivity::Undecided => {}
            }
        }
        Ok(None)
    }

    /// The first generation at which a soup has settled, as a census of it would give.
    pub fn lifespan(
        &mut self,
        soup: &SoupStart,
        settled_by: u64,
        task: &Task,
    ) -> Result<u64, AnalysisError> {
        let (catalog, runner) = (&mut self.catalog, self.general.open()?);
        let start = TimedCells { time: 0, cells: soup.to_cells() };
        if let (SoupStart::Rows(rows), Some(grid)) = (soup, &mut self.grid)
            && let QuickResult::Settled(ash) =
                QuickRun::new(grid, rows).settle(AGES[0], catalog, task)?
        {
            // Most have settled just before that was noticed, so bisection starts from there.
            let (mut run, mut restart_points) =
                (QuickRun::new(grid, rows), RestartPoints::new(start));
            for margin in [1536, 192, 0] {
                while run.time + margin < settled_by {
                    run.step(catalog, task)?;
                }
                restart_points.add(run.snapshot());
            }
            let proof = Proof::Ash(ash);
            return Ok(proof
                .earliest(run.snapshot(), restart_points, runner, &catalog.stepper, task)?
                .time);
        }
        runner.restore(&start)?;
        let position = Position {
            cells: start.cells,
            rule: catalog.stepper.rule().clone(),
            ..Position::empty(Board::INFINITE)
        };
        let found = first_settled(&position, 2 * MAX_AGE, u64::MAX, runner, catalog, task)?;
        Ok(found.map_or(settled_by, |(settled, _)| settled.time))
    }
}

impl GeneralEngine {
    fn open(&mut self) -> Result<&mut Lookahead, AnalysisError> {
        Ok(match &mut self.runner {
            Some(runner) => runner,
            absent => absent.insert(Lookahead::new(&self.empty, self.resources, "Searching")?),
        })
    }
}

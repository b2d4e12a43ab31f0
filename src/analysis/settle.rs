//! Finds the first generation at which a game has settled.
//!
//! First it runs ahead until it has a proof that the game is settled by now. Once settled, a game
//! stays so, and the first such generation is then found by bisection.

use super::AnalysisError;
use super::ash::Ash;
use super::assumptions::rule_period;
use super::catalog::OrbitCatalog;
use super::clusters::PointSet;
use super::cycle::{self, RestartPoints};
use super::extinction::time_of_death;
use super::least_period::least_period;
use super::lookahead::{Lookahead, TimedCells};
use super::shape::{ShapeStepper, can_list};
use super::unmarked::unmarked;
use crate::engine::Resources;
use crate::pattern::{Cells, Count, Point, Position};
use crate::sys::Task;

/// No limit is taken to be higher than this, which keeps the arithmetic on times in range.
const MAX_LIMIT: u64 = 1 << 56;

/// What a settled game does from then on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndState {
    Died,
    /// Nothing changes, except that ships may be escaping from still lifes.
    Still,
    Cycling,
}

/// When a game settles, and into what.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    /// The game at the first settled generation that is not before the one it was given at, without
    /// its marks.
    pub position: Position,
    pub period: Count,
    pub end_state: EndState,
    /// Whether ships are flying off across the plane.
    pub has_ships: bool,
}

/// Where the game settles, or `None` if it does not within `limit` more generations. Under a rule
/// that never repeats, anything but the game's death is an error.
pub fn settle(
    position: &Position,
    limit: u64,
    resources: Resources,
    task: &Task,
) -> Result<Option<Settled>, AnalysisError> {
    let position = &unmarked(position, resources, task)?;
    if let Err(refusal) = rule_period(&position.rule) {
        return death(position, limit, resources, task)?.map(Some).ok_or(refusal);
    }
    let (mut catalog, position) = OrbitCatalog::for_game(position);
    let mut runner = Lookahead::new(&position, resources, "Looking ahead")?;
    let found = first_settled(&position, limit, u64::MAX, &mut runner, &mut catalog, task)?;
    Ok(found.map(|(snapshot, proof)| proof.describe(&position, snapshot, &catalog)))
}

/// Where the game dies for good, if it does within `limit` more generations.
fn death(
    position: &Position,
    limit: u64,
    resources: Resources,
    task: &Task,
) -> Result<Option<Settled>, AnalysisError> {
    if position.rule.has_birth_from_nothing() {
        return Ok(None);
    }
    let mut runner = Lookahead::new(position, resources, "Looking ahead")?;
    Ok(time_of_death(&mut runner, limit, task)?.map(|time| {
        let generation = &position.generation + time;
        let position = Position { cells: Cells::default(), generation, ..position.clone() };
        Settled { position, period: 1u8.into(), end_state: EndState::Died, has_ships: false }
    }))
}

/// Why a game is known to have settled.
pub enum Proof {
    /// The whole board comes round again after so many generations.
    Cycle(u64),
    /// The pattern is made of periodic objects that never disturb each other.
    Ash(Ash),
}

impl Proof {
    /// What this proof says of the game that began at `start` and has settled at `snapshot`.
    pub fn describe(
        &self,
        start: &Position,
        snapshot: TimedCells,
        catalog: &OrbitCatalog,
    ) -> Settled {
        let (period, has_ships) = match self {
            Self::Cycle(period) => (Count::from(*period), false),
            Self::Ash(ash) => {
                (ash.period(), ash.clusters().iter().any(|cluster| cluster.is_ship()))
            }
        };
        let only_ships =
            matches!(self, Self::Ash(ash) if ash.clusters().iter().all(|one| one.is_ship()));
        // A rule that makes cells out of nothing may pass through an empty board.
        let stays_empty = period == 1u8.into() || start.rule.alternates();
        let end_state = match snapshot.cells.is_empty() && stays_empty {
            true => EndState::Died,
            false
                if period == 1u8.into()
                    && !only_ships
                    && catalog.stepper.background_period() == 1 =>
            {
                EndState::Still
            }
            false => EndState::Cycling,
        };
        let generation = &start.generation + snapshot.time;
        let cells = catalog.compression.true_cells(snapshot.cells);
        let position = Position { cells, generation, ..start.clone() };
        Settled { position, period, end_state, has_ships }
    }

    /// The first generation at which this holds, by bisection between `settled`, where it does, and
    /// the earlier snapshots.
    pub fn earliest(
        &self,
        mut settled: TimedCells,
        mut restart_points: RestartPoints,
        runner: &mut Lookahead,
        stepper: &ShapeStepper,
        task: &Task,
    ) -> Result<TimedCells, AnalysisError> {
        while let Some(mut unsettled) = restart_points.pop() {
            if self.holds_at(&unsettled, runner, stepper, task)? {
                settled = unsettled;
                continue;
            }
            while settled.time - unsettled.time > 1 {
                runner.restore(&unsettled)?;
                runner.advance((settled.time - unsettled.time) / 2, task)?;
                let middle = runner.snapshot();
                let holds = self.holds_at(&middle, runner, stepper, task)?;
                *(if holds { &mut settled } else { &mut unsettled }) = middle;
            }
            break;
        }
        Ok(settled)
    }

    /// Whether the game had already settled, in the way that this proves, at an earlier snapshot.
    fn holds_at(
        &self,
        snapshot: &TimedCells,
        runner: &mut Lookahead,
        stepper: &ShapeStepper,
        task: &Task,
    ) -> Result<bool, AnalysisError> {
        match self {
            Self::Cycle(period) => {
                runner.restore(snapshot)?;
                runner.advance(*period, task)?;
                Ok(runner.cells() == snapshot.cells)
            }
            Self::Ash(ash) => {
                let mut population = 0;
                for cluster in ash.clusters() {
                    let shape = cluster.at(snapshot.time);
                    if shape
                        .cells()
                        .iter()
                        .any(|cell| snapshot.cells.get(cell.point()) != cell.state)
                    {
                        return Ok(false);
                    }
                    population += shape.len();
                }
                Ok(snapshot.cells.population() == population.into()
                    && ash.is_collision_free_from(snapshot.time, stepper, task)?)
            }
        }
    }
}

/// The first settled generation within `limit`, and its proof. The runner must be at time 0. On the
/// plane, the search also gives up once the population passes `max_population`.
pub fn first_settled(
    position: &Position,
    limit: u64,
    max_population: u64,
    runner: &mut Lookahead,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<Option<(TimedCells, Proof)>, AnalysisError> {
    let limit = limit.min(MAX_LIMIT).min(catalog.compression.max_generations());
    let mut restart_points =
        RestartPoints::new(TimedCells { time: 0, cells: position.cells.clone() });
    let Position { board, rule, .. } = position;
    let found = if board.width.is_none() && board.height.is_none() && !rule.sees_circumstances() {
        prove_on_plane(runner, catalog, limit, max_population, &mut restart_points, task)?
    } else {
        let is_on_plane = board.width.is_none() && board.height.is_none();
        let found = cycle::find(
            runner,
            rule_period(rule)?,
            limit,
            if is_on_plane { max_population } else { u64::MAX },
            &mut restart_points,
            task,
        )?;
        found.map(|(snapshot, period)| (snapshot, Proof::Cycle(period)))
    };
    let Some((settled, mut proof)) = found else { return Ok(None) };
    let settled = proof.earliest(settled, restart_points, runner, &catalog.stepper, task)?;
    if let Proof::Cycle(period) = &mut proof
        && rule.uses_time()
    {
        (*period, _) = least_period(&settled, (*period, Point::ORIGIN), runner, task)?;
    }
    Ok((settled.time <= limit).then_some((settled, proof)))
}

/// Runs on until it can prove that the pattern has settled. It looks somewhat past `limit`,
/// because ships that have only just left are hard to tell from what they left.
pub fn prove_on_plane(
    runner: &mut Lookahead,
    catalog: &mut OrbitCatalog,
    limit: u64,
    max_population: u64,
    restart_points: &mut RestartPoints,
    task: &Task,
) -> Result<Option<(TimedCells, Proof)>, AnalysisError> {
    /// Most attempts at a proof watch this many generations, which is enough for common objects.
    const MIN_WINDOW: u64 = 8;
    const MAX_WINDOW: u64 = 1 << 14;
    let end = limit + limit / 16 + 512;
    /// A pattern that grew at this many attempts in a row, and after the limit too, is not ash.
    const MIN_GROWTH_STREAK: u32 = 8;
    let (mut peak, mut streak) = (u64::MAX, 0);
    for attempt in 0u32.. {
        let snapshot = runner.snapshot();
        let population = runner.population();
        if population > max_population {
            break;
        }
        let is_last = snapshot.time >= end || !can_list(&snapshot.cells);
        // Watching costs far more than computing, so the time given to it is a share of the run.
        let affordable = |effort: u64| effort.saturating_mul(64) / population.max(1024);
        // A run gets this far only by long jumps, which cost next to nothing.
        let long_window_interval = if snapshot.time > 16 * MAX_WINDOW { 24 } else { 3 };
        let window = match attempt % long_window_interval {
            _ if is_last => affordable(snapshot.time.max(1 << 16)),
            2 => affordable(snapshot.time).max((snapshot.time / 4).min(128)),
            _ => MIN_WINDOW,
        };
        // What has settled soon stops reaching new peaks, so a gun need hardly be watched.
        streak = if population > peak { streak + 1 } else { 0 };
        let is_growing = match is_last {
            true => streak >= MIN_GROWTH_STREAK && population - peak > peak / 32,
            false => streak > 0,
        };
        peak = if attempt == 0 { population } else { peak.max(population) };
        if !is_growing
            && let Some(proof) = try_to_prove(
                runner,
                &snapshot,
                window.clamp(MIN_WINDOW, MAX_WINDOW),
                catalog,
                task,
            )?
        {
            return Ok(Some((snapshot, proof)));
        }
        if is_last {
            break;
        }
        let stop = if runner.time() < limit { limit } else { end };
        let next = (snapshot.time + (snapshot.time / 4).max(32)).min(stop);
        restart_points.add(snapshot);
        runner.advance(next.saturating_sub(runner.time()), task)?;
    }
    Ok(None)
}

/// Tries to prove that the game has settled at `snapshot`, from the next `window` generations.
fn try_to_prove(
    runner: &mut Lookahead,
    snapshot: &TimedCells,
    window: u64,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<Option<Proof>, AnalysisError> {
    let mut visited = can_list(&snapshot.cells).then(PointSet::default);
    let mut cells = snapshot.cells.clone();
    for elapsed in 1..=window {
        if let Some(visited) = &mut visited {
            visited.add_cells(&cells);
        }
        runner.advance(1, task)?;
        cells = runner.cells();
        // This also finds the oscillators that are too large to take apart.
        if (elapsed.is_multiple_of(catalog.stepper.background_period()) || cells.is_empty())
            && cells == snapshot.cells
        {
            return Ok(Some(Proof::Cycle(elapsed)));
        }
    }
    let Some(visited) = visited else { return Ok(None) };
    // An oscillator that holds together in every phase is found even if the window is shorter.
    let max_period = window.max(32);
    let ash = Ash::find(
        visited,
        |point| snapshot.cells.get(point),
        snapshot.time,
        max_period,
        catalog,
        task,
    )?;
    Ok(ash.map(Proof::Ash))
}

/// For how many generations from now the pattern on the plane is sure to be only simple objects
/// that keep apart. That is 0 if it is anything else, or large. This moves the runner on a little.
pub fn time_to_first_collision(
    runner: &mut Lookahead,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<u64, AnalysisError> {
    const WINDOW: u64 = 64;
    const MAX_CELLS: u64 = 20_000;
    let TimedCells { time, cells } = runner.snapshot();
    if runner.population() > MAX_CELLS || !can_list(&cells) {
        return Ok(0);
    }
    let mut visited = PointSet::default();
    for _ in 0..WINDOW {
        visited.add_cells(&runner.cells());
        runner.advance(1, task)?;
    }
    Ok(match Ash::gather(visited, |point| cells.get(point), time, WINDOW, catalog, task)? {
        Some(ash) => ash.time_to_encounter(&catalog.stepper, task)?,
        None => 0,
    })
}

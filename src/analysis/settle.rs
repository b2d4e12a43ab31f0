//! Finds the first generation at which a game has settled.
//!
//! First it runs ahead until it has a proof that the game is settled by now. Once settled, a game
//! stays so, and the first such generation is then found by bisection.

use super::AnalysisError;
use super::ash::Ash;
use super::catalog::OrbitCatalog;
use super::clusters::PointSet;
use super::cycle::{self, Trail};
use super::lookahead::{Lookahead, Snapshot};
use super::shape::{ShapeStepper, can_list};
use crate::engine::Resources;
use crate::pattern::{Count, Position};
use crate::sys::Task;

/// No limit is taken to be higher than this, which keeps the arithmetic on times in range.
const MAX_LIMIT: u64 = 1 << 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndState {
    Died,
    /// Nothing changes, except that ships may be escaping from still lifes.
    Still,
    Cycling,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    /// The game at the first settled generation that is not before the one it was given at.
    pub position: Position,
    pub period: Count,
    pub end_state: EndState,
    /// Whether ships are flying off across the plane.
    pub has_ships: bool,
}

/// Where the game settles, or `None` if it does not within `limit` more generations.
pub fn settle(
    position: &Position,
    limit: u64,
    resources: Resources,
    task: &Task,
) -> Result<Option<Settled>, AnalysisError> {
    let (mut catalog, position) = OrbitCatalog::for_game(position);
    let mut runner = Lookahead::new(&position, resources, "Looking ahead")?;
    let found = first_settled(&position, limit, u64::MAX, &mut runner, &mut catalog, task)?;
    Ok(found.map(|(moment, proof)| proof.describe(&position, moment, &catalog)))
}

/// Why a game is known to have settled.
pub enum Proof {
    /// The whole board comes round again after so many generations.
    Cycle(u64),
    Ash(Ash),
}

impl Proof {
    pub fn describe(&self, start: &Position, moment: Snapshot, catalog: &OrbitCatalog) -> Settled {
        let (period, has_ships) = match self {
            Self::Cycle(period) => (Count::from(*period), false),
            Self::Ash(ash) => {
                (ash.period(), ash.clusters().iter().any(|cluster| cluster.is_ship()))
            }
        };
        let only_ships =
            matches!(self, Self::Ash(ash) if ash.clusters().iter().all(|one| one.is_ship()));
        let end_state = match moment.cells.is_empty() {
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
        let generation = &start.generation + moment.time;
        let cells = catalog.compression.true_cells(moment.cells);
        let position = Position { cells, generation, ..start.clone() };
        Settled { position, period, end_state, has_ships }
    }

    fn holds_at(
        &self,
        moment: &Snapshot,
        runner: &mut Lookahead,
        stepper: &ShapeStepper,
        task: &Task,
    ) -> Result<bool, AnalysisError> {
        match self {
            Self::Cycle(period) => {
                runner.restore(moment)?;
                runner.advance(*period, task)?;
                Ok(runner.cells() == moment.cells)
            }
            Self::Ash(ash) => {
                let mut population = 0;
                for cluster in ash.clusters() {
                    let shape = cluster.at(moment.time);
                    if shape.cells().iter().any(|cell| moment.cells.get(cell.point()) != cell.state)
                    {
                        return Ok(false);
                    }
                    population += shape.len();
                }
                Ok(moment.cells.population() == population.into()
                    && ash.is_peaceful_from(moment.time, stepper, task)?)
            }
        }
    }
}

/// The runner must be at time 0. On the plane, it gives up past `max_population` too.
pub fn first_settled(
    position: &Position,
    limit: u64,
    max_population: u64,
    runner: &mut Lookahead,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<Option<(Snapshot, Proof)>, AnalysisError> {
    let limit = limit.min(MAX_LIMIT).min(catalog.compression.max_generations());
    let mut trail = Trail::new(Snapshot { time: 0, cells: position.cells.clone() });
    let found = if position.board.width.is_none() && position.board.height.is_none() {
        prove_on_plane(runner, catalog, limit, max_population, &mut trail, task)?
    } else {
        let found =
            cycle::find(runner, catalog.stepper.background_period(), limit, &mut trail, task)?;
        found.map(|(moment, period)| (moment, Proof::Cycle(period)))
    };
    let Some((mut settled, proof)) = found else { return Ok(None) };
    while let Some(mut unsettled) = trail.pop() {
        if proof.holds_at(&unsettled, runner, &catalog.stepper, task)? {
            settled = unsettled;
            continue;
        }
        while settled.time - unsettled.time > 1 {
            runner.restore(&unsettled)?;
            runner.advance((settled.time - unsettled.time) / 2, task)?;
            let middle = runner.snapshot();
            let holds = proof.holds_at(&middle, runner, &catalog.stepper, task)?;
            *(if holds { &mut settled } else { &mut unsettled }) = middle;
        }
        break;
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
    trail: &mut Trail,
    task: &Task,
) -> Result<Option<(Snapshot, Proof)>, AnalysisError> {
    /// Most looks are this short, which is enough for the common objects.
    const GLANCE: u64 = 8;
    const LONGEST_LOOK: u64 = 1 << 14;
    let end = limit + limit / 16 + 512;
    /// A pattern that has grown at so many looks in a row, and after the limit too, is not ash.
    const STREAK: u32 = 8;
    let (mut record, mut streak) = (u64::MAX, 0);
    for look in 0u32.. {
        let moment = runner.snapshot();
        let population = runner.population();
        if population > max_population {
            break;
        }
        let is_last = moment.time >= end || !can_list(&moment.cells);
        // Watching costs far more than computing, so the time given to it is a share of the run.
        let affordable = |effort: u64| effort.saturating_mul(64) / population.max(1024);
        // A run gets this far only by leaps, which cost next to nothing.
        let looks_per_long_one = if moment.time > 16 * LONGEST_LOOK { 24 } else { 3 };
        let window = match look % looks_per_long_one {
            _ if is_last => affordable(moment.time.max(1 << 16)),
            2 => affordable(moment.time).max((moment.time / 4).min(128)),
            _ => GLANCE,
        };
        // What has settled soon stops breaking its record, so a gun need hardly be watched at all.
        streak = if population > record { streak + 1 } else { 0 };
        let is_growing = match is_last {
            true => streak >= STREAK && population - record > record / 32,
            false => streak > 0,
        };
        record = if look == 0 { population } else { record.max(population) };
        if !is_growing
            && let Some(proof) =
                watch(runner, &moment, window.clamp(GLANCE, LONGEST_LOOK), catalog, task)?
        {
            return Ok(Some((moment, proof)));
        }
        if is_last {
            break;
        }
        let stop = if runner.time() < limit { limit } else { end };
        let next = (moment.time + (moment.time / 4).max(32)).min(stop);
        trail.add(moment);
        runner.advance(next.saturating_sub(runner.time()), task)?;
    }
    Ok(None)
}

/// Tries to prove the present moment settled, from the next `window` generations.
fn watch(
    runner: &mut Lookahead,
    moment: &Snapshot,
    window: u64,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<Option<Proof>, AnalysisError> {
    let mut visited = can_list(&moment.cells).then(PointSet::default);
    let mut cells = moment.cells.clone();
    for elapsed in 1..=window {
        if let Some(visited) = &mut visited {
            visited.add_cells(&cells);
        }
        runner.advance(1, task)?;
        cells = runner.cells();
        // This also finds the oscillators that are too large to take apart.
        if (elapsed.is_multiple_of(catalog.stepper.background_period()) || cells.is_empty())
            && cells == moment.cells
        {
            return Ok(Some(Proof::Cycle(elapsed)));
        }
    }
    let Some(visited) = visited else { return Ok(None) };
    // An oscillator that holds together in every phase is found even if the window is shorter.
    let max_period = window.max(32);
    let ash = Ash::find(
        visited,
        |point| moment.cells.get(point),
        moment.time,
        max_period,
        catalog,
        task,
    )?;
    Ok(ash.map(Proof::Ash))
}

/// For how many generations from now the pattern on the plane is sure to be only simple objects
/// that keep apart. That is 0 if it is anything else, or large. This moves the runner on a little.
pub fn quiet_time(
    runner: &mut Lookahead,
    catalog: &mut OrbitCatalog,
    task: &Task,
) -> Result<u64, AnalysisError> {
    const WINDOW: u64 = 64;
    const MAX_CELLS: u64 = 20_000;
    let Snapshot { time, cells } = runner.snapshot();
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

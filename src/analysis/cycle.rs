//! Watches for a board to come round again exactly, by Brent's method.
//!
//! One generation is kept as a reference and each later one is compared with it; the reference
//! moves on at ever longer intervals, so memory does not grow. The population and a few sample
//! cells rule out nearly every generation cheaply, and only a full comparison rules one in.

use super::AnalysisError;
use super::lookahead::{Lookahead, TimedCells};
use crate::pattern::{Block, Canvas, Cells, Point, Rect, Viewport};
use crate::sys::Task;

/// Cycles up to this long are looked for even if the limit on generations is lower.
const MIN_PERIOD_LIMIT: u64 = 10_000;
/// How many single cells are compared before a full comparison.
const MAX_SAMPLES: usize = 4;
/// A larger pattern gets no sample cells, since finding one means listing all its blocks.
const MAX_SAMPLED_POPULATION: u64 = 1 << 28;

/// A generation that recurs, and its period, if there is one by `limit`. The earlier reference
/// generations, which did not recur, are added to `restart_points`. The period is a multiple of
/// `rule_period`. It gives up once the population passes `max_population`.
pub fn find(
    runner: &mut Lookahead,
    rule_period: u64,
    limit: u64,
    max_population: u64,
    restart_points: &mut RestartPoints,
    task: &Task,
) -> Result<Option<(TimedCells, u64)>, AnalysisError> {
    loop {
        let reference = runner.snapshot();
        if runner.population() > max_population {
            return Ok(None);
        }
        let is_last = reference.time >= limit;
        let max_period = if is_last {
            limit.max(MIN_PERIOD_LIMIT)
        } else {
            reference.time.max(16).min(limit - reference.time)
        };
        if let Some(period) =
            recurrence(runner, &reference.cells, None, rule_period, max_period, task)?
        {
            return Ok(Some((reference, period)));
        }
        if is_last {
            return Ok(None);
        }
        restart_points.add(reference);
    }
}

/// After how many generations the runner's cells are `reference` again, as they are now. With an
/// `area`, only the cells within it count.
pub fn recurrence(
    runner: &mut Lookahead,
    reference: &Cells,
    area: Option<Rect>,
    rule_period: u64,
    max_period: u64,
    task: &Task,
) -> Result<Option<u64>, AnalysisError> {
    let population = reference.population();
    // Cells of the reference that were missing at a full comparison.
    let mut samples: Vec<Point> = Vec::new();
    for elapsed in
        (1..=max_period.div_ceil(rule_period)).map(|periods| periods.saturating_mul(rule_period))
    {
        runner.advance(rule_period, task)?;
        if samples.iter().any(|&point| state_at(runner, point) != reference.get(point))
            || area.is_none() && runner.engine().population() != population
        {
            continue;
        }
        let all = runner.cells();
        let cells = area.map(|area| all.cropped(area)).unwrap_or(all);
        if cells == *reference {
            return Ok(Some(elapsed));
        }
        if population <= MAX_SAMPLED_POPULATION.into() {
            samples.splice(..0, first_missing(reference, &cells));
            samples.truncate(MAX_SAMPLES);
        }
    }
    Ok(None)
}

fn state_at(runner: &mut Lookahead, point: Point) -> u8 {
    let mut canvas = Canvas::new(Viewport { origin: point, scale: 0, width: 1, height: 1 });
    runner.engine().draw(&mut canvas);
    canvas.finish().get(point)
}

/// The first live cell of `reference` that is in another state in `cells`.
fn first_missing(reference: &Cells, cells: &Cells) -> Option<Point> {
    reference.leaves().into_iter().find_map(|(corner, leaf)| {
        (0..Block::SIDE).find_map(|y| {
            let row = leaf.block().occupied(y);
            let point = |x: usize| corner.offset(x as i64, y as i64);
            let mut live = (0..Block::SIDE).filter(|x| row >> x & 1 == 1);
            live.find(|&x| cells.get(point(x)) != leaf.block().get(x, y)).map(point)
        })
    })
}

/// The start and the last few snapshots since, from which a search can run again without
/// beginning all over.
pub struct RestartPoints(Vec<TimedCells>);

impl RestartPoints {
    const LENGTH: usize = 4;

    pub fn new(start: TimedCells) -> Self {
        Self(vec![start])
    }

    pub fn add(&mut self, snapshot: TimedCells) {
        if self.0.len() == Self::LENGTH {
            self.0.remove(1);
        }
        self.0.push(snapshot);
    }

    /// Removes and returns the latest snapshot.
    pub fn pop(&mut self) -> Option<TimedCells> {
        self.0.pop()
    }
}

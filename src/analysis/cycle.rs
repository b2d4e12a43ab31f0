//! Watches for a board to come round again exactly, by Brent's method.
//!
//! One moment is kept as a landmark and each later generation is compared with it; the landmark
//! moves on at ever longer intervals, so memory does not grow. The population and a few telling
//! cells rule out nearly every generation cheaply, and only a full comparison rules one in.

use super::AnalysisError;
use super::lookahead::{Lookahead, Snapshot};
use crate::pattern::{Block, Canvas, Cells, Point, Rect, Viewport};
use crate::sys::Task;

/// Even with a lower limit, cycles this long are looked for.
const MIN_LONGEST_PERIOD: u64 = 10_000;
const MAX_WITNESSES: usize = 4;
/// Finding a witness means listing blocks, which a vast pattern has too many of.
const MAX_WITNESSED_CELLS: u64 = 1 << 28;

/// A moment that comes round again, and after how long, if one does by `limit`. The earlier
/// landmarks, which did not, are added to `trail`.
pub fn find(
    runner: &mut Lookahead,
    background_period: u64,
    limit: u64,
    trail: &mut Trail,
    task: &Task,
) -> Result<Option<(Snapshot, u64)>, AnalysisError> {
    loop {
        let landmark = runner.snapshot();
        let is_last = landmark.time >= limit;
        let patience = if is_last {
            limit.max(MIN_LONGEST_PERIOD)
        } else {
            landmark.time.max(16).min(limit - landmark.time)
        };
        if let Some(period) =
            recurrence(runner, &landmark.cells, None, background_period, patience, task)?
        {
            return Ok(Some((landmark, period)));
        }
        if is_last {
            return Ok(None);
        }
        trail.add(landmark);
    }
}

/// After how many generations the runner's cells are `landmark` again, as they are now. With an
/// `area`, only the cells within it count.
pub fn recurrence(
    runner: &mut Lookahead,
    landmark: &Cells,
    area: Option<Rect>,
    background_period: u64,
    patience: u64,
    task: &Task,
) -> Result<Option<u64>, AnalysisError> {
    let population = landmark.population();
    // Cells of the landmark that were missing at a full comparison.
    let mut witnesses: Vec<Point> = Vec::new();
    for elapsed in (1..=patience.div_ceil(background_period))
        .map(|periods| periods.saturating_mul(background_period))
    {
        runner.advance(background_period, task)?;
        if witnesses.iter().any(|&point| state_at(runner, point) != landmark.get(point))
            || area.is_none() && runner.engine().population() != population
        {
            continue;
        }
        let all = runner.cells();
        let cells = area.map(|area| all.cropped(area)).unwrap_or(all);
        if cells == *landmark {
            return Ok(Some(elapsed));
        }
        if population <= MAX_WITNESSED_CELLS.into() {
            witnesses.splice(..0, first_missing(landmark, &cells));
            witnesses.truncate(MAX_WITNESSES);
        }
    }
    Ok(None)
}

fn state_at(runner: &mut Lookahead, point: Point) -> u8 {
    let mut canvas = Canvas::new(Viewport { origin: point, scale: 0, width: 1, height: 1 });
    runner.engine().draw(&mut canvas);
    canvas.finish().get(point)
}

fn first_missing(landmark: &Cells, cells: &Cells) -> Option<Point> {
    landmark.leaves().into_iter().find_map(|(corner, leaf)| {
        (0..Block::SIDE).find_map(|y| {
            let row = leaf.block().occupied(y);
            let point = |x: usize| corner.offset(x as i64, y as i64);
            let mut live = (0..Block::SIDE).filter(|x| row >> x & 1 == 1);
            live.find(|&x| cells.get(point(x)) != leaf.block().get(x, y)).map(point)
        })
    })
}

/// The start and the last few moments since, from which a search can go back without beginning
/// all over again.
pub struct Trail(Vec<Snapshot>);

impl Trail {
    const LENGTH: usize = 4;

    pub fn new(start: Snapshot) -> Self {
        Self(vec![start])
    }

    pub fn add(&mut self, moment: Snapshot) {
        if self.0.len() == Self::LENGTH {
            self.0.remove(1);
        }
        self.0.push(moment);
    }

    pub fn pop(&mut self) -> Option<Snapshot> {
        self.0.pop()
    }
}

//! Tells from its population that a pattern grows for ever, and with what period.
//!
//! Looked at once a period, the population of a gun or a puffer is a linear function of time, and
//! a breeder's a quadratic one. This is evidence, not proof, so the function must also predict
//! the population long after every ship has had time to cross the pattern.

use super::AnalysisError;
use super::cycle::recurrence;
use super::lookahead::Lookahead;
use crate::pattern::{Cells, Point, Rect};
use crate::sys::Task;

/// The population must follow its trend for at least this many periods.
const MIN_PERIODS: usize = 6;
/// How many generations the slowest ships in common use take to move one cell.
const MAX_GENERATIONS_PER_CELL: u64 = 16;
/// A gun with several barrels may repeat its population this many times in one period.
const MAX_BARRELS: u64 = 8;
/// How many of a gun's periods its population may take to repeat.
const MAX_GUN_PERIODS: usize = 12;
/// The period of any usual debris divides this.
const ASH_PERIOD: u64 = 30;
/// How far in from each side of a pattern its front reaches.
const FRONT_DEPTH: i64 = 32;

/// How a population grows.
#[derive(Clone, Copy)]
pub struct Growth {
    pub period: u64,
    /// Whether it gains the same in each period, unlike a breeder's.
    pub is_linear: bool,
}

/// The pattern's growth, if it grows for ever. `recent` holds the population at each
/// generation up to the runner's. This moves the runner on.
pub fn period(
    recent: &[u64],
    start: &Cells,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<Option<Growth>, AnalysisError> {
    let Some(starting_area) = start.rect() else { return Ok(None) };
    let Some((period, trend)) = (1..=recent.len() / MIN_PERIODS)
        .find_map(|period| Some((period as u64, trend(recent, period)?)))
    else {
        return Ok(None);
    };
    if !keeps_growing(trend, period, starting_area, runner, task)? {
        return Ok(None);
    }
    let is_linear = trend[2] == 0;
    if let Some(period) = period_of_gun(starting_area, period, runner, task)? {
        return Ok(Some(Growth { period, is_linear }));
    }
    let period = without_debris_periods(recent, period as usize) as u64;
    let period = if has_glide_symmetry(period, runner, task)? { 2 * period } else { period };
    Ok(Some(Growth { period, is_linear }))
}

/// Finds a gun's period, up to `max_period`, from the cells within the starting pattern's bounds. A
/// long period shows far sooner there than in the population.
pub fn period_in_starting_area(
    start: &Cells,
    max_period: u64,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<Option<Growth>, AnalysisError> {
    let Some(starting_area) = start.rect() else { return Ok(None) };
    let reference = runner.cells().cropped(starting_area);
    let period = recurrence(runner, &reference, Some(starting_area), 1, max_period, task)?;
    let Some(period) = period.filter(|&period| !ASH_PERIOD.is_multiple_of(period)) else {
        return Ok(None);
    };
    let mut populations = Vec::new();
    // The population also varies with the ships' own period, so it may repeat less often.
    for gun_periods in 1..=MAX_GUN_PERIODS {
        while populations.len() < gun_periods * MIN_PERIODS {
            runner.advance(period, task)?;
            populations.push(runner.population());
        }
        if let Some(trend) = trend(&populations, gun_periods) {
            let population_period = period * gun_periods as u64;
            return Ok(keeps_growing(trend, population_period, starting_area, runner, task)?
                .then_some(Growth { period, is_linear: trend[2] == 0 }));
        }
    }
    Ok(None)
}

/// The generations within which even a slow ship crosses an area.
pub fn crossing_time(area: Rect) -> u64 {
    area.width().max(area.height()).saturating_mul(MAX_GENERATIONS_PER_CELL).min(1 << 40)
}

/// Whether a rising trend, which has just been measured, predicts a much later population.
fn keeps_growing(
    [now, rise, acceleration]: [i128; 3],
    period: u64,
    starting_area: Rect,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<bool, AnalysisError> {
    if rise <= 0 || acceleration < 0 {
        return Ok(false);
    }
    let periods = crossing_time(starting_area).max(2 * runner.time()).div_ceil(period);
    runner.advance(periods * period, task)?;
    let periods = i128::from(periods);
    let predicted = (now + rise * periods)
        .saturating_add(acceleration.saturating_mul(periods * (periods + 1) / 2));
    Ok(i128::from(runner.population()) == predicted)
}

/// The last population, and its first and second differences, if every third difference is 0.
fn trend(populations: &[u64], period: usize) -> Option<[i128; 3]> {
    let back = |time: usize, periods: usize| i128::from(populations[time - periods * period]);
    let fits = |time| back(time, 0) - back(time, 3) == 3 * (back(time, 1) - back(time, 2));
    let [now, before, earlier] = [0, 1, 2].map(|periods| back(populations.len() - 1, periods));
    (3 * period..populations.len()).all(fits).then_some([
        now,
        now - before,
        now - 2 * before + earlier,
    ])
}

/// After how many generations the cells in the starting area repeat, unless they are only the
/// debris that a puffer has left behind.
fn period_of_gun(
    starting_area: Rect,
    period: u64,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<Option<u64>, AnalysisError> {
    let (start, first) = (runner.time(), runner.cells().cropped(starting_area));
    let fractions = (1..period).filter(|&time| period.is_multiple_of(time));
    for time in fractions.chain((1..=MAX_BARRELS).map(|periods| periods * period)) {
        runner.advance(start + time - runner.time(), task)?;
        if runner.cells().cropped(starting_area) == first {
            return Ok((time >= period.max(2) || !ASH_PERIOD.is_multiple_of(time)).then_some(time));
        }
    }
    Ok(None)
}

/// A pulsar or a pentadecathlon in a puffer's first debris lengthens the population's period,
/// though it is no part of the puffer. The population is then a sum of two shorter cycles.
fn without_debris_periods(populations: &[u64], period: usize) -> usize {
    let is_sum = |own: usize, other: usize| {
        let rise =
            |time: usize| i128::from(populations[time + own]) - i128::from(populations[time]);
        (0..populations.len() - own - other).all(|time| rise(time) == rise(time + other))
    };
    let splits = |&other: &usize| {
        period.is_multiple_of(other) && period / other > 4 && is_sum(period / other, other)
    };
    [15, 3].into_iter().find(splits).map_or(period, |other| period / other)
}

/// Whether some front is the same only after every other period. A switch engine's is: it has its
/// population again when it has become its mirror image.
fn has_glide_symmetry(
    period: u64,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<bool, AnalysisError> {
    let first = fronts(&runner.cells());
    runner.advance(period, task)?;
    let second = fronts(&runner.cells());
    runner.advance(period, task)?;
    let third = fronts(&runner.cells());
    Ok((0..4).any(|side| first[side] != second[side] && first[side] == third[side]))
}

/// The cells along each side, wherever they are.
fn fronts(cells: &Cells) -> [Option<Cells>; 4] {
    let Some(Rect { min, max }) = cells.rect() else { return Default::default() };
    let bands = [
        Rect::between(min, Point::new(max.x, min.y).offset(0, FRONT_DEPTH)),
        Rect::between(min, Point::new(min.x, max.y).offset(FRONT_DEPTH, 0)),
        Rect::between(max, Point::new(min.x, max.y).offset(0, -FRONT_DEPTH)),
        Rect::between(max, Point::new(max.x, min.y).offset(-FRONT_DEPTH, 0)),
    ];
    bands.map(|band| cells.cropped(band).moved_to(Point::ORIGIN))
}

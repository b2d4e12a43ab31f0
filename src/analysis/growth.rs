//! Tells from its population that a pattern grows for ever, and with what period.
//!
//! Looked at once a period, the population of a gun or a puffer is a linear function of time, and
//! a breeder's a quadratic one. This is evidence, not proof, so the function must also foretell
//! the population long after every ship has had time to cross the pattern.

use super::AnalysisError;
use super::cycle::recurrence;
use super::lookahead::Lookahead;
use crate::pattern::{Cells, Point, Rect};
use crate::sys::Task;

/// The law must hold over at least this many periods.
const MIN_PERIODS: usize = 6;
/// How many generations the slowest ships in common use take to move one cell.
const SLOWEST_PACE: u64 = 16;
/// A gun with several barrels may repeat its population this many times in one period.
const MAX_BARRELS: u64 = 8;
/// How many of a gun's periods its population may take to repeat.
const MAX_SHOTS: usize = 12;
/// The period of any usual debris divides this.
const ASH_PERIOD: u64 = 30;
/// How far in from each side of a pattern its front reaches.
const FRONT: i64 = 32;

/// `recent` has the population at each of the times up to the runner's, which this moves on.
pub fn period(
    recent: &[u64],
    start: &Cells,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<Option<u64>, AnalysisError> {
    let Some(home) = start.rect() else { return Ok(None) };
    let Some((period, trend)) = (1..=recent.len() / MIN_PERIODS)
        .find_map(|period| Some((period as u64, trend(recent, period)?)))
    else {
        return Ok(None);
    };
    if !keeps_growing(trend, period, home, runner, task)? {
        return Ok(None);
    }
    if let Some(period) = period_of_gun(home, period, runner, task)? {
        return Ok(Some(period));
    }
    let period = without_bystanders(recent, period as usize) as u64;
    Ok(Some(if glides(period, runner, task)? { 2 * period } else { period }))
}

/// Finds a gun by its cells at home, within `patience` generations. A long period shows far sooner
/// there than in the population.
pub fn period_at_home(
    start: &Cells,
    patience: u64,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<Option<u64>, AnalysisError> {
    let Some(home) = start.rect() else { return Ok(None) };
    let landmark = runner.cells().cropped(home);
    let period = recurrence(runner, &landmark, Some(home), 1, patience, task)?;
    let Some(period) = period.filter(|&period| !ASH_PERIOD.is_multiple_of(period)) else {
        return Ok(None);
    };
    let mut populations = Vec::new();
    // The population also varies with the ships' own period, so it may repeat less often.
    for shots in 1..=MAX_SHOTS {
        while populations.len() < shots * MIN_PERIODS {
            runner.advance(period, task)?;
            populations.push(runner.population());
        }
        if let Some(trend) = trend(&populations, shots) {
            let lap = period * shots as u64;
            return Ok(keeps_growing(trend, lap, home, runner, task)?.then_some(period));
        }
    }
    Ok(None)
}

/// Whether a rising trend, which has just been measured, foretells a much later population.
fn keeps_growing(
    [now, rise, bend]: [i128; 3],
    period: u64,
    home: Rect,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<bool, AnalysisError> {
    if rise <= 0 || bend < 0 {
        return Ok(false);
    }
    let crossing = home.width().max(home.height()).saturating_mul(SLOWEST_PACE).min(1 << 40);
    let laps = crossing.max(2 * runner.time()).div_ceil(period);
    runner.advance(laps * period, task)?;
    let laps = i128::from(laps);
    let foretold = (now + rise * laps).saturating_add(bend.saturating_mul(laps * (laps + 1) / 2));
    Ok(i128::from(runner.population()) == foretold)
}

/// The last population, and its first and second differences, if every third difference is 0.
fn trend(populations: &[u64], period: usize) -> Option<[i128; 3]> {
    let back = |time: usize, laps: usize| i128::from(populations[time - laps * period]);
    let fits = |time| back(time, 0) - back(time, 3) == 3 * (back(time, 1) - back(time, 2));
    let [now, before, earlier] = [0, 1, 2].map(|laps| back(populations.len() - 1, laps));
    (3 * period..populations.len()).all(fits).then_some([
        now,
        now - before,
        now - 2 * before + earlier,
    ])
}

/// After how many generations the cells at home repeat, unless they are only the debris that
/// a puffer has left behind.
fn period_of_gun(
    home: Rect,
    period: u64,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<Option<u64>, AnalysisError> {
    let (start, first) = (runner.time(), runner.cells().cropped(home));
    let fractions = (1..period).filter(|&time| period.is_multiple_of(time));
    for time in fractions.chain((1..=MAX_BARRELS).map(|laps| laps * period)) {
        runner.advance(start + time - runner.time(), task)?;
        if runner.cells().cropped(home) == first {
            return Ok((time >= period.max(2) || !ASH_PERIOD.is_multiple_of(time)).then_some(time));
        }
    }
    Ok(None)
}

/// A pulsar or a pentadecathlon in a puffer's first debris lengthens the population's period,
/// though it is no part of the puffer. The population is then a sum of two simpler rhythms.
fn without_bystanders(populations: &[u64], period: usize) -> usize {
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
fn glides(period: u64, runner: &mut Lookahead, task: &Task) -> Result<bool, AnalysisError> {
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
        Rect::between(min, Point::new(max.x, min.y).offset(0, FRONT)),
        Rect::between(min, Point::new(min.x, max.y).offset(FRONT, 0)),
        Rect::between(max, Point::new(min.x, max.y).offset(0, -FRONT)),
        Rect::between(max, Point::new(max.x, min.y).offset(-FRONT, 0)),
    ];
    bands.map(|band| cells.cropped(band).moved_to(Point::ORIGIN))
}

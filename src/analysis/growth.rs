//! Tells from its population that a pattern grows for ever, and with what period.
//!
//! Looked at once a period, the population of a gun or a puffer is a linear function of time, and
//! a breeder's a quadratic one. This is evidence, not proof, so the function must also foretell
//! the population long after every ship has had time to cross the pattern.

use super::work::Runner;
use crate::engine::EngineError;
use crate::pattern::{Cells, Rect};

/// The law must hold over the second half of the run, and that must be this many periods.
const MIN_PERIODS: usize = 6;
/// How many generations the slowest ships in common use take to move one cell.
const SLOWEST_PACE: u64 = 16;
/// A gun with several barrels may repeat its population this many times in one period.
const MAX_BARRELS: u64 = 8;

/// `populations` has one entry for each time up to the runner's, which this moves on.
pub async fn period(
    populations: &[u64],
    start: &Cells,
    runner: &mut Runner,
) -> Result<Option<u64>, EngineError> {
    let recent = &populations[populations.len() / 2..];
    let Some(home) = start.rect() else { return Ok(None) };
    let Some((period, [now, rise, bend])) = (1..=recent.len() / MIN_PERIODS)
        .find_map(|period| Some((period as u64, trend(recent, period)?)))
    else {
        return Ok(None);
    };
    if rise <= 0 || bend < 0 {
        return Ok(None);
    }
    let crossing = home.width().max(home.height()).saturating_mul(SLOWEST_PACE).min(1 << 40);
    let laps = crossing.max(2 * runner.time()).div_ceil(period);
    runner.advance(laps * period).await?;
    let laps = i128::from(laps);
    let foretold = (now + rise * laps).saturating_add(bend.saturating_mul(laps * (laps + 1) / 2));
    if i128::from(runner.population()) != foretold {
        return Ok(None);
    }
    Ok(Some(period * barrels(home, period, runner).await?))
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

/// After how many of the population's periods the cells at home repeat. For what has left home, 1.
async fn barrels(home: Rect, period: u64, runner: &mut Runner) -> Result<u64, EngineError> {
    let first = runner.engine.cells().cropped(home);
    for laps in 1..=MAX_BARRELS {
        runner.advance(period).await?;
        if runner.engine.cells().cropped(home) == first {
            return Ok(laps);
        }
    }
    Ok(1)
}

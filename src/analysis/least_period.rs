//! Finds the true period of a pattern under a rule that has a period of its own in time or place.
//!
//! Only a return that is in step with the rule proves that a pattern repeats. But the cells may come
//! back more often: under a block rule, a still life is proved only by every second generation.

use num_integer::Integer;

use super::AnalysisError;
use super::lookahead::{Lookahead, TimedCells};
use crate::pattern::Point;
use crate::sys::Task;

/// The least period of cells that are known to return for ever after `period`, moved by `shift`,
/// and how far they move in it.
pub fn least_period(
    start: &TimedCells,
    (period, shift): (u64, Point),
    runner: &mut Lookahead,
    task: &Task,
) -> Result<(u64, Point), AnalysisError> {
    let common = period.gcd(&shift.x.unsigned_abs()).gcd(&shift.y.unsigned_abs());
    for laps in (2..=common).rev().filter(|&laps| common.is_multiple_of(laps)) {
        let lap = (period / laps, Point::new(shift.x / laps as i64, shift.y / laps as i64));
        if repeats_throughout(start, lap, period, runner, task)? {
            return Ok(lap);
        }
    }
    Ok((period, shift))
}

/// Whether each of so many generations from `start` is there again after `lap`, moved by `shift`.
fn repeats_throughout(
    start: &TimedCells,
    (lap, shift): (u64, Point),
    generations: u64,
    runner: &mut Lookahead,
    task: &Task,
) -> Result<bool, AnalysisError> {
    let mut advanced = |from: &TimedCells, generations| -> Result<TimedCells, AnalysisError> {
        runner.restore(from)?;
        runner.advance(generations, task)?;
        Ok(runner.snapshot())
    };
    let (mut earlier, mut later) = (start.clone(), advanced(start, lap)?);
    for _ in 0..generations {
        if earlier.cells.shifted(shift.x, shift.y).as_ref() != Some(&later.cells) {
            return Ok(false);
        }
        (earlier, later) = (advanced(&earlier, 1)?, advanced(&later, 1)?);
    }
    Ok(true)
}

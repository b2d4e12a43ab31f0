//! Looks for a game's death, which is the only end that is certain under a rule that never repeats.

use super::AnalysisError;
use super::lookahead::Lookahead;
use super::shape::explosion_threshold;
use crate::sys::Task;

/// The first time within `limit` at which nothing lives. It gives up on a pattern that explodes.
/// The runner must be at time 0, under a rule that makes no cells out of nothing.
pub fn time_of_death(
    runner: &mut Lookahead,
    limit: u64,
    task: &Task,
) -> Result<Option<u64>, AnalysisError> {
    let max_population = explosion_threshold(runner.population());
    while runner.population() > 0 {
        if runner.time() >= limit || runner.population() > max_population {
            return Ok(None);
        }
        // Counting can cost more than a generation, so only the last leg is counted in full.
        let alive = runner.snapshot();
        runner.advance((alive.time / 8).max(16).min(limit - alive.time), task)?;
        if runner.population() == 0 {
            runner.restore(&alive)?;
            while runner.population() > 0 {
                runner.advance(1, task)?;
            }
        }
    }
    Ok(Some(runner.time()))
}

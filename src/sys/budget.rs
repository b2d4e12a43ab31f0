//! Holds a recurring job to a small share of the time.

use std::time::{Duration, Instant};

/// How long a job rests after each turn.
pub struct TimeBudget {
    /// The rest is this many times as long as the turn, within the two bounds.
    pub rest_per_cost: u32,
    pub min_rest: Duration,
    pub max_rest: Duration,
}

impl TimeBudget {
    /// The rest after a turn that took so many seconds of the processor. Measure them with a
    /// [`crate::sys::Stopwatch`], since wall time also counts a suspension or a slow disk.
    pub fn rest(&self, cost: f64) -> Duration {
        Duration::try_from_secs_f64(cost * f64::from(self.rest_per_cost))
            .unwrap_or(self.max_rest)
            .clamp(self.min_rest, self.max_rest)
    }

    /// When the next turn is due, after one that has just ended.
    pub fn next_turn(&self, cost: f64) -> Instant {
        Instant::now() + self.rest(cost)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rest_follows_the_cost_but_only_between_its_bounds() {
        let [min_rest, max_rest] = [2, 15].map(Duration::from_secs);
        let budget = TimeBudget { rest_per_cost: 40, min_rest, max_rest };
        let rests = [0.0, 0.125, 3.0, f64::MAX].map(|cost| budget.rest(cost).as_secs());
        assert_eq!(rests, [2, 5, 15, 15]);
    }
}

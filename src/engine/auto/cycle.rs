//! Notices when a finite board has come round again, so that whole cycles can be skipped.
//!
//! This is Brent's method on every [`STRIDE`]th generation: the cells are compared with a copy,
//! which is replaced at doubling intervals. What it finds is a multiple of the true period.

use crate::engine::Engine;
use crate::pattern::{Cells, Count};

/// A multiple of the common periods, and long enough that comparing costs little. It is even, so
/// a background that alternates is the same too.
const STRIDE: u64 = 960;
/// Shorter runs are not worth watching.
const MIN_RUN: u64 = 64 * STRIDE;

#[derive(Default)]
pub struct Cycle {
    copy: Option<Cells>,
    /// Generations since the copy was made, and at which it is replaced.
    age: u64,
    lifetime: u64,
    period: Option<u64>,
}

impl Cycle {
    /// The part of `generations` that changes nothing.
    pub fn skippable(&self, generations: &Count) -> Count {
        self.period.map_or(Count::ZERO, |period| generations - generations % period)
    }

    /// How many of `remaining` generations to run before the next [`Cycle::observe`].
    pub fn leg(&mut self, remaining: &Count) -> Count {
        if self.period.is_some() || *remaining < MIN_RUN.into() {
            self.copy = None;
            return remaining.clone();
        }
        (STRIDE - self.age % STRIDE).into()
    }

    pub fn observe(&mut self, engine: &mut dyn Engine, done: &Count, remaining: &Count) {
        let Some(done) = u64::try_from(done).ok().filter(|&done| done > 0) else { return };
        self.age = self.age.wrapping_add(done);
        if self.period.is_some() || *remaining < MIN_RUN.into() || !self.age.is_multiple_of(STRIDE)
        {
            return;
        }
        let is_same =
            |copy: &Cells| copy.population() == engine.population() && *copy == engine.cells();
        if self.copy.as_ref().is_some_and(is_same) {
            self.period = Some(self.age);
        } else if self.copy.is_none() || self.age >= self.lifetime {
            (self.copy, self.age) = (Some(engine.cells()), 0);
            self.lifetime = self.lifetime.saturating_mul(2).max(STRIDE);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::engine::{EngineKind, Resources, Slice, open};
    use crate::pattern::{Board, Point};
    use crate::rule::Rule;
    use crate::sys::Task;

    #[test]
    fn an_open_ended_run_finds_its_cycle_however_short_its_batches() {
        let blinker: Cells = (0..3).map(|x| (Point::new(x, 1), 1)).collect();
        let slice = |length| Slice::new(length, &Task::default()).open_ended();
        let (board, resources) = (Board::torus(256, 256), Resources::default());
        let mut engine = open(EngineKind::Auto, &board, &Rule::life(), resources).unwrap();
        engine.load(&blinker, &Count::ZERO).unwrap();
        for _ in 0..30 {
            let batch = Count::from(100u8);
            assert_eq!(engine.advance(&batch, &slice(Duration::from_secs(60))), Ok(batch));
        }
        // With no time at all, only a skip gets so far.
        let far = Count::from(STRIDE << 30);
        assert_eq!(engine.advance(&far, &slice(Duration::ZERO)), Ok(far));
        assert_eq!(engine.cells(), blinker);
    }
}

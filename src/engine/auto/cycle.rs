//! Notices when a finite board has come round again, so that whole cycles can be skipped.
//!
//! This is Brent's method on every [`STRIDE`]th generation: the cells are compared with a copy,
//! which is replaced at doubling intervals. What it finds is a multiple of the true period.
//! Under a rule with a period in time, the stride is a multiple of that too. Under chance, or
//! time without a period, cells that have come round once need not do so again. Then they are never
//! copied, and only what follows their death is skipped.

use num_integer::Integer;

use crate::engine::Engine;
use crate::pattern::{Cells, Count};
use crate::rule::Rule;
use crate::rule::graph::Circumstances;

/// A multiple of the common periods, and long enough that comparing costs little. It is even, so
/// a background that alternates is the same too.
const STRIDE: u64 = 960;
/// Shorter runs are not worth watching.
const MIN_RUN: u64 = 8 * STRIDE;

#[derive(Default)]
pub struct Cycle {
    /// After how many generations the rule repeats, if it does.
    rule_period: Option<u32>,
    /// Whether the rule never repeats, but leaves an empty board empty.
    ends_only_by_death: bool,
    copy: Option<Cells>,
    /// Generations since the copy was made, and at which it is replaced.
    age: u64,
    lifetime: u64,
    period: Option<u64>,
}

impl Cycle {
    pub fn new(rule: &Rule) -> Self {
        let period = rule.time_period().filter(|_| !rule.uses_chance());
        let rule_period = period.and_then(|period| period.try_into().ok());
        let ends_only_by_death = rule_period.is_none() && !rule.has_birth_from_nothing();
        Self { rule_period, ends_only_by_death, ..Self::default() }
    }

    /// Starts the search again, for other cells.
    pub fn forget(&mut self) {
        (self.copy, self.age, self.lifetime, self.period) = Default::default();
    }

    /// For how many of `remaining` generations the rule keeps its period. The generation that it
    /// sees wraps at a power of two, which puts any other period out of step.
    pub fn in_step_for(&mut self, remaining: &Count, generation: &Count) -> Count {
        if self.rule_period.is_none_or(u32::is_power_of_two) {
            return remaining.clone();
        }
        let modulus = Count::from(Circumstances::GENERATION_MODULUS as u64);
        let since_wrap = generation % &modulus;
        if since_wrap == Count::ZERO {
            self.forget();
        }
        (modulus - since_wrap).min(remaining.clone())
    }

    /// The generations between comparisons, if a run of `remaining` is to be watched.
    fn stride(&self, remaining: &Count) -> Option<u64> {
        // Once the copy is paid for, comparing with it costs little.
        let min_run = if self.copy.is_some() { 2 * STRIDE } else { MIN_RUN };
        let is_worthwhile = self.period.is_none() && *remaining >= min_run.into();
        let period = self.rule_period.or(self.ends_only_by_death.then_some(1));
        period.filter(|_| is_worthwhile).map(|period| STRIDE.lcm(&period.into()))
    }

    /// The part of `generations` that changes nothing.
    pub fn skippable(&self, generations: &Count) -> Count {
        self.period.map_or(Count::ZERO, |period| generations - generations % period)
    }

    /// How many of `remaining` generations to run before the next [`Cycle::observe`].
    pub fn leg(&mut self, remaining: &Count) -> Count {
        let Some(stride) = self.stride(remaining) else {
            self.copy = None;
            return remaining.clone();
        };
        (stride - self.age % stride).into()
    }

    pub fn observe(&mut self, engine: &mut dyn Engine, done: &Count, remaining: &Count) {
        let Some(done) = u64::try_from(done).ok().filter(|&done| done > 0) else { return };
        self.age = self.age.wrapping_add(done);
        if !self.stride(remaining).is_some_and(|stride| self.age.is_multiple_of(stride)) {
            return;
        }
        if self.ends_only_by_death {
            self.period = (engine.population() == Count::ZERO).then_some(1);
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

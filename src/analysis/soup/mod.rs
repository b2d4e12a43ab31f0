//! Searches many random soups on all cores, and counts what they leave.
//!
//! A soup's objects depend on the soup alone, and tallies add up in any order, so the result is
//! the same however the soups are shared among threads or machines.

mod escaped_ships;
mod runner;
mod seed;
mod tally;
#[cfg(test)]
mod tests;

use std::ops::Range;

use std::sync::atomic::{AtomicU64, Ordering};

pub use seed::cells;
pub use tally::{Shard, SoupReport, Tally, merge};

use self::runner::SoupRunner;
use super::AnalysisError;
use super::assumptions::require_objects;

use crate::engine::Resources;
use crate::pattern::Count;
use crate::rule::Rule;
use crate::sys::{Progress, Task, ThreadPool, WorkCount};

/// A rule explodes if most of this many first soups never settle.
const PROBES: u64 = 16;

/// The most soups in one search.
const MAX_SOUPS: u64 = 1 << 53;

/// A number of soups, if one search can have so many.
pub fn checked_total(count: &Count) -> Result<u64, String> {
    let total = u64::try_from(count).ok().filter(|&total| total <= MAX_SOUPS);
    total.ok_or_else(|| format!("a search has at most 2^{} soups", MAX_SOUPS.ilog2()))
}

/// A search of one shard of the soups that a seed gives.
#[derive(Clone, Copy, Debug)]
pub struct Search<'a> {
    pub rule: &'a Rule,
    pub seed: &'a str,
    /// The soups in all shards together, at most [`MAX_SOUPS`].
    pub total: u64,
    pub shard: Shard,
}

impl Search<'_> {
    /// Counts the objects that the soups leave. If it is interrupted, it reports the soups that it
    /// has finished.
    pub fn run(&self, resources: Resources, task: &Task) -> Result<SoupReport, AnalysisError> {
        // A soup has only states 0 and 1, so marks could only hide its objects.
        if let Some(marks) = self.rule.marks() {
            return Search { rule: &marks.plain, ..*self }.run(resources, task);
        }
        require_objects(self.rule)?;
        let share = self.shard.share_of(self.total);
        let threads = (resources.threads as u64).min(share).max(1);
        let resources = Resources { threads: 1, memory: resources.memory / threads };
        let mut runners: Vec<_> =
            (0..threads).map(|_| SoupRunner::new(self.rule, resources)).collect();
        let probes = PROBES.min(share);
        let mut tally = self.share_out(0..probes, &mut runners, task)?;
        if tally.soups == probes && tally.unsettled.count > (probes / 2).max(1) {
            let (rule, unsettled) = (self.rule.to_string(), tally.unsettled.count);
            return Err(AnalysisError::Explodes { rule, unsettled, tried: probes });
        }
        tally.add(self.share_out(probes..share, &mut runners, task)?);
        Ok(SoupReport {
            rule: self.rule.to_string(),
            seed: self.seed.into(),
            total: self.total,
            shards: vec![self.shard.index],
            shard_count: self.shard.count,
            tally,
        })
    }

    /// Searches these of the shard's soups, with a thread for each runner. The calling thread is one
    /// of them, and also reports the progress.
    fn share_out(
        &self,
        turns: Range<u64>,
        runners: &mut [SoupRunner],
        task: &Task,
    ) -> Result<Tally, AnalysisError> {
        let (next, interrupt) = (&AtomicU64::new(turns.start), task.interrupt());
        let mut results: Vec<_> = runners.iter().map(|_| Ok(Tally::default())).collect();
        let mut jobs = runners.iter_mut().zip(&mut results);
        let work = |(runner, result): (&mut SoupRunner, &mut Result<_, _>), task: &Task| {
            *result = self.work(runner, next, turns.end, task);
            // After an error, this leaves the other threads nothing to start on.
            next.store(turns.end, Ordering::Relaxed);
        };

        let own = jobs.next();
        ThreadPool::shared().run_beside(
            jobs,
            |job| work(job, &Task::new(interrupt)),
            || own.map(|job| work(job, task)),
        );
        let mut tally = Tally::default();
        for result in results {
            tally.add(result?);
        }
        Ok(tally)
    }

    fn progress(&self, done: u64) -> Progress {
        let total = self.shard.share_of(self.total);
        Progress::counting("Searching", WorkCount::Soups { done, total })
    }

    /// Takes soups from the counter `next` until it reaches `end`, and reports before each.
    fn work(
        &self,
        runner: &mut SoupRunner,
        next: &AtomicU64,
        end: u64,
        task: &Task,
    ) -> Result<Tally, AnalysisError> {
        // Progress is counted in soups, so the generations of each are reported to nobody.
        let (mut tally, silent) = (Tally::default(), Task::new(task.interrupt()));
        loop {
            let turn = next.fetch_add(1, Ordering::Relaxed);
            if turn >= end || task.report(|| self.progress(turn)).is_err() {
                return Ok(tally);
            }
            let index = turn * self.shard.count + self.shard.index;
            let objects = match runner.run_soup(self.seed, index, &silent) {
                Err(AnalysisError::Interrupted(_)) => return Ok(tally),
                result => result?,
            };
            let apgcodes =
                objects.as_ref().map(|all| all.iter().map(|one| one.apgcode(runner.stepper())));
            tally.record(index, apgcodes);
        }
    }
}

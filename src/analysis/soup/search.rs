//! Shares out the soups of a search among threads, in batches.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::ledger::{Ledger, SoupBatch};
use super::report::SoupReport;
use super::runner::SoupRunner;
use super::shard::Shard;
use super::source::{MAX_SOUPS, SoupSource, SoupStart};
use super::tally::{Lifespan, Tally};
use crate::analysis::AnalysisError;
use crate::analysis::assumptions::require_objects;
use crate::engine::Resources;
use crate::pattern::rle_body;
use crate::rule::Rule;
use crate::sys::{Progress, Task, ThreadPool, WorkCount, lock};

/// A rule explodes if most of this many first soups never settle.
const PROBES: u64 = 16;
/// A thread sizes its batches to take about this long.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// A report that must not be late spends about this long on lifespans.
const BRIEF_MEASURING: Duration = Duration::from_millis(100);
/// The seed and the symmetry in the report of given soups.
const GIVEN: &str = "stdin";

pub struct Search {
    rule: Rule,
    source: SoupSource,
}

/// Who hears of the result so far, and how often.
pub struct InterimReports<'a> {
    pub interval: Duration,
    pub listener: &'a mut dyn FnMut(&SoupReport),
}

/// What the threads of a search share.
struct SearchState {
    ledger: Mutex<Ledger>,
    /// How many of the search's soups have been taken.
    taken: AtomicU64,
    /// How many may be, for now.
    end: u64,
    must_stop: AtomicBool,
}

impl Search {
    pub fn new(rule: &Rule, source: SoupSource) -> Result<Self, AnalysisError> {
        // Marks could only hide the objects.
        let rule = rule.plain().clone();
        require_objects(&rule).map(|()| Self { rule, source })
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The report before the first soup.
    pub fn blank_report(&self) -> SoupReport {
        self.report(Tally::default())
    }

    /// Counts the objects that the soups leave, after those that `earlier` has counted. If it is
    /// interrupted, it reports the first so many soups.
    pub fn run(
        &self,
        earlier: SoupReport,
        mut interim: Option<InterimReports>,
        resources: Resources,
        task: &Task,
    ) -> Result<SoupReport, AnalysisError> {
        let (share, probes) = match self.source {
            SoupSource::Seeded(_) => (earlier.share(), PROBES.min(earlier.share())),
            SoupSource::Given(_) => (MAX_SOUPS, 0),
        };
        let threads = (resources.threads as u64).min(share).max(1);
        let resources = Resources { threads: 1, memory: resources.memory / threads };
        let mut runners =
            Vec::from_iter((0..threads).map(|_| SoupRunner::new(&self.rule, resources)));
        let mut state = SearchState {
            taken: earlier.tally.soups.into(),
            ledger: Ledger::after(earlier.tally).into(),
            end: probes,
            must_stop: false.into(),
        };
        self.share_out(&state, &mut runners, None, task)?;
        let Tally { soups, unsettled, .. } = state.ledger().total.tally;
        if soups == probes && unsettled.count > (probes / 2).max(1) {
            let rule = self.rule.to_string();
            return Err(AnalysisError::Explodes {
                rule,
                unsettled: unsettled.count,
                tried: probes,
            });
        }
        state.end = share;
        self.share_out(&state, &mut runners, interim.as_mut(), task)?;
        self.measure(&state, &mut runners[0], None, task)?;
        if task.check().is_err() {
            let brief = Task::default().until(Some(Instant::now() + BRIEF_MEASURING));
            self.measure(&state, &mut runners[0], None, &brief)?;
        }
        Ok(self.present_report(&state))
    }

    /// Searches with a thread for each runner. The calling thread is one of them, and also reports.
    fn share_out(
        &self,
        state: &SearchState,
        runners: &mut [SoupRunner],
        interim: Option<&mut InterimReports>,
        task: &Task,
    ) -> Result<(), AnalysisError> {
        let (threads, interrupt) = (runners.len() as u64, task.interrupt());
        let mut results = vec![Ok(()); runners.len()];
        let mut jobs = runners.iter_mut().zip(&mut results);
        let own = jobs.next();
        ThreadPool::shared().run_beside(
            jobs,
            |(runner, result)| {
                *result = self.work(state, runner, threads, &Task::new(interrupt), |_| Ok(()));
                state.must_stop.fetch_or(result.is_err(), Ordering::Relaxed);
            },
            || {
                let Some((runner, result)) = own else { return };
                *result = self.work_and_report(state, runner, threads, interim, task);
                // A deadline stops only this thread's task.
                state
                    .must_stop
                    .fetch_or(result.is_err() || task.check().is_err(), Ordering::Relaxed);
            },
        );
        results.into_iter().collect()
    }

    fn work_and_report(
        &self,
        state: &SearchState,
        runner: &mut SoupRunner,
        threads: u64,
        mut interim: Option<&mut InterimReports>,
        task: &Task,
    ) -> Result<(), AnalysisError> {
        let mut last_report = Instant::now();
        self.work(state, runner, threads, task, |runner| {
            if let Some(interim) =
                interim.as_mut().filter(|interim| last_report.elapsed() >= interim.interval)
            {
                self.measure(state, runner, Some(Instant::now() + BRIEF_MEASURING), task)?;
                (interim.listener)(&self.present_report(state));
                last_report = Instant::now();
            }
            Ok(())
        })
    }

    /// Searches one batch after another, and calls `between` after each.
    fn work(
        &self,
        state: &SearchState,
        runner: &mut SoupRunner,
        threads: u64,
        task: &Task,
        mut between: impl FnMut(&mut SoupRunner) -> Result<(), AnalysisError>,
    ) -> Result<(), AnalysisError> {
        // Progress is counted in soups, so the generations of each are reported to nobody.
        let (silent, mut size) = (task.silenced(), 1);
        while !state.must_stop.load(Ordering::Relaxed)
            && task.report(|| self.progress(state)).is_ok()
        {
            // Near the end, batches are small, so that the threads finish together.
            let left = state.end.saturating_sub(state.taken.load(Ordering::Relaxed));
            let Some((soups_before, soups)) = self.take(state, size.min(left / (4 * threads) + 1))
            else {
                break;
            };
            let (began, mut batch) = (Instant::now(), SoupBatch::default());
            for (number, soup) in soups {
                let remains = match runner.run_soup(&soup, &silent) {
                    Err(AnalysisError::Interrupted(_)) => break,
                    result => result?,
                };
                batch.tally.record(number, remains.as_ref().map(|it| runner.apgcodes(it)));
                if let Some(generations) = remains.and_then(|remains| remains.settled_by) {
                    batch.tally.add_bound(Lifespan { soup: number, generations });
                }
                if matches!(self.source, SoupSource::Given(_)) {
                    batch.given.insert(number, soup);
                }
            }
            if batch.tally.soups > 0 {
                state.ledger().add(soups_before, batch);
                size =
                    if began.elapsed() < BATCH_TIME { size + size / 2 + 1 } else { size / 2 + 1 }
                        .min(1024);
            }
            if state.ledger().total.is_full() {
                self.measure(state, runner, None, task)?;
                state.ledger().total.drop_unnamed();
            }
            between(runner)?;
        }
        Ok(())
    }

    /// Up to `size` more soups, with their numbers, and how many were taken before them. There may
    /// be none yet, while given soups are awaited. `None` at the end.
    fn take(&self, state: &SearchState, size: u64) -> Option<(u64, Vec<(u64, SoupStart)>)> {
        match &self.source {
            SoupSource::Seeded(seeded) => {
                let claim = |taken: u64| (taken < state.end).then(|| (taken + size).min(state.end));
                let first =
                    state.taken.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim).ok()?;
                let numbers = (first..claim(first)?)
                    .map(|turn| turn * seeded.shard.count + seeded.shard.index);
                Some((first, numbers.map(|number| (number, seeded.soup(number))).collect()))
            }
            SoupSource::Given(_) if state.end == 0 => None,
            SoupSource::Given(receiver) => {
                let receiver = lock(receiver);
                let first = match receiver.recv_timeout(BATCH_TIME) {
                    Err(RecvTimeoutError::Disconnected) => return None,
                    received => received.ok(),
                };
                let soups = Vec::from_iter(
                    first.into_iter().chain(receiver.try_iter()).take(size as usize),
                );
                let first = state.taken.fetch_add(soups.len() as u64, Ordering::Relaxed);
                drop(receiver);
                Some((first, (first..).zip(soups.into_iter().map(SoupStart::of)).collect()))
            }
        }
    }

    /// Measures the soups that may be among the longest-lived, the likeliest first, until none is
    /// left or the task stops. It begins no more after `deadline`.
    fn measure(
        &self,
        state: &SearchState,
        runner: &mut SoupRunner,
        deadline: Option<Instant>,
        task: &Task,
    ) -> Result<(), AnalysisError> {
        let silent = task.silenced();
        while deadline.is_none_or(|deadline| Instant::now() < deadline) {
            // The soup stays listed meanwhile, so that a checkpoint cannot lose it.
            let next = {
                let SoupBatch { tally, given } = &state.ledger().total;
                tally.unmeasured.first().and_then(|&bound| match &self.source {
                    SoupSource::Seeded(seeded) => Some((bound, seeded.soup(bound.soup))),
                    SoupSource::Given(_) => Some((bound, given.get(&bound.soup)?.clone())),
                })
            };
            let Some((bound, soup)) = next else { break };
            let generations = match runner.lifespan(&soup, bound.generations, &silent) {
                Err(AnalysisError::Interrupted(_)) => break,
                result => result?,
            };
            let tally = &mut state.ledger().total.tally;
            if tally.unmeasured.remove(&bound) {
                tally.add_lifespan(Lifespan { generations, ..bound });
            }
        }
        Ok(())
    }

    /// The report of the soups that are added up.
    fn present_report(&self, state: &SearchState) -> SoupReport {
        let SoupBatch { tally, given } = &state.ledger().total;
        let rle_of = |number| Some((number, rle_body(&given.get(&number)?.to_cells())?));
        self.report(Tally {
            rle: tally.named_soups().filter_map(rle_of).collect(),
            ..tally.clone()
        })
    }

    fn report(&self, tally: Tally) -> SoupReport {
        let (seed, symmetry, total, shard) = match &self.source {
            SoupSource::Seeded(it) => {
                (it.seed.clone(), it.symmetry.to_string(), it.total, it.shard)
            }
            SoupSource::Given(_) => (GIVEN.into(), GIVEN.into(), tally.soups, Shard::WHOLE),
        };
        let (rule, shards) = (self.rule.to_string(), vec![shard.index]);
        SoupReport { rule, seed, symmetry, total, shards, shard_count: shard.count, tally }
    }

    fn progress(&self, state: &SearchState) -> Progress {
        let done = state.ledger().total.tally.soups;
        match &self.source {
            SoupSource::Seeded(seeded) => {
                let total = seeded.shard.share_of(seeded.total);
                Progress::counting("Searching", WorkCount::Soups { done, total })
            }
            SoupSource::Given(_) => Progress::new(format!("Searching, after {done} soups"), None),
        }
    }
}

impl SearchState {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }
}

//! Shares out the soups of a search among threads, in batches.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::sync::{Mutex, MutexGuard, PoisonError};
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
use crate::sys::{Progress, Task, ThreadPool, WorkCount};

/// A rule explodes if most of this many first soups never settle.
const PROBES: u64 = 16;
/// A thread sizes its batches to take about this long.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// Lifespans are measured once so many soups wait for that, or so many given soups are held.
const MAX_UNMEASURED: usize = 1 << 16;
const MAX_GIVEN: usize = 1 << 12;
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
    has_failed: AtomicBool,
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
            has_failed: false.into(),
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
        self.measured_report(&state, &mut runners[0])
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
                state.has_failed.fetch_or(result.is_err(), Ordering::Relaxed);
            },
            || {
                let Some((runner, result)) = own else { return };
                *result = self.work_and_report(state, runner, threads, interim, task);
                // A deadline stops only this thread's task.
                state
                    .has_failed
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
            let is_full = {
                let total = &state.ledger().total;
                total.unmeasured.len() >= MAX_UNMEASURED || total.given.len() >= MAX_GIVEN
            };
            match interim.as_mut().filter(|interim| last_report.elapsed() >= interim.interval) {
                Some(interim) => {
                    (interim.listener)(&self.measured_report(state, runner)?);
                    last_report = Instant::now();
                }
                None if is_full => drop(self.measured_report(state, runner)?),
                None => {}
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
        let (silent, mut size) = (Task::new(task.interrupt()), 1);
        while !state.has_failed.load(Ordering::Relaxed)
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
                let bound = remains.and_then(|remains| remains.settled_by);
                batch
                    .unmeasured
                    .extend(bound.map(|generations| Lifespan { soup: number, generations }));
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
                let receiver = receiver.lock().unwrap_or_else(PoisonError::into_inner);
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

    /// The report of the soups that are added up, once the lifespans that it needs are measured.
    fn measured_report(
        &self,
        state: &SearchState,
        runner: &mut SoupRunner,
    ) -> Result<SoupReport, AnalysisError> {
        let (mut tally, mut unmeasured, given) = {
            let SoupBatch { tally, unmeasured, given } = &mut state.ledger().total;
            (tally.clone(), std::mem::take(unmeasured), std::mem::take(given))
        };
        unmeasured.sort_unstable_by_key(Lifespan::rank);
        for bound in unmeasured {
            if !tally.would_keep(bound) {
                break;
            }
            let soup = match &self.source {
                SoupSource::Seeded(seeded) => Some(seeded.soup(bound.soup)),
                SoupSource::Given(_) => given.get(&bound.soup).cloned(),
            };
            let Some(soup) = soup else { continue };
            // This is part of reporting an interrupted search, so it goes on regardless.
            let generations = runner.lifespan(&soup, bound.generations, &Task::default())?;
            tally.add_lifespan(Lifespan { generations, ..bound });
        }
        let rle_of = |number| {
            let new = || rle_body(&given.get(&number)?.to_cells());
            Some((number, tally.rle.get(&number).cloned().or_else(new)?))
        };
        tally.rle = tally.named_soups().filter_map(rle_of).collect();
        let total = &mut state.ledger().total.tally;
        (total.longest, total.rle) = (tally.longest.clone(), tally.rle.clone());
        Ok(self.report(tally))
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
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

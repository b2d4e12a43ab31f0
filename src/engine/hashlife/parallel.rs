//! A jump that is made by one thread or by several, whichever is faster at the time.
//!
//! Several threads work in rounds. A round ends when the slice does, when an index must grow or
//! when the memory is full. Between rounds the store is an ordinary one, so nothing else in the
//! engine knows of threads. To change the number of threads, the jump begins again, and soon finds
//! its place by the futures that are known.

use std::time::Instant;

use super::base_case::BaseCase;
use super::id::{EMPTY, Id};
use super::jump::{Jump, JumpPause, JumpSize, batch_limit};
use super::shared_store::SharedStore;
use super::store::Store;
use super::thread_trial::ThreadTrial;
use super::worker::{JumpRound, JumpWorker};
use crate::engine::Slice;
use crate::sys::ThreadPool;

/// A jump that works out fewer futures than this is over before threads could help.
const MIN_SHARED_WORK: u64 = 4096;
/// There is at most one thread for so much of the budget, since each has working space of its own.
const BYTES_FOR_A_THREAD: usize = if cfg!(test) { 64 << 10 } else { 4 << 20 };
/// How many ids a thread takes at once, for each square of a batch. A stage needs at most five.
const CHUNK_FOR_A_SQUARE: usize = 8;
/// Threads start only if the free memory is so many times what they may hold and leave unused.
const MIN_FREE_FACTOR: usize = 8;

/// Has the methods of [`Jump`], and uses up to so many threads.
pub struct ParallelJump {
    threads: usize,
    /// The jump that is under way while there is one thread.
    alone: Jump,
    /// One for each thread, once they have been needed.
    workers: Vec<JumpWorker>,
    /// The size of the chunks of ids that the workers hold. They keep them from jump to jump.
    chunk: usize,
    /// The step that is under way, if the workers have it.
    shared_step: Option<JumpSize>,
    root: Id,
    level: u32,
    trial: ThreadTrial,
    /// How many futures the present jump has worked out, and how many the one before it did.
    work: u64,
    last_work: u64,
    /// Whether to use threads, whatever their speed.
    #[cfg(test)]
    pub forced: Option<bool>,
}

impl ParallelJump {
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            alone: Jump::default(),
            workers: Vec::new(),
            chunk: 0,
            shared_step: None,
            root: EMPTY,
            level: 0,
            trial: ThreadTrial::default(),
            work: 0,
            last_work: 0,
            #[cfg(test)]
            forced: None,
        }
    }

    pub fn step(&self) -> Option<JumpSize> {
        self.alone.step().or(self.shared_step)
    }

    pub fn begin(&mut self, store: &mut Store, root: Id, level: u32, step: JumpSize) {
        self.abandon(store);
        (self.root, self.level) = (root, level);
        self.alone.begin(store, root, level, step);
    }

    pub fn abandon(&mut self, store: &mut Store) -> Vec<Id> {
        let mut working = self.alone.abandon(store);
        if self.shared_step.take().is_some() {
            for worker in &mut self.workers {
                working.append(&mut worker.jump.abandon_shared(store));
            }
        }
        working
    }

    /// The jump that one thread makes, for a caller whose jumps are too small to share.
    pub fn alone(&mut self, store: &mut Store) -> &mut Jump {
        if self.shared_step.is_some() {
            self.abandon(store);
        }
        &mut self.alone
    }

    /// Drops the unused ids that the threads hold, as it must before a collection.
    pub fn forget_ids(&mut self) {
        self.workers.iter_mut().for_each(|worker| worker.state.ids = Default::default());
    }

    /// Drops the threads' ids and copies of the rule, for a new store. No jump may be under way.
    pub fn forget_workers(&mut self) {
        self.workers.clear();
    }

    /// Whether the store was ever shared. How many threads then ran is up to the system.
    #[cfg(test)]
    pub fn has_run_a_round(&self) -> bool {
        self.workers.iter().any(|worker| worker.jump.work() > 0)
    }

    /// Unlike [`Jump::run`], this may pause before the slice is over.
    pub fn run(
        &mut self,
        store: &mut Store,
        rule: &mut BaseCase,
        step: JumpSize,
        slice: &Slice,
    ) -> Result<(Id, u32), JumpPause> {
        let threads = self.threads.min(store.budget / BYTES_FOR_A_THREAD);
        if threads <= 1 {
            return self.alone.run(store, rule, step, slice);
        }
        let is_long = self.work.max(self.last_work) >= MIN_SHARED_WORK;
        let wants_threads = is_long && self.trial.wants_threads();
        #[cfg(test)]
        let wants_threads = self.forced.unwrap_or(wants_threads);
        if wants_threads && self.shared_step.is_none() {
            self.begin_sharing(store, rule, step, threads);
        } else if !wants_threads && self.shared_step.is_some() {
            self.begin(store, self.root, self.level, step);
        }
        let in_use = if self.shared_step.is_some() { threads } else { 1 };
        (store.branch_index.threads, store.leaf_index.threads) = (in_use, in_use);
        let (start, slice) = (Instant::now(), slice.at_most(self.trial.time_left()));
        let (outcome, work) = if self.shared_step.is_some() {
            self.run_round(store, step, &slice)
        } else {
            let before = self.alone.work();
            (self.alone.run(store, rule, step, &slice), self.alone.work() - before)
        };
        if is_long {
            self.trial.record(work, start.elapsed());
        }
        self.work += work;
        if outcome.is_ok() {
            self.abandon(store);
            self.last_work = std::mem::take(&mut self.work);
        }
        outcome
    }

    /// Gives the jump to the workers, unless memory is short.
    fn begin_sharing(
        &mut self,
        store: &mut Store,
        rule: &BaseCase,
        step: JumpSize,
        threads: usize,
    ) {
        let chunk = CHUNK_FOR_A_SQUARE * batch_limit(store.budget / threads);
        let needed = MIN_FREE_FACTOR * SharedStore::unused_bytes(store, threads, chunk);
        if store.bytes() + needed > store.budget {
            return;
        }
        self.alone.abandon(store);
        self.workers.truncate(threads);
        let missing = self.workers.len()..threads;
        self.workers.extend(missing.map(|number| JumpWorker::new(number, threads, store, rule)));
        for worker in &mut self.workers {
            worker.jump.begin(store, self.root, self.level, step);
        }
        self.shared_step = Some(step);
    }

    /// Gives the outcome, and how many futures were worked out.
    fn run_round(
        &mut self,
        store: &mut Store,
        step: JumpSize,
        slice: &Slice,
    ) -> (Result<(Id, u32), JumpPause>, u64) {
        let threads = self.workers.len();
        let limit = batch_limit(store.budget / threads);
        let chunk = CHUNK_FOR_A_SQUARE * limit;
        if std::mem::replace(&mut self.chunk, chunk) != chunk {
            self.forget_ids();
        }
        let shared = SharedStore::new(store, threads, chunk);
        let round = JumpRound { store: shared, step, limit, slice, is_over: false.into() };
        ThreadPool::shared().for_each(&mut self.workers, |worker| worker.work(&round));
        drop(round);
        let (mut result, mut work) = (None, 0);
        for worker in &mut self.workers {
            work += worker.report(store);
            result = result.or(worker.result.take());
        }
        let needed = SharedStore::unused_bytes(store, 1, chunk);
        let is_full = store.is_full() || store.bytes() + needed > store.budget;
        (result.ok_or(if is_full { JumpPause::StoreFull } else { JumpPause::SliceOver }), work)
    }
}

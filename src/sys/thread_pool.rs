//! The threads that compute: they run jobs that borrow from the caller, side by side.
//!
//! The pool has no queue. A call takes idle threads for itself, starts more if there are too few,
//! and gives them back when its jobs are done. So no call waits for another: a soup search that
//! lasts for hours shares the processor with a running game, as the operating system sees fit,
//! but cannot hold it up. A job may use the pool too. The caller chooses how many threads work,
//! by the number of jobs.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvError, SyncSender, sync_channel};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use super::lock;

/// How long a thread polls for a message before it sleeps. Waking a sleeping core can take as long.
const SPIN_TIME: Duration = Duration::from_micros(200);

/// A job that stays in its caller's memory, so that the thread which allocated it also frees it.
type BorrowedJob<'a> = &'a mut (dyn FnMut() + Send + 'a);

/// Threads that start when they are first needed, and sleep between jobs.
pub struct ThreadPool {
    idle: Mutex<Vec<PoolThread>>,
    builder: fn() -> Builder,
}

/// The channels to one thread, which ends when they are dropped.
struct PoolThread {
    jobs: SyncSender<BorrowedJob<'static>>,
    /// One message for each job, once the thread has finished with it. An error is a panic.
    results: Receiver<thread::Result<()>>,
}

impl ThreadPool {
    /// The pool that the whole program uses.
    pub fn shared() -> &'static Self {
        static SHARED: ThreadPool = ThreadPool::new(|| Builder::new().name("compute".into()));
        &SHARED
    }

    const fn new(builder: fn() -> Builder) -> Self {
        Self { idle: Mutex::new(Vec::new()), builder }
    }

    /// Calls `work` on all the jobs at once, and returns when all are done. The calling thread
    /// takes the first, so a single job involves no other thread. See [`ThreadPool::run_beside`].
    pub fn for_each<J: Send>(&self, jobs: impl IntoIterator<Item = J>, work: impl Fn(J) + Sync) {
        let mut jobs = jobs.into_iter();
        let first = jobs.next();
        self.run_beside(jobs, &work, || first.map(&work));
    }

    /// Calls `work` on each job in a thread of its own, while the calling thread runs `own`, and
    /// returns when all are done. A panic in any of them goes on in the caller.
    ///
    /// If the system refuses a thread, the caller does that job after `own`. So neither `own` nor
    /// a job may wait for a job.
    #[allow(unsafe_code)]
    pub fn run_beside<J: Send, T>(
        &self,
        jobs: impl IntoIterator<Item = J>,
        work: impl Fn(J) + Sync,
        own: impl FnOnce() -> T,
    ) -> T {
        let work = &work;
        let bind = |mut job: Option<J>| move || job.take().into_iter().for_each(work);
        let mut jobs: Vec<_> = jobs.into_iter().map(Some).map(bind).collect();
        let threads = self.take_threads(jobs.len());
        let (lent, kept) = jobs.split_at_mut(threads.len());
        for (thread, job) in threads.iter().zip(lent) {
            // SAFETY: only the lifetime changes. Nothing between here and the end of the loop
            // below can unwind, and that loop waits until each thread has finished with its job.
            let job = unsafe { std::mem::transmute::<BorrowedJob<'_>, BorrowedJob<'static>>(job) };
            // A thread catches its jobs' panics, so it listens for as long as its channel exists.
            let _ = thread.jobs.send(job);
        }
        let result = catch_unwind(AssertUnwindSafe(|| {
            let value = own();
            kept.iter_mut().for_each(|job| job());
            value
        }));
        let mut panics = Vec::new();
        for thread in &threads {
            panics.extend(receive(&thread.results).ok().and_then(Result::err));
        }
        lock(&self.idle).extend(threads);
        result
            .and_then(|value| panics.pop().map_or(Ok(value), Err))
            .unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// Up to `count` threads. Those that were given back last come first and in the same order, so
    /// a caller that repeats its jobs finds each one's data still in the same core's cache.
    fn take_threads(&self, count: usize) -> Vec<PoolThread> {
        let mut idle = lock(&self.idle);
        let first = idle.len().saturating_sub(count);
        let mut threads: Vec<_> = idle.drain(first..).collect();
        drop(idle);
        threads.extend((threads.len()..count).map_while(|_| self.spawn()));
        threads
    }

    /// Returns `None` if the system refuses another thread.
    fn spawn(&self) -> Option<PoolThread> {
        let (jobs, inbox) = sync_channel::<BorrowedJob<'static>>(1);
        let (outbox, results) = sync_channel(1);
        let serve = move || {
            while let Ok(job) = receive(&inbox) {
                let _ = outbox.send(catch_unwind(AssertUnwindSafe(job)));
            }
        };
        (self.builder)().spawn(serve).ok()?;
        Some(PoolThread { jobs, results })
    }
}

/// Waits for a message, polling for [`SPIN_TIME`] first. It yields between polls, since a bare
/// loop would keep the sender off the processor on a busy machine.
fn receive<T>(messages: &Receiver<T>) -> Result<T, RecvError> {
    let began = Instant::now();
    while began.elapsed() < SPIN_TIME {
        if let Ok(message) = messages.try_recv() {
            return Ok(message);
        }
        thread::yield_now();
    }
    messages.recv()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    fn threads_of_four_jobs(pool: &ThreadPool) -> [thread::ThreadId; 4] {
        let mut ids = [None; 4];
        pool.for_each(&mut ids, |id| *id = Some(thread::current().id()));
        ids.map(Option::unwrap)
    }

    #[test]
    fn each_job_has_a_thread_of_its_own_and_the_same_one_next_time() {
        let pool = ThreadPool::new(Builder::new);
        let ids = threads_of_four_jobs(&pool);
        assert_eq!(ids[0], thread::current().id());
        assert_eq!(std::collections::HashSet::from(ids).len(), 4);
        assert_eq!(threads_of_four_jobs(&pool), ids);
    }

    #[test]
    fn jobs_that_are_still_running_do_not_hold_up_another_call() {
        let (pool, end) = (ThreadPool::new(Builder::new), Barrier::new(9));
        let short_call = || {
            let ids = threads_of_four_jobs(&pool);
            end.wait();
            ids
        };
        let ids = pool.run_beside(0..8, |_| _ = end.wait(), short_call);
        assert_eq!(std::collections::HashSet::from(ids).len(), 4);
    }

    #[test]
    fn a_panic_reaches_the_caller_once_the_other_jobs_are_done() {
        let pool = ThreadPool::new(Builder::new);
        for failing in 0..3 {
            let done = AtomicUsize::new(0);
            let work = |job: usize| {
                if job == failing {
                    resume_unwind(Box::new(job));
                }
                thread::sleep(Duration::from_millis(5));
                done.fetch_add(1, Ordering::Relaxed);
            };
            let panic = catch_unwind(AssertUnwindSafe(|| pool.for_each(0..3, work))).unwrap_err();
            assert_eq!((panic.downcast_ref(), done.into_inner()), (Some(&failing), 2));
        }
    }

    #[test]
    fn the_caller_does_the_jobs_for_which_the_system_refuses_a_thread() {
        let pool = ThreadPool::new(|| Builder::new().stack_size(usize::MAX / 4));
        assert_eq!(threads_of_four_jobs(&pool), [thread::current().id(); 4]);
    }
}

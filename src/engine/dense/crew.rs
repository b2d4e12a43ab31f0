//! Threads that each take one job at a time, and sleep in between.

use std::sync::mpsc::{Receiver, RecvError, SyncSender, sync_channel};
use std::thread::{Builder, JoinHandle, yield_now};
use std::time::{Duration, Instant};

/// How long a thread stays awake for a message. Waking a sleeping core can take as long.
const VIGIL: Duration = Duration::from_micros(200);

/// Work that owns all that it touches, and so can be lent to another thread.
pub trait Job: Default + Send + 'static {
    type Order: Copy + Send;

    fn work(&mut self, order: Self::Order);
}

struct Worker<J: Job> {
    jobs: SyncSender<(J, J::Order)>,
    finished: Receiver<J>,
    thread: JoinHandle<()>,
}

/// Its threads start when they are first needed, and end when it is dropped.
pub struct Crew<J: Job>(Vec<Worker<J>>);

impl<J: Job> Crew<J> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Works on all the jobs at once. The caller's thread takes the last, and any others for
    /// which the system gives no thread.
    pub fn work(&mut self, jobs: &mut [J], order: J::Order) {
        while self.0.len() + 1 < jobs.len()
            && let Some(worker) = Worker::hire()
        {
            self.0.push(worker);
        }
        let (lent, own) = jobs.split_at_mut(self.0.len().min(jobs.len()));
        for (worker, job) in self.0.iter().zip(&mut *lent) {
            // This fails only if the worker has panicked, which the wait below finds out.
            let _ = worker.jobs.send((std::mem::take(job), order));
        }
        own.iter_mut().for_each(|job| job.work(order));
        for (index, job) in lent.iter_mut().enumerate() {
            if let Ok(finished) = receive(&self.0[index].finished) {
                *job = finished;
            } else if let Err(cause) = self.0.remove(index).thread.join() {
                std::panic::resume_unwind(cause);
            }
        }
    }
}

impl<J: Job> Worker<J> {
    fn hire() -> Option<Self> {
        let (jobs, inbox) = sync_channel::<(J, J::Order)>(1);
        let (outbox, finished) = sync_channel(1);
        let serve = move || {
            while let Ok((mut job, order)) = receive(&inbox) {
                job.work(order);
                if outbox.send(job).is_err() {
                    return;
                }
            }
        };
        let thread = Builder::new().name("dense".into()).spawn(serve).ok()?;
        Some(Self { jobs, finished, thread })
    }
}

/// It yields while it stays awake, since spinning would starve the sender on a busy machine.
fn receive<T>(messages: &Receiver<T>) -> Result<T, RecvError> {
    let began = Instant::now();
    while began.elapsed() < VIGIL {
        if let Ok(message) = messages.try_recv() {
            return Ok(message);
        }
        yield_now();
    }
    messages.recv()
}

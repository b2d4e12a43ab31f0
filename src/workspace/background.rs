//! Long work on a thread of its own, beside a game that stays usable. A document has at most one
//! such job, whose progress the status line shows, and which Esc stops.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::sys::{Interrupt, Progress, STACK_BYTES, Task, lock, take_panics};

/// The least time between two pieces of news from a job, other than its result.
const NEWS_INTERVAL: Duration = Duration::from_millis(250);

/// What a job came to, or the message of its error.
pub type JobResult = Result<Value, String>;

/// A document's job as other threads see it. Clones share one state.
#[derive(Clone, Default)]
pub struct JobStatus(Arc<Mutex<Option<RunningJob>>>);

struct RunningJob {
    interrupt: Interrupt,
    progress: Progress,
}

impl JobStatus {
    /// How far the job has got, if there is one.
    pub fn progress(&self) -> Option<Progress> {
        lock(&self.0).as_ref().map(|job| job.progress.clone())
    }

    /// Asks the job to stop. Returns false if there is none, or if it has been asked already.
    pub fn stop(&self) -> bool {
        let job = lock(&self.0);
        let running = job.as_ref().filter(|job| !job.interrupt.is_raised());
        running.inspect(|job| job.interrupt.raise()).is_some()
    }
}

/// Where a job leaves its results so far. Only the latest value is kept.
#[derive(Clone, Default)]
pub struct InterimResults(Arc<Mutex<InterimSlot>>);

#[derive(Default)]
struct InterimSlot {
    value: Option<Value>,
    is_wanted: bool,
}

impl InterimResults {
    /// Calls `make` only if a value is wanted, which is a few times a second at most.
    pub fn post(&self, make: impl FnOnce() -> Value) {
        if std::mem::take(&mut lock(&self.0).is_wanted) {
            let value = make();
            lock(&self.0).value = Some(value);
        }
    }

    /// Takes the latest value, and asks for another.
    fn take(&self) -> Option<Value> {
        let slot = &mut *lock(&self.0);
        slot.is_wanted = true;
        slot.value.take()
    }
}

/// What a job has to tell its document's thread.
pub enum JobNews {
    /// It goes on, and may have posted its results so far.
    Working(Option<Value>),
    Ended(JobResult),
}

/// A job that has been started. Dropping it stops the job, without waiting.
pub struct BackgroundJob {
    status: JobStatus,
    interim: InterimResults,
    thread: Option<JoinHandle<JobResult>>,
    next_news: Instant,
}

impl BackgroundJob {
    /// Starts `work`. The status line shows `label` until the work reports its own progress.
    pub fn start(
        status: &JobStatus,
        label: &str,
        work: impl FnOnce(&Task, &InterimResults) -> JobResult + Send + 'static,
    ) -> std::io::Result<Self> {
        let (interrupt, interim) = (Interrupt::default(), InterimResults::default());
        let progress = Progress::new(label, None);
        *lock(&status.0) = Some(RunningJob { interrupt: interrupt.clone(), progress });
        interim.take();
        let mut job = Self {
            status: status.clone(),
            interim: interim.clone(),
            thread: None,
            next_news: Instant::now(),
        };
        let status = status.clone();
        let run = move || {
            let task = Task::new(&interrupt).reporting_to(move |progress| {
                if let (Some(job), Some(progress)) = (&mut *lock(&status.0), progress) {
                    job.progress = progress.clone();
                }
            });
            work(&task, &interim)
        };
        job.thread = Some(std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run)?);
        Ok(job)
    }

    /// The job's news, if any is due. It never waits.
    pub fn poll(&mut self) -> Option<JobNews> {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            let result = thread.join().unwrap_or_else(|_| Err(take_panics().join("\n")));
            return Some(JobNews::Ended(result));
        }
        (Instant::now() >= self.next_news).then(|| {
            self.next_news = Instant::now() + NEWS_INTERVAL;
            JobNews::Working(self.interim.take())
        })
    }
}

impl Drop for BackgroundJob {
    fn drop(&mut self) {
        self.status.stop();
        *lock(&self.status.0) = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next<T>(job: &mut BackgroundJob, pick: impl Fn(JobNews) -> Option<T>) -> T {
        loop {
            match job.poll().and_then(&pick) {
                Some(picked) => return picked,
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    #[test]
    fn a_job_posts_its_results_so_far_and_gives_its_result_when_stopped() {
        let status = JobStatus::default();
        let mut job = BackgroundJob::start(&status, "Counting", |task, interim| {
            while task.check().is_ok() {
                interim.post(|| "so far".into());
                std::thread::sleep(Duration::from_millis(1));
            }
            Ok("stopped".into())
        })
        .unwrap();
        let posted = next(&mut job, |news| match news {
            JobNews::Working(value) => value,
            JobNews::Ended(_) => None,
        });
        assert_eq!(
            (posted, status.progress().unwrap().label),
            ("so far".into(), "Counting".into())
        );
        assert_eq!((status.stop(), status.stop()), (true, false));
        let result = next(&mut job, |news| match news {
            JobNews::Ended(result) => Some(result),
            JobNews::Working(_) => None,
        });
        assert_eq!(result, Ok("stopped".into()));
        drop(job);
        assert_eq!(status.progress(), None);
    }
}

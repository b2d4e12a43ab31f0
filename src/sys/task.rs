//! The context of long work: the flag that stops it, and where it reports its progress.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Interrupt, Stopwatch};

/// The time between two reports. Work that ends sooner reports nothing.
const REPORT_INTERVAL: Duration = Duration::from_millis(30);

/// Long work was stopped, by Esc, by a signal or by running out of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// How far long work has got.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// What is being done, such as "Generating".
    pub label: String,
    /// From 0 to 1, if it is known.
    pub fraction: Option<f64>,
    pub count: Option<WorkCount>,
}

/// What long work has counted so far. Each front end words it to suit the room that it has.
#[derive(Clone, Debug, PartialEq)]
pub enum WorkCount {
    Generations(BigUint),
    Soups { done: u64, total: u64 },
}

/// What a caller lends to long work, which calls [`Task::report`] or [`Task::check`] every few
/// milliseconds. The default one never stops and reports to nobody. A task stays on its thread:
/// another thread makes its own from the same [`Interrupt`].
#[derive(Clone, Default)]
pub struct Task {
    interrupt: Interrupt,
    deadline: Option<Instant>,
    cpu_budget: Option<CpuBudget>,
    reporter: Option<Rc<Reporter>>,
}

/// A limit on the processor time of the task's thread.
#[derive(Clone)]
struct CpuBudget {
    limit: Duration,
    used: Stopwatch,
    /// The budget cannot be spent before this, which saves most checks a system call.
    earliest_end: Instant,
}

impl CpuBudget {
    fn is_spent(&self) -> bool {
        Instant::now() >= self.earliest_end && self.used.seconds() >= self.limit.as_secs_f64()
    }
}

/// Hears of progress, and with `None` that the work is over.
type ProgressListener = dyn Fn(Option<&Progress>);

struct Reporter {
    listener: Box<ProgressListener>,
    /// When the work began, or last reported.
    since: Cell<Instant>,
    has_reported: Cell<bool>,
}

impl Task {
    /// A task that stops once `interrupt` is raised, and reports to nobody.
    pub fn new(interrupt: &Interrupt) -> Self {
        Self { interrupt: interrupt.clone(), ..Self::default() }
    }

    /// The same task, with a listener that hears of its progress, and with `None` of its end.
    pub fn reporting_to(self, listener: impl Fn(Option<&Progress>) + 'static) -> Self {
        let (since, has_reported) = (Instant::now().into(), false.into());
        let reporter = Reporter { listener: Box::new(listener), since, has_reported };
        Self { reporter: Some(Rc::new(reporter)), ..self }
    }

    /// The same task, which also stops at `deadline` if there is one.
    pub fn until(&self, deadline: Option<Instant>) -> Self {
        Self { deadline: self.deadline.into_iter().chain(deadline).min(), ..self.clone() }
    }

    /// The same task, which also stops once this thread has computed for `limit` from now. Waiting
    /// for a core does not count.
    pub fn with_cpu_budget(self, limit: Duration) -> Self {
        let budget =
            CpuBudget { limit, used: Stopwatch::start(), earliest_end: Instant::now() + limit };
        Self { cpu_budget: Some(budget), ..self }
    }

    /// The same task, which reports to nobody.
    pub fn silenced(&self) -> Self {
        Self { reporter: None, ..self.clone() }
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    /// Fails if the work must stop.
    pub fn check(&self) -> Result<(), Interrupted> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.cpu_budget.as_ref().is_some_and(CpuBudget::is_spent);
        if self.interrupt.is_raised() || is_late { Err(Interrupted) } else { Ok(()) }
    }

    /// Tells the listener of the progress if a report is due, and fails if the work must stop.
    pub fn report(&self, describe: impl FnOnce() -> Progress) -> Result<(), Interrupted> {
        if let Some(reporter) = &self.reporter
            && reporter.since.get().elapsed() >= REPORT_INTERVAL
        {
            reporter.has_reported.set(true);
            (reporter.listener)(Some(&describe()));
            reporter.since.set(Instant::now());
        }
        self.check()
    }

    /// Marks the boundary between two pieces of work. The listener hears that the last is over,
    /// if it heard of it at all, and the wait for a first report begins again.
    pub fn reset(&self) {
        let Some(reporter) = &self.reporter else { return };
        if reporter.has_reported.take() {
            (reporter.listener)(None);
        }
        reporter.since.set(Instant::now());
    }
}

impl Progress {
    pub fn new(label: impl Into<String>, fraction: Option<f64>) -> Self {
        Self { label: label.into(), fraction, count: None }
    }

    /// The progress of work that counts as it goes.
    pub fn counting(label: impl Into<String>, count: WorkCount) -> Self {
        let fraction = match count {
            WorkCount::Generations(_) => None,
            WorkCount::Soups { done, total } => Some(done as f64 / total as f64),
        };
        Self { count: Some(count), ..Self::new(label, fraction) }
    }

    /// The progress of work that has done `done` out of `total`, however large they are.
    pub fn out_of(label: impl Into<String>, done: &BigUint, total: &BigUint) -> Self {
        let excess = total.bits().saturating_sub(f64::MANTISSA_DIGITS.into());
        let [done, total] = [done, total].map(|count| (count >> excess).to_f64());
        let fraction = done.zip(total).map(|(done, total)| (done / total.max(1.0)).min(1.0));
        Self::new(label, fraction)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn a_listener_hears_of_the_end_only_of_work_that_it_heard_of() {
        let heard = Rc::new(RefCell::new(Vec::new()));
        let theirs = Rc::clone(&heard);
        let task = Task::default().reporting_to(move |now| theirs.borrow_mut().push(now.cloned()));
        task.reset();
        std::thread::sleep(REPORT_INTERVAL);
        assert_eq!(task.report(|| Progress::new("Working", Some(0.5))), Ok(()));
        task.reset();
        task.reset();
        assert_eq!(*heard.borrow(), [Some(Progress::new("Working", Some(0.5))), None]);
    }

    #[test]
    fn a_task_stops_when_it_has_spent_its_processor_time() {
        let check = |seconds| Task::default().with_cpu_budget(Duration::from_secs(seconds)).check();
        assert_eq!((check(0), check(3600)), (Err(Interrupted), Ok(())));
    }

    #[test]
    fn a_task_stops_at_its_interrupt_or_its_earliest_deadline() {
        let task = Task::default();
        let late = task.until(Some(Instant::now())).until(None);
        assert_eq!((task.check(), late.check()), (Ok(()), Err(Interrupted)));
        task.interrupt().raise();
        assert_eq!(task.report(|| Progress::new("Working", None)), Err(Interrupted));
    }
}

//! Lets long work be written as plain loops, yet be paused, resumed and interrupted.
//!
//! Each analysis is an `async fn` that calls [`pause`] every so often. No executor is involved:
//! whoever wants the answer polls the future, and between polls looks at the clock or the
//! interrupt flag.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use super::AnalysisError;
use crate::engine::{self, Engine, EngineError, EngineKind, Resources, Slice};
use crate::pattern::{Cells, Count, Position};
use crate::sys::Interrupt;

/// How often progress is reported.
pub const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// What a caller lends to an analysis.
pub struct Control<'a> {
    pub resources: Resources,
    pub interrupt: &'a Interrupt,
    /// Told, many times a second, how many generations or soups have been looked at.
    pub progress: &'a mut dyn FnMut(u64),
}

impl Control<'_> {
    pub(super) fn finish<T>(
        &mut self,
        odometer: &Odometer,
        work: impl Future<Output = Result<T, AnalysisError>>,
    ) -> Result<T, AnalysisError> {
        let mut work = pin!(work);
        let mut reported = Instant::now();
        while !self.interrupt.is_raised() {
            if let Some(result) = resume(work.as_mut()) {
                return result;
            }
            if reported.elapsed() >= REPORT_INTERVAL {
                (self.progress)(odometer.read());
                reported = Instant::now();
            }
        }
        Err(AnalysisError::Interrupted)
    }
}

/// Runs the work up to its next pause.
pub fn resume<F: Future + ?Sized>(work: Pin<&mut F>) -> Option<F::Output> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Hands control back for a moment.
pub async fn pause() {
    let mut has_paused = false;
    poll_fn(
        |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
    )
    .await;
}

/// The furthest time that has been computed. Clones share one reading.
#[derive(Clone, Default)]
pub struct Odometer(Arc<AtomicU64>);

impl Odometer {
    pub fn read(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// The cells at some time, counted from the generation that the analysis starts from.
#[derive(Clone)]
pub struct Moment {
    pub time: u64,
    pub cells: Cells,
}

/// An engine of the analysis's own, and the time that it has reached.
pub struct Runner {
    pub engine: Box<dyn Engine>,
    start: Count,
    time: u64,
    odometer: Odometer,
    /// Interruption is noticed at the pauses, so the engine's flag is never raised.
    idle_flag: Interrupt,
}

impl Runner {
    pub fn new(
        position: &Position,
        resources: Resources,
        odometer: &Odometer,
    ) -> Result<Self, EngineError> {
        let mut engine =
            engine::open(EngineKind::Auto, &position.board, &position.rule, resources)?;
        engine.load(&position.cells, &position.generation)?;
        let (start, odometer) = (position.generation.clone(), odometer.clone());
        Ok(Self { engine, start, time: 0, odometer, idle_flag: Interrupt::default() })
    }

    pub fn time(&self) -> u64 {
        self.time
    }

    pub fn moment(&mut self) -> Moment {
        Moment { time: self.time, cells: self.engine.cells() }
    }

    pub fn restore(&mut self, moment: &Moment) -> Result<(), EngineError> {
        self.time = moment.time;
        self.engine.load(&moment.cells, &(&self.start + moment.time))
    }

    /// The population, or `u64::MAX` if it is greater.
    pub fn population(&mut self) -> u64 {
        self.engine.population().try_into().unwrap_or(u64::MAX)
    }

    pub async fn advance(&mut self, generations: u64) -> Result<(), EngineError> {
        let target = self.time.saturating_add(generations);
        while self.time < target {
            let slice = Slice::new(Slice::USUAL, &self.idle_flag);
            let done = self.engine.advance(&(target - self.time).into(), &slice)?;
            self.time += u64::try_from(done).unwrap_or(target - self.time);
            self.odometer.0.fetch_max(self.time, Ordering::Relaxed);
            pause().await;
        }
        Ok(())
    }
}

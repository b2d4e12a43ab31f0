//! Times a thread's own work, leaving out the time that other programs had the processor.

use std::time::{Duration, Instant};

/// Measures the CPU time of one thread. It must be read on the thread that started it.
#[derive(Clone)]
pub struct Stopwatch {
    wall: Instant,
    cpu_time: Option<Duration>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { cpu_time: cpu_time(), wall: Instant::now() }
    }

    /// The CPU time since the start, or the wall-clock time where the system has no thread clock.
    pub fn seconds(&self) -> f64 {
        let own = self.cpu_time.zip(cpu_time()).map(|(then, now)| now.saturating_sub(then));
        own.unwrap_or_else(|| self.wall.elapsed()).as_secs_f64()
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn cpu_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

/// The thread clock of Windows ticks only every 16 ms, which is longer than most of what is timed.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn cpu_time() -> Option<Duration> {
    None
}

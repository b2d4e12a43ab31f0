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

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn cpu_time() -> Option<Duration> {
    // SAFETY: a `timespec` holds only integers, and the call writes to nothing else.
    let (status, time) = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        (libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time), time)
    };
    (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(not(target_os = "linux"))]
fn cpu_time() -> Option<Duration> {
    None
}

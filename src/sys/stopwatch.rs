//! Times a thread's own work, leaving out the time that other programs had the processor.

use std::time::{Duration, Instant};

/// It must be read on the thread that started it.
pub struct Stopwatch {
    wall: Instant,
    worked: Option<Duration>,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { worked: worked(), wall: Instant::now() }
    }

    /// Where the system does not tell a thread's time, this is the time that has passed.
    pub fn seconds(&self) -> f64 {
        let own = self.worked.zip(worked()).map(|(then, now)| now.saturating_sub(then));
        own.unwrap_or_else(|| self.wall.elapsed()).as_secs_f64()
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn worked() -> Option<Duration> {
    // SAFETY: a `timespec` holds only integers, and the call writes to nothing else.
    let (status, time) = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        (libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time), time)
    };
    (status == 0).then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(not(target_os = "linux"))]
fn worked() -> Option<Duration> {
    None
}

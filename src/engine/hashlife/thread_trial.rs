//! Decides whether HashLife works on one thread or on all, by timing both.
//!
//! Whether threads help depends on the pattern, since a single signal in a machine leaves nothing
//! to share, and on whether other programs want the cores. So the way that is not in use gets a
//! short trial now and then, and ever more rarely while it loses.

use std::time::Duration;

/// Time is cut into stretches of this length, and the work done in each is counted.
const STRETCH: Duration = Duration::from_micros(1500);
/// A trial takes so many stretches. Only the last counts, since the caches are cold before it.
const TRIAL: u32 = 2;
/// How many stretches come before the first trial, so that a short run starts no thread.
const FIRST_INTERVAL: u32 = 16;
/// The least and the most stretches between two trials.
const MIN_INTERVAL: u32 = 8;
const MAX_INTERVAL: u32 = 256;
/// Threads take more processor time, so they are used only if the logarithm of their gain is more.
const MIN_LOG_GAIN: f64 = 0.05;
/// A trial that the system interrupts can give any gain, so its logarithm is limited to this.
const MAX_LOG_GAIN: f64 = 0.5;
/// The weight of the latest trial in the estimate of the gain.
const TRIAL_WEIGHT: f64 = 0.4;

pub struct ThreadTrial {
    /// An estimate of the logarithm of how many times as fast threads are.
    log_gain: f64,
    interval: u32,
    /// How many stretches are left until the end of the next trial, with the present one.
    countdown: u32,
    /// The time and the work of the present stretch so far.
    time: Duration,
    work: u64,
    /// The work for each second, in the latest stretches before the trial.
    rate: f64,
}

impl Default for ThreadTrial {
    fn default() -> Self {
        Self {
            log_gain: 0.0,
            interval: FIRST_INTERVAL,
            countdown: FIRST_INTERVAL + TRIAL,
            time: Duration::ZERO,
            work: 0,
            rate: 0.0,
        }
    }
}

impl ThreadTrial {
    fn prefers_threads(&self) -> bool {
        self.log_gain > MIN_LOG_GAIN
    }

    pub fn wants_threads(&self) -> bool {
        self.prefers_threads() != (self.countdown <= TRIAL)
    }

    /// How long to work before the next [`ThreadTrial::record`].
    pub fn time_left(&self) -> Duration {
        STRETCH.saturating_sub(self.time)
    }

    /// Notes how many futures were worked out, in the way that it wanted, and how long that took.
    pub fn record(&mut self, work: u64, time: Duration) {
        (self.work, self.time) = (self.work + work, self.time + time);
        if self.time < STRETCH {
            return;
        }
        let rate = self.work.max(1) as f64 / self.time.as_secs_f64();
        (self.work, self.time, self.countdown) = (0, Duration::ZERO, self.countdown - 1);
        if self.countdown >= TRIAL {
            self.rate = self.rate.midpoint(rate);
        } else if self.countdown == 0 {
            self.judge_trial(rate);
        }
    }

    /// The next trial comes soon if this one won, and the later the more clearly it lost.
    fn judge_trial(&mut self, rate: f64) {
        let lead = (self.rate / rate).ln().clamp(-MAX_LOG_GAIN, MAX_LOG_GAIN);
        let preferred_threads = self.prefers_threads();
        let log_gain = if preferred_threads { lead } else { -lead };
        self.log_gain += TRIAL_WEIGHT * (log_gain - self.log_gain);
        self.interval = match (log_gain > MIN_LOG_GAIN) == preferred_threads {
            true if lead > MAX_LOG_GAIN / 2.0 => MAX_INTERVAL.min(4 * self.interval),
            true => MAX_INTERVAL.min(2 * self.interval),
            false => MIN_INTERVAL.max(self.interval / 4),
        };
        self.countdown = self.interval + TRIAL;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of 20,000 stretches that go to threads, if they are so many times as fast.
    fn share_of_threads(trial: &mut ThreadTrial, gain: f64) -> f64 {
        let mut with_threads = 0;
        for _ in 0..20_000 {
            let wants_threads = trial.wants_threads();
            with_threads += u32::from(wants_threads);
            let work = if wants_threads { 1000.0 * gain } else { 1000.0 };
            trial.record(work as u64, trial.time_left());
        }
        f64::from(with_threads) / 20_000.0
    }

    #[test]
    fn nearly_all_the_time_goes_to_whichever_is_faster_now() {
        let mut trial = ThreadTrial::default();
        for gain in [1.5, 0.5, 1.3, 1.0] {
            let share = share_of_threads(&mut trial, gain);
            assert!(if gain > 1.0 { share > 0.95 } else { share < 0.05 }, "{gain}: {share}");
        }
    }
}

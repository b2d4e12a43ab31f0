//! Decides how many generations a running game is due, and when.

use std::time::{Duration, Instant};

use crate::pattern::Count;
use crate::session::Speed;

/// Beyond 2^5 a second, generations come in batches, since no screen shows more frames.
const FRAME_DOUBLINGS: u16 = 5;

pub enum Due {
    Now(Count),
    After(Duration),
}

pub struct Pace {
    speed: Speed,
    next: Instant,
    /// What is left of the present batch.
    owed: Count,
    /// Flat out, each batch that is soon over makes the next one larger.
    batch_doublings: u32,
    batch_began: Instant,
}

impl Pace {
    pub fn new(speed: Speed) -> Self {
        Self {
            speed,
            next: Instant::now(),
            owed: Count::ZERO,
            batch_doublings: 0,
            batch_began: Instant::now(),
        }
    }

    pub fn due(&mut self, speed: Speed) -> Due {
        if speed != self.speed {
            *self = Self::new(speed);
        }
        let now = Instant::now();
        if self.owed == Count::ZERO {
            if now < self.next {
                return Due::After(self.next - now);
            }
            let (doublings, interval) = self.next_batch(now);
            self.owed = Count::from(1u8) << doublings;
            // Time that was lost is not made up for.
            self.next = (self.next + interval).max(now);
        }
        Due::Now(self.owed.clone())
    }

    /// Whether the batches are long enough for a cleverer engine to gain anything.
    pub fn is_hurried(&self) -> bool {
        const MIN_DOUBLINGS: u16 = 6;
        match self.speed {
            Speed::Doublings(doublings) => doublings >= FRAME_DOUBLINGS + MIN_DOUBLINGS,
            Speed::FlatOut => self.batch_doublings >= MIN_DOUBLINGS.into(),
        }
    }

    pub fn advanced(&mut self, generations: &Count) {
        self.owed -= generations.min(&self.owed).clone();
    }

    fn next_batch(&mut self, now: Instant) -> (u32, Duration) {
        const FRAME: Duration = Duration::from_millis(1000 >> FRAME_DOUBLINGS);
        // A pattern that repeats can be skipped any distance, so flat out needs some limit.
        const MAX_BATCH_DOUBLINGS: u32 = 48;
        match self.speed {
            Speed::Doublings(doublings) => {
                let frames = doublings.min(FRAME_DOUBLINGS);
                ((doublings - frames).into(), Duration::from_secs(1) / (1 << frames))
            }
            Speed::FlatOut => {
                let was_quick = now - std::mem::replace(&mut self.batch_began, now) < FRAME * 8;
                self.batch_doublings =
                    (self.batch_doublings + u32::from(was_quick)).min(MAX_BATCH_DOUBLINGS);
                (
                    self.batch_doublings,
                    if self.batch_doublings == MAX_BATCH_DOUBLINGS {
                        FRAME
                    } else {
                        Duration::ZERO
                    },
                )
            }
        }
    }
}

//! Positions kept along the way, so that going back replays only a little.
//!
//! One is taken whenever the computing since the last has cost many times what taking it does.
//! When there are too many, they thin out with age: close together near the present, where the
//! user steps back, and ever further apart towards the start.
//!
//! A replay also leaves *pinned* ones, ever closer to its goal, which thinning spares until the
//! game has gone back past them. Going back n times then costs about n log n, and not n squared.

use std::time::Duration;

use super::log::LogPoint;
use crate::pattern::{Cells, Position};

/// Checkpoints take at most about one part in this many of a run.
const WORK_PER_COST: u32 = 40;
/// Replaces [`WORK_PER_COST`] near the goal of a replay, from where the user is likely to go back
/// again.
const REPLAY_PER_COST: u32 = 4;
/// The least computing between two checkpoints.
const MIN_WORK: Duration = Duration::from_millis(4);
/// Checkpoints no larger than this, on average, count as cheap.
const CHEAP_BYTES: usize = 32 << 10;
/// The most edits between two checkpoints.
const MAX_EDITS: u32 = 1024;
const MAX_KEPT: usize = 128;
const MAX_PINNED: usize = MAX_KEPT / 2;

struct Checkpoint {
    point: LogPoint,
    position: Position,
    /// The memory that it does not share with the checkpoint before it.
    bytes: usize,
    serial: u64,
    /// While it is pinned, the depth of its entry in the log.
    pin: Option<usize>,
}

/// The checkpoints of one game, within a budget of memory.
pub struct Checkpoints {
    /// Oldest first.
    kept: Vec<Checkpoint>,
    budget: usize,
    taken: u64,
    work_since: Duration,
    edits_since: u32,
    cost: Duration,
}

impl Checkpoints {
    pub fn new(budget: usize) -> Self {
        Self {
            kept: Vec::new(),
            budget,
            taken: 0,
            work_since: Duration::ZERO,
            edits_since: 0,
            cost: Duration::ZERO,
        }
    }

    /// Counts time spent computing, and says whether a checkpoint is due.
    pub fn wants_one_after(&mut self, work: Duration) -> bool {
        self.work_since += work;
        self.budget > 0 && self.work_since >= MIN_WORK.max(self.cost * WORK_PER_COST)
    }

    /// Whether a checkpoint is due on the last stretch of a replay.
    pub fn wants_one_near_goal(&self) -> bool {
        self.budget > 0 && self.work_since >= MIN_WORK.max(self.cost * REPLAY_PER_COST)
    }

    /// Counts an edit, and says whether a checkpoint is due: because it is wanted for undo, or
    /// because a replay would have too many edits to make.
    pub fn wants_one_before_edit(&mut self, is_wanted: bool) -> bool {
        self.edits_since = self.edits_since.saturating_add(1);
        self.budget > 0 && (is_wanted || self.edits_since > MAX_EDITS)
    }

    /// Notes the processor time that the last checkpoint took. A sudden rise is believed only in
    /// part.
    pub fn took(&mut self, cost: Duration) {
        self.cost = if self.cost.is_zero() { cost } else { cost.min(self.cost * 4) };
    }

    /// Whether the positions are so small that a checkpoint costs too little to be worth timing.
    pub fn are_cheap(&self) -> bool {
        self.budget > 0 && self.bytes() <= self.kept.len() * CHEAP_BYTES
    }

    pub fn keep(&mut self, point: &LogPoint, position: &Position) {
        self.add(point, position, None);
    }

    /// Keeps a pinned checkpoint at a log point whose entry is at `depth`.
    pub fn pin(&mut self, point: &LogPoint, depth: usize, position: &Position) {
        self.add(point, position, Some(depth));
    }

    /// Unpins those that come after a log point whose entry is at `depth`.
    pub fn unpin_after(&mut self, point: &LogPoint, depth: usize) {
        for kept in &mut self.kept {
            kept.pin.take_if(|own| (&kept.point.generation, *own) > (&point.generation, depth));
        }
    }

    fn add(&mut self, point: &LogPoint, position: &Position, pin: Option<usize>) {
        (self.work_since, self.edits_since) = (Duration::ZERO, 0);
        if self.budget == 0 || self.kept.iter().any(|kept| kept.point == *point) {
            return;
        }
        self.taken += 1;
        self.kept.push(Checkpoint {
            point: point.clone(),
            position: position.clone(),
            bytes: 0,
            serial: self.taken,
            pin,
        });
        self.weigh(self.kept.len() - 1);
        // The rest is for the next one while it is being taken, and for the allocator's gaps.
        let room = self.budget - self.budget / 8;
        // The earliest pins give way, so that half is left for the distant past.
        let (mut pinned, mut pinned_bytes) = (0, 0);
        for kept in self.kept.iter_mut().rev().filter(|kept| kept.pin.is_some()) {
            (pinned, pinned_bytes) = (pinned + 1, pinned_bytes + kept.bytes);
            kept.pin.take_if(|_| pinned > MAX_PINNED || pinned_bytes > room / 2);
        }
        while self.kept.len() > MAX_KEPT || self.bytes() > room {
            let index = self.least_useful();
            self.kept.remove(index);
            self.weigh(index);
        }
    }

    /// The latest checkpoint from which `log point` is reached by advancing alone.
    pub fn leading_to(&self, point: &LogPoint) -> Option<&Position> {
        let before = |kept: &&Checkpoint| {
            kept.point.entry == point.entry && kept.point.generation <= point.generation
        };
        self.kept
            .iter()
            .filter(before)
            .map(|kept| &kept.position)
            .max_by_key(|position| &position.generation)
    }

    /// The position at `point`, if a checkpoint was taken just there.
    pub fn exactly(&self, point: &LogPoint) -> Option<Position> {
        self.leading_to(point).filter(|position| position.generation == point.generation).cloned()
    }

    pub fn bytes(&self) -> usize {
        self.kept.iter().map(|kept| kept.bytes).sum()
    }

    fn weigh(&mut self, index: usize) {
        let before = index
            .checked_sub(1)
            .map_or_else(Cells::default, |i| self.kept[i].position.cells.clone());
        if let Some(kept) = self.kept.get_mut(index) {
            kept.bytes = size_of::<Checkpoint>() + kept.position.cells.bytes_beyond(&before);
        }
    }

    /// The index of the checkpoint whose loss leaves the smallest gap for its age.
    fn least_useful(&self) -> usize {
        let serial = |index: Option<usize>| index.map_or(0, |index| self.kept[index].serial) as f64;
        let gap_for_age = |index: usize| {
            (serial(Some(index + 1)) - serial(index.checked_sub(1)))
                / (self.taken as f64 - serial(Some(index)))
        };
        (0..self.kept.len() - 1)
            .filter(|&index| self.kept[index].pin.is_none())
            .min_by(|&a, &b| gap_for_age(a).total_cmp(&gap_for_age(b)))
            .unwrap_or(0)
    }
}

//! Stops a script that is interrupted, takes too much memory, is about to overflow the stack or has used
//! up the steps that it was allowed.
//!
//! Rhai's own size limits would make `push` quadratic, so memory is measured at the allocator.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::sys::{
    Interrupt, Interrupted, STACK_BYTES, heap_bytes, resident_bytes, set_stack_end,
    thread_heap_bytes, with_value,
};

/// The stack that scripts may use. The rest is for the verb that is called at the deepest point.
const SCRIPT_STACK_BYTES: usize = STACK_BYTES / 4 * 3;
/// A script may hold a quarter of the memory budget, but at least this much.
const MIN_ALLOWANCE: u64 = 64 << 20;
/// Reading the clock takes as long as an operation, so it is done once in so many.
const OPERATIONS_PER_CLOCK_READING: u32 = 16;
/// The most levels of arrays, maps and closures within one value.
pub const MAX_NESTING: usize = 20_000;

/// Why a script is stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error("the calls are nested too deeply; look for a function that calls itself without end")]
    TooDeep,
    #[error("the script needs more than its {} MB of memory; allow more with --memory", .0 >> 20)]
    OutOfMemory(i64),
    #[error("this takes too many steps; look for a loop that never ends")]
    Endless,
    #[error("this takes too long; look for a loop that never ends")]
    TooSlow,
    #[error("arrays, maps or closures are nested too deeply: the limit is {MAX_NESTING} levels")]
    TooNested,
}

/// Enforces the limits on the scripts of one thread.
pub struct Watchdog {
    interrupt: Interrupt,
    /// The bytes that one running script may hold.
    allowance: i64,
    /// Catches memory that is taken a little at a time, over many commands or generations.
    ceiling: i64,
    /// The heap's size when the ceiling was last checked, and whether it was passed.
    last_asked: Cell<(i64, bool)>,
    /// This thread's heap that is not the running script's doing.
    baseline: Cell<i64>,
    /// Where the stack stood when the outermost script began.
    stack_base: Cell<Option<usize>>,
    steps_left: Cell<u64>,
    deadline: Cell<Option<Instant>>,
    timed_operations: Cell<u32>,
    /// It stays until the script ends, since `try` and `sort` can swallow the error itself.
    stop: Cell<Option<Stop>>,
}

impl Watchdog {
    /// Call it near the start of the thread that will run the scripts.
    pub fn new(interrupt: &Interrupt, memory_budget: u64) -> Self {
        set_stack_end(stack_position().saturating_sub(STACK_BYTES));
        let budget = memory_budget.min(1 << 60);
        let allowance = (budget / 4).max(MIN_ALLOWANCE) as i64;
        Self {
            interrupt: interrupt.clone(),
            allowance,
            ceiling: 2 * (budget as i64 + allowance),
            last_asked: Cell::default(),
            baseline: Cell::new(0),
            stack_base: Cell::new(None),
            steps_left: Cell::new(u64::MAX),
            deadline: Cell::new(None),
            timed_operations: Cell::new(0),
            stop: Cell::new(None),
        }
    }

    /// Runs a script with an allowance of its own, and says if it had to be stopped.
    pub fn watch<T>(&self, script: impl FnOnce() -> T) -> (T, Option<Stop>) {
        let outer_base = self.stack_base.get();
        self.stack_base.set(outer_base.or(Some(stack_position())));
        let outer_held = self.held();
        self.baseline.set(thread_heap_bytes());
        let result = script();
        self.set_held(outer_held);
        self.stack_base.set(outer_base);
        (result, self.stop.take())
    }

    /// Runs part of a script, and stops it after so many steps. They count toward any outer limit.
    pub fn within_steps<T>(&self, steps: u64, script: impl FnOnce() -> T) -> T {
        let spare = self.steps_left.get().saturating_sub(steps);
        self.steps_left.update(|left| left - spare);
        let result = script();
        self.steps_left.update(|left| left + spare);
        result
    }

    /// Runs part of a script, and stops it after so many steps, which count toward no outer limit.
    pub fn within_own_steps<T>(&self, steps: u64, script: impl FnOnce() -> T) -> T {
        with_value(&self.steps_left, steps, script)
    }

    /// The same as [`Watchdog::within_own_steps`], and also gives the steps that were taken.
    pub fn counting_own_steps<T>(&self, steps: u64, script: impl FnOnce() -> T) -> (T, u64) {
        self.within_own_steps(steps, || (script(), steps - self.steps_left.get()))
    }

    /// Runs part of a script, and stops it after so much time, if any is given.
    pub fn within_time<T>(&self, time: Option<Duration>, script: impl FnOnce() -> T) -> T {
        with_value(&self.deadline, time.map(|time| Instant::now() + time), script)
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.deadline.get()
    }

    pub fn is_past_deadline(&self) -> bool {
        self.deadline.get().is_some_and(|deadline| Instant::now() > deadline)
    }

    /// Why the script is being stopped, if it is.
    pub fn stop(&self) -> Option<Stop> {
        self.stop.get()
    }

    /// Gives and clears the reason for stopping the script, which may then go on.
    pub fn take_stop(&self) -> Option<Stop> {
        self.stop.take()
    }

    /// Why the script must stop, if it must. This is asked before every operation.
    pub fn check(&self) -> Option<Stop> {
        self.steps_left.update(|left| left.saturating_sub(1));
        if self.stop.get().is_none() {
            let depth = self.stack_base.get().map_or(0, |base| base.abs_diff(stack_position()));
            self.stop.set(if self.interrupt.is_raised() {
                Some(Interrupted.into())
            } else if depth > SCRIPT_STACK_BYTES {
                Some(Stop::TooDeep)
            } else if self.steps_left.get() == 0 {
                Some(Stop::Endless)
            } else if self.deadline.get().is_some()
                && self.is_clock_due()
                && self.is_past_deadline()
            {
                Some(Stop::TooSlow)
            } else {
                self.room_for(0).err()
            });
        }
        self.stop.get()
    }

    fn is_clock_due(&self) -> bool {
        self.timed_operations.update(|count| (count + 1) % OPERATIONS_PER_CLOCK_READING);
        self.timed_operations.get() == 0
    }

    /// Keeps a stop that a verb has met, in case the script catches it and ends at once.
    pub fn note(&self, stop: Stop) {
        if self.stack_base.get().is_some() {
            self.stop.set(self.stop.get().or(Some(stop)));
        }
    }

    /// Fails unless the script may take `bytes` more.
    pub fn room_for(&self, bytes: u64) -> Result<(), Stop> {
        let held = self.held().saturating_add_unsigned(bytes);
        if held > self.allowance || held > 0 && self.is_over_ceiling() {
            return Err(Stop::OutOfMemory(self.allowance));
        }
        Ok(())
    }

    /// The heap's size counts reserved address space, so only the system can say. Asking it is
    /// slow, and is done again only once the heap has changed.
    fn is_over_ceiling(&self) -> bool {
        let (heap, (heap_then, _)) = (heap_bytes(), self.last_asked.get());
        if heap.abs_diff(heap_then) > MIN_ALLOWANCE / 16 {
            let is_over = heap > self.ceiling && resident_bytes() > Some(self.ceiling);
            self.last_asked.set((heap, is_over));
        }
        self.last_asked.get().1
    }

    /// Does native work, whose allocations are not charged to the running script.
    pub fn uncharged<T>(&self, work: impl FnOnce() -> T) -> T {
        let held = self.held();
        let result = work();
        self.set_held(held);
        result
    }

    /// The bytes that are charged to the running script.
    pub fn held(&self) -> i64 {
        thread_heap_bytes() - self.baseline.get()
    }

    /// Takes back an earlier [`Watchdog::held`], so that what happened since is not charged.
    pub fn set_held(&self, bytes: i64) {
        self.baseline.set(thread_heap_bytes() - bytes);
    }
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

//! Counts the bytes on the heap, so that a script that hoards them can be stopped.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering};

/// A thread reports only this much at a time, so that threads do not fight over the total.
const BATCH: isize = 16 << 10;

static TOTAL: AtomicIsize = AtomicIsize::new(0);

thread_local! {
/// The bytes that this thread has allocated, less those that it has freed.
    static THREAD_BYTES: Cell<isize> = const { Cell::new(0) };
    /// The part of this thread's bytes that has been added to `TOTAL`.
    static REPORTED: Cell<isize> = const { Cell::new(0) };
    static WAS_REFUSED: Cell<bool> = const { Cell::new(false) };
    #[cfg(test)]
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

/// Whether the system has ever refused memory to this thread.
#[cfg(unix)]
pub(super) fn was_allocation_refused() -> bool {
    WAS_REFUSED.get()
}

/// How often this thread has allocated, by which a test can measure work without a clock.
#[cfg(test)]
pub fn thread_allocations() -> u64 {
    ALLOCATIONS.get()
}

/// What this thread has allocated, less what it has freed.
pub fn thread_heap_bytes() -> i64 {
    THREAD_BYTES.get() as i64
}

/// Runs `work`, whose allocations another thread will free, and so do not count as this one's.
pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    let _uncounted = Uncounted::begin();
    work()
}

/// While this lives, what the thread allocates and frees is left out of [`thread_heap_bytes`].
pub struct Uncounted {
    before: isize,
}

impl Uncounted {
    pub fn begin() -> Self {
        Self { before: THREAD_BYTES.get() }
    }
}

impl Drop for Uncounted {
    fn drop(&mut self) {
        let size = THREAD_BYTES.replace(self.before).wrapping_sub(self.before);
        REPORTED.set(REPORTED.get().wrapping_sub(size));
    }
}

/// The bytes that are allocated now, give or take a few thousand for each thread. That includes
/// address space that an engine has reserved and never used.
pub fn heap_bytes() -> i64 {
    TOTAL.load(Ordering::Relaxed) as i64
}

#[inline]
fn count(change: isize) {
    THREAD_BYTES.set(THREAD_BYTES.get().wrapping_add(change));
    let unreported = THREAD_BYTES.get().wrapping_sub(REPORTED.get());
    if !(-BATCH..BATCH).contains(&unreported) {
        REPORTED.set(THREAD_BYTES.get());
        TOTAL.fetch_add(unreported, Ordering::Relaxed);
    }
}

#[inline]
fn counted(pointer: *mut u8, change: isize) -> *mut u8 {
    #[cfg(test)]
    ALLOCATIONS.set(ALLOCATIONS.get() + 1);
    if pointer.is_null() {
        WAS_REFUSED.set(true);
    } else {
        count(change);
    }
    pointer
}

/// The system's allocator, with a count of the bytes in use.
struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

#[allow(unsafe_code)]
// SAFETY: every call is passed to the system's allocator unchanged, and counting never allocates.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        counted(unsafe { System.alloc(layout) }, layout.size() as isize)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        counted(unsafe { System.alloc_zeroed(layout) }, layout.size() as isize)
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        let moved = unsafe { System.realloc(pointer, layout, size) };
        counted(moved, size as isize - layout.size() as isize)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

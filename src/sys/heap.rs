//! Counts the bytes on the heap, so that a script that hoards them can be stopped.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering};

/// A thread reports only this much at a time, so that threads do not fight over the total.
const BATCH: isize = 16 << 10;

static TOTAL: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    static UNREPORTED: Cell<isize> = const { Cell::new(0) };
}

/// The bytes that are allocated now, give or take a few thousand for each thread.
pub fn heap_bytes() -> i64 {
    TOTAL.load(Ordering::Relaxed) as i64
}

#[inline]
fn count(change: isize) {
    let unreported = UNREPORTED.get().wrapping_add(change);
    if (-BATCH..BATCH).contains(&unreported) {
        UNREPORTED.set(unreported);
    } else {
        UNREPORTED.set(0);
        TOTAL.fetch_add(unreported, Ordering::Relaxed);
    }
}

#[inline]
fn counted(pointer: *mut u8, change: isize) -> *mut u8 {
    if !pointer.is_null() {
        count(change);
    }
    pointer
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[allow(unsafe_code)]
// SAFETY: every call is passed to the system's allocator unchanged, and counting never allocates.
unsafe impl GlobalAlloc for Counting {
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

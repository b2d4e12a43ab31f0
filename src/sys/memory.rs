//! How much memory a game may use, and large buffers that are quick to reach at random.

use std::collections::TryReserveError;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ops::Range;

use super::ThreadPool;
use super::memory_limits::memory_limit;

const MIN_BUDGET: u64 = 256 << 20;
const MAX_BUDGET: u64 = 4 << 30;
const HUGE_PAGE: usize = 2 << 20;

/// A quarter of the memory that the machine, its control group or `ulimit` allows, from 256 MB to
/// 4 GB, but never more than half.
pub fn default_memory_budget() -> u64 {
    static BUDGET: std::sync::LazyLock<u64> =
        std::sync::LazyLock::new(|| budget_for(memory_limit()));
    *BUDGET
}

fn budget_for(memory: Option<u64>) -> u64 {
    memory.map_or(1 << 30, |bytes| (bytes / 4).clamp(MIN_BUDGET, MAX_BUDGET).min(bytes / 2))
}

/// An empty vector with this capacity, on huge pages where the system offers them. Capacity that
/// is never written to costs only address space, and on Windows room in the paging file.
pub fn huge_vec<T>(capacity: usize) -> Result<Vec<T>, TryReserveError> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(capacity)?;
    advise_spare(&mut buffer, Advice::HugePages);
    Ok(buffer)
}

/// Gives the memory behind a vector's spare capacity back to the system, keeping the capacity.
pub fn release_spare<T>(buffer: &mut Vec<T>) {
    advise_spare(buffer, Advice::Unneeded);
}

/// Appends from 1 to `count` items that are all zeros. Each of so many threads writes at most one
/// huge page, so their page faults overlap.
#[allow(unsafe_code)]
pub fn append_some_zeros<T: bytemuck::Pod + Send>(
    buffer: &mut Vec<T>,
    count: usize,
    threads: usize,
) {
    buffer.reserve(count);
    let spare = &mut buffer.spare_capacity_mut()[..count];
    let in_first_page = (HUGE_PAGE - spare.as_ptr().addr() % HUGE_PAGE).div_ceil(size_of::<T>());
    let (first, later) = spare.split_at_mut(in_first_page.min(count));
    let later = later.chunks_mut(HUGE_PAGE / size_of::<T>()).take(threads.saturating_sub(1));
    let pages: Vec<_> = std::iter::once(first).chain(later).collect();
    let added: usize = pages.iter().map(|page| page.len()).sum();
    ThreadPool::shared().for_each(pages, |page| page.fill(MaybeUninit::new(T::zeroed())));
    // SAFETY: the pages follow each other from the start of the spare capacity, and are filled.
    unsafe { buffer.set_len(buffer.len() + added) };
}

/// Takes the page fault for the next huge page of a large buffer that is being filled in order, if
/// the items `filled` have just passed the middle of the present one.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(super) fn fault_ahead<T>(start: *mut T, filled: Range<usize>, capacity: usize) {
    let address = |item: usize| start.addr() + item * size_of::<T>();
    let page = (address(filled.start) + HUGE_PAGE / 2).next_multiple_of(HUGE_PAGE);
    let is_due = page < address(filled.end) + HUGE_PAGE / 2 && page > address(0) + 2 * HUGE_PAGE;
    if is_due && page + HUGE_PAGE <= address(capacity) {
        let (page, advice) = (start.with_addr(page).cast(), rustix::mm::Advice::LinuxPopulateWrite);
        // SAFETY: this advice changes no byte of memory. A refusal only costs speed.
        let _ = unsafe { rustix::mm::madvise(page, HUGE_PAGE, advice) };
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn fault_ahead<T>(_start: *mut T, _filled: Range<usize>, _capacity: usize) {}

enum Advice {
    HugePages,
    Unneeded,
}

#[allow(unsafe_code)]
fn advise_spare<T>(buffer: &mut Vec<T>, advice: Advice) {
    let spare = buffer.spare_capacity_mut();
    let (bytes, start) = (size_of_val(spare), spare.as_mut_ptr().cast::<u8>());
    let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the pages lie within the spare capacity, whose contents mean nothing.
        unsafe { advise(start.add(skipped).cast(), length, advice) };
    }
}

/// Passes advice about whole pages to the system. A refusal only costs speed or memory.
///
/// # Safety
/// The pages must be the caller's, and their contents may be lost.
#[cfg(unix)]
#[allow(unsafe_code)]
unsafe fn advise(pages: *mut c_void, length: usize, advice: Advice) {
    let advice = match advice {
        #[cfg(target_os = "linux")]
        Advice::HugePages => libc::MADV_HUGEPAGE,
        #[cfg(not(target_os = "linux"))]
        Advice::HugePages => return,
        Advice::Unneeded if cfg!(target_os = "linux") => libc::MADV_DONTNEED,
        Advice::Unneeded => libc::MADV_FREE,
    };
    // SAFETY: the caller can do without the contents.
    unsafe { libc::madvise(pages, length, advice) };
}

/// The same for Windows, which gives huge pages only to a privileged program.
#[cfg(windows)]
#[allow(unsafe_code)]
unsafe fn advise(pages: *mut c_void, length: usize, advice: Advice) {
    use windows_sys::Win32::System::Memory::{
        MEM_RESET, PAGE_READWRITE, VirtualAlloc, VirtualUnlock,
    };
    if matches!(advice, Advice::Unneeded) {
        // SAFETY: the caller can do without the contents. Unlocking pages that are not locked takes
        // them out of the working set.
        unsafe {
            VirtualAlloc(pages, length, MEM_RESET, PAGE_READWRITE);
            VirtualUnlock(pages, length);
        }
    }
}

/// Starts to fetch a value into the cache, so that several misses can overlap.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm processor has this instruction, and it changes nothing.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}

/// Like [`prefetch`], but also starts to take the value away from other cores' caches.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch_to_write<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the instruction changes nothing, and processors from before it treat it as a no-op.
    // Its intrinsic gives a plain prefetch unless the whole program is built for a later processor.
    unsafe {
        std::arch::asm!("prefetchw [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as in `prefetch`.
    unsafe {
        std::arch::asm!("prfm pstl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_is_a_quarter_of_memory_within_limits() {
        let budgets =
            [200 << 20, 512 << 20, 8 << 30, 64 << 30].map(|memory| budget_for(Some(memory)));
        assert_eq!(budgets, [100 << 20, 256 << 20, 2 << 30, 4 << 30]);
    }

    #[test]
    fn zeros_are_appended_a_few_pages_at_a_time() {
        let (mut buffer, mut steps) = (vec![7u64; HUGE_PAGE], 0);
        buffer.truncate(5);
        while buffer.len() < HUGE_PAGE {
            let missing = HUGE_PAGE - buffer.len();
            append_some_zeros(&mut buffer, missing, 3);
            steps += 1;
        }
        assert_eq!((steps, buffer.len(), buffer.iter().sum()), (3, HUGE_PAGE, 35u64));
    }

    #[test]
    fn releasing_spare_capacity_keeps_the_contents() {
        let mut buffer = huge_vec(4 * HUGE_PAGE).unwrap();
        buffer.resize(4 * HUGE_PAGE, 7u8);
        buffer.truncate(HUGE_PAGE + 5);
        release_spare(&mut buffer);
        assert!(buffer.iter().all(|&byte| byte == 7));
    }
}

//! The last resort for the two failures that Rust answers with an abort: an overflow of a script's
//! stack, and an allocation that the system refuses. Neither can be unwound, so the thread that
//! meets one never runs again.
//!
//! If that thread runs scripts and the screen is listening for signals, the program ends as on
//! SIGTERM, which keeps the game. Otherwise it ends at once, with a message and status 1.
//!
//! On Windows an abort cannot be caught, so only the overflow is.

use std::cell::Cell;
use std::sync::OnceLock;

const OVERFLOW: &str = "the script's values are nested too deeply, and it cannot go on";
/// The crashed thread may hold a lock that the others need in order to end.
const SECONDS_TO_END: u32 = 30;

static CRASH: OnceLock<&str> = OnceLock::new();

thread_local! {
    /// About where this thread's stack ends, if it runs scripts.
    static STACK_END: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Tells [`catch_crashes`] that this thread runs scripts, and the lowest address of its stack.
pub fn set_stack_end(address: usize) {
    STACK_END.set(Some(address));
}

/// What to tell the user, if a thread has crashed.
pub fn crash_message() -> Option<&'static str> {
    CRASH.get().copied()
}

#[cfg(unix)]
pub use unix::catch_crashes;
#[cfg(windows)]
pub use windows::catch_crashes;

#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    use std::ffi::{c_int, c_void};

    use rustix::process::{Signal, getpid, kill_process};

    use super::{CRASH, OVERFLOW, SECONDS_TO_END, STACK_END};
    use crate::sys::heap::was_allocation_refused;
    use crate::sys::signals::is_listening;
    use crate::sys::take_panics;

    const OUT_OF_MEMORY: &str =
        "the system has no more memory for foxlife; allow it more, or do less";
    /// A fault this near to the end of the stack is an overflow.
    const STACK_END_TOLERANCE: usize = 1 << 20;

    pub fn catch_crashes() {
        for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT] {
            // SAFETY: zeros are a valid `sigaction`, and the handler has the signature that
            // SA_SIGINFO asks for. Rust gives each thread the alternate stack that it runs on.
            unsafe {
                let mut action: libc::sigaction = std::mem::zeroed();
                action.sa_sigaction = handle as *const () as usize;
                action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESETHAND;
                libc::sigaction(signal, &raw const action, std::ptr::null_mut());
            }
        }
    }

    extern "C" fn handle(signal: c_int, details: *mut libc::siginfo_t, _: *mut c_void) {
        // SAFETY: the system passes a valid `siginfo_t`.
        let address = unsafe { (*details).si_addr() }.addr();
        let is_at_end = |end: usize| end.abs_diff(address) < STACK_END_TOLERANCE;
        let message = match signal {
            libc::SIGABRT if was_allocation_refused() => OUT_OF_MEMORY,
            libc::SIGSEGV | libc::SIGBUS if STACK_END.get().is_some_and(is_at_end) => OVERFLOW,
            _ => {
                // A panic that cannot unwind ends in an abort, and has not been printed.
                if std::thread::panicking() {
                    take_panics().iter().for_each(|message| write_line(message));
                }
                // SAFETY: this takes a plain number. The default action is back, and ends us.
                unsafe { libc::raise(signal) };
                return;
            }
        };
        let can_keep_game = is_listening() && STACK_END.get().is_some();
        if !can_keep_game {
            write_line(message);
            // SAFETY: this takes a plain number, and may be called in a signal handler.
            unsafe { libc::_exit(1) };
        }
        let _ = CRASH.set(message);
        // SAFETY: this takes a plain number, and may be called in a signal handler.
        unsafe { libc::alarm(SECONDS_TO_END) };
        let _ = kill_process(getpid(), Signal::TERM);
        loop {
            rustix::event::pause();
        }
    }

    fn write_line(text: &str) {
        for part in [text, "\n"] {
            let _ = rustix::io::write(rustix::stdio::stderr(), part.as_bytes());
        }
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod windows {
    use std::ffi::c_void;
    use std::ptr::{null, null_mut};
    use std::time::Duration;

    use windows_sys::Win32::Foundation::EXCEPTION_STACK_OVERFLOW;
    use windows_sys::Win32::System::Diagnostics::Debug::{
        AddVectoredExceptionHandler, EXCEPTION_CONTINUE_SEARCH, EXCEPTION_POINTERS,
    };
    use windows_sys::Win32::System::Threading::{CreateThread, INFINITE, Sleep};

    use super::{CRASH, OVERFLOW, SECONDS_TO_END, STACK_END};
    use crate::sys::signals::{Signal, deliver, is_listening};

    pub fn catch_crashes() {
        // SAFETY: the handler has the signature that the system calls. It goes before Rust's own.
        unsafe { AddVectoredExceptionHandler(1, Some(handle)) };
    }

    /// Little is left of the stack here, so a new thread does the work.
    unsafe extern "system" fn handle(details: *mut EXCEPTION_POINTERS) -> i32 {
        // SAFETY: the system passes valid pointers, and `end` has the signature of a thread.
        unsafe {
            if (*(*details).ExceptionRecord).ExceptionCode == EXCEPTION_STACK_OVERFLOW
                && STACK_END.get().is_some()
                && !CreateThread(null(), 0, Some(end), null(), 0, null_mut()).is_null()
            {
                Sleep(INFINITE);
            }
        }
        EXCEPTION_CONTINUE_SEARCH
    }

    extern "system" fn end(_: *mut c_void) -> u32 {
        if is_listening() {
            let _ = CRASH.set(OVERFLOW);
            deliver(Signal::Terminate);
            std::thread::sleep(Duration::from_secs(SECONDS_TO_END.into()));
        }
        eprintln!("{OVERFLOW}");
        std::process::exit(1)
    }
}

//! What the system tells a program that has the terminal, and job control.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_TERMINATING: AtomicBool = AtomicBool::new(false);

/// Whether [`Signal::Terminate`] has come. Any wait that may be long should look at this.
pub fn is_terminating() -> bool {
    IS_TERMINATING.load(Ordering::Relaxed)
}

/// Something that a signal, or the loss of the terminal, asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Ctrl+C or Ctrl+\ in a program that has borrowed the terminal.
    Interrupt,
    Terminate,
    Suspend,
}

#[cfg(unix)]
pub(super) use unix::is_listening;
#[cfg(unix)]
pub use unix::{ask_to_end, listen_for_signals, survive_file_size_limit, suspend};

#[cfg(unix)]
mod unix {
    use std::io;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::process::{self, Pid};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithRawSiginfo;

    use super::{AtomicBool, IS_TERMINATING, Ordering, Signal};

    static IS_LISTENING: AtomicBool = AtomicBool::new(false);

    /// Whether SIGTERM would be reported, as opposed to ending the process on the spot.
    pub fn is_listening() -> bool {
        IS_LISTENING.load(Ordering::Relaxed)
    }

    /// Calls `report`, from other threads, for as long as the process lives.
    pub fn listen_for_signals(report: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
        let mut signals =
            SignalsInfo::<WithRawSiginfo>::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
        IS_LISTENING.store(true, Ordering::Relaxed);
        let report = move |signal: Signal| {
            IS_TERMINATING.fetch_or(signal == Signal::Terminate, Ordering::Relaxed);
            report(signal);
        };
        let report_hangup = report.clone();
        std::thread::spawn(move || {
            for signal in &mut signals {
                report(match signal.si_signo {
                    SIGINT | SIGQUIT if !is_from_kill(&signal) => Signal::Interrupt,
                    SIGTSTP => Signal::Suspend,
                    _ => Signal::Terminate,
                });
            }
        });
        // Only a session's leader and its foreground job are sure to get SIGHUP.
        std::thread::spawn(move || {
            if wait_for_hangup() {
                report_hangup(Signal::Terminate);
            }
        });
        Ok(())
    }

    /// Linux tells a signal that a process sent, by a code of zero or less, from the terminal's.
    fn is_from_kill(signal: &libc::siginfo_t) -> bool {
        cfg!(target_os = "linux") && signal.si_code <= 0
    }

    /// Stops this job, as Ctrl+Z does, and returns when the shell resumes it.
    #[allow(unsafe_code)]
    pub fn suspend() {
        // SAFETY: these calls take plain numbers and a structure that `sigaction` itself filled.
        // The default action is used, not SIGSTOP, because the kernel ignores it where no shell
        // could ever resume the job.
        unsafe {
            let mut ours: libc::sigaction = std::mem::zeroed();
            libc::sigaction(SIGTSTP, std::ptr::null(), &raw mut ours);
            libc::signal(SIGTSTP, libc::SIG_DFL);
            let _ = process::kill_current_process_group(process::Signal::TSTP);
            libc::sigaction(SIGTSTP, &raw const ours, std::ptr::null_mut());
        }
    }

    /// Makes a write past `ulimit -f` fail as on a full disk, where it would end the process.
    pub fn survive_file_size_limit() {
        let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
    }

    /// Sends SIGTERM, on which an editor keeps its text and restores the terminal.
    pub fn ask_to_end(child: &mut std::process::Child) {
        // A child that has not been reaped still owns its process id.
        if let Ok(None) = child.try_wait() {
            let _ = process::kill_process(Pid::from_child(child), process::Signal::TERM);
        }
    }

    /// Blocks until the terminal hangs up, and returns true. Returns false if it cannot be polled.
    fn wait_for_hangup() -> bool {
        // Asking for no events still reports a hangup.
        let mut terminal = [PollFd::from_borrowed_fd(rustix::stdio::stdout(), PollFlags::empty())];
        rustix::io::retry_on_intr(|| poll(&mut terminal, None)).is_ok()
            && terminal[0].revents().contains(PollFlags::HUP)
    }
}

#[cfg(not(unix))]
pub fn listen_for_signals(
    _report: impl Fn(Signal) + Clone + Send + 'static,
) -> std::io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn suspend() {}

#[cfg(not(unix))]
pub fn ask_to_end(child: &mut std::process::Child) {
    let _ = child.kill();
}

#[cfg(not(unix))]
pub fn survive_file_size_limit() {}

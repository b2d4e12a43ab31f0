//! What the system tells a program that has the terminal, and job control.

/// Something that a signal, or the loss of the terminal, asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Ctrl+C or Ctrl+\ in a program that has borrowed the terminal, or the same from `kill`.
    Interrupt,
    Terminate,
    Suspend,
}

#[cfg(unix)]
pub use unix::{announce_resize, listen_for_signals, survive_file_size_limit, suspend};

#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    use std::io;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use super::Signal;

    /// Calls `report`, from other threads, for as long as the process lives.
    pub fn listen_for_signals(report: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
        let report_hangup = report.clone();
        std::thread::spawn(move || {
            for number in &mut signals {
                report(match number {
                    SIGINT | SIGQUIT => Signal::Interrupt,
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

    /// Stops this job, as Ctrl+Z does, and returns when the shell resumes it.
    pub fn suspend() {
        // SAFETY: these calls take plain numbers and a structure that `sigaction` itself filled.
        // The default action is used, not SIGSTOP, because the kernel ignores it where no shell
        // could ever resume the job.
        unsafe {
            let mut ours: libc::sigaction = std::mem::zeroed();
            libc::sigaction(SIGTSTP, std::ptr::null(), &raw mut ours);
            libc::signal(SIGTSTP, libc::SIG_DFL);
            libc::kill(0, SIGTSTP);
            libc::sigaction(SIGTSTP, &raw const ours, std::ptr::null_mut());
        }
    }

    /// Makes a write past `ulimit -f` fail as on a full disk, where it would end the process.
    pub fn survive_file_size_limit() {
        let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
    }

    /// Acts as if the terminal had changed size.
    pub fn announce_resize() {
        let _ = signal_hook::low_level::raise(SIGWINCH);
    }

    /// Says whether the terminal has gone, as opposed to being impossible to watch.
    fn wait_for_hangup() -> bool {
        // Asking for no events still reports a hangup.
        let mut terminal = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
        // SAFETY: the pointer is to one live `pollfd`, and the count says one.
        while unsafe { libc::poll(&raw mut terminal, 1, -1) } < 0 {
            if io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
                return false;
            }
        }
        terminal.revents & libc::POLLHUP != 0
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
pub fn announce_resize() {}

#[cfg(not(unix))]
pub fn survive_file_size_limit() {}

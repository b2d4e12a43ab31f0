//! What the system tells a program that has the terminal, and job control.

use std::process::{Child, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

static IS_TERMINATING: AtomicBool = AtomicBool::new(false);

/// Whether [`Signal::Terminate`] has come. Any wait that may be long should look at this.
pub fn is_terminating() -> bool {
    IS_TERMINATING.load(Ordering::Relaxed)
}

/// Waits for a program to end. A signal that ends foxlife is passed on to it, and ends the wait.
pub fn wait_for_child(mut child: Child) -> std::io::Result<ExitStatus> {
    while !is_terminating() {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    ask_to_end(&mut child);
    Err(std::io::ErrorKind::Interrupted.into())
}

/// Something that a signal, or the loss of the terminal, asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// Ctrl+C or Ctrl+\ in a program that has borrowed the terminal.
    Interrupt,
    Terminate,
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no job control"))]
    Suspend,
}

#[cfg(unix)]
use unix::ask_to_end;
#[cfg(unix)]
pub(super) use unix::{is_listening, set_flag_on};
#[cfg(unix)]
pub use unix::{listen_for_signals, survive_file_size_limit, suspend};
#[cfg(windows)]
use windows::ask_to_end;
#[cfg(windows)]
pub(super) use windows::{deliver, is_listening, set_flag_on};
#[cfg(windows)]
pub use windows::{listen_for_signals, survive_file_size_limit, suspend};

#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::Arc;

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

    /// From now on, the signal sets `flag` and does not end the process.
    pub fn set_flag_on(signal: Signal, flag: Arc<AtomicBool>) -> io::Result<()> {
        let number = match signal {
            Signal::Interrupt => SIGINT,
            Signal::Terminate => SIGTERM,
            Signal::Suspend => SIGTSTP,
        };
        signal_hook::flag::register(number, flag).map(drop)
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
        let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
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

/// Windows has events of the console in place of signals, and calls their handler on a new thread.
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows {
    use std::io;
    use std::process::{Child, Command};
    use std::sync::{Arc, Mutex};

    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };

    use super::{AtomicBool, IS_TERMINATING, Ordering, Signal};
    use crate::sys::lock;

    /// Takes a signal, and returns false if that one is not its business.
    type Listener = Box<dyn Fn(Signal) -> bool + Send>;

    static LISTENERS: Mutex<Vec<Listener>> = Mutex::new(Vec::new());
    static IS_LISTENING: AtomicBool = AtomicBool::new(false);
    static IS_SUSPENDED: AtomicBool = AtomicBool::new(false);

    /// Whether [`Signal::Terminate`] would be reported, as opposed to ending the process on the spot.
    pub fn is_listening() -> bool {
        IS_LISTENING.load(Ordering::Relaxed)
    }

    /// Calls `report`, from other threads, for as long as the process lives.
    pub fn listen_for_signals(report: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
        add_listener(Box::new(move |signal| {
            IS_TERMINATING.fetch_or(signal == Signal::Terminate, Ordering::Relaxed);
            if signal == Signal::Terminate || !IS_SUSPENDED.load(Ordering::Relaxed) {
                report(signal);
            }
            true
        }))?;
        IS_LISTENING.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// From now on, the signal sets `flag` and does not end the process.
    pub fn set_flag_on(wanted: Signal, flag: Arc<AtomicBool>) -> io::Result<()> {
        add_listener(Box::new(move |signal| {
            flag.fetch_or(signal == wanted, Ordering::Relaxed);
            signal == wanted
        }))
    }

    fn add_listener(listener: Listener) -> io::Result<()> {
        let mut listeners = lock(&LISTENERS);
        // SAFETY: the handler has the signature that the system calls.
        if listeners.is_empty() && unsafe { SetConsoleCtrlHandler(Some(handle), 1) } == 0 {
            return Err(io::Error::last_os_error());
        }
        listeners.push(listener);
        Ok(())
    }

    /// Gives a signal to every listener. Returns false if none takes it.
    pub fn deliver(signal: Signal) -> bool {
        lock(&LISTENERS).iter().filter(|listener| listener(signal)).count() > 0
    }

    extern "system" fn handle(event: u32) -> i32 {
        if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            return deliver(Signal::Interrupt).into();
        }
        // The window is closing, or the user is logging off. Returning would end the process at
        // once, while waiting leaves it a few seconds in which to save and to end by itself.
        if deliver(Signal::Terminate) {
            loop {
                std::thread::park();
            }
        }
        0
    }

    /// Windows has no job control, so this runs a shell and returns when the user leaves it.
    pub fn suspend() {
        eprintln!("Type exit to go back to foxlife.");
        IS_SUSPENDED.store(true, Ordering::Relaxed);
        let shell = Command::new(std::env::var_os("COMSPEC").unwrap_or("cmd.exe".into())).spawn();
        let _ = shell.and_then(super::wait_for_child);
        IS_SUSPENDED.store(false, Ordering::Relaxed);
    }

    /// Windows has no such limit.
    pub fn survive_file_size_limit() {}

    /// Ends the shell that started an editor. The editor hears from the console itself.
    pub fn ask_to_end(child: &mut Child) {
        let _ = child.kill();
    }
}

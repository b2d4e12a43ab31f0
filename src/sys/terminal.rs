//! The terminal's raw bytes, in and out. On Windows, `console` does the same job.

/// How a wait for the keyboard ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// This many bytes were read.
    Bytes(usize),
    TimedOut,
    /// The terminal changed size, or a [`KeyboardWaker`] was used.
    Woken,
}

#[cfg(unix)]
pub use unix::{
    Keyboard, KeyboardWaker, TerminalModes, enable_escape_sequences, is_in_background,
    unlocked_stdout,
};

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, ErrorKind, IsTerminal, Read, Write};
    use std::os::fd::AsFd;
    use std::os::unix::net::UnixStream;
    use std::time::Duration;

    use rustix::event::PollFlags;

    use super::Reading;
    use crate::sys::readiness::wait_until_ready;

    /// Some systems refuse a very long timeout, so a longer wait times out after this.
    const MAX_WAIT: Duration = Duration::from_secs(60);

    /// A Unix terminal always obeys the escape sequences that are written to it.
    pub fn enable_escape_sequences() -> io::Result<()> {
        Ok(())
    }

    /// The modes that the screen needs beside raw mode. A Unix terminal needs none.
    pub struct TerminalModes;

    impl TerminalModes {
        pub fn enter() -> io::Result<Self> {
            Ok(Self)
        }
    }

    /// The raw input of the terminal, with waits that another thread can end.
    pub struct Keyboard {
        terminal: File,
        wakings: UnixStream,
    }

    /// Ends a wait for the keyboard, from another thread.
    pub struct KeyboardWaker(UnixStream);

    impl KeyboardWaker {
        pub fn wake(&self) {
            let _ = (&self.0).write(&[0]);
        }
    }

    impl Keyboard {
        pub fn open() -> io::Result<(Keyboard, KeyboardWaker)> {
            let terminal = match io::stdin().is_terminal() {
                true => io::stdin().as_fd().try_clone_to_owned()?.into(),
                false => File::open("/dev/tty")?,
            };
            let (wakings, waker) = UnixStream::pair()?;
            waker.set_nonblocking(true)?;
            signal_hook::low_level::pipe::register(
                signal_hook::consts::SIGWINCH,
                waker.try_clone()?,
            )?;
            Ok((Keyboard { terminal, wakings }, KeyboardWaker(waker)))
        }

        /// Waits for input and reads it into `buffer`. Fails once the terminal has hung up.
        pub fn read(
            &mut self,
            buffer: &mut [u8],
            timeout: Option<Duration>,
        ) -> io::Result<Reading> {
            match self.try_read(buffer, timeout) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock) =>
                {
                    Ok(Reading::Woken)
                }
                Ok(Reading::Bytes(0)) => Err(ErrorKind::UnexpectedEof.into()),
                reading => reading,
            }
        }

        fn try_read(
            &mut self,
            buffer: &mut [u8],
            timeout: Option<Duration>,
        ) -> io::Result<Reading> {
            let watched = [self.wakings.as_fd(), self.terminal.as_fd()];
            match wait_until_ready(watched, PollFlags::IN, timeout.map(|wait| wait.min(MAX_WAIT)))?
            {
                [true, _] => self.wakings.read(buffer).map(|_| Reading::Woken),
                [false, true] => self.terminal.read(buffer).map(Reading::Bytes),
                [false, false] => Ok(Reading::TimedOut),
            }
        }
    }

    /// Standard output without its lock and buffer, so that a write that blocks holds up no other.
    pub fn unlocked_stdout() -> io::Result<impl Write + Send + 'static> {
        io::stdout().as_fd().try_clone_to_owned().map(File::from)
    }

    /// Whether the shell has given the terminal to another job.
    pub fn is_in_background() -> bool {
        rustix::termios::tcgetpgrp(rustix::stdio::stdout())
            .is_ok_and(|foreground| foreground != rustix::process::getpgrp())
    }
}

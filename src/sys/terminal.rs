//! The terminal's raw bytes, in and out.

/// How a wait for the keyboard ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// This many bytes were read.
    Bytes(usize),
    TimedOut,
    /// The terminal changed size, or a [`KeyboardWaker`] was used.
    Woken,
}

#[cfg(not(unix))]
pub use other::{Keyboard, KeyboardWaker, is_in_background, unlocked_stdout};
#[cfg(unix)]
pub use unix::{Keyboard, KeyboardWaker, is_in_background, unlocked_stdout};

#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    use std::fs::File;
    use std::io::{self, ErrorKind, IsTerminal, Read, Write};
    use std::os::fd::{AsFd, AsRawFd};
    use std::os::unix::net::UnixStream;
    use std::time::Duration;

    use super::Reading;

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
            signal_hook::low_level::pipe::register(libc::SIGWINCH, waker.try_clone()?)?;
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
            let mut watched = [self.wakings.as_raw_fd(), self.terminal.as_raw_fd()]
                .map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
            let milliseconds =
                timeout.map_or(-1, |timeout| timeout.as_micros().div_ceil(1000).min(60_000) as i32);
            // SAFETY: the pointer is to two live `pollfd`s, and the count says two.
            match unsafe { libc::poll(watched.as_mut_ptr(), 2, milliseconds) } {
                ..0 => Err(io::Error::last_os_error()),
                0 => Ok(Reading::TimedOut),
                _ if watched[0].revents != 0 => self.wakings.read(buffer).map(|_| Reading::Woken),
                _ => self.terminal.read(buffer).map(Reading::Bytes),
            }
        }
    }

    /// Standard output without its lock and buffer, so that a write that blocks holds up no other.
    pub fn unlocked_stdout() -> io::Result<impl Write + Send + 'static> {
        io::stdout().as_fd().try_clone_to_owned().map(File::from)
    }

    /// Whether the shell has given the terminal to another job.
    pub fn is_in_background() -> bool {
        // SAFETY: these calls take and give plain numbers.
        let (foreground, own) = unsafe { (libc::tcgetpgrp(libc::STDOUT_FILENO), libc::getpgrp()) };
        foreground > 0 && foreground != own
    }
}

#[cfg(not(unix))]
mod other {
    use std::io::{self, Write};
    use std::time::Duration;

    use super::Reading;

    pub enum Keyboard {}

    pub struct KeyboardWaker;

    impl KeyboardWaker {
        pub fn wake(&self) {}
    }

    impl Keyboard {
        pub fn open() -> io::Result<(Keyboard, KeyboardWaker)> {
            Err(io::ErrorKind::Unsupported.into())
        }

        pub fn read(&mut self, _: &mut [u8], _: Option<Duration>) -> io::Result<Reading> {
            match *self {}
        }
    }

    pub fn unlocked_stdout() -> io::Result<impl Write + Send + 'static> {
        Ok(io::stdout())
    }

    pub fn is_in_background() -> bool {
        false
    }
}

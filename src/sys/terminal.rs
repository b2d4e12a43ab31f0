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
mod unix {
    use std::fs::File;
    use std::io::{self, ErrorKind, IsTerminal, Read, Write};
    use std::os::fd::AsFd;
    use std::os::unix::net::UnixStream;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    use super::Reading;

    /// Some systems refuse a very long timeout, so a longer wait times out after this.
    const MAX_WAIT: Duration = Duration::from_secs(60);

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
            let mut watched = [self.wakings.as_fd(), self.terminal.as_fd()]
                .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
            let timeout = timeout.and_then(|wait| Timespec::try_from(wait.min(MAX_WAIT)).ok());
            if poll(&mut watched, timeout.as_ref())? == 0 {
                Ok(Reading::TimedOut)
            } else if watched[0].revents().is_empty() {
                self.terminal.read(buffer).map(Reading::Bytes)
            } else {
                self.wakings.read(buffer).map(|_| Reading::Woken)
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

/// The command with which the user edits text in a terminal, if they have named one.
pub fn chosen_editor() -> Option<String> {
    let mut commands = ["VISUAL", "EDITOR"].into_iter().filter_map(|name| std::env::var(name).ok());
    commands.find(|command| !command.trim().is_empty())
}

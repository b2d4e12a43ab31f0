//! Reads and writes pipes and devices, which can block for ever, so that an interrupt ends the wait.
//!
//! Files are opened many layers below whoever holds the [`Interrupt`], so it belongs to the thread.

use std::cell::RefCell;
use std::fs::{File, OpenOptions};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use super::Interrupt;

thread_local! {
    static SCREEN_INTERRUPT: RefCell<Option<Interrupt>> = const { RefCell::new(None) };
}

/// Declares that this thread works behind a screen. Its waits for a stream then fail once
/// `interrupt` is raised, and it may not read a terminal, which would take the user's keys.
pub fn interrupt_streams_with(interrupt: &Interrupt) {
    SCREEN_INTERRUPT.set(Some(interrupt.clone()));
}

/// A file of any kind, or standard input.
pub struct Stream<T>(T);

impl Stream<File> {
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::for_reading(system::open(OpenOptions::new().read(true), path)?)
    }

    /// Opens a pipe or a device. A named pipe is waited on until somebody reads it.
    pub fn open_for_writing(path: &Path) -> io::Result<Self> {
        system::open(OpenOptions::new().write(true), path).map(Self)
    }

    /// The size of a plain file, and 0 for any other.
    pub fn length(&self) -> io::Result<u64> {
        Ok(self.0.metadata()?.len())
    }
}

impl Stream<io::Stdin> {
    pub fn standard_input() -> io::Result<Self> {
        Self::for_reading(io::stdin())
    }
}

impl<T: IsTerminal> Stream<T> {
    fn for_reading(source: T) -> io::Result<Self> {
        if source.is_terminal() && SCREEN_INTERRUPT.with_borrow(Option::is_some) {
            return Err(io::Error::other("it is a terminal, and the screen has the keyboard"));
        }
        Ok(Self(source))
    }
}

impl<T: Read + system::Handle> Read for Stream<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            check_interrupt()?;
            // The wait comes first, since a named pipe reads as empty until it has a writer.
            if system::is_ready(&self.0, Transfer::Read) {
                match self.0.read(buffer) {
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                    result => return result,
                }
            }
        }
    }
}

impl Write for Stream<File> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            check_interrupt()?;
            match self.0.write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    system::is_ready(&self.0, Transfer::Write);
                }
                result => return result,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[derive(Clone, Copy)]
enum Transfer {
    Read,
    Write,
}

fn check_interrupt() -> io::Result<()> {
    match SCREEN_INTERRUPT.with_borrow(|own| own.as_ref().is_some_and(Interrupt::is_raised)) {
        // Not `ErrorKind::Interrupted`, which asks the caller to try again.
        true => Err(io::Error::other(super::Interrupted)),
        false => Ok(()),
    }
}

#[cfg(unix)]
mod system {
    use std::fs::{File, OpenOptions};
    use std::io;
    pub use std::os::fd::AsFd as Handle;
    use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
    use std::path::Path;
    use std::time::Duration;

    use rustix::event::PollFlags;
    use rustix::fs::OFlags;
    use rustix::io::Errno;

    use super::{Transfer, check_interrupt};
    use crate::sys::readiness::wait_until_ready;

    /// How long a wait goes on before the interrupt is looked at again.
    const POLL_INTERVAL: Duration = Duration::from_millis(20);

    pub fn open(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
        options.custom_flags((OFlags::NONBLOCK | OFlags::NOCTTY).bits().cast_signed());
        let is_pipe = || path.metadata().is_ok_and(|found| found.file_type().is_fifo());
        loop {
            match options.open(path) {
                // The pipe has no reader yet.
                Err(error) if Errno::from_io_error(&error) == Some(Errno::NXIO) && is_pipe() => {
                    check_interrupt()?;
                    std::thread::sleep(POLL_INTERVAL);
                }
                opened => return opened,
            }
        }
    }

    /// Waits briefly, and says whether a read or a write would return at once, even if in failure.
    pub fn is_ready(handle: &impl Handle, direction: Transfer) -> bool {
        let events = match direction {
            Transfer::Read => PollFlags::IN,
            Transfer::Write => PollFlags::OUT,
        };
        wait_until_ready([handle.as_fd()], events, Some(POLL_INTERVAL)).is_ok_and(|[ready]| ready)
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod system {
    use std::fs::{File, OpenOptions};
    use std::io;
    pub use std::os::windows::io::AsRawHandle as Handle;
    use std::path::Path;
    use std::ptr::null_mut;
    use std::time::Duration;

    use windows_sys::Win32::System::Pipes::PeekNamedPipe;

    use super::{SCREEN_INTERRUPT, Transfer};

    pub fn open(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
        options.open(path)
    }

    /// Says whether a read would return at once, and if not waits briefly. Windows cannot wait for a
    /// pipe with a timeout, so a thread that nothing can interrupt just blocks, as every write does.
    pub fn is_ready(handle: &impl Handle, direction: Transfer) -> bool {
        if matches!(direction, Transfer::Write) || SCREEN_INTERRUPT.with_borrow(Option::is_none) {
            return true;
        }
        let (pipe, mut waiting) = (handle.as_raw_handle(), 0);
        // SAFETY: the null pointers ask for nothing but the count. It fails for all but a live pipe.
        let is_pipe =
            unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &raw mut waiting, null_mut()) }
                != 0;
        let is_empty = is_pipe && waiting == 0;
        if is_empty {
            std::thread::sleep(Duration::from_millis(1));
        }
        !is_empty
    }
}

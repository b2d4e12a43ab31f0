//! Waits until a terminal, a pipe or a device of Unix can be read or written.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// Waits for any of `files` to be ready for `events`, which is `IN` or `OUT`, and says which are.
/// A file on which a transfer would fail at once counts as ready.
pub fn wait_until_ready<const N: usize>(
    files: [BorrowedFd; N],
    events: PollFlags,
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let mut watched = files.map(|file| PollFd::from_borrowed_fd(file, events));
    poll(&mut watched, timeout.and_then(|wait| Timespec::try_from(wait).ok()).as_ref())?;
    // macOS cannot poll a device such as /dev/tty, and calls it invalid.
    if watched.iter().any(|file| file.revents().contains(PollFlags::NVAL)) {
        return select(files, events, timeout);
    }
    Ok(watched.map(|file| !file.revents().is_empty()))
}

#[allow(unsafe_code)]
fn select<const N: usize>(
    files: [BorrowedFd; N],
    events: PollFlags,
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    use std::os::fd::AsRawFd;
    use std::ptr::{from_mut, null_mut};

    let numbers = files.map(|file| file.as_raw_fd());
    let end = numbers.into_iter().max().unwrap_or(0) + 1;
    if end as usize > libc::FD_SETSIZE {
        return Err(io::Error::other("too many files are open"));
    }
    let mut timeout = timeout.map(|wait| libc::timeval {
        tv_sec: wait.as_secs() as _,
        tv_usec: wait.subsec_micros() as _,
    });
    // SAFETY: zeros are an empty set, every number fits in one, and the pointers outlive the call.
    unsafe {
        let mut set: libc::fd_set = std::mem::zeroed();
        numbers.iter().for_each(|&number| libc::FD_SET(number, &raw mut set));
        let (reads, writes) = match events == PollFlags::IN {
            true => (&raw mut set, null_mut()),
            false => (null_mut(), &raw mut set),
        };
        match libc::select(
            end,
            reads,
            writes,
            null_mut(),
            timeout.as_mut().map_or(null_mut(), from_mut),
        ) {
            ..0 => Err(io::Error::last_os_error()),
            _ => Ok(numbers.map(|number| libc::FD_ISSET(number, &raw const set))),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::fd::AsFd;
    use std::os::unix::net::UnixStream;

    use super::*;

    #[test]
    fn either_way_of_waiting_finds_the_files_that_are_ready() {
        for wait in [wait_until_ready::<2>, select::<2>] {
            let (near, far) = UnixStream::pair().unwrap();
            let ready = |events| wait([near.as_fd(), far.as_fd()], events, Some(Duration::ZERO));
            assert_eq!(ready(PollFlags::IN).unwrap(), [false, false]);
            (&near).write_all(b"x").unwrap();
            assert_eq!(ready(PollFlags::IN).unwrap(), [false, true]);
            assert_eq!(ready(PollFlags::OUT).unwrap(), [true, true]);
        }
    }
}

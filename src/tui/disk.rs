//! Asks the file system on another thread, so that a disk that hangs cannot hang the screen.

use std::io;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crate::sys;

const MAX_WAIT: Duration = Duration::from_secs(5);

/// Runs a file system operation on a thread of its own. Fails after [`MAX_WAIT`], and at once when
/// a signal asks the program to end.
pub fn with_timeout<T: Send + 'static>(
    operation: impl FnOnce() -> T + Send + 'static,
) -> io::Result<T> {
    let (reply, answer) = channel();
    std::thread::Builder::new().spawn(move || drop(reply.send(operation())))?;
    let began = Instant::now();
    while began.elapsed() < MAX_WAIT && !sys::is_terminating() {
        match answer.recv_timeout(Duration::from_millis(50)) {
            Ok(answer) => return Ok(answer),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    Err(io::Error::new(io::ErrorKind::TimedOut, "the disk does not answer"))
}

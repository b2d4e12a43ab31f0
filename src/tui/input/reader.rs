//! The thread that reads the terminal.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use super::burst::BurstDecoder;
use crate::graphics::query;
use crate::sys::{Keyboard, KeyboardWaker, Reading};
use crate::tui::Message;

/// A request to pause: say so on the first channel, and wait for the second to close.
type Pause = (Sender<()>, Receiver<()>);

/// Counts the rounds of queries that the terminal has yet to answer.
#[derive(Clone, Default)]
pub struct AwaitedReplies(Arc<AtomicU32>);

impl AwaitedReplies {
    pub fn add(&self) {
        self.0.fetch_add(1, Relaxed);
    }

    pub fn is_empty(&self) -> bool {
        self.0.load(Relaxed) == 0
    }

    pub fn clear(&self) {
        self.0.store(0, Relaxed);
    }

    fn remove(&self) {
        let _ = self.0.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1));
    }
}

/// A handle on the reading thread. The thread is never joined: it ends with the process.
pub struct InputReader {
    pauses: Sender<Pause>,
    waker: KeyboardWaker,
}

impl InputReader {
    pub fn start(messages: Sender<Message>, awaited: AwaitedReplies) -> io::Result<Self> {
        let (keyboard, waker) = Keyboard::open()?;
        let (pauses, requests) = channel();
        std::thread::Builder::new().spawn(move || {
            // An error means that the terminal has gone.
            let _ = read(keyboard, &messages, &requests, &awaited);
            let _ = messages.send(Message::Quit);
        })?;
        Ok(Self { pauses, waker })
    }

    /// Leaves the keyboard to another program while `work` runs.
    pub fn pause_during<T>(&self, work: impl FnOnce() -> T) -> T {
        let ((paused, has_paused), (_resume, resumed)) = (channel(), channel());
        let _ = self.pauses.send((paused, resumed));
        self.waker.wake();
        let _ = has_paused.recv_timeout(Duration::from_secs(1));
        work()
    }
}

fn read(
    mut keyboard: Keyboard,
    messages: &Sender<Message>,
    pauses: &Receiver<Pause>,
    awaited: &AwaitedReplies,
) -> io::Result<()> {
    let (began, mut decoder) = (Instant::now(), BurstDecoder::default());
    let mut buffer = vec![0; 1 << 16];
    loop {
        let timeout = decoder.deadline().map(|deadline| deadline.saturating_sub(began.elapsed()));
        let inputs = match keyboard.read(&mut buffer, timeout)? {
            Reading::Bytes(length) => decoder.feed(&buffer[..length], began.elapsed()),
            Reading::TimedOut => decoder.expire(began.elapsed()),
            Reading::Woken => {
                for (paused, resumed) in pauses.try_iter() {
                    let _ = paused.send(());
                    let _ = resumed.recv();
                }
                let _ = messages.send(Message::Redraw);
                continue;
            }
        };
        for reply in decoder.take_replies() {
            if query::is_last_reply(&reply) {
                awaited.remove();
            }
            let _ = messages.send(Message::Reply(reply));
        }
        for input in inputs {
            messages.send(Message::Input(input)).map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
    }
}

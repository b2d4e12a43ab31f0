//! The thread that writes to the terminal, so that one that stops reading blocks nothing else.

use std::io::{self, Write};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use super::Message;
use crate::sys::{self, lock};

#[derive(Default)]
struct WriterState {
    /// The writes that have not finished.
    unfinished: usize,
    /// Whether the screen thread wants a [`Message::Redraw`] when all writes have finished.
    is_awaited: bool,
}

/// A queue of bytes for the terminal. Its thread is never joined, since a write may never return.
pub struct TerminalWriter {
    queue: Sender<Vec<u8>>,
    shared: Arc<(Mutex<WriterState>, Condvar)>,
}

impl TerminalWriter {
    pub fn start(messages: Sender<Message>) -> io::Result<Self> {
        let (queue, queued) = channel::<Vec<u8>>();
        let shared = Arc::new((Mutex::new(WriterState::default()), Condvar::new()));
        let (thread_shared, mut terminal) = (Arc::clone(&shared), sys::unlocked_stdout()?);
        std::thread::Builder::new().spawn(move || {
            for bytes in queued {
                if terminal.write_all(&bytes).and_then(|()| terminal.flush()).is_err() {
                    let _ = messages.send(Message::Quit);
                }
                let mut state = lock(&thread_shared.0);
                state.unfinished -= 1;
                if state.unfinished == 0 && std::mem::take(&mut state.is_awaited) {
                    let _ = messages.send(Message::Redraw);
                }
                thread_shared.1.notify_all();
            }
        })?;
        Ok(Self { queue, shared })
    }

    pub fn write(&self, bytes: Vec<u8>) {
        lock(&self.shared.0).unfinished += 1;
        let _ = self.queue.send(bytes);
    }

    /// Whether all has been written. If not, a [`Message::Redraw`] will say when it has.
    pub fn is_ready(&self) -> bool {
        let mut state = lock(&self.shared.0);
        state.is_awaited = state.unfinished > 0;
        !state.is_awaited
    }

    /// Returns false if some is still unwritten after `timeout`.
    pub fn flush(&self, timeout: Duration) -> bool {
        let (state, changed) = &*self.shared;
        let waited = changed.wait_timeout_while(lock(state), timeout, |state| state.unfinished > 0);
        waited.is_ok_and(|(state, _)| state.unfinished == 0)
    }
}

//! The thread that writes to the terminal, so that one that stops reading blocks nothing else.

use std::io::{self, Write};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use super::Message;
use crate::sys::{self, lock};

#[derive(Default)]
struct State {
    /// The writes that have not finished.
    unfinished: usize,
    /// Whether the screen thread wants to hear when there are none.
    is_awaited: bool,
}

/// The thread is never joined, since its write may never return.
pub struct Writer {
    queue: Sender<Vec<u8>>,
    shared: Arc<(Mutex<State>, Condvar)>,
}

impl Writer {
    pub fn start(messages: Sender<Message>) -> io::Result<Self> {
        let (queue, queued) = channel::<Vec<u8>>();
        let shared = Arc::new((Mutex::new(State::default()), Condvar::new()));
        let (theirs, mut terminal) = (Arc::clone(&shared), sys::unlocked_stdout()?);
        std::thread::Builder::new().spawn(move || {
            for bytes in queued {
                if terminal.write_all(&bytes).and_then(|()| terminal.flush()).is_err() {
                    let _ = messages.send(Message::Quit);
                }
                let mut state = lock(&theirs.0);
                state.unfinished -= 1;
                if state.unfinished == 0 && std::mem::take(&mut state.is_awaited) {
                    let _ = messages.send(Message::Redraw);
                }
                theirs.1.notify_all();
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

//! Bounds the memory of the worker's messages: it waits while the screen is too far behind.

use std::sync::mpsc::Sender;
use std::sync::{Condvar, Mutex, PoisonError};

use super::Message;
use crate::app::Update;
use crate::sys::{lock, uncounted};
use crate::workspace::DocumentId;

const MAX_BYTES: usize = 4 << 20;

#[derive(Default)]
struct BacklogState {
    bytes: usize,
    /// Whether the screen is open. Before and after that, a sender must not wait for room.
    is_being_read: bool,
}

/// Counts the bytes of the updates that the worker has sent and the screen has not handled.
#[derive(Default)]
pub struct Backlog {
    state: Mutex<BacklogState>,
    changed: Condvar,
}

impl Backlog {
    pub fn set_being_read(&self, is_being_read: bool) {
        lock(&self.state).is_being_read = is_being_read;
        self.changed.notify_all();
    }

    /// Waits for room, and sends the update. The screen will free it and its place in the channel,
    /// so neither counts as memory that the sender's script holds.
    pub fn send(&self, document: DocumentId, update: Update, messages: &Sender<Message>) {
        let is_full = |state: &mut BacklogState| state.is_being_read && state.bytes > MAX_BYTES;
        let waited = self.changed.wait_while(lock(&self.state), is_full);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        state.bytes += size_of_update(&update);
        let is_being_read = state.is_being_read;
        drop(state);
        let send = |update: Update| drop(messages.send(Message::Update(document, update)));
        match &update {
            _ if !is_being_read => send(update),
            Update::Snapshot(snapshot) => uncounted(|| send(Update::Snapshot(snapshot.clone()))),
            Update::Output(voice, text) => uncounted(|| send(Update::Output(*voice, text.clone()))),
            Update::Notice(text) => uncounted(|| send(Update::Notice(text.clone()))),
            Update::Clipboard(text) => uncounted(|| send(Update::Clipboard(text.clone()))),
            Update::Panel(panel) => uncounted(|| send(Update::Panel(panel.clone()))),
            Update::Chart(chart) => uncounted(|| send(Update::Chart(chart.clone()))),
            _ => uncounted(|| send(update)),
        }
    }

    /// Takes a received update off the count, which may wake the sender.
    pub fn release(&self, update: &Update) {
        let mut state = lock(&self.state);
        state.bytes = state.bytes.saturating_sub(size_of_update(update));
        if state.bytes <= MAX_BYTES / 2 {
            self.changed.notify_all();
        }
    }
}

/// A rough size, which must be the same when it is sent and when it is received.
fn size_of_update(update: &Update) -> usize {
    match update {
        Update::Output(_, text) | Update::Notice(text) | Update::Clipboard(text) => {
            256 + text.len()
        }
        Update::Snapshot(snapshot) => snapshot.picture.pixels.len().clamp(128 << 10, MAX_BYTES / 4),
        Update::Panel(_) | Update::Interface(_) => 128 << 10,
        Update::Chart(_) => 1 << 20,
        _ => 256,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;
    use crate::app::Voice;
    use crate::sys::thread_heap_bytes;

    #[test]
    fn a_flood_of_lines_stays_bounded_and_costs_the_sender_no_memory() {
        let (backlog, (messages, inbox)) = (&Backlog::default(), channel());
        backlog.set_being_read(true);
        let grown = std::thread::scope(|scope| {
            let sender = scope.spawn(move || {
                let before = thread_heap_bytes();
                for _ in 0..50_000 {
                    backlog.send(
                        DocumentId::default(),
                        Update::Output(Voice::Print, "a line".into()),
                        &messages,
                    );
                }
                thread_heap_bytes() - before
            });
            while lock(&backlog.state).bytes <= MAX_BYTES {
                std::thread::yield_now();
            }
            let mut peak = 0;
            for message in inbox {
                peak = peak.max(lock(&backlog.state).bytes);
                let Message::Update(_, update) = message else { continue };
                backlog.release(&update);
            }
            assert!(peak < MAX_BYTES + 1000, "{peak}");
            sender.join().unwrap()
        });
        assert_eq!(grown, 0);
    }
}

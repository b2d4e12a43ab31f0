//! Bounds the memory of the worker's messages: it waits while the screen is too far behind.

use std::sync::{Condvar, Mutex};

use crate::app::Update;
use crate::sys::{hand_over, lock};

const MAX_BYTES: usize = 4 << 20;

#[derive(Default)]
struct State {
    bytes: usize,
    /// Nobody may wait before the screen has opened or after it has closed.
    is_being_read: bool,
}

#[derive(Default)]
pub struct Backlog {
    state: Mutex<State>,
    changed: Condvar,
}

impl Backlog {
    pub fn set_being_read(&self, is_being_read: bool) {
        lock(&self.state).is_being_read = is_being_read;
        self.changed.notify_all();
    }

    /// Waits for room, and gives the update to send. The screen will free it, so from here on it
    /// does not count as memory that the sender's script holds.
    pub fn admit(&self, update: Update) -> Update {
        let is_full = |state: &mut State| state.is_being_read && state.bytes > MAX_BYTES;
        let Ok(mut state) = self.changed.wait_while(lock(&self.state), is_full) else {
            return update;
        };
        state.bytes += size_of_update(&update);
        if !state.is_being_read {
            return update;
        }
        drop(state);
        match update {
            Update::Snapshot(snapshot) => Update::Snapshot(hand_over(snapshot)),
            Update::Output(voice, text) => Update::Output(voice, hand_over(text)),
            Update::Notice(text) => Update::Notice(hand_over(text)),
            Update::Clipboard(text) => Update::Clipboard(hand_over(text)),
            Update::Panel(panel) => Update::Panel(hand_over(panel)),
            other => other,
        }
    }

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
        Update::Snapshot(_) | Update::Panel(_) | Update::Interface(_) => 128 << 10,
        _ => 256,
    }
}

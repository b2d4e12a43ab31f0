//! Keeps what the scripts' overlays draw on the board up to date.

use super::worker::Worker;
use crate::workspace::Observer;

impl Worker {
    /// Calls the overlays. The screen shows what they give with the next snapshot.
    pub(super) fn refresh_overlays(&self) {
        let (annotations, errors) = match self.runtime.interrupt().is_raised() {
            true => return,
            false => self.runtime.annotations(),
        };
        self.document.handle.view_state().annotations = annotations.into();
        // A closure that always fails is reported once, and not at every key.
        let known = self.overlay_errors.replace(errors.clone());
        for error in errors.iter().filter(|error| !error.is_interruption && !known.contains(error))
        {
            self.host.warn(&error.to_string());
            self.host.show_warnings();
        }
    }
}

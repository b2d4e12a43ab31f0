//! The part of a document that other threads may hold.

use std::sync::{Arc, Mutex, MutexGuard};

use crate::session::ViewState;
use crate::sys::{Folders, Interrupt, lock};

/// Tells the documents of one workspace apart. It is never used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DocumentId(u64);

impl DocumentId {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// What a document's own thread shares with the screen's. Clones share one state.
#[derive(Clone)]
pub struct DocumentHandle {
    pub folders: Folders,
    /// Stops whatever the document is doing.
    pub interrupt: Interrupt,
    /// Raised when the document is closed, after which its interrupt stays raised.
    closing: Interrupt,
    view_state: Arc<Mutex<ViewState>>,
}

impl DocumentHandle {
    pub fn new(folders: Folders, interrupt: Interrupt) -> Self {
        Self { folders, interrupt, closing: Interrupt::default(), view_state: Arc::default() }
    }

    /// Hold the lock only briefly: both threads need it.
    pub fn view_state(&self) -> MutexGuard<'_, ViewState> {
        lock(&self.view_state)
    }

    /// Lowers the interrupt, unless the document is being closed.
    pub fn dismiss_interrupt(&self) {
        self.interrupt.lower();
        if self.closing.is_raised() {
            self.interrupt.raise();
        }
    }

    pub(super) fn begin_closing(&self) {
        self.closing.raise();
        self.interrupt.raise();
    }
}

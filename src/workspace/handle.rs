//! The part of a document that other threads may hold.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard};

use super::background::JobStatus;
use super::open_games::{DocumentId, OpenGames};
use crate::session::{ViewId, ViewState};
use crate::sys::{Folders, Interrupt, lock};

/// What a document's own thread shares with the screen's. Clones share one state.
#[derive(Clone)]
pub struct DocumentHandle {
    pub id: DocumentId,
    /// This game and those that are open beside it. Without a screen, the list is empty.
    pub games: OpenGames,
    pub folders: Folders,
    /// Stops whatever the document is doing.
    pub interrupt: Interrupt,
    /// The search that runs beside the game, if any. It has an interrupt of its own.
    pub job: JobStatus,
    /// Raised when the document is closed, after which its interrupt stays raised.
    closing: Interrupt,
    view_state: Arc<Mutex<ViewState>>,
}

/// The locked view state, in which a chosen view is the active one until this is dropped.
pub struct ViewGuard<'a> {
    state: MutexGuard<'a, ViewState>,
    previous: ViewId,
}

impl DocumentHandle {
    /// For a document that is alone.
    pub fn new(folders: Folders, interrupt: Interrupt) -> Self {
        Self {
            id: DocumentId::default(),
            games: OpenGames::default(),
            folders,
            interrupt,
            job: JobStatus::default(),
            closing: Interrupt::default(),
            view_state: Arc::default(),
        }
    }

    pub(super) fn among(games: &OpenGames, id: DocumentId, folders: Folders) -> Self {
        Self { id, games: games.clone(), ..Self::new(folders, Interrupt::default()) }
    }

    /// What the screen calls the game.
    pub fn title(&self) -> String {
        self.games.title(self.id)
    }

    /// Hold the lock only briefly: both threads need it.
    pub fn view_state(&self) -> MutexGuard<'_, ViewState> {
        lock(&self.view_state)
    }

    /// The same, as seen from one of the game's views, which need not be the active one.
    pub fn view_state_in(&self, view: ViewId) -> ViewGuard<'_> {
        let mut state = self.view_state();
        let previous = state.active_view;
        state.activate_view(view);
        ViewGuard { state, previous }
    }

    /// Lowers the interrupt, unless the document is being closed.
    pub fn dismiss_interrupt(&self) {
        self.interrupt.lower();
        if self.closing.is_raised() {
            self.interrupt.raise();
        }
    }

    pub(super) fn begin_closing(&self) {
        self.job.stop();
        self.closing.raise();
        self.interrupt.raise();
    }
}

impl Deref for ViewGuard<'_> {
    type Target = ViewState;

    fn deref(&self) -> &ViewState {
        &self.state
    }
}

impl DerefMut for ViewGuard<'_> {
    fn deref_mut(&mut self) -> &mut ViewState {
        &mut self.state
    }
}

impl Drop for ViewGuard<'_> {
    fn drop(&mut self) {
        self.state.activate_view(self.previous);
    }
}

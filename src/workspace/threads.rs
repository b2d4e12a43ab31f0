//! Holds the open documents, each on a thread of its own, so that a script that waits or computes
//! in one holds up no other.

use std::collections::BTreeMap;
use std::error::Error;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::autosave::Autosave;
use super::handle::{DocumentHandle, DocumentId};
use super::storage::Storage;
use crate::sys::{Folders, Interrupt, STACK_BYTES};

/// A thread that has not answered an interrupt after this long is left behind at the close.
const STOP_TIMEOUT: Duration = Duration::from_secs(3);

type OpenError = Box<dyn Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum WorkspaceError {
    #[error(transparent)]
    Thread(#[from] io::Error),
    #[error("{0}")]
    Open(OpenError),
    #[error("the game was kept as it was after the last edit")]
    Panicked,
    #[error("the game could not be kept for next time: {0}")]
    NotKept(String),
}

/// The open documents. `C` is the type of the commands that their threads take.
pub struct Workspace<C> {
    folders: Folders,
    documents: BTreeMap<DocumentId, DocumentThread<C>>,
    next_id: DocumentId,
}

struct DocumentThread<C> {
    handle: DocumentHandle,
    autosave: Autosave,
    commands: Sender<C>,
    thread: JoinHandle<Result<(), OpenError>>,
    /// Gets a message when the game is open, and disconnects when no more commands are taken.
    lifecycle: Receiver<()>,
}

/// How a document's thread tells the workspace where it has got to. The thread drops it once it
/// takes no more commands, and has only to hand the autosave a last copy.
pub struct Lifecycle(Sender<()>);

impl Lifecycle {
    /// Says that the game could be opened, so that [`Workspace::open`] returns.
    pub fn opened(&self) {
        let _ = self.0.send(());
    }
}

impl<C: Send + 'static> Workspace<C> {
    pub fn new(folders: Folders) -> Self {
        Self { folders, documents: BTreeMap::new(), next_id: DocumentId::default() }
    }

    pub fn folders(&self) -> &Folders {
        &self.folders
    }

    /// Starts a thread that runs `serve`, which makes a document from these parts and takes its
    /// commands. This waits to hear whether the game could be opened.
    pub fn open(
        &mut self,
        serve: impl FnOnce(
            DocumentId,
            DocumentHandle,
            Storage,
            Receiver<C>,
            Lifecycle,
        ) -> Result<(), OpenError>
        + Send
        + 'static,
    ) -> Result<(DocumentId, DocumentHandle), WorkspaceError> {
        let id = self.next_id;
        self.next_id = id.next();
        let handle = DocumentHandle::new(self.folders.clone(), Interrupt::default());
        let autosave = Autosave::start(self.folders.sessions())?;
        let ((commands, inbox), (reporter, lifecycle)) = (channel(), channel());
        let (their_handle, storage) =
            (handle.clone(), Storage::new(&self.folders, autosave.clone()));
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || serve(id, their_handle, storage, inbox, Lifecycle(reporter)))?;
        let is_open = lifecycle.recv().is_ok();
        let document =
            DocumentThread { handle: handle.clone(), autosave, commands, thread, lifecycle };
        if !is_open {
            return Err(close_all(vec![document], ()).err().unwrap_or(WorkspaceError::Panicked));
        }
        self.documents.insert(id, document);
        Ok((id, handle))
    }

    /// Sends a document a command. It is dropped if the document's thread has ended.
    pub fn send(&self, id: DocumentId, command: C) {
        if let Some(document) = self.documents.get(&id) {
            let _ = document.commands.send(command);
        }
    }

    /// Ends every document and keeps its game, or fails with the first reason why one could not be
    /// kept. A document that is stuck is kept as it was last copied, with all the user's edits.
    ///
    /// `unanswered` holds whatever the documents may be waiting on. It is dropped only after they
    /// are interrupted, since that would otherwise pass for the user's Cancel.
    pub fn close(self, unanswered: impl Sized) -> Result<(), WorkspaceError> {
        close_all(self.documents.into_values().collect(), unanswered)
    }
}

fn close_all<C>(
    documents: Vec<DocumentThread<C>>,
    unanswered: impl Sized,
) -> Result<(), WorkspaceError> {
    documents.iter().for_each(|document| document.handle.begin_closing());
    drop(unanswered);
    // Dropping the commands' senders ends all the threads at once, before any is waited for.
    let stopping: Vec<_> =
        documents.into_iter().map(|open| (open.thread, open.lifecycle, open.autosave)).collect();
    let deadline = Instant::now() + STOP_TIMEOUT;
    let mut result = Ok(());
    for (thread, lifecycle, autosave) in stopping {
        let ended = match lifecycle.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            Err(RecvTimeoutError::Timeout) => Ok(()),
            _ => match thread.join() {
                Ok(served) => served.map_err(WorkspaceError::Open),
                Err(_) => Err(WorkspaceError::Panicked),
            },
        };
        result = result.and(autosave.close().map_err(WorkspaceError::NotKept)).and(ended);
    }
    result
}

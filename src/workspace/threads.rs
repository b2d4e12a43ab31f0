//! Holds the open documents, each on a thread of its own, so that a script that waits or computes
//! in one holds up no other.

use std::collections::BTreeMap;
use std::error::Error;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::autosave::Autosave;
use super::handle::DocumentHandle;
use super::open_games::{DocumentId, OpenGames, TooManyGames};
use super::storage::Storage;
use crate::sys::{Folders, STACK_BYTES, ThreadPool};

/// A thread that has not answered an interrupt after this long is left behind at the close.
const STOP_TIMEOUT: Duration = Duration::from_secs(3);

type OpenError = Box<dyn Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum WorkspaceError {
    #[error(transparent)]
    Thread(#[from] io::Error),
    #[error(transparent)]
    Full(#[from] TooManyGames),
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
    games: OpenGames,
    /// The threads that wait for closed documents to end and be kept.
    closers: Vec<JoinHandle<()>>,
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
    /// Says that the game could be opened, so that [`Workspace::wait_until_open`] returns.
    pub fn opened(&self) {
        let _ = self.0.send(());
    }
}

impl<C: Send + 'static> Workspace<C> {
    pub fn new(folders: Folders) -> Self {
        Self {
            folders,
            documents: BTreeMap::new(),
            games: OpenGames::default(),
            closers: Vec::new(),
        }
    }

    pub fn folders(&self) -> &Folders {
        &self.folders
    }

    pub fn games(&self) -> &OpenGames {
        &self.games
    }

    /// Starts a thread that runs `serve`, which makes a document from these parts and takes its
    /// commands. The id is from [`OpenGames::reserve`]. This waits for nothing.
    pub fn open(
        &mut self,
        id: DocumentId,
        serve: impl FnOnce(DocumentHandle, Storage, Receiver<C>, Lifecycle) -> Result<(), OpenError>
        + Send
        + 'static,
    ) -> Result<DocumentHandle, WorkspaceError> {
        let handle = DocumentHandle::among(&self.games, id, self.folders.clone());
        let give_up = |_: &io::Error| self.games.remove(id);
        let autosave = Autosave::start(&handle).inspect_err(give_up)?;
        let ((commands, inbox), (reporter, lifecycle)) = (channel(), channel());
        let (their_handle, storage) =
            (handle.clone(), Storage::new(&self.folders, autosave.clone()));
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || serve(their_handle, storage, inbox, Lifecycle(reporter)))
            .inspect_err(give_up)?;
        let document =
            DocumentThread { handle: handle.clone(), autosave, commands, thread, lifecycle };
        self.documents.insert(id, document);
        Ok(handle)
    }

    /// Waits to hear whether a document's game could be opened. If not, the workspace is closed.
    pub fn wait_until_open(self, id: DocumentId) -> Result<Self, WorkspaceError> {
        match self.documents.get(&id).is_some_and(|document| document.lifecycle.recv().is_ok()) {
            true => Ok(self),
            false => Err(self.close(id, ()).err().unwrap_or(WorkspaceError::Panicked)),
        }
    }

    /// Sends a document a command. It is dropped if the document's thread has ended.
    pub fn send(&self, id: DocumentId, command: C) {
        if let Some(document) = self.documents.get(&id) {
            let _ = document.commands.send(command);
        }
    }

    /// Ends one document without waiting for it. `report` is called on another thread if its game
    /// could not be opened, or cannot be kept.
    pub fn close_document(
        &mut self,
        id: DocumentId,
        report: impl FnOnce(WorkspaceError) + Send + 'static,
    ) {
        let Some(document) = self.documents.remove(&id) else { return };
        self.games.remove(id);
        document.handle.begin_closing();
        let close = move || document.stop().finish().unwrap_or_else(report);
        self.closers.retain(|closer| !closer.is_finished());
        // It may be the last to hold the game's cells, and a deep quadtree takes a deep stack.
        self.closers.extend(thread::Builder::new().stack_size(STACK_BYTES).spawn(close));
    }

    /// Ends every document and keeps its game, or fails with the reasons why some could not be
    /// kept. A document that is stuck is kept as it was last copied, with all the user's edits.
    /// The `active` one is kept last, so that the next start begins with it.
    ///
    /// `unanswered` holds whatever the documents may be waiting on. It is dropped only after they
    /// are interrupted, since that would otherwise pass for the user's Cancel.
    pub fn close(self, active: DocumentId, unanswered: impl Sized) -> Result<(), WorkspaceError> {
        self.documents.values().for_each(|document| document.handle.begin_closing());
        drop(unanswered);
        let stop = |(id, document): (DocumentId, DocumentThread<C>)| (id, document.stop());
        let mut stopping: BTreeMap<_, _> = self.documents.into_iter().map(stop).collect();
        let last = stopping.remove(&active);
        // Side by side, so that a disk which does not answer is not waited for once for each game.
        let mut results = Vec::from_iter(stopping.values().map(|_| Ok(())));
        // The pool's threads have too little stack to let go of a deep quadtree.
        let _copies = Vec::from_iter(stopping.values().map(|document| document.autosave.clone()));
        let jobs = stopping.into_values().zip(&mut results);
        ThreadPool::shared().for_each(jobs, |(document, result)| *result = document.finish());
        self.closers.into_iter().for_each(|closer| drop(closer.join()));
        results.extend(last.map(StoppingDocument::finish));
        let errors = Vec::from_iter(results.into_iter().filter_map(Result::err));
        // Each message may say where a game was rescued to, so none is left out.
        let join = |first, next| WorkspaceError::Open(format!("{first}\n{next}").into());
        errors.into_iter().reduce(join).map_or(Ok(()), Err)
    }
}

/// A document that takes no more commands.
struct StoppingDocument {
    autosave: Autosave,
    thread: JoinHandle<Result<(), OpenError>>,
    lifecycle: Receiver<()>,
    deadline: Instant,
}

impl<C> DocumentThread<C> {
    /// Drops the sender of its commands, which tells its thread to end.
    fn stop(self) -> StoppingDocument {
        let Self { autosave, thread, lifecycle, .. } = self;
        StoppingDocument { autosave, thread, lifecycle, deadline: Instant::now() + STOP_TIMEOUT }
    }
}

impl StoppingDocument {
    /// Waits for the thread to end, and then for the last autosave.
    fn finish(self) -> Result<(), WorkspaceError> {
        let ended = loop {
            let patience = self.deadline.saturating_duration_since(Instant::now());
            match self.lifecycle.recv_timeout(patience) {
                Ok(()) => {}
                Err(RecvTimeoutError::Timeout) => break Ok(()),
                Err(RecvTimeoutError::Disconnected) => match self.thread.join() {
                    Ok(served) => break served.map_err(WorkspaceError::Open),
                    Err(_) => break Err(WorkspaceError::Panicked),
                },
            }
        };
        self.autosave.close().map_err(WorkspaceError::NotKept).and(ended)
    }
}

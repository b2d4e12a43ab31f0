//! The screen thread's end of the worker.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::autosave::Autosave;
use super::messages::{Command, Outlet, Update};
use super::preview::Preview;
use super::worker::Worker;
use crate::engine::Resources;
use crate::script::{Launch, STACK_BYTES};
use crate::session::ViewState;
use crate::sys::{Folders, Interrupt, lock};

/// A worker that has not answered an interrupt after this long is left behind at the close.
const STOP_TIMEOUT: Duration = Duration::from_secs(3);

/// What both threads hold.
#[derive(Clone)]
pub struct Shared {
    pub view_state: Arc<Mutex<ViewState>>,
    pub interrupt: Interrupt,
    /// Raised before the last interrupt, which nothing may dismiss.
    pub closing: Interrupt,
    pub outlet: Outlet,
    pub folders: Folders,
    pub resources: Resources,
    pub autosave: Autosave,
}

pub struct Link {
    shared: Shared,
    commands: Sender<Command>,
    worker: JoinHandle<Result<(), String>>,
    /// Disconnects when the worker has stopped taking commands.
    serving: Receiver<()>,
    sent: u64,
    finished: u64,
}

impl Link {
    /// The worker's start counts as its first command.
    pub const STARTING: u64 = 1;

    /// Starts the worker, and waits to hear whether the game could be opened.
    pub fn start(launch: Launch, folders: Folders, outlet: Outlet) -> Result<Link, String> {
        let shared = Shared {
            view_state: Arc::default(),
            interrupt: Interrupt::default(),
            closing: Interrupt::default(),
            outlet,
            resources: launch.settings.resources,
            autosave: Autosave::start(folders.sessions()).map_err(|error| error.to_string())?,
            folders,
        };
        let ((commands, inbox), (opened, has_opened)) = (channel(), channel());
        let (is_serving, serving) = channel();
        let theirs = shared.clone();
        let work = move || {
            let _notifier = ExitNotifier(theirs.outlet.clone());
            Worker::new(theirs, inbox, launch.settings)?.live(&launch, &opened, is_serving)
        };
        let worker = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(work)
            .map_err(|error| error.to_string())?;
        let link = Link { shared, commands, worker, serving, sent: Self::STARTING, finished: 0 };
        match has_opened.recv() {
            Ok(()) => Ok(link),
            Err(_) => Err(link.close(()).err().unwrap_or_default()),
        }
    }

    /// Hold it only briefly: the worker needs it too.
    pub fn view_state(&self) -> MutexGuard<'_, ViewState> {
        lock(&self.shared.view_state)
    }

    pub fn folders(&self) -> &Folders {
        &self.shared.folders
    }

    pub fn preview(&self) -> Preview {
        let Shared { folders, resources, outlet, .. } = &self.shared;
        Preview::start(folders.clone(), *resources, outlet.clone())
    }

    /// Gives the command's number.
    pub fn send(&mut self, command: Command) -> u64 {
        // If the worker has gone, the screen is about to hear of it.
        let _ = self.commands.send(command);
        self.sent += 1;
        self.sent
    }

    /// Takes note of [`Update::Finished`].
    pub fn finished(&mut self, count: u64) {
        self.finished = count;
    }

    pub fn has_finished(&self, command: u64) -> bool {
        self.finished >= command
    }

    /// Stops whatever the worker is doing, and whatever it has been sent so far.
    pub fn interrupt(&mut self) {
        self.shared.interrupt.raise();
        self.send(Command::Cancel);
    }

    /// Ends the worker and keeps the game, or fails with the reason why it could not be kept. If
    /// the worker is stuck, the game is kept as it was last copied, with all the user's edits.
    ///
    /// `unanswered` holds whatever the worker may be waiting on, and goes only after the
    /// interrupt, lest that pass for a Cancel.
    pub fn close(self, unanswered: impl Sized) -> Result<(), String> {
        self.shared.closing.raise();
        self.shared.interrupt.raise();
        drop((unanswered, self.commands));
        let ended = match self.serving.recv_timeout(STOP_TIMEOUT) {
            Err(RecvTimeoutError::Timeout) => Ok(()),
            _ => self
                .worker
                .join()
                .unwrap_or_else(|_| Err("the game was kept as it was after the last edit".into())),
        };
        let kept = self.shared.autosave.close();
        kept.map_err(|cause| format!("the game could not be kept for next time: {cause}"))
            .and(ended)
    }
}

/// Tells the screen that the worker has stopped, however that came about.
struct ExitNotifier(Outlet);

impl Drop for ExitNotifier {
    fn drop(&mut self) {
        (self.0)(Update::Ended);
    }
}

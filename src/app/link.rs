//! The screen thread's end of the worker.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use super::messages::{Command, Outlet, Update};
use super::preview::Preview;
use super::worker::Worker;
use crate::script::{Launch, STACK_BYTES};
use crate::session::Look;
use crate::sys::{Folders, Interrupt, lock};

/// What both threads hold.
#[derive(Clone)]
pub struct Shared {
    pub look: Arc<Mutex<Look>>,
    pub interrupt: Interrupt,
    /// Raised before the last interrupt, which nothing may dismiss.
    pub closing: Interrupt,
    pub outlet: Outlet,
    pub folders: Folders,
}

pub struct Link {
    shared: Shared,
    commands: Sender<Command>,
    worker: JoinHandle<Result<(), String>>,
    sent: u64,
    finished: u64,
}

impl Link {
    /// The worker's start counts as its first command.
    pub const STARTING: u64 = 1;

    /// Starts the worker, and waits to hear whether the game could be opened.
    pub fn start(launch: Launch, folders: Folders, outlet: Outlet) -> Result<Link, String> {
        let shared = Shared {
            look: Arc::default(),
            interrupt: Interrupt::default(),
            closing: Interrupt::default(),
            outlet,
            folders,
        };
        let ((commands, inbox), (opened, has_opened)) = (channel(), channel());
        let theirs = shared.clone();
        let work = move || {
            let _farewell = Farewell(theirs.outlet.clone());
            Worker::new(theirs, inbox, launch.settings)?.live(&launch, &opened)
        };
        let worker = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(work)
            .map_err(|error| error.to_string())?;
        let link = Link { shared, commands, worker, sent: Self::STARTING, finished: 0 };
        match has_opened.recv() {
            Ok(()) => Ok(link),
            Err(_) => Err(link.close(()).err().unwrap_or_default()),
        }
    }

    /// Hold it only briefly: the worker needs it too.
    pub fn look(&self) -> MutexGuard<'_, Look> {
        lock(&self.shared.look)
    }

    pub fn folders(&self) -> &Folders {
        &self.shared.folders
    }

    pub fn preview(&self) -> Preview {
        Preview::start(self.shared.folders.clone(), self.shared.outlet.clone())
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

    /// Ends the worker. It fails if the session could not be kept. `unanswered` holds whatever the
    /// worker may be waiting on, and goes only after the interrupt, lest that pass for a Cancel.
    pub fn close(self, unanswered: impl Sized) -> Result<(), String> {
        self.shared.closing.raise();
        self.shared.interrupt.raise();
        drop((unanswered, self.commands));
        self.worker
            .join()
            .unwrap_or_else(|_| Err("the game was kept as it was at the last autosave".into()))
    }
}

/// Tells the screen that the worker has stopped, however that came about.
struct Farewell(Outlet);

impl Drop for Farewell {
    fn drop(&mut self) {
        (self.0)(Update::Ended);
    }
}

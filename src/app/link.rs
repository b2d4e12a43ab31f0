//! The screen thread's end of the workspace: it sends commands to the active document's worker.

use std::collections::BTreeMap;
use std::sync::{Arc, MutexGuard};

use super::messages::{Command, Outlet, STARTING, Update};
use super::preview::Preview;
use super::text_files::TextFiles;
use super::worker::Worker;
use crate::engine::Resources;
use crate::session::ViewState;
use crate::sys::Folders;
use crate::workspace::{DocumentHandle, DocumentId, Launch, Workspace, WorkspaceError};

/// Sends an update to the screen from any thread, with the document that it concerns.
pub type Inbox = Arc<dyn Fn(DocumentId, Update) + Send + Sync>;

pub struct Link {
    workspace: Workspace<Command>,
    inbox: Inbox,
    resources: Resources,
    /// The document that gets the user's commands.
    active: (DocumentId, DocumentHandle),
    counts: BTreeMap<DocumentId, CommandCounts>,
}

/// How many commands a document has been sent, and how many of those it has finished.
struct CommandCounts {
    sent: u64,
    finished: u64,
}

impl Link {
    /// The number of a worker's start, which counts as its first command.
    pub const STARTING: u64 = STARTING;

    /// Opens the first document, and waits to hear whether its game could be opened.
    pub fn start(launch: Launch, folders: Folders, inbox: Inbox) -> Result<Self, WorkspaceError> {
        let (mut workspace, resources) = (Workspace::new(folders), launch.settings.resources);
        let active = open(&mut workspace, launch, &inbox)?;
        Ok(Self { workspace, inbox, resources, active, counts: BTreeMap::new() })
    }

    /// The document that gets the user's commands.
    pub fn active(&self) -> DocumentId {
        self.active.0
    }

    /// The active document's view. Hold the lock only briefly: its worker needs it too.
    pub fn view_state(&self) -> MutexGuard<'_, ViewState> {
        self.active.1.view_state()
    }

    pub fn handle(&self) -> DocumentHandle {
        self.active.1.clone()
    }

    pub fn folders(&self) -> &Folders {
        self.workspace.folders()
    }

    pub fn text_files(&self) -> TextFiles {
        let outlet = outlet(&self.inbox, self.active());
        TextFiles::start(self.folders(), Arc::new(move || outlet(Update::Repaint)))
    }

    pub fn preview(&self) -> Preview {
        Preview::start(self.folders().clone(), self.resources, outlet(&self.inbox, self.active()))
    }

    /// Sends the active document a command, and returns the command's number.
    pub fn send(&mut self, command: Command) -> u64 {
        self.send_to(self.active(), command)
    }

    /// Sends any document a command, and returns the command's number.
    pub fn send_to(&mut self, document: DocumentId, command: Command) -> u64 {
        self.workspace.send(document, command);
        let counts = self.counts_of(document);
        counts.sent += 1;
        counts.sent
    }

    /// Takes note of a document's [`Update::Finished`].
    pub fn finished(&mut self, document: DocumentId, count: u64) {
        self.counts_of(document).finished = count;
    }

    /// Whether the active document has finished the command with this number.
    pub fn has_finished(&self, command: u64) -> bool {
        self.counts.get(&self.active()).is_some_and(|counts| counts.finished >= command)
    }

    /// Stops whatever the active document is doing, and whatever it has been sent so far.
    pub fn interrupt(&mut self) {
        self.active.1.interrupt.raise();
        self.send(Command::Cancel);
    }

    /// See [`Workspace::close`].
    pub fn close(self, unanswered: impl Sized) -> Result<(), WorkspaceError> {
        self.workspace.close(unanswered)
    }

    fn counts_of(&mut self, document: DocumentId) -> &mut CommandCounts {
        self.counts.entry(document).or_insert(CommandCounts { sent: STARTING, finished: 0 })
    }
}

/// Adds a document to the workspace, with a worker to serve it.
fn open(
    workspace: &mut Workspace<Command>,
    launch: Launch,
    inbox: &Inbox,
) -> Result<(DocumentId, DocumentHandle), WorkspaceError> {
    let inbox = Arc::clone(inbox);
    workspace.open(move |id, handle, storage, commands, lifecycle| {
        let notifier = ExitNotifier(outlet(&inbox, id));
        let worker = Worker::new(handle, storage, commands, notifier.0.clone(), launch.settings)?;
        Ok(worker.run(&launch, lifecycle)?)
    })
}

fn outlet(inbox: &Inbox, document: DocumentId) -> Outlet {
    let inbox = Arc::clone(inbox);
    Arc::new(move |update| inbox(document, update))
}

/// Tells the screen that a worker has stopped, however that came about.
struct ExitNotifier(Outlet);

impl Drop for ExitNotifier {
    fn drop(&mut self) {
        (self.0)(Update::Ended);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;
    use std::time::Duration;

    use super::*;
    use crate::app::{UserPrompt, Voice};
    use crate::workspace::autosave::slots;

    #[test]
    fn a_script_that_waits_holds_up_no_other_document_and_both_games_are_kept() {
        let home = tempfile::tempdir().unwrap();
        let (folders, (sender, updates)) = (Folders::under(home.path().into()), channel());
        let inbox: Inbox = Arc::new(move |id, update| drop(sender.send((id, update))));
        let launch = |name: &str| Launch { file: Some(name.into()), ..Launch::default() };
        let next = || updates.recv_timeout(Duration::from_secs(60)).unwrap();
        let mut link = Link::start(launch("glider"), folders.clone(), inbox.clone()).unwrap();
        let first = link.active();
        link.send(Command::Evaluate("onGeneration(|| clearBoard()); alert(\"Wait\")".into()));
        let unanswered = loop {
            if let (id, Update::Ask(question @ UserPrompt::Dialog(..))) = next() {
                assert_eq!(id, first);
                break question;
            }
        };

        link.active = open(&mut link.workspace, launch("pulsar"), &inbox).unwrap();
        link.send(Command::Evaluate("generate(3); population()".into()));
        let answer = loop {
            if let (id, Update::Output(Voice::Value, text)) = next() {
                break (id, text);
            }
        };
        assert_eq!(answer, (link.active(), "48".into()));
        assert_ne!(link.active(), first);

        link.close(unanswered).unwrap();
        let mut labels =
            Vec::from_iter(slots::list(&folders.sessions()).iter().map(|s| s.label().text));
        labels.sort();
        assert_eq!(labels, ["Glider: Gen 0, Pop 5", "Pulsar: Gen 3, Pop 48"]);
    }
}

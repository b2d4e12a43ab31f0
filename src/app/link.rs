//! The screen thread's end of the workspace: it opens and closes documents, and sends commands to
//! their workers.

use std::collections::BTreeMap;
use std::sync::{Arc, MutexGuard};

use super::messages::{Command, Opening, Outlet, STARTING, Update};
use super::preview::Preview;
use super::shared_look::SharedLook;
use super::text_files::TextFiles;
use super::worker::Worker;
use crate::game::Settings;
use crate::session::ViewState;
use crate::sys::Folders;
use crate::workspace::{DocumentHandle, DocumentId, Launch, Workspace, WorkspaceError};

/// Sends an update to the screen from any thread, with the document that it concerns.
pub type Inbox = Arc<dyn Fn(DocumentId, Update) + Send + Sync>;

pub struct Link {
    workspace: Workspace<Command>,
    inbox: Inbox,
    /// The command line's, which hold for every game.
    settings: Settings,
    /// The document that gets the user's commands.
    active: DocumentHandle,
    documents: BTreeMap<DocumentId, LinkedDocument>,
    look: SharedLook,
}

struct LinkedDocument {
    handle: DocumentHandle,
    /// How many commands it has been sent, and how many of those it has finished.
    sent: u64,
    finished: u64,
}

impl Link {
    /// The number of a worker's start, which counts as its first command.
    pub const STARTING: u64 = STARTING;

    /// Opens the first document, and waits to hear whether its game could be opened.
    pub fn start(launch: Launch, folders: Folders, inbox: Inbox) -> Result<Self, WorkspaceError> {
        let (mut workspace, settings) = (Workspace::new(folders), launch.settings);
        let id = workspace.games().reserve()?;
        let document = start_worker(&mut workspace, id, Opening::First(launch), settings, &inbox)?;
        let (workspace, active) = (workspace.wait_until_open(id)?, document.handle.clone());
        let look = SharedLook::of(&active.view_state());
        Ok(Self { workspace, inbox, settings, active, documents: [(id, document)].into(), look })
    }

    /// Opens another document, without waiting. If its game cannot be opened, its worker ends.
    pub fn open(
        &mut self,
        id: DocumentId,
        opening: Opening,
    ) -> Result<DocumentHandle, WorkspaceError> {
        let document = start_worker(&mut self.workspace, id, opening, self.settings, &self.inbox)?;
        Ok(self.documents.entry(id).or_insert(document).handle.clone())
    }

    /// An id for [`Link::open`], unless as many games are open as may be.
    pub fn reserve(&self) -> Option<DocumentId> {
        self.workspace.games().reserve().ok()
    }

    /// Closes a document without waiting, unless it is the only one. If its game could not be
    /// opened or cannot be kept, an [`Update::Failed`] follows.
    pub fn close_document(&mut self, id: DocumentId) {
        let Some(other) = self.ids().find(|&other| other != id) else { return };
        if id == self.active() {
            self.activate(other);
        }
        self.documents.remove(&id);
        let outlet = outlet(&self.inbox, id);
        self.workspace.close_document(id, move |error| outlet(Update::Failed(error.to_string())));
    }

    /// The open documents, the oldest first.
    pub fn ids(&self) -> impl Iterator<Item = DocumentId> {
        self.documents.keys().copied()
    }

    /// `None` once the document has been closed.
    pub fn handle(&self, id: DocumentId) -> Option<&DocumentHandle> {
        self.documents.get(&id).map(|document| &document.handle)
    }

    /// The document that gets the user's commands.
    pub fn active(&self) -> DocumentId {
        self.active.id
    }

    pub fn active_handle(&self) -> &DocumentHandle {
        &self.active
    }

    pub fn activate(&mut self, id: DocumentId) {
        if let Some(document) = self.documents.get(&id) {
            self.active = document.handle.clone();
            self.workspace.games().activate(id);
        }
    }

    /// The active document's view. Hold the lock only briefly: its worker needs it too.
    pub fn view_state(&self) -> MutexGuard<'_, ViewState> {
        self.active.view_state()
    }

    pub fn folders(&self) -> &Folders {
        self.workspace.folders()
    }

    pub fn text_files(&self) -> TextFiles {
        let outlet = outlet(&self.inbox, self.active());
        TextFiles::start(self.folders(), Arc::new(move || outlet(Update::Repaint)))
    }

    pub fn preview(&self) -> Preview {
        let outlet = outlet(&self.inbox, self.active());
        Preview::start(self.folders().clone(), self.settings.resources, move || {
            outlet(Update::Repaint)
        })
    }

    /// Sends the active document a command, and returns the command's number.
    pub fn send(&mut self, command: Command) -> u64 {
        self.send_to(self.active(), command)
    }

    /// The same for any document. One that has been closed gets nothing, and the number is 0.
    pub fn send_to(&mut self, id: DocumentId, command: Command) -> u64 {
        let Some(document) = self.documents.get_mut(&id) else { return 0 };
        self.workspace.send(id, command);
        document.sent += 1;
        document.sent
    }

    /// Takes note of a document's [`Update::Finished`].
    pub fn finished(&mut self, id: DocumentId, count: u64) {
        let Some(document) = self.documents.get_mut(&id) else { return };
        let was_opening = std::mem::replace(&mut document.finished, count) < STARTING;
        // A game that joins the screen takes on its look, whatever its own session says.
        if was_opening && !id.is_first() {
            self.apply_look(id);
        }
        self.share_look_of(id);
    }

    /// Gives every game the theme and the ASCII switch of this one, if it has changed them.
    pub fn share_look_of(&mut self, id: DocumentId) {
        let document =
            self.documents.get(&id).filter(|open| id.is_first() || open.finished >= STARTING);
        let look = document.map(|document| SharedLook::of(&document.handle.view_state()));
        if let Some(look) = look.filter(|look| !look.is_like(&self.look)) {
            self.look = look;
            Vec::from_iter(self.ids()).into_iter().for_each(|other| self.apply_look(other));
        }
    }

    /// Whether the active document has finished the command with this number.
    pub fn has_finished(&self, command: u64) -> bool {
        self.documents.get(&self.active()).is_some_and(|document| document.finished >= command)
    }

    /// Stops whatever the active document is doing, and whatever it has been sent so far.
    pub fn interrupt(&mut self) {
        self.interrupt_document(self.active());
    }

    /// The same for any document.
    pub fn interrupt_document(&mut self, id: DocumentId) {
        self.handle(id).inspect(|handle| handle.interrupt.raise());
        self.send_to(id, Command::Cancel);
    }

    /// See [`Workspace::close`].
    pub fn close(self, unanswered: impl Sized) -> Result<(), WorkspaceError> {
        self.workspace.close(self.active.id, unanswered)
    }

    fn apply_look(&mut self, id: DocumentId) {
        if self.handle(id).is_some_and(|handle| self.look.apply(&mut handle.view_state())) {
            self.send_to(id, Command::RefreshInterface);
        }
    }
}

/// Adds a document to the workspace, with a worker to serve it.
fn start_worker(
    workspace: &mut Workspace<Command>,
    id: DocumentId,
    opening: Opening,
    settings: Settings,
    inbox: &Inbox,
) -> Result<LinkedDocument, WorkspaceError> {
    let outlet = outlet(inbox, id);
    let handle = workspace.open(id, move |handle, storage, commands, lifecycle| {
        let notifier = ExitNotifier(outlet);
        let worker = Worker::new(handle, storage, commands, notifier.0.clone(), settings)?;
        Ok(worker.run(opening, lifecycle)?)
    })?;
    Ok(LinkedDocument { handle, sent: STARTING, finished: 0 })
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
    use std::sync::mpsc::{Receiver, channel};
    use std::time::Duration;

    use super::*;
    use crate::app::{UserPrompt, Voice};
    use crate::workspace::autosave::slots;

    type Updates = Receiver<(DocumentId, Update)>;

    fn start_with_glider(folders: &Folders) -> (Link, Updates) {
        let (sender, updates) = channel();
        let inbox: Inbox = Arc::new(move |id, update| drop(sender.send((id, update))));
        let launch = Launch { file: Some("glider".into()), ..Launch::default() };
        (Link::start(launch, folders.clone(), inbox).unwrap(), updates)
    }

    fn wait_for<T>(updates: &Updates, pick: impl Fn(DocumentId, Update) -> Option<T>) -> T {
        let next = || updates.recv_timeout(Duration::from_secs(60)).unwrap();
        std::iter::repeat_with(next).find_map(|(id, update)| pick(id, update)).unwrap()
    }

    fn open_pulsar(link: &mut Link) -> DocumentId {
        let id = link.reserve().unwrap();
        let launch = Launch { file: Some("pulsar".into()), ..Launch::default() };
        link.open(id, Opening::Another { launch, code: None }).unwrap();
        id
    }

    #[test]
    fn a_script_that_waits_holds_up_no_other_document_and_both_games_are_kept() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::under(home.path().into());
        let (mut link, updates) = start_with_glider(&folders);
        link.send(Command::Evaluate("onGeneration(|| clearBoard()); alert(\"Wait\")".into()));
        let unanswered = wait_for(&updates, |_, update| match update {
            Update::Ask(question @ UserPrompt::Dialog(..)) => Some(question),
            _ => None,
        });

        let second = open_pulsar(&mut link);
        link.send_to(second, Command::Evaluate("generate(3); population()".into()));
        let answer = wait_for(&updates, |id, update| match update {
            Update::Output(Voice::Value, text) => Some((id, text)),
            _ => None,
        });
        assert_eq!(answer, (second, "48".into()));

        link.close(unanswered).unwrap();
        let labels =
            Vec::from_iter(slots::list(&folders.sessions()).iter().map(|s| s.label().text));
        assert_eq!(labels, ["Glider: Gen 0, Pop 5", "Pulsar: Gen 3, Pop 48"]);
    }

    #[test]
    fn nothing_of_a_closed_game_stays_in_memory() {
        let home = tempfile::tempdir().unwrap();
        let (mut link, updates) = start_with_glider(&Folders::under(home.path().into()));
        // The document's observer holds the inbox, so the count shows whether it is still there.
        let holders = Arc::strong_count(&link.inbox);
        let second = open_pulsar(&mut link);
        let script = "let f = || population(); onGeneration(f); bindKey(\"F5\", f); generate(2); \
                      closeGameWindows()";
        link.send_to(second, Command::Evaluate(script.into()));
        wait_for(&updates, |_, update| matches!(update, Update::CloseGame).then_some(()));
        assert!(Arc::strong_count(&link.inbox) > holders);
        link.close_document(second);
        let began = std::time::Instant::now();
        while Arc::strong_count(&link.inbox) > holders {
            assert!(began.elapsed() < Duration::from_secs(60), "the document was never dropped");
            std::thread::sleep(Duration::from_millis(5));
        }
        link.close(updates).unwrap();
    }
}

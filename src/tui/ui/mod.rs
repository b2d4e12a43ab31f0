//! Everything on the screen, and what becomes of each input and each update from the worker.
//! It touches no terminal, so it can be driven and drawn in a test.

mod actions;
mod draw;
mod editors;
mod games;
mod keys;
mod menus;
mod pointer;
#[cfg(test)]
mod tests;
mod text;
mod tracing;
mod windows;

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::desktop::{Desktop, Visibility, WindowId};
use super::input::{Gesture, UserInput};
use super::layout::ScreenLayout;
use super::modals::{Browser, DialogBox, FileDialog, Modal, ReadingWindow};
use super::surface::{Area, ColorDepth};
use super::windows::{BoardWindow, CommandHistory, CommandWindow, EditorWindow};
use crate::app::{Command, Link, Update, UserPrompt};
use crate::graphics::CharacterSize;
use crate::session::ViewId;
use crate::ui_model::{Interface, Key};
use crate::workspace::DocumentId;
use editors::Editors;
use games::GameControls;

/// Input waits for a running script, which may open the dialog that it is meant for. Typed and
/// pasted text waits this long from the script's start, since it does most harm in the wrong place.
const MAX_TEXT_DELAY: Duration = Duration::from_secs(2);
/// How long the mouse, and keys that type nothing, wait for a running script.
const MAX_INPUT_DELAY: Duration = Duration::from_millis(400);
/// How long input waits for the worker's first snapshot, before which no key is bound.
const MAX_STARTUP_DELAY: Duration = Duration::from_secs(10);

/// What the [`Ui`] asks of the event loop, which owns the terminal.
pub enum TerminalRequest {
    Copy(String),
    Edit(PathBuf, Sender<Result<(), String>>),
    Clear,
    Suspend,
    Quit,
}

/// The state of the screen: its windows, its modals, the focus and the queued input.
pub struct Ui {
    link: Link,
    depth: ColorDepth,
    /// The size of a character, if the terminal shows pictures.
    pub character: Option<CharacterSize>,
    /// The active game's.
    interface: Arc<Interface>,
    controls: BTreeMap<DocumentId, GameControls>,
    /// The empty game that has taken the place of the last one to close.
    replacement: Option<DocumentId>,
    desktop: Desktop,
    /// It is hidden and never closed, so that it keeps its record.
    command_window: WindowId,
    editors: Editors,
    /// The open menus and dialogs, back to front.
    modals: Vec<Box<dyn Modal>>,
    notice: Option<String>,
    screen: Area,
    layout: ScreenLayout,
    /// Where each hint of the status line was drawn, and the key that a click on it presses.
    hints: Vec<(Area, Key)>,
    /// Input that waits for the worker; see [`Ui::input_delay`].
    queued_input: VecDeque<UserInput>,
    /// The last command that runs a script, and when it was sent or its dialog answered.
    awaited: (u64, Instant),
    /// The game that asked the last question.
    asker: DocumentId,
    /// Dialogs cancelled with Esc since that game's worker was last idle.
    cancelled_dialogs: u32,
    requests: Vec<TerminalRequest>,
    /// The worker waits until these are dropped, which tells it that its frame was shown.
    frame_acks: Vec<Sender<()>>,
}

impl Ui {
    pub fn new(link: Link, depth: ColorDepth, screen: Area) -> Self {
        let history = CommandHistory::open(link.folders().sessions().join("commands.txt"));
        let mut desktop = Desktop::default();
        desktop.open(Box::new(BoardWindow::new(link.active_handle().clone(), ViewId::default())));
        let command_window =
            desktop.open_behind(Box::new(CommandWindow::new(history)), Visibility::IfSpare);
        Self {
            editors: Editors::new(link.text_files()),
            asker: link.active(),
            link,
            depth,
            character: None,
            interface: Arc::default(),
            controls: BTreeMap::new(),
            replacement: None,
            desktop,
            command_window,
            modals: Vec::new(),
            notice: None,
            screen,
            layout: ScreenLayout::default(),
            hints: Vec::new(),
            queued_input: VecDeque::new(),
            awaited: (Link::STARTING, Instant::now()),
            cancelled_dialogs: 0,
            requests: Vec::new(),
            frame_acks: Vec::new(),
        }
    }

    /// Ends the workers, once they have kept their games.
    /// `unread` holds the worker's messages that were never handled.
    pub fn close(mut self, unread: impl Sized) -> Result<(), String> {
        let editors = self.desktop.contents::<EditorWindow>();
        let unsaved = Vec::from_iter(editors.filter_map(|(_, editor)| editor.unsaved_text()));
        let texts = self.editors.files.leave(&unsaved);
        let games =
            self.link.close((unread, self.modals, self.desktop, self.requests, self.frame_acks));
        // Each message may say where something was rescued to, so neither is left out.
        let errors = texts.err().into_iter().chain(games.err().map(|error| error.to_string()));
        errors.reduce(|first, next| format!("{first}\n{next}")).map_or(Ok(()), Err)
    }

    /// Lets the worker go on, if it is waiting for a frame to reach the terminal.
    pub fn frame_shown(&mut self) {
        self.frame_acks.clear();
    }

    pub fn take_requests(&mut self) -> Vec<TerminalRequest> {
        std::mem::take(&mut self.requests)
    }

    pub fn input(&mut self, input: UserInput) {
        self.queued_input.push_back(input);
        self.process_queued_input();
    }

    /// Handles queued input, up to the first that must still wait for the worker.
    pub fn process_queued_input(&mut self) {
        self.serve_editors();
        while self.input_delay().is_none()
            && let Some(input) = self.queued_input.pop_front()
        {
            // The mouse finds things where they are drawn, and they may not have been yet.
            if matches!(input, UserInput::Mouse(mouse) if mouse.gesture != Gesture::Hover)
                && !self.desktop.is_dragging()
            {
                self.draw(self.screen);
            }
            let is_hover = matches!(input, UserInput::Mouse(it) if it.gesture == Gesture::Hover);
            match input {
                UserInput::Key(key) => self.key(key),
                UserInput::Mouse(mouse) => self.mouse(mouse),
                UserInput::Paste(text) => self.paste(text),
                UserInput::Burst(text) => self.burst(&text),
                UserInput::OversizedPaste => self.refuse_paste(),
            }
            if !is_hover && self.modals.is_empty() {
                self.desktop.note_input();
            }
            self.follow_focus();
            self.serve_editors();
        }
    }

    /// How much longer input waits for the worker, if it must.
    pub fn input_delay(&self) -> Option<Duration> {
        let limit = match self.queued_input.front() {
            _ if self.is_starting() => MAX_STARTUP_DELAY,
            Some(UserInput::Key(key)) if key.typed().is_some() => MAX_TEXT_DELAY,
            Some(UserInput::Paste(_) | UserInput::Burst(_)) => MAX_TEXT_DELAY,
            _ => MAX_INPUT_DELAY,
        };
        limit
            .checked_sub(self.awaited.1.elapsed())
            .filter(|_| self.is_busy())
            .or(self.editors.input_delay())
    }

    /// Takes an update from a document's worker.
    pub fn update(&mut self, document: DocumentId, update: Update) {
        let Some(update) = self.route(document, update) else { return };
        match update {
            Update::Trace(view, interrupt) => self.show_trace(document, view, interrupt),
            Update::CloseTrace => self.close_trace(document),
            Update::TraceResumed => self.show_trace_resumed(document),
            Update::OpenEditor { path, line } => self.open_editor(path, line),
            Update::FileProblem(path, problem) => self.mark_failure(path, problem),
            Update::Vocabulary(vocabulary) => self.set_vocabulary(vocabulary),
            Update::Interface(interface) => {
                self.interface = interface;
                if !self.modals.is_empty() {
                    let pads = self.pads();
                    self.modals.iter_mut().for_each(|modal| modal.menus_changed(&pads));
                }
            }
            Update::Notice(text) => self.notice = Some(text),
            Update::Output(voice, text) => self.show_output(voice, &text),
            Update::Completions(names) => self.with_command_window(|it| it.complete(&names)),
            Update::Explanation(explanation) => self.show_explanation(explanation),
            Update::Panel(panel) => self.show_panel(panel),
            Update::Chart(chart) => self.show_chart(chart),
            Update::OpenHelp(title) => self.open_help_titled(&title),
            Update::Clipboard(text) => self.requests.push(TerminalRequest::Copy(text)),
            Update::Perform(action) => self.perform(action),
            Update::Ask(question) => self.ask(question),
            Update::Repaint => {}
            // `route` has dealt with these.
            Update::Snapshot(_) | Update::Frame(..) | Update::Progress(_) | Update::Finished(_) => {
            }
            Update::OpenGame(..) | Update::OpenView(_) | Update::CloseGame => {}
            Update::CloseOtherViews | Update::Failed(_) | Update::Ended => {}
        }
    }

    fn ask(&mut self, question: UserPrompt) {
        self.desktop.release_mouse();
        self.with_board(|board| board.pointer.cancel_drag());
        self.modals.push(match question {
            UserPrompt::Dialog(dialog, reply) => Box::new(DialogBox::new(dialog, reply)),
            UserPrompt::DialogWithPreview(dialog, preview, reply) => {
                Box::new(DialogBox::new(dialog, reply).with_preview(preview))
            }
            UserPrompt::File(request, reply) => {
                Box::new(FileDialog::new(request, self.link.preview(), reply))
            }
            UserPrompt::Browse(catalog, reply) => {
                Box::new(Browser::new(catalog, self.link.preview(), reply))
            }
            UserPrompt::Read(page, reply) => {
                Box::new(ReadingWindow::new(vec![page], 0, Some(reply)))
            }
            UserPrompt::Edit(path, reply) => {
                return self.requests.push(TerminalRequest::Edit(path, reply));
            }
        });
    }

    /// Whether the worker is running a script, and not waiting for the user.
    fn is_busy(&self) -> bool {
        !self.link.has_finished(self.awaited.0)
            && !self.modals.iter().any(|modal| modal.blocks_worker())
    }

    /// Sends a command that later input should wait for.
    fn send_and_await(&mut self, command: Command) {
        self.awaited = (self.link.send(command), Instant::now());
    }
}

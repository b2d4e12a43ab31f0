//! Everything on the screen, and what becomes of each input and each update from the worker.
//! It touches no terminal, so it can be driven and drawn in a test.

mod actions;
mod draw;
mod keys;
mod pointer;
#[cfg(test)]
mod tests;
mod text;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::input::{Gesture, UserInput};
use super::layout::{ScreenLayout, Visibility};
use super::modals::{Browser, DialogBox, FileDialog, Modal, ReadingWindow};
use super::surface::{Area, ColorDepth};
use super::widgets::WindowFrame;
use super::windows::{CommandHistory, CommandWindow, Legend, PanelWindow};
use crate::app::{Command, Link, Snapshot, Update, UserPrompt, Voice};
use crate::pattern::Viewport;
use crate::ui_model::{Interface, Key};
use crate::workspace::DocumentId;
use pointer::Pointer;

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

/// A part of the screen that can have the keyboard focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pane {
    Board,
    Command,
    Panel,
}

/// The state of the screen: its windows, its modals, the focus and the queued input.
pub struct Ui {
    link: Link,
    depth: ColorDepth,
    interface: Arc<Interface>,
    snapshot: Option<Box<Snapshot>>,
    /// The open menus and dialogs, back to front.
    modals: Vec<Box<dyn Modal>>,
    command: CommandWindow,
    command_visibility: Visibility,
    panel: Option<PanelWindow>,
    plot: WindowFrame,
    legend: Legend,
    focus: Pane,
    notice: Option<String>,
    screen: Area,
    layout: ScreenLayout,
    /// Where each hint of the status line was drawn, and the key that a click on it presses.
    hints: Vec<(Area, Key)>,
    pointer: Pointer,
    /// The viewport that the worker was last asked to draw.
    requested: Viewport,
    /// Whether there was a selection, and a stamp, when the worker last heard.
    had_selection_and_stamp: [bool; 2],
    /// Input that waits for the worker; see [`Ui::input_delay`].
    queued_input: VecDeque<UserInput>,
    /// The last command that runs a script, and when it was sent or its dialog answered.
    awaited: (u64, Instant),
    /// Dialogs cancelled with Esc since the worker was last idle.
    cancelled_dialogs: u32,
    requests: Vec<TerminalRequest>,
    /// The worker waits until these are dropped, which tells it that its frame was shown.
    frame_acks: Vec<Sender<()>>,
}

impl Ui {
    pub fn new(link: Link, depth: ColorDepth, screen: Area) -> Self {
        Self {
            command: CommandWindow::new(CommandHistory::open(
                link.folders().sessions().join("commands.txt"),
            )),
            link,
            depth,
            interface: Arc::default(),
            snapshot: None,
            modals: Vec::new(),
            command_visibility: Visibility::IfSpare,
            panel: None,
            plot: WindowFrame::default(),
            legend: Legend::default(),
            focus: Pane::Board,
            notice: None,
            screen,
            layout: ScreenLayout::default(),
            hints: Vec::new(),
            pointer: Pointer::default(),
            requested: Viewport::default(),
            had_selection_and_stamp: [false; 2],
            queued_input: VecDeque::new(),
            awaited: (Link::STARTING, Instant::now()),
            cancelled_dialogs: 0,
            requests: Vec::new(),
            frame_acks: Vec::new(),
        }
    }

    /// Ends the worker, once it has kept the session.
    /// `unread` holds the worker's messages that were never handled.
    pub fn close(self, unread: impl Sized) -> Result<(), String> {
        self.link
            .close((unread, self.modals, self.requests, self.frame_acks))
            .map_err(|error| error.to_string())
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
        while self.input_delay().is_none()
            && let Some(input) = self.queued_input.pop_front()
        {
            // The mouse finds things where they are drawn, and they may not have been yet.
            if matches!(input, UserInput::Mouse(mouse) if mouse.gesture != Gesture::Hover)
                && !self.pointer.is_dragging()
            {
                self.draw(self.screen);
            }
            match input {
                UserInput::Key(key) => self.key(key),
                UserInput::Mouse(mouse) => self.mouse(mouse),
                UserInput::Paste(text) => self.paste(text),
                UserInput::Burst(text) => self.burst(&text),
                UserInput::OversizedPaste => self.refuse_paste(),
            }
        }
    }

    /// How much longer input waits for the worker, if it must.
    pub fn input_delay(&self) -> Option<Duration> {
        let limit = match self.queued_input.front() {
            _ if self.snapshot.is_none() => MAX_STARTUP_DELAY,
            Some(UserInput::Key(key)) if key.typed().is_some() => MAX_TEXT_DELAY,
            Some(UserInput::Paste(_) | UserInput::Burst(_)) => MAX_TEXT_DELAY,
            _ => MAX_INPUT_DELAY,
        };
        limit.checked_sub(self.awaited.1.elapsed()).filter(|_| self.is_busy())
    }

    /// Takes an update from a document's worker. Only the active document is on the screen.
    pub fn update(&mut self, document: DocumentId, update: Update) {
        match update {
            Update::Finished(count) if document != self.link.active() => {
                self.link.finished(document, count)
            }
            _ if document != self.link.active() => {}
            Update::Progress(progress) => {
                if let Some(snapshot) = &mut self.snapshot {
                    snapshot.progress = progress;
                }
            }
            Update::Snapshot(snapshot) => self.snapshot = Some(snapshot),
            Update::Interface(interface) => {
                self.modals.iter_mut().for_each(|modal| modal.interface_changed(&interface));
                self.interface = interface;
            }
            Update::Finished(count) => {
                self.link.finished(document, count);
                self.pointer.drop_acknowledged(count);
                self.cancelled_dialogs = 0;
            }
            Update::Notice(text) => self.notice = Some(text),
            Update::Output(voice, text) => {
                self.command.append(voice, &text);
                if voice == Voice::Print && self.layout.command.is_empty() {
                    self.command_visibility = Visibility::Open;
                }
            }
            Update::Completions(names) => self.command.complete(&names),
            Update::Panel(panel) => {
                self.panel = panel.map(PanelWindow::new);
                if self.panel.as_ref().is_some_and(PanelWindow::has_rows) {
                    self.focus = Pane::Panel;
                } else if self.focus == Pane::Panel {
                    self.focus = Pane::Board;
                }
            }
            Update::Clipboard(text) => self.requests.push(TerminalRequest::Copy(text)),
            Update::Perform(action) => self.perform(action),
            Update::Ask(question) => self.ask(question),
            Update::Frame(snapshot, ack) => {
                self.snapshot = Some(snapshot);
                self.frame_acks.push(ack);
            }
            Update::Repaint => {}
            Update::Ended => self.requests.push(TerminalRequest::Quit),
        }
    }

    fn ask(&mut self, question: UserPrompt) {
        self.pointer.cancel_drag();
        self.modals.push(match question {
            UserPrompt::Dialog(dialog, reply) => Box::new(DialogBox::new(dialog, reply)),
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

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

use super::input::{Gesture, Input};
use super::layout::{Layout, Presence};
use super::modals::{Browser, DialogBox, FileDialog, Modal, ReadingWindow};
use super::surface::{Area, Depth};
use super::widgets::WindowFrame;
use super::windows::{CommandWindow, History, PanelWindow};
use crate::app::{Command, Link, Question, Snapshot, Update, Voice};
use crate::pattern::Viewport;
use crate::ui_model::{Interface, Key};
use pointer::Pointer;

/// Input waits for a running script, which may open the dialog that it is meant for. This is how
/// long, from the script's start. Text waits longest, since it does most harm in the wrong place.
const WAIT_OF_TEXT: Duration = Duration::from_secs(2);
const WAIT_OF_OTHERS: Duration = Duration::from_millis(400);
/// Nothing is bound to a key until the first screen.
const WAIT_AT_START: Duration = Duration::from_secs(10);

/// What only the owner of the terminal can do.
pub enum TerminalRequest {
    Copy(String),
    Edit(PathBuf, Sender<Result<(), String>>),
    Clear,
    Suspend,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pane {
    Board,
    Command,
    Panel,
}

pub struct Ui {
    link: Link,
    depth: Depth,
    interface: Arc<Interface>,
    snapshot: Option<Box<Snapshot>>,
    /// Back to front.
    modals: Vec<Box<dyn Modal>>,
    command: CommandWindow,
    command_presence: Presence,
    panel: Option<PanelWindow>,
    plot: WindowFrame,
    focus: Pane,
    notice: Option<String>,
    screen: Area,
    layout: Layout,
    hints: Vec<(Area, Key)>,
    pointer: Pointer,
    /// The viewport that the worker was last asked to draw.
    requested: Viewport,
    /// Whether there was a selection, and a stamp, when the worker last heard.
    held: [bool; 2],
    waiting: VecDeque<Input>,
    /// The last command that runs a script, and when it was sent or its dialog answered.
    awaited: (u64, Instant),
    /// Dialogs cancelled with Esc since the worker was last idle.
    refusals: u32,
    requests: Vec<TerminalRequest>,
    receipts: Vec<Sender<()>>,
}

impl Ui {
    pub fn new(link: Link, depth: Depth, screen: Area) -> Self {
        Self {
            command: CommandWindow::new(History::open(
                link.folders().sessions().join("commands.txt"),
            )),
            link,
            depth,
            interface: Arc::default(),
            snapshot: None,
            modals: Vec::new(),
            command_presence: Presence::IfSpare,
            panel: None,
            plot: WindowFrame::default(),
            focus: Pane::Board,
            notice: None,
            screen,
            layout: Layout::default(),
            hints: Vec::new(),
            pointer: Pointer::default(),
            requested: Viewport::default(),
            held: [false; 2],
            waiting: VecDeque::new(),
            awaited: (Link::STARTING, Instant::now()),
            refusals: 0,
            requests: Vec::new(),
            receipts: Vec::new(),
        }
    }

    /// Ends the worker, once it has kept the session.
    /// `unread` holds the worker's messages that never reached the desk.
    pub fn close(self, unread: impl Sized) -> Result<(), String> {
        self.link.close((unread, self.modals, self.requests, self.receipts))
    }

    /// Lets the worker go on, if it is waiting for a frame to reach the terminal.
    pub fn frame_shown(&mut self) {
        self.receipts.clear();
    }

    pub fn take_requests(&mut self) -> Vec<TerminalRequest> {
        std::mem::take(&mut self.requests)
    }

    pub fn input(&mut self, input: Input) {
        self.waiting.push_back(input);
        self.catch_up();
    }

    /// Handles the input that need wait no longer.
    pub fn catch_up(&mut self) {
        while self.patience().is_none()
            && let Some(input) = self.waiting.pop_front()
        {
            // The mouse finds things where they are drawn, and they may not have been yet.
            if matches!(input, Input::Mouse(mouse) if mouse.gesture != Gesture::Hover)
                && !self.pointer.is_dragging()
            {
                self.draw(self.screen);
            }
            match input {
                Input::Key(key) => self.key(key),
                Input::Mouse(mouse) => self.mouse(mouse),
                Input::Paste(text) => self.paste(text),
                Input::Burst(text) => self.burst(&text),
                Input::OversizedPaste => self.refuse_paste(),
            }
        }
    }

    /// How much longer input waits for the worker, if it must.
    pub fn patience(&self) -> Option<Duration> {
        let limit = match self.waiting.front() {
            _ if self.snapshot.is_none() => WAIT_AT_START,
            Some(Input::Key(key)) if key.typed().is_some() => WAIT_OF_TEXT,
            Some(Input::Paste(_) | Input::Burst(_)) => WAIT_OF_TEXT,
            _ => WAIT_OF_OTHERS,
        };
        limit.checked_sub(self.awaited.1.elapsed()).filter(|_| self.is_busy())
    }

    pub fn update(&mut self, update: Update) {
        match update {
            Update::Snapshot(snapshot) => self.snapshot = Some(snapshot),
            Update::Interface(interface) => {
                self.modals.iter_mut().for_each(|modal| modal.interface_changed(&interface));
                self.interface = interface;
            }
            Update::Finished(count) => {
                self.link.finished(count);
                self.pointer.dry(count);
                self.refusals = 0;
            }
            Update::Notice(text) => self.notice = Some(text),
            Update::Output(voice, text) => {
                self.command.append(voice, &text);
                if voice == Voice::Print && self.layout.command.is_empty() {
                    self.command_presence = Presence::Open;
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
            Update::Frame(snapshot, receipt) => {
                self.snapshot = Some(snapshot);
                self.receipts.push(receipt);
            }
            Update::Repaint => {}
            Update::Ended => self.requests.push(TerminalRequest::Quit),
        }
    }

    fn ask(&mut self, question: Question) {
        self.pointer.let_go();
        self.modals.push(match question {
            Question::Dialog(dialog, reply) => Box::new(DialogBox::new(dialog, reply)),
            Question::File(request, reply) => {
                Box::new(FileDialog::new(request, self.link.preview(), reply))
            }
            Question::Browse(catalog, reply) => {
                Box::new(Browser::new(catalog, self.link.preview(), reply))
            }
            Question::Read(page, reply) => Box::new(ReadingWindow::new(vec![page], 0, Some(reply))),
            Question::Edit(path, reply) => {
                return self.requests.push(TerminalRequest::Edit(path, reply));
            }
        });
    }

    /// Whether the worker is running a script, and not waiting for the user.
    fn is_busy(&self) -> bool {
        !self.link.has_finished(self.awaited.0)
            && !self.modals.iter().any(|modal| modal.is_question())
    }

    /// Sends a command that later input should wait for.
    fn send_and_await(&mut self, command: Command) {
        self.awaited = (self.link.send(command), Instant::now());
    }
}

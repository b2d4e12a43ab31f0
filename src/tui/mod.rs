//! The screen. This thread reads keys and draws; it never computes and never runs a script.

mod ascii;
mod backlog;
mod board;
mod capabilities;
mod disk;
mod editor;
mod input;
mod layout;
mod modals;
mod offscreen;
mod status;
mod surface;
mod terminal;
mod text;
mod ui;
mod widgets;
mod windows;
mod writer;

use std::io::{self, IsTerminal};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crate::app::{Link, Update};
use crate::script::Launch;
use crate::sys::{self, Folders, Signal};
use backlog::Backlog;
use capabilities::Capabilities;
use input::{Input, Reader};
pub use offscreen::Offscreen;
use terminal::Terminal;
use ui::{TerminalRequest, Ui};

/// A flood of messages still lets a frame through this often.
const LONGEST_BATCH: Duration = Duration::from_millis(20);

/// Whatever wakes the screen thread.
enum Message {
    Input(Input),
    Update(Update),
    Redraw,
    Suspend,
    Quit,
}

/// Shows the screen until the user quits, and keeps the session.
pub fn run(launch: Launch) -> Result<(), String> {
    if !io::stdout().is_terminal() {
        return Err("the screen needs a terminal. To compute without one, use `foxlife run`".into());
    }
    let capabilities = Capabilities::detect(|name| std::env::var(name).unwrap_or_default())?;
    let ((messages, inbox), backlog) = (channel(), Arc::new(Backlog::default()));
    let (updates, gate) = (messages.clone(), Arc::clone(&backlog));
    let link = Link::start(
        launch,
        Folders::locate(),
        Arc::new(move |update| gate.send(update, &updates)),
    )?;
    let is_lent = Arc::new(AtomicBool::new(false));
    let (signals, lent) = (messages.clone(), Arc::clone(&is_lent));
    let report = move |signal: Signal| {
        let _ = match (signal, lent.load(Ordering::Relaxed)) {
            // Ctrl+C in the editor is the editor's. Ctrl+Z there must stop us with it.
            (Signal::Interrupt, true) => Ok(()),
            (Signal::Suspend, true) => return sys::suspend(),
            (Signal::Suspend, false) => signals.send(Message::Suspend),
            _ => signals.send(Message::Quit),
        };
    };
    sys::listen_for_signals(report)
        .map_err(|error| format!("cannot listen for signals: {error}"))?;
    let mut ui = Ui::new(link, capabilities.depth, Terminal::area());
    let opened = Terminal::open(capabilities.charset, messages.clone()).and_then(|terminal| {
        Ok(Screen { terminal, reader: Reader::start(messages)?, is_lent, backlog })
    });
    let mut screen = match opened {
        Ok(screen) => screen,
        Err(error) => {
            return ui.close(inbox).and(Err(format!("cannot use the terminal: {error}")));
        }
    };
    screen.backlog.set_being_read(true);
    // A terminal that fails from here on has gone, so there is nobody to tell.
    let attend = AssertUnwindSafe(|| drop(screen.attend(&mut ui, &inbox)));
    let shown = catch_unwind(attend).map_err(|_| "the screen has a bug. Your game is kept".into());
    screen.backlog.set_being_read(false);
    screen.terminal.give_back();
    let result = ui.close(inbox).and(shown);
    if !screen.terminal.flush() && result.is_err() {
        // Printing the error to a terminal that has stopped reading would never return.
        std::thread::spawn(|| {
            std::thread::sleep(Duration::from_secs(1));
            std::process::exit(1);
        });
    }
    result
}

struct Screen {
    terminal: Terminal,
    reader: Reader,
    is_lent: Arc<AtomicBool>,
    backlog: Arc<Backlog>,
}

impl Screen {
    fn attend(&mut self, ui: &mut Ui, inbox: &Receiver<Message>) -> io::Result<()> {
        loop {
            let patience = ui.patience();
            let (frame, caret) = ui.draw(Terminal::area());
            if self.terminal.show(frame, caret)? {
                ui.frame_shown();
            }
            let first = match inbox.recv_timeout(patience.unwrap_or(Duration::MAX)) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                received => received.ok(),
            };
            let began = Instant::now();
            let more = std::iter::from_fn(|| {
                if began.elapsed() < LONGEST_BATCH { inbox.try_recv().ok() } else { None }
            });
            for message in first.into_iter().chain(more) {
                match message {
                    _ if sys::is_terminating() => return Ok(()),
                    Message::Input(input) => ui.input(input),
                    Message::Update(update) => {
                        self.backlog.release(&update);
                        ui.update(update);
                    }
                    Message::Redraw => {}
                    Message::Suspend => self.suspend()?,
                    Message::Quit => return Ok(()),
                }
            }
            ui.catch_up();
            for request in ui.take_requests() {
                match request {
                    TerminalRequest::Copy(text) => self.terminal.copy(text),
                    TerminalRequest::Edit(path, reply) => {
                        drop(reply.send(self.lend(|| editor::edit(&path))?))
                    }
                    TerminalRequest::Clear => self.terminal.forget_frame(),
                    TerminalRequest::Suspend => self.suspend()?,
                    TerminalRequest::Quit => return Ok(()),
                }
            }
        }
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.reader.pause_during(|| self.terminal.lend(sys::suspend))
    }

    /// Gives another program the terminal, its keyboard and its signals.
    fn lend<T>(&mut self, work: impl FnOnce() -> T) -> io::Result<T> {
        self.is_lent.store(true, Ordering::Relaxed);
        let result = self.reader.pause_during(|| self.terminal.lend(work));
        self.is_lent.store(false, Ordering::Relaxed);
        result
    }
}

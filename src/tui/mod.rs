//! The screen. This thread reads keys and draws; it never computes and never runs a script.

mod ascii;
mod board;
mod desk;
mod editor;
mod input;
mod layers;
mod layout;
mod offscreen;
mod status;
mod surface;
mod terminal;
mod text;
mod widgets;
mod windows;

use std::io::{self, IsTerminal};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crate::app::{Link, Update};
use crate::script::Launch;
use crate::sys::{self, Folders, Signal};
use desk::{Desk, Errand};
use input::{Input, Reader};
pub use offscreen::Offscreen;
use surface::Depth;
use terminal::Terminal;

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
    let (messages, inbox) = channel();
    let updates = messages.clone();
    let link = Link::start(
        launch,
        Folders::locate(),
        Arc::new(move |update| drop(updates.send(Message::Update(update)))),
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
    let mut desk = Desk::new(link, Depth::of_terminal(), Terminal::area());
    let shown = Terminal::open().map_err(|error| format!("cannot use the terminal: {error}"));
    let shown = shown.and_then(|terminal| {
        let mut screen = Screen { terminal, reader: Reader::start(messages), is_lent };
        // A terminal that fails from here on has gone, so there is nobody to tell.
        let attend = AssertUnwindSafe(|| drop(screen.attend(&mut desk, &inbox)));
        catch_unwind(attend).map_err(|_| "the screen has a bug. Your game is kept".into())
    });
    desk.close(inbox).and(shown)
}

struct Screen {
    terminal: Terminal,
    reader: Reader,
    is_lent: Arc<AtomicBool>,
}

impl Screen {
    fn attend(&mut self, desk: &mut Desk, inbox: &Receiver<Message>) -> io::Result<()> {
        loop {
            let patience = desk.patience();
            let (frame, caret) = desk.draw(Terminal::area());
            self.terminal.show(frame, caret)?;
            desk.frame_shown();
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
                    Message::Input(input) => desk.input(input),
                    Message::Update(update) => desk.update(update),
                    Message::Redraw => {}
                    Message::Suspend => self.terminal.lend(sys::suspend)?,
                    Message::Quit => return Ok(()),
                }
            }
            desk.catch_up();
            for errand in desk.take_errands() {
                match errand {
                    Errand::Copy(text) => self.terminal.copy(&text)?,
                    Errand::Edit(path, reply) => {
                        drop(reply.send(self.lend(|| editor::edit(&path))?))
                    }
                    Errand::Clear => self.terminal.forget_frame(),
                    Errand::Suspend => self.terminal.lend(sys::suspend)?,
                    Errand::Quit => return Ok(()),
                }
            }
        }
    }

    /// Gives another program the terminal, its keyboard and its signals.
    fn lend<T>(&mut self, work: impl FnOnce() -> T) -> io::Result<T> {
        self.is_lent.store(true, Ordering::Relaxed);
        let result = self.reader.stand_aside(|| self.terminal.lend(work));
        self.is_lent.store(false, Ordering::Relaxed);
        result
    }
}

//! The screen. This thread reads keys and draws; it never computes and never runs a script.

mod ascii;
mod backlog;
mod board;
mod capabilities;
mod desktop;
mod disk;
mod external_editor;
mod input;
mod layout;
mod modals;
mod offscreen;
mod pictures;
mod status;
mod surface;
mod terminal;
mod text;
mod text_editor;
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
use crate::sys::{self, Folders, Signal};
use crate::workspace::{DocumentId, Launch};
use backlog::Backlog;
pub use board::braille_of;
use capabilities::Capabilities;
use input::{InputReader, UserInput};
pub use offscreen::Offscreen;
pub use pictures::probe_terminal;
use terminal::Terminal;
use ui::{TerminalRequest, Ui};

/// The longest time spent handling messages between two frames.
const MAX_BATCH_TIME: Duration = Duration::from_millis(20);

/// Whatever wakes the screen thread.
enum Message {
    Input(UserInput),
    /// The terminal's answer to a query.
    Reply(Vec<u8>),
    Update(DocumentId, Update),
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
    let (updates, worker_backlog) = (messages.clone(), Arc::clone(&backlog));
    let link = Link::start(
        launch,
        Folders::locate(),
        Arc::new(move |document, update| worker_backlog.send(document, update, &updates)),
    )
    .map_err(|error| error.to_string())?;
    let is_released = Arc::new(AtomicBool::new(false));
    let (signals, released) = (messages.clone(), Arc::clone(&is_released));
    let report = move |signal: Signal| {
        let _ = match (signal, released.load(Ordering::Relaxed)) {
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
    let opened = Terminal::open(capabilities, messages.clone()).and_then(|terminal| {
        let reader = InputReader::start(messages, terminal.negotiation.awaited.clone())?;
        Ok(TerminalIo { terminal, reader, is_released, backlog })
    });
    let mut screen = match opened {
        Ok(screen) => screen,
        Err(error) => {
            return ui.close(inbox).and(Err(format!("cannot use the terminal: {error}")));
        }
    };
    screen.backlog.set_being_read(true);
    // A terminal that fails from here on has gone, so there is nobody to tell.
    let event_loop = AssertUnwindSafe(|| drop(screen.event_loop(&mut ui, &inbox)));
    let shown =
        catch_unwind(event_loop).map_err(|_| "the screen has a bug. Your game is kept".into());
    screen.backlog.set_being_read(false);
    screen.terminal.restore();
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

/// The terminal's input and output, and the event loop that connects them to the [`Ui`].
struct TerminalIo {
    terminal: Terminal,
    reader: InputReader,
    /// Whether another program, such as the editor, has the terminal.
    is_released: Arc<AtomicBool>,
    backlog: Arc<Backlog>,
}

impl TerminalIo {
    fn event_loop(&mut self, ui: &mut Ui, inbox: &Receiver<Message>) -> io::Result<()> {
        loop {
            let input_delay = ui.input_delay();
            let support = self.terminal.negotiate();
            ui.character = support.map(|support| support.character);
            let frame_delay = self.terminal.frame_delay();
            if frame_delay.is_none() {
                self.terminal.show(ui.draw_with_pictures(Terminal::area()), support)?;
                ui.frame_shown();
            } else {
                // Laying the screen out is what asks the workers for the views that it needs.
                ui.draw(Terminal::area());
            }
            let delay = input_delay.into_iter().chain(frame_delay).min();
            let first = match inbox.recv_timeout(delay.unwrap_or(Duration::MAX)) {
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
                received => received.ok(),
            };
            let began = Instant::now();
            let more = std::iter::from_fn(|| {
                if began.elapsed() < MAX_BATCH_TIME { inbox.try_recv().ok() } else { None }
            });
            for message in first.into_iter().chain(more) {
                match message {
                    _ if sys::is_terminating() => return Ok(()),
                    Message::Input(UserInput::Mouse(mouse)) => {
                        ui.input(UserInput::Mouse(self.terminal.negotiation.locate(mouse)))
                    }
                    Message::Input(input) => ui.input(input),
                    Message::Reply(reply) => self.terminal.negotiation.take_reply(&reply),
                    Message::Update(document, update) => {
                        self.backlog.release(&update);
                        ui.update(document, update);
                    }
                    Message::Redraw => {}
                    Message::Suspend => self.suspend()?,
                    Message::Quit => return Ok(()),
                }
            }
            ui.process_queued_input();
            for request in ui.take_requests() {
                match request {
                    TerminalRequest::Copy(text) => self.terminal.copy(text),
                    TerminalRequest::Edit(path, reply) => {
                        drop(reply.send(self.release_during(|| external_editor::edit(&path))?))
                    }
                    TerminalRequest::Clear => self.terminal.invalidate(),
                    TerminalRequest::Suspend => self.suspend()?,
                    TerminalRequest::Quit => return Ok(()),
                }
            }
        }
    }

    fn suspend(&mut self) -> io::Result<()> {
        self.terminal.negotiation.await_replies();
        self.reader.pause_during(|| self.terminal.release_during(sys::suspend))
    }

    /// Gives another program the terminal, its keyboard and its signals.
    fn release_during<T>(&mut self, work: impl FnOnce() -> T) -> io::Result<T> {
        self.terminal.negotiation.await_replies();
        self.is_released.store(true, Ordering::Relaxed);
        let result = self.reader.pause_during(|| self.terminal.release_during(work));
        self.is_released.store(false, Ordering::Relaxed);
        result
    }
}

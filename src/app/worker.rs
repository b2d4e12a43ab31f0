//! Takes commands, runs the game between them, and keeps the screen up to date.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};

use super::messages::{Command, Opening, Outlet, STARTING, Update, Voice};
use super::screen_host::{EventLoop, ScreenHost};
use crate::game::{Action, Game, GameError, Settings};
use crate::pattern::{Board, Point, Position};
use crate::script::{self, LiveRule, Runtime, ScriptError};
use crate::ui_model::{Interface, ScreenAction};
use crate::workspace::autosave::Occasion;
use crate::workspace::{Document, DocumentHandle, Lifecycle, Observer, Storage, Tick};

/// How often the user's scripts are checked for changes, and the session for the need of a save.
const HOUSEKEEPING_INTERVAL: Duration = Duration::from_millis(500);

/// Serves one document, on that document's thread.
pub struct Worker {
    pub(super) document: Rc<Document>,
    pub(super) runtime: Runtime,
    pub(super) host: Rc<ScreenHost>,
    pub(super) live_rule: RefCell<LiveRule>,
    commands: Receiver<Command>,
    received: Cell<u64>,
    /// How many commands the screen has been told are finished.
    reported: Cell<u64>,
    /// What the screen has, and whether a script may have changed it since.
    interface: RefCell<Arc<Interface>>,
    interface_errors: RefCell<Vec<ScriptError>>,
    is_interface_stale: Cell<bool>,
    is_in_stroke: Cell<bool>,
    /// Whether the script that is running was typed in the Command window, and so needs no echo.
    is_typed: Cell<bool>,
    next_housekeeping: Cell<Instant>,
    is_closing: Cell<bool>,
}

impl Worker {
    pub fn new(
        handle: DocumentHandle,
        storage: Storage,
        commands: Receiver<Command>,
        outlet: Outlet,
        settings: Settings,
    ) -> Result<Rc<Worker>, GameError> {
        let blank = Game::new(Position::empty(Board::CLASSIC), settings)?;
        Ok(Rc::new_cyclic(|worker: &Weak<Worker>| {
            let host = ScreenHost::new(handle.clone(), outlet, settings.resources, worker.clone());
            let host = Rc::new(host);
            let document = Document::new(blank, handle, host.clone(), Some(storage));
            Worker {
                runtime: Runtime::new(document.clone(), host.clone()),
                document,
                host,
                live_rule: RefCell::default(),
                commands,
                received: Cell::new(STARTING),
                reported: Cell::new(0),
                interface: RefCell::default(),
                interface_errors: RefCell::default(),
                is_interface_stale: Cell::new(true),
                is_in_stroke: Cell::new(false),
                is_typed: Cell::new(false),
                next_housekeeping: Cell::new(Instant::now() + HOUSEKEEPING_INTERVAL),
                is_closing: Cell::new(false),
            }
        }))
    }

    /// Opens the game, and serves the document until it is closed.
    pub fn run(self: Rc<Self>, opening: Opening, lifecycle: Lifecycle) -> Result<(), ScriptError> {
        let opened = self.open(opening, &lifecycle);
        if opened.is_err() || !self.document.storage.as_ref().is_some_and(Storage::has_game) {
            // It is no error that the user has given up on the opening, or has quit meanwhile.
            return opened.or_else(|error| if error.is_interruption { Ok(()) } else { Err(error) });
        }
        while !self.is_closing.get() {
            // A fault of ours must not cost the user their game.
            if catch_unwind(AssertUnwindSafe(|| self.serve(&mut || false))).is_err() {
                self.is_typed.set(false);
                self.document.handle.view_state().is_running = false;
                self.host.send(Update::Perform(ScreenAction::Redraw));
                let causes = crate::sys::take_panics().join("\n");
                self.host
                    .alert(&format!("That did not work. Your game is still here.\n\n{causes}"));
            }
        }
        drop(lifecycle);
        self.document.autosave(Occasion::Last);
        if !self.host.is_closed.get() {
            // The program is ending, and the system takes the memory back much faster than a large
            // game can be taken apart.
            std::mem::forget(self);
        }
        Ok(())
    }

    fn serve(&self, is_done: &mut dyn FnMut() -> bool) {
        while !self.is_closing.get() && !is_done() {
            let received = match self.commands.try_recv() {
                Ok(command) => Ok(command),
                Err(TryRecvError::Disconnected) => Err(RecvTimeoutError::Disconnected),
                Err(TryRecvError::Empty) => {
                    self.do_housekeeping();
                    self.report();
                    let rest = self.advance_if_due();
                    self.commands.recv_timeout(rest.min(
                        self.next_housekeeping.get().saturating_duration_since(Instant::now()),
                    ))
                }
            };
            match received {
                Ok(command) => self.execute(command),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    self.runtime.interrupt().raise();
                    self.is_closing.set(true);
                }
            }
        }
    }

    fn execute(&self, command: Command) {
        self.received.set(self.received.get() + 1);
        if !matches!(command, Command::Draw { .. } | Command::Redraw) {
            self.end_stroke();
        }
        match command {
            Command::Cancel => {
                self.document.handle.dismiss_interrupt();
                self.document.handle.view_state().is_running = false;
                self.is_interface_stale.set(true);
            }
            // A stroke is quick, and must not be lost to a quit that follows at once.
            Command::Draw { points, state } => self.draw(points, state),
            _ if self.runtime.interrupt().is_raised() => {}
            Command::Invoke(id) => self.run_script(|| self.runtime.invoke(&id)),
            Command::Click(cell) => self.run_script(|| self.runtime.click(cell)),
            Command::Paste(text) => self.run_script(|| self.runtime.paste(&text)),
            Command::Panel(event) => self.run_script(|| self.runtime.panel_event(event)),
            Command::Evaluate(source) => self.evaluate(&source),
            Command::AskToClose => self.run_code("closeGameAfterAsking()"),
            Command::Complete(start) => {
                let names =
                    self.runtime.names().into_iter().filter(|name| name.starts_with(&start));
                self.host.send(Update::Completions(names.collect()));
            }
            Command::ListVocabulary => {
                self.host.send(Update::Vocabulary(self.runtime.vocabulary().into()))
            }
            Command::RunFile(path) => self.run_script(|| self.runtime.run_file(&path)),
            Command::RefreshInterface => self.is_interface_stale.set(true),
            Command::EndStroke | Command::Redraw => {}
        }
    }

    /// Runs a script as one step for undo, and tells the user if it fails.
    pub(super) fn run_script(&self, script: impl FnOnce() -> Result<(), ScriptError>) {
        self.begin_step();
        let result = script();
        self.end_step();
        if let Err(error) = result {
            self.show_error(&error);
        }
    }

    /// The same for a script that comes as text, and whose value is not wanted.
    pub(super) fn run_code(&self, code: &str) {
        self.run_script(|| self.runtime.eval(code).map(drop));
    }

    fn evaluate(&self, source: &str) {
        self.begin_step();
        self.is_typed.set(true);
        let result = self.runtime.eval(source);
        self.end_step();
        self.is_typed.set(false);
        match result {
            Ok(value) => value
                .into_iter()
                .for_each(|value| self.host.send(Update::Output(Voice::Value, value))),
            Err(error) => self.host.send(Update::Output(Voice::Error, error.to_string())),
        }
    }

    fn draw(&self, points: Vec<Point>, state: u8) {
        if !self.is_in_stroke.replace(true) {
            self.begin_step();
        }
        let action = match points[..] {
            [point] => Action::SetCell { point, state },
            _ => Action::SetCells { points, state },
        };
        let result = self.document.game().apply(action);
        result.unwrap_or_else(|error| self.host.say(&error.to_string()));
    }

    fn end_stroke(&self) {
        if self.is_in_stroke.replace(false) {
            self.end_step();
        }
    }

    fn begin_step(&self) {
        self.echo();
        self.document.begin_command();
    }

    fn end_step(&self) {
        self.document.end_command();
        self.echo();
        self.is_interface_stale.set(true);
        self.host.show_warnings();
    }

    fn echo(&self) {
        let events = self.document.game().take_events();
        if !self.is_typed.get() && !events.is_empty() {
            self.host.send(Update::Output(Voice::Command, script::echo(&events).join(";\n") + ";"));
        }
    }

    pub(super) fn show_error(&self, error: &ScriptError) {
        self.mark_in_editor(error);
        // Where a bundled menu was when it met a bad file is of no use to anybody.
        let is_ours = error
            .location
            .as_ref()
            .is_none_or(|at| at.path.is_none() && at.file.starts_with("scripts/"));
        match error.is_interruption {
            true => self.host.say("Stopped"),
            false if is_ours => self.host.alert(&sentence(&error.message)),
            false => self.host.alert(&error.to_string()),
        }
    }

    /// Advances the game if it is running and due, and says how long the worker may then rest.
    fn advance_if_due(&self) -> Duration {
        match self.runtime.supervise(|| self.document.tick()) {
            Ok(Tick::Paused) => return Duration::MAX,
            Ok(Tick::NotDue(rest)) => {
                return rest.min(self.host.until_next_frame(&self.document.game()));
            }
            Ok(Tick::StartedOrPaused) => {
                self.is_interface_stale.set(true);
                self.echo();
            }
            Ok(Tick::Advanced) => {}
            Err(error) => {
                self.document.handle.view_state().is_running = false;
                self.show_error(&error);
            }
        }
        Duration::ZERO
    }

    /// Sends the screen whatever has changed.
    pub(super) fn report(&self) {
        let is_answer = self.reported.get() < self.received.get() || self.is_interface_stale.get();
        if is_answer || self.host.until_next_frame(&self.document.game()).is_zero() {
            self.host.publish(&mut self.document.game(), None);
        }
        if !self.runtime.interrupt().is_raised() && self.is_interface_stale.take() {
            self.send_interface();
            self.host.show_warnings();
        }
        if self.reported.replace(self.received.get()) < self.received.get() {
            self.host.send(Update::Finished(self.received.get()));
        }
    }

    pub(super) fn send_interface(&self) {
        let (new, errors) = self.runtime.interface();
        let is_same = new == **self.interface.borrow() && errors == *self.interface_errors.borrow();
        if !is_same && !self.runtime.interrupt().is_raised() {
            // A closure that always fails is reported once, and not at every key.
            let (new, old_errors) = (Arc::new(new), self.interface_errors.replace(errors.clone()));
            let errors = errors.iter().filter(|error| !old_errors.contains(error));
            let (dropped, failed): (Vec<_>, Vec<_>) =
                errors.cloned().partition(|error| self.runtime.is_about_dropped_closure(error));
            failed.iter().for_each(|error| self.host.warn(&error.to_string()));
            self.interface.replace(Arc::clone(&new));
            self.host.send(Update::Interface(new));
            self.show_script_errors(&dropped, "It is tried again when the scripts are reloaded.");
        }
    }

    fn do_housekeeping(&self) {
        let is_due = Instant::now() >= self.next_housekeeping.get();
        let is_requested = self.host.take_reload_request();
        if is_requested || is_due && self.runtime.scripts_changed() {
            let DocumentHandle { id, games, .. } = &self.document.handle;
            let reloaded = self.runtime.reload();
            // The new keys must work by the time that the user is told of them.
            self.send_interface();
            match reloaded {
                // Every game sees the same change, and the user need hear of it only once.
                _ if !is_requested && !games.is_active(*id) => {}
                Ok(()) => self.host.say("Scripts reloaded"),
                Err(errors) => self.show_script_errors(&errors, "The scripts stay as they were."),
            }
            self.echo();
            self.is_interface_stale.set(true);
        }
        if is_due {
            self.follow_rule_file();
            let is_pending = self.live_rule.borrow().is_pending();
            let rest = HOUSEKEEPING_INTERVAL / if is_pending { 10 } else { 1 };
            self.next_housekeeping.set(Instant::now() + rest);
            self.document.adjust_memory_share();
            self.host.watch_for_settling(&mut self.document.game());
            self.document.autosave(Occasion::Routine);
        }
    }

    pub(super) fn show_script_errors(&self, errors: &[ScriptError], consequence: &str) {
        if !errors.is_empty() {
            errors.iter().for_each(|error| self.mark_in_editor(error));
            let errors: Vec<String> = errors.iter().map(ScriptError::to_string).collect();
            self.host.alert(&format!("{}\n\n{consequence}", errors.join("\n\n")));
        }
    }
}

impl EventLoop for Worker {
    fn document(&self) -> &Document {
        &self.document
    }

    /// The script's step for undo ends here, and another begins when it goes on.
    fn play_until(&self, is_done: &mut dyn FnMut() -> bool) {
        self.end_step();
        let is_typed = self.is_typed.replace(false);
        self.serve(&mut || self.runtime.interrupt().is_raised() || is_done());
        self.end_stroke();
        self.is_typed.set(is_typed);
        self.begin_step();
    }
}

/// A message with a capital letter, unless it starts with the name of a file or a function.
fn sentence(message: &str) -> String {
    match message.split_once(' ') {
        Some((word, _))
            if !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase()) =>
        {
            message[..1].to_uppercase() + &message[1..]
        }
        _ => message.into(),
    }
}

//! Takes commands, runs the game between them, and keeps the screen up to date.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};

use super::messages::{Command, Opening, Outlet, STARTING, Update, Voice};
use super::screen_host::{EventLoop, ScreenHost};
use crate::game::{Action, Game, GameError, Settings};
use crate::pattern::{Board, Point, Position};
use crate::script::{self, LiveRule, RestartPoint, Resumption, Runtime, ScriptError};
use crate::ui_model::{Interface, ScreenAction};
use crate::workspace::autosave::Occasion;
use crate::workspace::{Document, DocumentHandle, Lifecycle, Observer, Storage, Tick};

/// How often the user's scripts are checked for changes, and the session for the need of a save.
const HOUSEKEEPING_INTERVAL: Duration = Duration::from_millis(500);
/// How long those checks wait for a file that is being saved to be run.
const MAX_SAVING_TIME: Duration = Duration::from_secs(5);

/// How often a background job is asked whether it has ended.
const JOB_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Serves one document, on that document's thread.
pub struct Worker {
    pub(super) document: Rc<Document>,
    pub(super) runtime: Runtime,
    pub(super) host: Rc<ScreenHost>,
    pub(super) live_rule: RefCell<LiveRule>,
    /// The file that an editor has saved, until a reload has come across it.
    pub(super) saved_in_editor: Cell<Option<PathBuf>>,
    commands: Receiver<Command>,
    received: Cell<u64>,
    /// How many commands the screen has been told are finished.
    reported: Cell<u64>,
    /// What the screen has, and whether a script may have changed it since.
    interface: RefCell<Arc<Interface>>,
    interface_errors: RefCell<Vec<ScriptError>>,
    is_interface_stale: Cell<bool>,
    /// The errors of the overlays, when those were last called.
    pub(super) overlay_errors: RefCell<Vec<ScriptError>>,
    is_in_stroke: Cell<bool>,
    /// Whether the script that is running was typed in the Command window, and so needs no echo.
    is_typed: Cell<bool>,
    next_housekeeping: Cell<Instant>,
    is_closing: Cell<bool>,
    /// How many scripts are suspended, and how the latest is to go on, once the user has said.
    pub(super) suspensions: Cell<u32>,
    pub(super) resumption: Cell<Option<Resumption>>,
    /// Commands that were taken early, or that wait for the suspended scripts to be canceled.
    deferred: RefCell<VecDeque<Command>>,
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
                saved_in_editor: Cell::default(),
                commands,
                received: Cell::new(STARTING),
                reported: Cell::new(0),
                interface: RefCell::default(),
                interface_errors: RefCell::default(),
                is_interface_stale: Cell::new(true),
                overlay_errors: RefCell::default(),
                is_in_stroke: Cell::new(false),
                is_typed: Cell::new(false),
                next_housekeeping: Cell::new(Instant::now() + HOUSEKEEPING_INTERVAL),
                is_closing: Cell::new(false),
                suspensions: Cell::new(0),
                resumption: Cell::new(None),
                deferred: RefCell::default(),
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
            let deferred = self.deferred.borrow_mut().pop_front();
            if deferred.as_ref().is_some_and(cancels_suspended) {
                self.document.handle.dismiss_interrupt();
            }
            let received = match deferred.map_or_else(|| self.commands.try_recv(), Ok) {
                Ok(command) => Ok(command),
                Err(TryRecvError::Disconnected) => Err(RecvTimeoutError::Disconnected),
                Err(TryRecvError::Empty) => {
                    self.do_housekeeping();
                    let until_poll = self.follow_job();
                    self.report();
                    let rest = self.advance_if_due().min(until_poll);
                    // Commands that were taken early come before any that are still on their way.
                    if !self.deferred.borrow().is_empty() {
                        continue;
                    }
                    self.commands.recv_timeout(rest.min(
                        self.next_housekeeping.get().saturating_duration_since(Instant::now()),
                    ))
                }
            };
            match received {
                Ok(command) if self.suspensions.get() > 0 && cancels_suspended(&command) => {
                    self.runtime.interrupt().raise();
                    self.deferred.borrow_mut().push_front(command);
                }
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
        if matches!(command, Command::RunFile(_) | Command::TraceFile(_)) {
            self.next_housekeeping.set(Instant::now() + HOUSEKEEPING_INTERVAL);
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
            Command::ExpectRun => self.next_housekeeping.set(Instant::now() + MAX_SAVING_TIME),
            Command::RunFile(path) => {
                self.runtime.dismiss_failure();
                self.host.send(Update::CloseTrace);
                self.run_script(|| self.runtime.run_file(&path))
            }
            Command::TraceFile(path) => self.run_script(|| self.runtime.trace_file(&path)),
            Command::NoteSave(path) => self.saved_in_editor.set(Some(path)),
            Command::TraceRule(cell) => self.run_script(|| self.runtime.trace_rule(cell)),
            Command::Resume(resumption) => self.resume_script(resumption),
            Command::EditDebugger(edit) => self.runtime.edit_debugger(edit),
            Command::RefreshInterface => self.is_interface_stale.set(true),
            Command::EndStroke | Command::Redraw => {}
        }
    }

    /// Runs a script as one step for undo, and tells the user if it fails.
    pub(super) fn run_script(&self, script: impl FnOnce() -> Result<(), ScriptError>) {
        if let (Err(error), start) = self.as_one_step(script) {
            self.show_failure(&error, Some(start));
        }
    }

    /// The same for a script that comes as text, and whose value is not wanted.
    pub(super) fn run_code(&self, code: &str) {
        self.run_script(|| self.runtime.eval(code).map(drop));
    }

    /// Does work as one step for undo, and also gives the point from which it can be done again.
    fn as_one_step<T>(&self, work: impl FnOnce() -> T) -> (T, RestartPoint) {
        self.begin_step();
        let start = self.runtime.restart_point();
        let result = work();
        self.end_step();
        (result, start)
    }

    fn evaluate(&self, source: &str) {
        let (result, start) = self.as_one_step(|| {
            self.is_typed.set(true);
            self.runtime.eval(source)
        });
        self.is_typed.set(false);
        match result {
            Ok(value) => value
                .into_iter()
                .for_each(|value| self.host.send(Update::Output(Voice::Value, value))),
            Err(error) => {
                self.host.send(Update::Output(Voice::Error, error.to_string()));
                if !error.is_interruption && error.location.iter().any(|at| at.path.is_some()) {
                    self.show_failure(&error, Some(start));
                }
            }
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

    /// Passes on the news of the background job, and says how long the worker may then rest.
    fn follow_job(&self) -> Duration {
        // A closure must not cut a stroke in two, nor change the game under a suspended script.
        let is_free = !self.is_in_stroke.get()
            && self.suspensions.get() == 0
            && !self.runtime.interrupt().is_raised();
        if is_free && let Some(call) = self.runtime.poll_job() {
            self.host.publish(&mut self.document.game(), None);
            if let Some(call) = call {
                self.run_script(|| self.runtime.call_job_closure(call));
            }
        }
        self.document.handle.job.progress().map_or(Duration::MAX, |_| JOB_POLL_INTERVAL)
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
        if is_answer {
            self.refresh_overlays();
        }
        if is_answer || self.host.until_next_frame(&self.document.game()).is_zero() {
            self.host.publish(&mut self.document.game(), None);
        }
        if !self.runtime.interrupt().is_raised() && self.is_interface_stale.take() {
            self.send_interface();
            self.host.show_warnings();
        }
        self.send_trace_view(is_answer);
        if is_answer {
            self.send_explanation();
        }
        if self.reported.replace(self.received.get()) < self.received.get() {
            self.host.send(Update::Finished(self.received.get()));
        }
    }

    pub(super) fn send_interface(&self) {
        let (new, errors) = self.runtime.interface();
        let shows_ages = new.theme.shows_ages();
        if std::mem::replace(&mut self.document.handle.view_state().shows_ages, shows_ages)
            != shows_ages
        {
            self.host.publish(&mut self.document.game(), None);
        }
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

    /// Skips any waiting command that would run a file whose error the user has just seen.
    pub(super) fn skip_waiting_runs(&self, file: &Path) {
        let waiting = &mut *self.deferred.borrow_mut();
        waiting.extend(self.commands.try_iter());
        for command in waiting {
            if matches!(command, Command::RunFile(own) | Command::TraceFile(own) if own == file) {
                // The screen counts the commands that have finished, so one must take its place.
                *command = Command::Redraw;
            }
        }
    }

    fn do_housekeeping(&self) {
        let is_due = Instant::now() >= self.next_housekeeping.get();
        let is_requested = self.host.take_reload_request();
        if is_requested || is_due && self.runtime.scripts_changed() {
            let DocumentHandle { id, games, .. } = &self.document.handle;
            // A user who asks for a reload is told of every error again.
            let known = if is_requested { Vec::new() } else { self.runtime.load_errors() };
            let reloaded = self.runtime.reload();
            // The new keys must work by the time that the user is told of them.
            self.send_interface();
            match reloaded {
                // Every game sees the same change, and the user need hear of it only once.
                _ if !is_requested && !games.is_active(*id) => {}
                Ok(()) => self.host.say("Scripts reloaded"),
                Err(errors) => self.show_reload_errors(errors, &known),
            }
            self.saved_in_editor.take();
            self.echo();
            self.is_interface_stale.set(true);
        }
        if is_due {
            self.follow_rule_file();
            let is_pending = self.live_rule.borrow().is_pending();
            let rest = HOUSEKEEPING_INTERVAL / if is_pending { 10 } else { 1 };
            self.next_housekeeping.set(Instant::now() + rest);
            self.document.adjust_memory_share();
            if self.document.handle.view_state().is_running {
                self.refresh_overlays();
                self.send_explanation();
            }
            self.host.watch_for_settling(&mut self.document.game());
            self.document.autosave(Occasion::Routine);
        }
    }
}

impl EventLoop for Worker {
    fn document(&self) -> &Document {
        &self.document
    }

    /// The script's step for undo ends here, and another begins when it goes on. A hook of the
    /// running game is in no step.
    fn play_until(&self, is_done: &mut dyn FnMut() -> bool) {
        let is_in_step = self.document.game().is_in_step();
        self.end_step();
        let is_typed = self.is_typed.replace(false);
        self.serve(&mut || self.runtime.interrupt().is_raised() || is_done());
        self.end_stroke();
        self.is_typed.set(is_typed);
        self.is_interface_stale.set(true);
        if is_in_step {
            self.begin_step();
        }
    }

    fn wait_in_trace(&self) -> Resumption {
        self.serve_suspended()
    }
}

/// Whether a command first ends any suspended script. A file that is run may be its new version.
fn cancels_suspended(command: &Command) -> bool {
    matches!(command, Command::Cancel | Command::RunFile(_) | Command::TraceFile(_))
}

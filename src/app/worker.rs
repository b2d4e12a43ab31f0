//! Takes commands, runs the game between them, and keeps the screen up to date.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::keeper::Occasion;
use super::link::{Link, Shared};
use super::messages::{Command, Update, Voice};
use super::pace::{Due, Pace};
use super::screen_host::ScreenHost;
use crate::engine::Slice;
use crate::game::{Action, Game, Settings};
use crate::pattern::{Board, Point, Position};
use crate::script::{self, Host, Launch, Runtime, Screen, ScriptError};
use crate::ui_model::Interface;

/// How often the user's scripts are checked for changes, and the session for the need of a save.
const CHORES: Duration = Duration::from_millis(500);

pub struct Worker {
    pub(super) game: Rc<RefCell<Game>>,
    pub(super) runtime: Runtime,
    pub(super) host: Rc<ScreenHost>,
    commands: Receiver<Command>,
    received: Cell<u64>,
    /// How many commands the screen has been told are finished.
    reported: Cell<u64>,
    /// What the screen has, and whether a script may have changed it since.
    interface: RefCell<Arc<Interface>>,
    interface_errors: RefCell<Vec<ScriptError>>,
    is_interface_stale: Cell<bool>,
    pace: RefCell<Option<Pace>>,
    is_in_stroke: Cell<bool>,
    /// Whether the script that is running was typed in the Command window, and so needs no echo.
    is_typed: Cell<bool>,
    next_chores: Cell<Instant>,
    is_closing: Cell<bool>,
}

impl Worker {
    pub fn new(
        shared: Shared,
        commands: Receiver<Command>,
        settings: Settings,
    ) -> Result<Rc<Worker>, String> {
        let game = Game::new(Position::empty(Board::CLASSIC), settings)
            .map_err(|error| error.to_string())?;
        let game = Rc::new(RefCell::new(game));
        Ok(Rc::new_cyclic(|worker| {
            let host = Rc::new(ScreenHost::new(shared.clone(), Rc::clone(&game), worker.clone()));
            Worker {
                runtime: Runtime::new(
                    Rc::clone(&game),
                    host.clone(),
                    shared.interrupt,
                    shared.folders,
                ),
                game,
                host,
                commands,
                received: Cell::new(Link::STARTING),
                reported: Cell::new(0),
                interface: RefCell::default(),
                interface_errors: RefCell::default(),
                is_interface_stale: Cell::new(true),
                pace: RefCell::default(),
                is_in_stroke: Cell::new(false),
                is_typed: Cell::new(false),
                next_chores: Cell::new(Instant::now() + CHORES),
                is_closing: Cell::new(false),
            }
        }))
    }

    /// The whole of the worker's life. It signals `opened` unless the game cannot be opened,
    /// and drops `is_serving` once all that is left is to copy the game for the autosave.
    pub fn live(
        self: Rc<Self>,
        launch: &Launch,
        opened: &Sender<()>,
        is_serving: Sender<()>,
    ) -> Result<(), String> {
        self.start_up(launch, opened)?;
        while !self.is_closing.get() {
            // A fault of ours must not cost the user their game.
            if catch_unwind(AssertUnwindSafe(|| self.serve(&mut || false))).is_err() {
                self.host.view_state().is_running = false;
                self.host.send(Update::Perform(crate::ui_model::ScreenAction::Redraw));
                let causes = crate::sys::take_panics().join("\n");
                self.host
                    .alert(&format!("That did not work. Your game is still here.\n\n{causes}"));
            }
        }
        drop(is_serving);
        self.host.keep(&mut self.game.borrow_mut(), Occasion::Last);
        // The system takes the memory back much faster than a large game can be taken apart.
        std::mem::forget(self);
        Ok(())
    }

    /// Serves the user from within a script, whose step for undo ends here and begins again after.
    pub(super) fn play_until(&self, is_done: &mut dyn FnMut() -> bool) {
        self.end_step();
        let is_typed = self.is_typed.replace(false);
        self.serve(&mut || self.runtime.interrupt().is_raised() || is_done());
        self.end_stroke();
        self.is_typed.set(is_typed);
        self.begin_step();
    }

    fn serve(&self, is_done: &mut dyn FnMut() -> bool) {
        while !self.is_closing.get() && !is_done() {
            let received = match self.commands.try_recv() {
                Ok(command) => Ok(command),
                Err(TryRecvError::Disconnected) => Err(RecvTimeoutError::Disconnected),
                Err(TryRecvError::Empty) => {
                    self.do_chores();
                    self.report();
                    let rest = self.run_a_little();
                    self.commands.recv_timeout(
                        rest.min(self.next_chores.get().saturating_duration_since(Instant::now())),
                    )
                }
            };
            match received {
                Ok(command) => self.obey(command),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    self.runtime.interrupt().raise();
                    self.is_closing.set(true);
                }
            }
        }
    }

    fn obey(&self, command: Command) {
        self.received.set(self.received.get() + 1);
        if !matches!(command, Command::Draw { .. } | Command::Redraw) {
            self.end_stroke();
        }
        match command {
            Command::Cancel => {
                self.runtime.interrupt().lower();
                self.host.view_state().is_running = false;
                self.is_interface_stale.set(true);
            }
            // A stroke is quick, and must not be lost to a quit that follows at once.
            Command::Draw { points, state } => self.draw(points, state),
            _ if self.runtime.interrupt().is_raised() => {}
            Command::Invoke(id) => self.attempt(|| self.runtime.invoke(&id)),
            Command::Click(cell) => self.attempt(|| self.runtime.click(cell)),
            Command::Paste(text) => self.attempt(|| self.runtime.paste(&text)),
            Command::Panel(event) => self.attempt(|| self.runtime.panel_event(event)),
            Command::Evaluate(source) => self.evaluate(&source),
            Command::Complete(start) => {
                let names =
                    self.runtime.names().into_iter().filter(|name| name.starts_with(&start));
                self.host.send(Update::Completions(names.collect()));
            }
            Command::RefreshInterface => self.is_interface_stale.set(true),
            Command::EndStroke | Command::Redraw => {}
        }
    }

    /// Runs a script as one step for undo, and tells the user if it fails.
    pub(super) fn attempt(&self, script: impl FnOnce() -> Result<(), ScriptError>) {
        self.begin_step();
        let result = script();
        self.end_step();
        if let Err(error) = result {
            self.complain(&error);
        }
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
        let result = self.game.borrow_mut().apply(action);
        result.unwrap_or_else(|error| self.host.say(&error.to_string()));
    }

    fn end_stroke(&self) {
        if self.is_in_stroke.replace(false) {
            self.end_step();
        }
    }

    fn begin_step(&self) {
        self.echo();
        self.host.keep(&mut self.game.borrow_mut(), Occasion::BetweenCommands);
        self.host.keeper.borrow_mut().begin_command();
        self.game.borrow_mut().begin_step();
    }

    fn end_step(&self) {
        self.game.borrow_mut().end_step();
        self.host.keep(&mut self.game.borrow_mut(), Occasion::BetweenCommands);
        self.echo();
        self.is_interface_stale.set(true);
        self.host.show_warnings();
    }

    fn echo(&self) {
        let events = self.game.borrow_mut().take_events();
        if !self.is_typed.get() && !events.is_empty() {
            self.host.send(Update::Output(Voice::Command, script::echo(&events).join(";\n") + ";"));
        }
    }

    pub(super) fn complain(&self, error: &ScriptError) {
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
    fn run_a_little(&self) -> Duration {
        let (is_running, speed) = {
            let view_state = self.host.view_state();
            (view_state.is_running, view_state.speed)
        };
        if is_running != self.pace.borrow().is_some() {
            self.pace.replace(is_running.then(|| Pace::new(speed)));
            self.game.borrow_mut().end_run();
            self.is_interface_stale.set(true);
            self.echo();
            return Duration::ZERO;
        }
        let is_hurried = self.pace.borrow().as_ref().is_some_and(Pace::is_hurried);
        let due = self.pace.borrow_mut().as_mut().map(|pace| pace.due(speed));
        let generations = match due {
            None => return Duration::MAX,
            Some(Due::After(rest)) => {
                return rest.min(self.host.until_next_frame(&self.game.borrow()));
            }
            Some(Due::Now(generations)) => generations,
        };
        let slice = Slice::new(Slice::USUAL, &crate::sys::Task::new(self.runtime.interrupt()));
        let slice = if is_hurried { slice.open_ended() } else { slice };
        match self.runtime.advance(&generations, &slice) {
            Ok(done) => self.pace.borrow_mut().iter_mut().for_each(|pace| pace.advanced(&done)),
            Err(error) => {
                self.host.view_state().is_running = false;
                self.complain(&error);
            }
        }
        Duration::ZERO
    }

    /// Sends the screen whatever has changed.
    pub(super) fn report(&self) {
        let is_answer = self.reported.get() < self.received.get() || self.is_interface_stale.get();
        if is_answer || self.host.until_next_frame(&self.game.borrow()).is_zero() {
            self.host.publish(&mut self.game.borrow_mut(), None);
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
            self.complain_of_scripts(&dropped, "It is tried again when the scripts are reloaded.");
        }
    }

    fn do_chores(&self) {
        let is_due = Instant::now() >= self.next_chores.get();
        if self.host.take_reload_request() || is_due && self.runtime.scripts_changed() {
            let reloaded = self.runtime.reload();
            // The new keys must work by the time that the user is told of them.
            self.send_interface();
            match reloaded {
                Ok(()) => self.host.say("Scripts reloaded"),
                Err(errors) => self.complain_of_scripts(&errors, "The scripts stay as they were."),
            }
            self.echo();
            self.is_interface_stale.set(true);
        }
        if is_due {
            self.next_chores.set(Instant::now() + CHORES);
            self.host.do_chores(&mut self.game.borrow_mut());
        }
    }

    pub(super) fn complain_of_scripts(&self, errors: &[ScriptError], consequence: &str) {
        if !errors.is_empty() {
            let errors: Vec<String> = errors.iter().map(ScriptError::to_string).collect();
            self.host.alert(&format!("{}\n\n{consequence}", errors.join("\n\n")));
        }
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

//! Steps through scripts, stops them at breakpoints, and keeps their variables when they fail.
//!
//! An engine with Rhai's debugger copies the arguments of every call, so there are two engines.
//! Each time that control passes into a script, [`Debugger::within`] chooses one for it. Rhai's own
//! debugging state is copied at those points and never written back, so it is only told to report
//! every node, and the stepping, the breakpoints and the call stack are kept here.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

mod breakpoints;
mod frame;
mod inspection;
mod stepping;
mod values;
pub mod view;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rhai::Engine;
use rhai::debugger::DebuggerCommand;

use self::breakpoints::Breakpoints;
use self::frame::TracedFrame;
use self::view::Resumption;
use super::engine::{has_debugger, mark_as_debugging};
use super::phase::{CurrentPhase, Phase};
use super::saved_variables::SavedVariables;
use super::sources::SourceOrigin;
use super::steps::TracedSource;
use super::unit::Unit;
use super::watchdog::Watchdog;
use crate::sys::visible;

/// An engine, and the means to make a second with the same functions, which has the debugger.
pub struct Engines {
    pub plain: Rc<Engine>,
    debugging: OnceCell<Option<Engine>>,
    make: Box<dyn Fn() -> Option<Engine>>,
}

impl Engines {
    pub fn new(plain: Engine, make: impl Fn() -> Option<Engine> + 'static) -> Rc<Self> {
        Rc::new(Self { plain: plain.into(), debugging: OnceCell::new(), make: Box::new(make) })
    }
}

/// The debugger of one interpreter. A script may run within any method that takes a closure.
pub struct Debugger {
    watchdog: Rc<Watchdog>,
    phase: CurrentPhase,
    engines: RefCell<Weak<Engines>>,
    /// Waits while a script is suspended. Without it, no script ever stops.
    wait: OnceCell<Box<dyn Fn() -> Resumption>>,
    command: RefCell<CommandTrace>,
    breakpoints: RefCell<Breakpoints>,
    watches: RefCell<Vec<Watch>>,
    /// Whether each program stops at its first line.
    is_step_on: Cell<bool>,
    is_evaluating_watch: Cell<bool>,
    /// The variables of each script that the watch has called, as they were before that.
    saved_by_watch: RefCell<Vec<(Rc<Unit>, SavedVariables)>>,
    /// The watched expressions that ran out of time. They are not tried again until added again.
    slow_watches: RefCell<Vec<String>>,
    /// A script that is stopped, and any others that were stopped before it began.
    stops: RefCell<Vec<StoppedScript>>,
    failed: RefCell<Option<StoppedScript>>,
    stop_count: Cell<u64>,
    /// The script that was shown last, and what to say while none is stopped.
    last_source: RefCell<Option<Arc<TracedSource>>>,
    last_message: RefCell<String>,
    has_changed: Cell<bool>,
}

/// Which scripts have the debugger, and where they stop next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TraceMode {
    /// Only those with breakpoints, or that ask for it.
    #[default]
    Off,
    /// All the user's. They stop at the next line that has at most so many calls on the stack.
    StopWithin(usize),
    /// All the user's, and they never stop.
    Observe,
}

impl TraceMode {
    pub const STEP: Self = Self::StopWithin(usize::MAX);
    const RESUME: Self = Self::StopWithin(0);
}

/// The debugger's part in one of the user's commands.
#[derive(Default)]
pub struct CommandTrace {
    mode: TraceMode,
    /// The script of a rule that is being traced. It has the debugger even if it is bundled.
    rule_script: Option<Rc<Unit>>,
    /// Rows for the Debug window, and words for the Trace window, about the rule's cell.
    cell_rows: Vec<(String, String)>,
    message: String,
    /// The scripts that control has passed into, each with the number of frames before its own.
    entered: Vec<(Rc<Unit>, usize)>,
    frames: Vec<TracedFrame>,
    /// The stack as it was when a script last ended, unless a step has been taken since.
    ended: Option<LastStack>,
    /// The lines that a rule has been through, in the order of their first visits.
    visited: VisitedLines,
    has_stopped: bool,
    /// How many of the scripts' values have been copied since the last stop.
    copied_values: usize,
}

/// Lines of scripts, from 1.
pub type VisitedLines = Vec<(Arc<TracedSource>, usize)>;

/// The calls that were under way when a script ended, with their variables.
#[derive(Clone)]
pub struct LastStack {
    frames: Vec<TracedFrame>,
    cell_rows: Vec<(String, String)>,
    is_failure: bool,
}

impl LastStack {
    /// Whether its innermost call is in the script of this name.
    pub fn ends_in(&self, script: &str) -> bool {
        self.frames.last().is_some_and(|frame| visible(&frame.unit.source.name) == script)
    }

    /// Marks this line of the innermost call, whose statement may have begun on an earlier one.
    pub fn at_line(mut self, line: usize) -> Self {
        if let Some(frame) = self.frames.last_mut() {
            frame.line = line;
        }
        self
    }
}

struct StoppedScript {
    stack: LastStack,
    message: String,
    /// The call that is shown, counted from the innermost.
    selected: usize,
}

struct Watch {
    expression: String,
    stops_on_change: bool,
    /// The last value that it had in this command.
    last_value: Option<String>,
}

/// A rule's closure that is to be followed for one cell.
pub struct RuleTrace {
    pub script: Option<Rc<Unit>>,
    pub mode: TraceMode,
    pub message: String,
    pub cell_rows: Vec<(String, String)>,
}

impl Debugger {
    pub fn new(watchdog: Rc<Watchdog>, phase: CurrentPhase) -> Self {
        let (engines, wait, command, breakpoints, watches, is_step_on) = Default::default();
        let (is_evaluating_watch, stops, failed, stop_count) = Default::default();
        let (last_source, last_message, has_changed) = Default::default();
        Self {
            watchdog,
            phase,
            engines,
            wait,
            command,
            breakpoints,
            watches,
            is_step_on,
            is_evaluating_watch,
            saved_by_watch: RefCell::default(),
            slow_watches: RefCell::default(),
            stops,
            failed,
            stop_count,
            last_source,
            last_message,
            has_changed,
        }
    }

    pub fn use_engines(&self, engines: &Rc<Engines>) {
        self.engines.replace(Rc::downgrade(engines));
    }

    /// Lets scripts stop. `wait` returns once the user has said how to go on.
    pub fn wait_with(&self, wait: impl Fn() -> Resumption + 'static) {
        self.wait.get_or_init(|| Box::new(wait));
    }

    /// Runs part of a script, with the engine that suits it. `engine` is its caller's.
    pub fn within<T, E>(
        self: &Rc<Self>,
        unit: &Rc<Unit>,
        engine: &Engine,
        run: impl FnOnce(&Engine) -> Result<T, E>,
    ) -> Result<T, E> {
        let is_traced = if self.is_evaluating_watch.get() {
            self.save_from_watch(unit);
            false
        } else {
            self.is_traced(unit)
        };
        let is_other = is_traced || has_debugger(engine);
        let Some(engines) = is_other.then(|| self.engines.borrow().upgrade()).flatten() else {
            return run(engine);
        };
        let make = || self.watchdog.uncharged(|| (engines.make)().map(|it| self.attached_to(it)));
        let Some(engine) =
            is_traced.then(|| engines.debugging.get_or_init(make).as_ref()).flatten()
        else {
            return run(&engines.plain);
        };
        self.command.borrow_mut().enter(unit);
        let result = run(engine);
        self.command.borrow_mut().leave(result.is_err());
        result
    }

    fn is_traced(&self, unit: &Rc<Unit>) -> bool {
        let command = self.command.borrow();
        if command.mode == TraceMode::Off
            && !unit.calls_debugger
            && self.breakpoints.borrow().is_empty()
        {
            return false;
        } else if let Some(script) = &command.rule_script {
            return Rc::ptr_eq(script, unit) || !unit.source.is_bundled();
        }
        let can_stop =
            self.wait.get().is_some() && matches!(self.phase.get(), Phase::Playing | Phase::InHook);
        let is_file = matches!(unit.source.origin, SourceOrigin::File(_));
        match command.mode {
            TraceMode::Observe => is_file && self.phase.get() != Phase::CompilingRule,
            _ if unit.calls_debugger => can_stop,
            TraceMode::StopWithin(_) => can_stop && is_file,
            TraceMode::Off => {
                can_stop && is_file && self.breakpoints.borrow().concern(unit.steps())
            }
        }
    }

    fn attached_to(self: &Rc<Self>, mut engine: Engine) -> Engine {
        let weak = Rc::downgrade(self);
        mark_as_debugging(&mut engine);
        engine.register_debugger(
            |_, state| state,
            move |context, event, node, _, _| {
                if let Some(debugger) = weak.upgrade() {
                    debugger.watchdog.uncharged(|| debugger.follow(&context, event, node))?;
                }
                Ok(DebuggerCommand::StepInto)
            },
        );
        engine
    }

    /// Does one of the user's commands. If a traced script failed in it, this gives its stack.
    pub fn command<T>(&self, work: impl FnOnce() -> T) -> (T, Option<LastStack>) {
        // A panic, too, ends the command.
        let outer = scopeguard::guard(self.command.take(), |it| drop(self.command.replace(it)));
        let result = work();
        let own = self.command.replace(scopeguard::ScopeGuard::into_inner(outer));
        if own.has_stopped {
            self.watches.borrow_mut().iter_mut().for_each(|watch| watch.last_value = None);
            self.has_changed.set(true);
        }
        (result, own.ended.filter(|stack| stack.is_failure))
    }

    /// Sets how the rest of the present command is traced.
    pub fn set_mode(&self, mode: TraceMode) {
        if mode == TraceMode::Observe || self.command.borrow().mode != TraceMode::Observe {
            self.command.borrow_mut().mode = mode;
        }
    }

    /// Makes the running script stop at once, and every later program at its first line; or no longer.
    pub fn set_step(&self, is_on: bool) {
        self.is_step_on.set(is_on);
        if !is_on {
            self.set_mode(TraceMode::Off);
        } else if self.command.borrow().is_in_file() {
            self.set_mode(TraceMode::STEP);
        }
    }

    /// Notes that a program, or a line of the Command window, begins.
    pub fn begin_program(&self) {
        if self.is_step_on.get() && self.command.borrow().mode == TraceMode::Off {
            self.set_mode(TraceMode::STEP);
        }
    }

    /// Calls a rule's closure under the debugger, as the whole of a command. It gives the lines
    /// that were visited, and the stack at the last of them.
    pub fn follow_rule<T>(
        &self,
        trace: RuleTrace,
        call: impl FnOnce() -> T,
    ) -> (T, VisitedLines, Option<LastStack>) {
        let RuleTrace { script: rule_script, mode, message, cell_rows } = trace;
        let work = || {
            let own = CommandTrace { mode, rule_script, message, cell_rows, ..Default::default() };
            self.command.replace(own);
            let result = call();
            let own = &mut *self.command.borrow_mut();
            (result, std::mem::take(&mut own.visited), own.ended.take())
        };
        self.command(work).0
    }

    /// Whether the code that is running is a watched expression, which must change nothing.
    pub fn is_evaluating_watch(&self) -> bool {
        self.is_evaluating_watch.get()
    }
}

impl CommandTrace {
    fn enter(&mut self, unit: &Rc<Unit>) {
        self.entered.push((unit.clone(), self.frames.len()));
    }

    fn leave(&mut self, is_failure: bool) {
        let Some((_, outer_frames)) = self.entered.pop() else { return };
        let is_passed_on = is_failure && self.ended.as_ref().is_some_and(|it| it.is_failure);
        if !is_passed_on {
            self.ended = Some(LastStack { is_failure, ..self.stack() });
        }
        self.frames.truncate(outer_frames);
    }

    fn stack(&self) -> LastStack {
        let (frames, cell_rows) = (self.frames.clone(), self.cell_rows.clone());
        LastStack { frames, cell_rows, is_failure: false }
    }

    fn is_in_file(&self) -> bool {
        let innermost = self.entered.last().map(|(unit, _)| &unit.source.origin);
        matches!(innermost, Some(SourceOrigin::File(_)))
    }
}

//! Runs scripts under the watchdog, and explains their failures.
//!
//! Every method may be called again while another is running, since a script can wait for the
//! user, who may start another meanwhile. So nothing here stays borrowed across a script.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use rhai::EvalAltResult::ErrorParsing;
use rhai::{Dynamic, Engine, Scope};

use super::console::Console;
use super::debugger::{Debugger, Engines};
use super::engine::{parser, standard_engine};
use super::error::ScriptError;
use super::exception::{Exception, ScriptResult, until_exit};
use super::failures::{FailedCommand, FailedCommands};
use super::help::{FunctionHelp, Help, NativeDoc};
use super::imports::Importer;
use super::linker::{Linker, Rewriter};
use super::links::Links;
use super::nesting::limit_nesting;
use super::phase::{CurrentPhase, Phase};
use super::saved_variables::SavedVariables;
use super::sources::Source;
use super::unit::Unit;
use super::watchdog::{Stop, Watchdog};
use super::{guards, json};
use crate::sys::{Folders, Interrupted, Progress, Task, forgetting_caught_panics, with_value};

/// For a script of every start, whose endless loop would keep foxlife from ever opening.
const MAX_LOADING_STEPS: u64 = 10_000_000;
/// A running script looks whether a report of progress is due once in so many operations.
const OPERATIONS_PER_REPORT: u64 = 4096;

/// An engine with the scripts that it has compiled. It is cheap to make, and knows no functions
/// until [`Interpreter::install`]. Its thread needs a stack of [`crate::sys::STACK_BYTES`].
pub struct Interpreter {
    pub linker: Rc<Linker>,
    pub watchdog: Rc<Watchdog>,
    pub phase: CurrentPhase,
    task: Task,
    importer: Importer,
    console: Console,
    engines: RefCell<Rc<Engines>>,
    natives: RefCell<Rc<[NativeDoc]>>,
    exit_status: Cell<u8>,
    running_file: RefCell<Option<PathBuf>>,
    /// The outermost of the user's scripts that has failed in the present command.
    retry: Cell<Option<(Phase, Retry)>>,
    /// Whether the present command has done nothing that would make a second run differ.
    can_retry: Cell<bool>,
    /// The number of the present command, and how many there have been.
    command_number: Cell<u64>,
    command_count: Cell<u64>,
    failures: RefCell<FailedCommands<Retry>>,
}

/// Runs a script or a closure that has failed once more.
pub type Retry = Rc<dyn Fn(&Interpreter) -> ScriptResult>;

/// The engine and the scripts as they were before a reload.
pub struct InterpreterBackup(Rc<Engines>, Links);

impl Interpreter {
    /// A script may hold a share of `memory_budget`, which is in bytes.
    pub fn new(
        task: Task,
        folders: Folders,
        memory_budget: u64,
        rewriter: Rc<dyn Rewriter>,
    ) -> Self {
        let watchdog = Rc::new(Watchdog::new(task.interrupt(), memory_budget));
        let phase = CurrentPhase::default();
        let linker = Rc::new(Linker::new(rewriter, Debugger::new(watchdog.clone(), phase.clone())));
        Self {
            importer: Importer::new(linker.clone(), folders),
            linker,
            watchdog,
            phase,
            task,
            console: Console::default(),
            engines: Engines::new(parser(), || None).into(),
            natives: RefCell::default(),
            exit_status: Cell::new(0),
            running_file: RefCell::default(),
            retry: Cell::new(None),
            can_retry: Cell::new(true),
            command_number: Cell::new(0),
            command_count: Cell::new(0),
            failures: FailedCommands::new().into(),
        }
    }

    pub fn engine(&self) -> Rc<Engine> {
        self.engines.borrow().plain.clone()
    }

    /// An engine with Rhai's own library, which imports and obeys the watchdog. Add the native
    /// functions, and pass it to [`Interpreter::install`].
    pub fn new_engine(&self) -> Engine {
        let mut engine = standard_engine();
        engine.set_module_resolver(self.importer.clone());
        guards::register(&mut engine, self.watchdog.clone());
        json::register(&mut engine, self.watchdog.clone());
        limit_nesting(&mut engine, self.watchdog.clone());
        let (watchdog, phase, task) =
            (self.watchdog.clone(), self.phase.clone(), self.task.clone());
        engine.on_progress(move |operations| {
            if operations % OPERATIONS_PER_REPORT == 0 && phase.get() == Phase::Playing {
                // The watchdog deals with an interruption.
                let _ = watchdog.uncharged(|| task.report(running_a_script));
            }
            watchdog.check().map(|_| Dynamic::UNIT)
        });
        engine
    }

    /// Replaces the engine. Every script can call the public functions of one of `startup` once
    /// that has been through [`Interpreter::load`]. `make_another` is for the debugger.
    pub fn install(
        &self,
        mut engine: Engine,
        natives: Vec<NativeDoc>,
        startup: Vec<Rc<Unit>>,
        make_another: impl Fn() -> Option<Engine> + 'static,
    ) {
        self.linker.link(&mut engine, &startup);
        let linker = self.linker.clone();
        self.use_engines(Engines::new(engine, move || {
            let mut another = make_another()?;
            linker.link(&mut another, &startup);
            Some(another)
        }));
        // The other links stay: closures that outlive a reload must find the scripts that made them.
        self.linker.links().public.clear();
        self.natives.replace(natives.into());
    }

    fn use_engines(&self, engines: Rc<Engines>) {
        self.linker.debugger.use_engines(&engines);
        self.engines.replace(engines);
    }

    pub fn back_up(&self) -> InterpreterBackup {
        InterpreterBackup(self.engines.borrow().clone(), self.linker.links().clone())
    }

    pub fn restore(&self, InterpreterBackup(engines, links): InterpreterBackup) {
        self.use_engines(engines);
        *self.linker.links() = links;
    }

    /// Runs the top level of a script of every start, and publishes its functions.
    pub fn load(&self, unit: &Rc<Unit>) -> ScriptResult {
        for function in unit.functions().filter(|function| function.is_public) {
            let key = (function.name, function.parameters.len());
            self.linker.links().public.insert(key, unit.clone());
        }
        let phase = Phase::Loading { is_bundled: unit.source.is_bundled() };
        let run = || until_exit(self.run_unit(unit)).map(drop);
        self.phase.during(phase, || self.watchdog.within_steps(MAX_LOADING_STEPS, run))
    }

    fn run_unit(&self, unit: &Rc<Unit>) -> ScriptResult<Dynamic> {
        if !unit.source.is_bundled() {
            self.linker.debugger.forget_failure();
        }
        let run = || self.linker.run(unit, &self.engine(), &mut Scope::new());
        let result = self.in_file(unit.source.path(), run);
        if result.is_err() && !unit.source.is_bundled() {
            let source = unit.source.clone();
            self.offer_retry(move |it| it.run(source.clone()));
        }
        result
    }

    /// Notes how to run again a script that has just failed, in place of any that it had called.
    pub fn offer_retry(&self, retry: impl Fn(&Self) -> ScriptResult + 'static) {
        self.retry.set(Some((self.phase.get(), Rc::new(retry))));
    }

    /// Notes that the present command has done something that cannot be taken back for a second run.
    pub fn forbid_retry(&self) {
        self.can_retry.set(false);
    }

    /// Tells the present command from all others.
    pub fn command_number(&self) -> u64 {
        self.command_number.get()
    }

    /// What is known of the recent command that ended with this error.
    pub fn failure(&self, error: &ScriptError) -> Option<FailedCommand<Retry>> {
        self.failures.borrow().find(error)
    }

    /// Runs a script with variables of its own. If it calls `exit`, that ends it alone.
    pub fn run(&self, source: Source) -> ScriptResult {
        let (engine, earlier_status) = (&self.engine(), self.exit_status.get());
        self.linker.debugger.begin_program();
        let result = self.run_unit(&self.linker.compile(engine, source, None)?);
        // This overwrites the status of any script that this one has run.
        let status = result.as_ref().err().and_then(Exception::exit_status);
        self.exit_status.set(status.filter(|&status| status != 0).unwrap_or(earlier_status));
        until_exit(result).map(drop)
    }

    /// The file whose top level the present command is running, not counting imports.
    pub fn running_file(&self) -> Option<PathBuf> {
        self.running_file.borrow().clone()
    }

    fn in_file<T>(&self, file: Option<PathBuf>, work: impl FnOnce() -> T) -> T {
        let outer = self.running_file.replace(file);
        scopeguard::defer! { self.running_file.replace(outer); }
        work()
    }

    /// The last status other than 0 that a script in [`Interpreter::run`] gave to `exit`, or else 0.
    pub fn exit_status(&self) -> u8 {
        self.exit_status.get()
    }

    /// Runs what was typed at the console, and gives its value as text unless it is `()`.
    pub fn eval(&self, code: &str) -> Result<Option<String>, ScriptError> {
        self.enter(|| self.eval_within_command(code))
    }

    fn eval_within_command(&self, code: &str) -> ScriptResult<Option<String>> {
        self.linker.debugger.begin_program();
        let (mut captured, variables) = (SavedVariables::unlimited(), &self.console.variables);
        let save = || variables.borrow().iter_raw().for_each(|(.., value)| captured.add(value));
        self.watchdog.uncharged(save);
        let result = self.console.eval(&self.engine(), &self.linker, &self.watchdog, code);
        let before = self.console.before_failure.take();
        if result.is_err() {
            let code = code.to_owned();
            self.offer_retry(move |it| {
                captured.restore();
                if let Some(before) = &before {
                    it.console.variables.replace(before.clone());
                }
                it.eval_within_command(&code).map(drop)
            });
        }
        result
    }

    /// Does work that may run scripts as one command: with a memory allowance and imports of its
    /// own. A failure comes back explained.
    pub fn enter<T>(&self, work: impl FnOnce() -> ScriptResult<T>) -> Result<T, ScriptError> {
        self.task.reset();
        // Rhai catches the panic of a sort whose comparer is inconsistent.
        let watched = || self.watchdog.watch(|| forgetting_caught_panics(work));
        let (outer_retry, could_retry) = (self.retry.take(), self.can_retry.replace(true));
        self.command_count.update(|count| count + 1);
        let run = || self.in_file(None, || self.importer.afresh(watched));
        let numbered = || with_value(&self.command_number, self.command_count.get(), run);
        let ((result, stop), stack) = self.linker.debugger.command(numbered);
        let can_retry = self.can_retry.replace(could_retry);
        let retry = self.retry.replace(outer_retry).filter(|_| can_retry);
        self.task.reset();
        let interruption = || self.task.check().err().map(Stop::from);
        match (result, stop) {
            (Ok(value), None) => Ok(value),
            // Something swallowed the error that was meant to stop the script.
            (Ok(_), Some(stop)) => Err(self.explain(&stop.into(), Some(stop))),
            (Err(exception), stop) => {
                let error = self.explain(&exception, stop.or_else(interruption));
                // A script that does not parse has no line to stop at, and one that met a limit
                // would take far longer to meet it under the debugger.
                let is_syntax = matches!(exception.rhai_cause(), Some(ErrorParsing(..)));
                let retry = retry.filter(|_| !is_syntax && !exception.is_stop());
                self.failures.borrow_mut().add(FailedCommand {
                    error: error.clone(),
                    stack,
                    retry,
                });
                Err(error)
            }
        }
    }

    /// Readies a failure for showing. If the watchdog stopped the script, `stop` is the message.
    pub fn explain(&self, exception: &Exception, stop: Option<Stop>) -> ScriptError {
        ScriptError::new(exception, stop, &self.linker, || self.help())
    }

    /// The functions and the console's variables that exist at present.
    pub fn help(&self) -> Help {
        let (links, transcript) = (self.linker.links(), self.console.transcript.borrow());
        let typed = transcript.iter().flat_map(|unit| unit.functions());
        let mut scripted: Vec<_> =
            links.public_functions().chain(typed).map(FunctionHelp::from).collect();
        scripted.sort();
        let variables =
            self.console.variables.borrow().iter_raw().map(|(name, ..)| name.into()).collect();
        Help { natives: self.natives.borrow().clone(), scripted, variables }
    }

    /// Hands control to the front end, without charging the script for what is allocated meanwhile.
    pub fn waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.task.reset();
        let result = self.watchdog.uncharged(wait);
        self.task.reset();
        result
    }

    /// Fails if the user has interrupted or the script is out of time. The script then stops even
    /// if it catches the error.
    pub fn check_interrupt(&self) -> ScriptResult {
        if self.task.interrupt().is_raised() {
            self.watchdog.note(Interrupted.into());
            Err(Interrupted.into())
        } else if self.watchdog.is_past_deadline() {
            self.watchdog.note(Stop::TooSlow);
            Err(Stop::TooSlow.into())
        } else {
            Ok(())
        }
    }
}

/// The progress of a script that says nothing of its own.
fn running_a_script() -> Progress {
    Progress::new("Running a script", None)
}

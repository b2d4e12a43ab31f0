//! Runs scripts against one document, for any front end.
//!
//! Every method may be called again while another is running, since a script can wait for the
//! user, who may choose a menu meanwhile. So nothing here stays borrowed across a script.

use std::cell::{Cell, RefCell, RefMut};
use std::ops::Deref;
use std::rc::{Rc, Weak};

use rhai::{EvalAltResult, Scope};

use super::compiler::purity::Purity;
use super::compiler::switches::Switches;
use super::embedding::console::Console;
use super::embedding::error::{Fault, ScriptError, ScriptResult, until_exit};
use super::embedding::imports::Imports;
use super::embedding::interpreter::{Definitions, Interpreter};
use super::embedding::linker::Unit;
use super::embedding::sources::{Listing, Source};
use super::embedding::watchdog::{Stop, Watchdog};
use super::host::Host;
use crate::engine::Resources;
use crate::game::Action;
use crate::pattern::Position;
use crate::sys::{Folders, Interrupt, Progress, Task, forgetting_caught_panics};
use crate::workspace::{Document, DocumentError, GameGuard, Launch, ScriptFailure};

/// It is cheap to make and to clone: Rhai starts only when a script is first needed. The thread
/// that uses it needs a stack of [`crate::sys::STACK_BYTES`].
#[derive(Clone)]
pub struct Runtime(Rc<Shared>);

/// What the engine's functions hold, since the runtime holds the engine.
#[derive(Clone)]
pub struct WeakRuntime(Weak<Shared>);

pub struct Shared {
    document: Rc<Document>,
    host: Rc<dyn Host>,
    definitions: RefCell<Definitions>,
    phase: Cell<Phase>,
    exit_status: Cell<u8>,
    pub(super) watchdog: Watchdog,
    pub(super) purity: Purity,
    pub(super) switches: RefCell<Switches>,
    pub(super) interpreter: RefCell<Option<Rc<Interpreter>>>,
    pub(super) listing: RefCell<Listing>,
    pub(super) imports: RefCell<Imports>,
    pub(super) console: RefCell<Console>,
    pub(super) arguments: RefCell<Vec<String>>,
}

/// What the running script is for, which limits what it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    Loading {
        is_bundled: bool,
    },
    CompilingRule,
    InHook,
    /// Giving the screen a label, a tick or the like, which the user has not asked for.
    DescribingScreen,
}

impl Runtime {
    pub fn new(document: Rc<Document>, host: Rc<dyn Host>) -> Self {
        let watchdog = Watchdog::new(&document.handle.interrupt, document.resources.memory);
        Self(Rc::new(Shared {
            document,
            host,
            definitions: RefCell::default(),
            phase: Cell::new(Phase::Playing),
            exit_status: Cell::new(0),
            watchdog,
            purity: Purity::default(),
            switches: RefCell::default(),
            interpreter: RefCell::default(),
            listing: RefCell::default(),
            imports: RefCell::default(),
            console: RefCell::default(),
            arguments: RefCell::default(),
        }))
    }

    pub fn host(&self) -> &Rc<dyn Host> {
        &self.0.host
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.document.handle.interrupt
    }

    pub fn folders(&self) -> &Folders {
        &self.document.handle.folders
    }

    /// The document that the scripts belong to. To touch its game, use `game` or `play`.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Replaces the game, history and all, and then runs the launch's scripts and `main`.
    pub fn launch(&self, launch: &Launch, main: Option<Source>) -> Result<(), ScriptError> {
        if main.is_none() && launch.scripts.is_empty() {
            return self.supervise(|| self.document.launch(launch, self));
        }
        let run_scripts = || {
            launch.scripts.iter().try_for_each(|path| self.run(Source::read(path)?))?;
            main.map_or(Ok(()), |source| self.run(source))
        };
        self.supervise(|| {
            self.document.launch_with_scripts(launch, self, || run_scripts().map_err(into_failure))
        })
    }

    /// Does a document's work, which may call scripts, within the limits on scripts.
    pub fn supervise<T>(
        &self,
        work: impl FnOnce() -> Result<T, DocumentError>,
    ) -> Result<T, ScriptError> {
        self.enter(|| self.play(|_, _| work()))
    }

    /// Sets what `args()` gives.
    pub fn set_arguments(&self, arguments: Vec<String>) {
        self.arguments.replace(arguments);
    }

    /// Runs a script with variables of its own. If it calls `exit`, that ends it alone.
    pub(super) fn run(&self, source: Source) -> ScriptResult {
        let engine = &self.interpreter().engine;
        let earlier_status = self.exit_status.get();
        let result = Unit::compile(self, engine, source, None)?.run(engine, &mut Scope::new());
        // This overwrites the status of any script that this one has run.
        let status = result.as_ref().err().and_then(Fault::exit_status);
        self.exit_status.set(status.filter(|&status| status != 0).unwrap_or(earlier_status));
        until_exit(result).map(drop)
    }

    /// The last status other than 0 that a script of the launch gave to `exit`, or else 0.
    pub fn exit_status(&self) -> u8 {
        self.exit_status.get()
    }

    /// Does work for a front end that may run scripts, under the watchdog, and explains a failure.
    pub(super) fn enter<T>(
        &self,
        work: impl FnOnce() -> ScriptResult<T>,
    ) -> Result<T, ScriptError> {
        self.document.task().reset();
        let outer_imports = self.imports.take();
        // Rhai catches the panic of a sort whose comparer is inconsistent.
        let (result, stop) = self.watchdog.watch(|| forgetting_caught_panics(work));
        self.imports.replace(outer_imports);
        self.document.task().reset();
        let interruption = || self.interrupt().is_raised().then_some(Stop::Interrupted);
        match (result, stop) {
            (Ok(value), None) => Ok(value),
            // Something swallowed the error that was meant to stop the script.
            (Ok(_), Some(stop)) => Err(self.explain(&stop.into(), Some(stop))),
            (Err(fault), stop) => Err(self.explain(&fault, stop.or_else(interruption))),
        }
    }

    pub(super) fn during<T>(&self, phase: Phase, work: impl FnOnce() -> T) -> T {
        let outer = self.phase.replace(phase);
        let result = work();
        self.phase.set(outer);
        result
    }

    /// Whether the running script is one of those that are loaded at every start.
    pub(super) fn is_loading(&self) -> bool {
        matches!(self.phase(), Phase::Loading { .. })
    }

    pub(super) fn phase(&self) -> Phase {
        self.phase.get()
    }

    /// Hands control to the front end, without charging the script for what is allocated meanwhile.
    pub(super) fn waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.document.task().reset();
        let held = self.watchdog.held();
        let result = wait();
        self.watchdog.set_held(held);
        self.document.task().reset();
        result
    }

    /// Waits for the user. While the scripts load there may be no screen yet, and nobody to ask.
    pub(super) fn asking<T>(&self, ask: impl FnOnce() -> T) -> ScriptResult<T> {
        match self.phase() {
            Phase::Loading { .. } => Err(self.only_definitions("waits for the user")),
            Phase::CompilingRule => Err("a rule cannot wait for the user".into()),
            Phase::DescribingScreen => {
                Err("a closure that decides how the screen looks cannot wait for the user".into())
            }
            Phase::Playing | Phase::InHook => {
                let answer = self.waiting(ask);
                self.check_interrupt().map(|()| answer)
            }
        }
    }

    fn only_definitions(&self, deed: &str) -> Fault {
        Fault::from(format!(
            "a script that is loaded at every start may only define things, and this {deed}. \
             Put that in a menu item or a function, or move the script to {}",
            self.folders().programs().display()
        ))
    }

    /// The game, for a verb. Let go of it before calling a closure or the host.
    pub(super) fn game(&self) -> ScriptResult<GameGuard<'_>> {
        match self.phase() {
            Phase::Loading { .. } => Err(self.only_definitions("touches the game")),
            Phase::CompilingRule => {
                Err("a rule sees only its cell and the neighbors, not the game".into())
            }
            Phase::Playing | Phase::InHook | Phase::DescribingScreen => {
                Ok(self.document.try_game().ok_or("the game is busy")?)
            }
        }
    }

    pub(super) fn apply(&self, action: Action) -> ScriptResult {
        Ok(self.game()?.apply(action)?)
    }

    /// Let go of these before calling a closure or the host.
    pub(super) fn definitions(&self) -> RefMut<'_, Definitions> {
        self.0.definitions.borrow_mut()
    }

    /// The context for a verb's long work. It stops at the script's deadline, if it has one.
    pub(super) fn task(&self) -> Task {
        self.document.task().until(self.watchdog.deadline())
    }

    /// Does a verb's work on the document, if the script may touch the game now.
    pub(super) fn play<T>(
        &self,
        work: impl FnOnce(&Document, &Task) -> Result<T, DocumentError>,
    ) -> ScriptResult<T> {
        drop(self.game()?);
        work(&self.document, &self.task()).or_else(|error| match error {
            DocumentError::Script(failure) => Err(from_failure(failure)),
            error => self.check_interrupt().and(Err(error.into())),
        })
    }

    /// The game as it stands, once it has its rule.
    pub(super) fn present(&self) -> ScriptResult<Position> {
        self.play(|document, _| document.present())
    }

    /// Does long work on a copy of some cells, with the game's resources.
    pub(super) fn analyze<T, E: Into<Fault>>(
        &self,
        work: impl FnOnce(Resources, &Task) -> Result<T, E>,
    ) -> ScriptResult<T> {
        let result = work(self.document.resources, &self.task());
        self.check_interrupt()?;
        result.map_err(Into::into)
    }

    /// Tells the user of long work if that is due. It fails once the work must stop.
    pub(super) fn report(&self, label: &str, fraction: Option<f64>) -> ScriptResult {
        self.task().report(|| Progress::new(label, fraction)).or_else(|_| self.check_interrupt())
    }

    pub(super) fn check_interrupt(&self) -> ScriptResult {
        let stop = if self.interrupt().is_raised() {
            Stop::Interrupted
        } else if self.watchdog.is_past_deadline() {
            Stop::TooSlow
        } else {
            return Ok(());
        };
        self.watchdog.note(stop);
        Err(stop.into())
    }

    /// Lets the host show the game now and then, while a script does many quick things.
    pub(super) fn pulse(&self) {
        if self.phase() == Phase::Playing {
            // The watchdog deals with an interruption.
            let _ = self.report("Running a script", None);
        }
    }

    pub(super) fn downgrade(&self) -> WeakRuntime {
        WeakRuntime(Rc::downgrade(&self.0))
    }
}

impl Deref for Runtime {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl WeakRuntime {
    pub fn upgrade(&self) -> Result<Runtime, Box<EvalAltResult>> {
        self.0.upgrade().map(Runtime).ok_or_else(|| "foxlife is closing".into())
    }
}

/// Wraps a script's error, so that it passes through the document unchanged.
pub fn into_failure(Fault(error): Fault) -> ScriptFailure {
    error
}

/// Takes back what [`into_failure`] wrapped.
pub fn from_failure(failure: ScriptFailure) -> Fault {
    failure.downcast().map_or_else(Fault::from, Fault)
}

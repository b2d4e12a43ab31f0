//! Runs scripts against a game, for any front end.
//!
//! Every method may be called again while another is running, since a script can wait for the
//! user, who may choose a menu meanwhile. So nothing here stays borrowed across a script.

use std::cell::{Cell, RefCell, RefMut};
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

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
use super::launch::AwaitedRule;
use crate::game::{Action, Game};
use crate::sys::{Folders, Interrupt, Progress, forgetting_caught_panics};

/// How often the host hears of a script that keeps running.
const PULSE: Duration = Duration::from_millis(30);

/// It is cheap to make and to clone: Rhai starts only when a script is first needed. The thread
/// that uses it needs a stack of [`super::STACK_BYTES`].
#[derive(Clone)]
pub struct Runtime(Rc<Shared>);

/// What the engine's functions hold, since the runtime holds the engine.
#[derive(Clone)]
pub struct WeakRuntime(Weak<Shared>);

pub struct Shared {
    game: Rc<RefCell<Game>>,
    host: Rc<dyn Host>,
    interrupt: Interrupt,
    folders: Folders,
    definitions: RefCell<Definitions>,
    phase: Cell<Phase>,
    last_pulse: Cell<Instant>,
    is_showing_progress: Cell<bool>,
    exit_status: Cell<u8>,
    pub(super) watchdog: Watchdog,
    pub(super) purity: Purity,
    pub(super) switches: RefCell<Switches>,
    pub(super) interpreter: RefCell<Option<Rc<Interpreter>>>,
    pub(super) listing: RefCell<Listing>,
    pub(super) imports: RefCell<Imports>,
    pub(super) console: RefCell<Console>,
    pub(super) arguments: RefCell<Vec<String>>,
    pub(super) awaited_rule: RefCell<Option<AwaitedRule>>,
    /// The text by which the rule was last chosen.
    pub(super) chosen_rule: RefCell<String>,
    /// The folder of the file that was opened last, where its `.rule` files may be.
    pub(super) pattern_folder: RefCell<PathBuf>,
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

/// The game, on loan to a verb. What it allocates meanwhile is not charged to the script.
pub struct GameGuard<'a> {
    game: RefMut<'a, Game>,
    watchdog: &'a Watchdog,
    held: i64,
}

impl Runtime {
    pub fn new(
        game: Rc<RefCell<Game>>,
        host: Rc<dyn Host>,
        interrupt: Interrupt,
        folders: Folders,
    ) -> Self {
        let watchdog = Watchdog::new(&interrupt, game.borrow().settings().resources.memory);
        Self(Rc::new(Shared {
            game,
            host,
            interrupt,
            folders,
            definitions: RefCell::default(),
            phase: Cell::new(Phase::Playing),
            last_pulse: Cell::new(Instant::now()),
            is_showing_progress: Cell::new(false),
            exit_status: Cell::new(0),
            watchdog,
            purity: Purity::default(),
            switches: RefCell::default(),
            interpreter: RefCell::default(),
            listing: RefCell::default(),
            imports: RefCell::default(),
            console: RefCell::default(),
            arguments: RefCell::default(),
            awaited_rule: RefCell::default(),
            chosen_rule: RefCell::default(),
            pattern_folder: RefCell::new(".".into()),
        }))
    }

    pub fn host(&self) -> &Rc<dyn Host> {
        &self.0.host
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.0.interrupt
    }

    pub fn folders(&self) -> &Folders {
        &self.0.folders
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
        self.last_pulse.set(Instant::now());
        let outer_imports = self.imports.take();
        // Rhai catches the panic of a sort whose comparer is inconsistent.
        let (result, stop) = self.watchdog.watch(|| forgetting_caught_panics(work));
        self.imports.replace(outer_imports);
        self.end_progress();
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
        self.end_progress();
        let held = self.watchdog.held();
        let result = wait();
        self.watchdog.set_held(held);
        self.last_pulse.set(Instant::now());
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
                let game = self.0.game.try_borrow_mut().or(Err("the game is busy"))?;
                Ok(GameGuard { game, watchdog: &self.watchdog, held: self.watchdog.held() })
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

    /// Tells the host of long work, between its slices. It fails once the user has interrupted.
    pub(super) fn report(&self, task: &str, fraction: Option<f64>) -> ScriptResult {
        if let Ok(mut game) = self.game() {
            self.is_showing_progress.set(true);
            self.host().progress(&mut game, Some(&Progress::new(task, fraction)));
        }
        self.last_pulse.set(Instant::now());
        self.check_interrupt()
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

    pub(super) fn is_pulse_due(&self) -> bool {
        self.last_pulse.get().elapsed() >= PULSE
    }

    /// Lets the host show the game now and then, while a script does many quick things.
    pub(super) fn pulse(&self) {
        if self.phase() == Phase::Playing && self.is_pulse_due() {
            // The watchdog deals with an interruption.
            let _ = self.report("Running a script", None);
        }
    }

    fn end_progress(&self) {
        if self.is_showing_progress.get()
            && let Ok(mut game) = self.game()
        {
            self.is_showing_progress.set(false);
            self.host().progress(&mut game, None);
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

impl Deref for GameGuard<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for GameGuard<'_> {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}

impl Drop for GameGuard<'_> {
    fn drop(&mut self) {
        self.watchdog.set_held(self.held);
    }
}

//! What a verb can reach: the document, the front end, the interpreter and the definitions.
//!
//! Every method may be called again while another is running, since a script can wait for the
//! user, who may choose a menu meanwhile. So nothing here stays borrowed across a script.

use std::cell::{Cell, RefCell, RefMut};
use std::rc::{Rc, Weak};

use rand_xoshiro::Xoshiro256StarStar;

use super::definitions::Definitions;
use super::definitions::interface::Guidance;
use super::definitions::menus::Controls;
use super::definitions::rule_files::RuleFileNotes;
use super::definitions::screen_caller::ScreenCaller;
use crate::engine::Resources;
use crate::game::{Action, GameMark, fresh_seed, generator};
use crate::pattern::Position;
use crate::rule::Rule;
use crate::script::compiler::RuleCompiler;
use crate::script::compiler::closure::RuleClosure;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::error::ScriptError;
use crate::script::embedding::exception::{CLOSING, Exception, RhaiResult, ScriptResult};
use crate::script::embedding::help::FunctionHelp;
use crate::script::embedding::interpreter::Interpreter;
use crate::script::embedding::phase::Phase;
use crate::script::host::Host;
use crate::session::{Annotation, ViewState};
use crate::sys::{Folders, Interrupt, Progress, Task};
use crate::theme::Theme;
use crate::ui_model::Menus;
use crate::ui_model::VocabularyEntry;
use crate::workspace::{BackgroundJob, Document, DocumentError, GameGuard, ScriptFailure};

/// The first argument of every verb.
pub struct Context {
    pub interpreter: Rc<Interpreter>,
    pub compiler: RuleCompiler,
    /// What `args()` gives.
    pub arguments: RefCell<Vec<String>>,
    pub rule_files: RefCell<RuleFileNotes>,
    /// The source of `random` and `chance`.
    pub random: RefCell<Xoshiro256StarStar>,
    /// What the last generation's hook that failed had started from.
    pub failed_hook_start: RefCell<Option<StartingState>>,
    /// Whether `randomFill` has said that it takes a percentage, which it says only once.
    pub has_explained_percent: Cell<bool>,
    /// What the overlays have drawn so far, while they are being called.
    pub drawn: RefCell<Option<Vec<Annotation>>>,
    /// The search that runs beside the game.
    pub background: RefCell<Option<(BackgroundJob, JobListeners)>>,
    document: Rc<Document>,
    host: Rc<dyn Host>,
    definitions: RefCell<Definitions>,
    this: WeakContext,
}

/// The closures that hear of a background job. Each takes one value.
pub struct JobListeners {
    pub on_done: Callback,
    pub on_progress: Option<Callback>,
}

/// The game and the random numbers, as a script found them.
#[derive(Clone)]
pub struct StartingState {
    pub game: GameMark,
    pub random: Xoshiro256StarStar,
}

/// What the engine's functions hold, since the context holds the engine.
#[derive(Clone)]
pub struct WeakContext(Weak<Context>);

impl WeakContext {
    pub fn upgrade(&self) -> RhaiResult<Rc<Context>> {
        Ok(self.0.upgrade().ok_or(CLOSING)?)
    }
}

impl Context {
    pub fn new(document: Rc<Document>, host: Rc<dyn Host>) -> Rc<Self> {
        let (task, folders) = (document.task().clone(), document.handle.folders.clone());
        let compiler = RuleCompiler::new(|rewriter| {
            Interpreter::new(task, folders, document.resources.memory, rewriter)
        });
        Rc::new_cyclic(|this| Self {
            interpreter: compiler.interpreter.clone(),
            compiler,
            arguments: RefCell::default(),
            rule_files: RefCell::default(),
            random: generator(&fresh_seed()).into(),
            failed_hook_start: RefCell::default(),
            has_explained_percent: Cell::new(false),
            drawn: RefCell::default(),
            background: RefCell::default(),
            document,
            host,
            definitions: RefCell::default(),
            this: WeakContext(this.clone()),
        })
    }

    pub fn downgrade(&self) -> WeakContext {
        self.this.clone()
    }

    pub fn phase(&self) -> Phase {
        self.interpreter.phase.get()
    }

    pub fn starting_state(&self) -> StartingState {
        StartingState { game: self.document.game().mark(), random: self.random.borrow().clone() }
    }

    /// Fails if the running script may not call the verb of this name.
    pub fn check_call(&self, verb: &str) -> ScriptResult {
        match self.phase() {
            Phase::CompilingRule => self.compiler.purity.check_call(verb),
            Phase::InEntry => Err(refusal_to_entry(&format!("call {verb}"))),
            _ => Ok(()),
        }
    }

    /// The functions that an editor completes and explains.
    pub fn vocabulary(&self) -> Vec<VocabularyEntry> {
        let functions = self.interpreter.help().functions().into_iter();
        let entry = |FunctionHelp { name, signature, description }| VocabularyEntry {
            name,
            signature,
            summary: description,
        };
        functions.map(entry).collect()
    }

    /// Compiles a rule, and warns the user of what is probably a mistake in it.
    pub fn compile_rule(&self, name: &str, source: &RuleClosure) -> ScriptResult<Rule> {
        self.compiler.compile(name, source, |warning| self.host.warn(warning))
    }

    pub fn screen_caller(&self) -> ScreenCaller<'_> {
        ScreenCaller {
            interpreter: &self.interpreter,
            dropped: self.definitions().dropped_closures.clone(),
        }
    }

    /// The menus as they are shown, and the errors of the closures that decide that.
    pub fn menus(&self) -> (Menus, Vec<ScriptError>) {
        let controls = self.definitions().controls.clone();
        controls.menus(&self.screen_caller())
    }

    pub fn host(&self) -> &Rc<dyn Host> {
        &self.host
    }

    /// Refuses a verb that lacks `part`, which only a screen has. A dry run skips the verb instead.
    pub fn needs_screen<T>(&self, verb: &str, part: Option<T>) -> ScriptResult<Option<T>> {
        match part {
            None if !self.host.is_dry_run() => Err(format!("{verb} needs a screen").into()),
            part => Ok(part),
        }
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

    /// Whether the running script is one of those that are loaded at every start.
    pub fn is_loading(&self) -> bool {
        matches!(self.phase(), Phase::Loading { .. })
    }

    /// Waits for the user. While the scripts load there may be no screen yet, and nobody to ask.
    pub fn asking<T>(&self, ask: impl FnOnce() -> T) -> ScriptResult<T> {
        match self.phase() {
            Phase::Loading { .. } => Err(self.only_definitions("waits for the user")),
            Phase::CompilingRule => Err("a rule cannot wait for the user".into()),
            Phase::InNotation => Err("a notation cannot wait for the user".into()),
            Phase::InEntry => Err(refusal_to_entry("wait for the user")),
            Phase::DescribingScreen => {
                Err("a closure that decides how the screen looks cannot wait for the user".into())
            }
            Phase::Playing | Phase::InHook => {
                let answer = self.interpreter.waiting(ask);
                self.interpreter.check_interrupt().map(|()| answer)
            }
        }
    }

    fn only_definitions(&self, action: &str) -> Exception {
        Exception::from(format!(
            "a script that is loaded at every start may only define things, and this {action}. \
             Put that in a menu item or a function, or move the script to {}",
            self.folders().programs().display()
        ))
    }

    /// The game's rule. It fails where [`Context::game`] does.
    pub fn rule(&self) -> ScriptResult<Rule> {
        Ok(self.game()?.rule().clone())
    }

    /// The game, for a verb. Let go of it before calling a closure or the host.
    pub fn game(&self) -> ScriptResult<GameGuard<'_>> {
        match self.phase() {
            Phase::Loading { .. } => Err(self.only_definitions("touches the game")),
            Phase::CompilingRule => Err(
                "a rule sees only its cell and the neighbors, not the game; use cell.at(dx, dy), \
                     cell.x, cell.y or cell.generation"
                    .into(),
            ),
            Phase::InNotation => Err("a notation sees only a rule's text, not the game".into()),
            Phase::InEntry => Err(refusal_to_entry("touch the game")),
            Phase::Playing | Phase::InHook | Phase::DescribingScreen => {
                Ok(self.document.try_game().ok_or("the game is busy")?)
            }
        }
    }

    pub fn apply(&self, action: Action) -> ScriptResult {
        Ok(self.game()?.apply(action)?)
    }

    /// Let go of these before calling a closure or the host.
    pub fn definitions(&self) -> RefMut<'_, Definitions> {
        self.definitions.borrow_mut()
    }

    /// The context for a verb's long work. It stops at the script's deadline, if it has one.
    pub fn task(&self) -> Task {
        self.document.task().until(self.interpreter.watchdog.deadline())
    }

    /// Does a verb's work on the document, if the script may touch the game now.
    pub fn play<T>(
        &self,
        work: impl FnOnce(&Document, &Task) -> Result<T, DocumentError>,
    ) -> ScriptResult<T> {
        drop(self.game()?);
        work(&self.document, &self.task()).or_else(|error| match error {
            DocumentError::Script(failure) => Err(from_failure(failure)),
            error => self.interpreter.check_interrupt().and(Err(error.into())),
        })
    }

    /// The game as it stands, once it has its rule.
    pub fn present(&self) -> ScriptResult<Position> {
        self.play(|document, _| document.present())
    }

    /// Does long work on a copy of some cells, with the game's resources.
    pub fn analyze<T, E: Into<Exception>>(
        &self,
        work: impl FnOnce(Resources, &Task) -> Result<T, E>,
    ) -> ScriptResult<T> {
        let result = work(self.document.share_of_resources(), &self.task());
        self.interpreter.check_interrupt()?;
        result.map_err(Into::into)
    }

    /// Tells the user of long work if that is due. It fails once the work must stop.
    pub fn report(&self, label: &str, fraction: Option<f64>) -> ScriptResult {
        self.task()
            .report(|| Progress::new(label, fraction))
            .or_else(|_| self.interpreter.check_interrupt())
    }

    /// Defines menus or keys. What a program or the Command window defines outlasts a reload.
    pub fn define_controls(&self, define: impl Fn(&mut Controls)) {
        let definitions = &mut *self.definitions();
        define(&mut definitions.controls);
        if !self.is_loading() {
            define(&mut definitions.late_controls);
        }
    }

    pub fn define_guidance(&self, define: impl Fn(&mut Guidance)) {
        let screen = &mut self.definitions().screen;
        define(&mut screen.guidance);
        if !self.is_loading() {
            define(&mut screen.late_guidance);
        }
    }

    pub fn find_theme(&self, name: Option<&str>) -> ScriptResult<Theme> {
        let mut current = self.view_state(|view_state| view_state.theme.clone());
        if current.is_empty() {
            // Without a screen, nothing else takes up a session's theme.
            current = self.document().preferences().remove("theme").unwrap_or_default();
        }
        let themes = &self.definitions().screen.themes;
        name.map_or_else(|| Ok(themes.find_or_default(&current)), |name| themes.find(name))
    }

    pub fn close_panel(&self) {
        self.forget_panel();
        self.host().screen().inspect(|screen| screen.set_panel(None));
    }

    /// Marks explain what a panel says, so they go with it.
    pub fn forget_panel(&self) {
        self.definitions().screen.panel = None;
        self.view_state(|view_state| view_state.marks.clear());
    }

    /// Works on the view state. The screen thread waits meanwhile, so be quick.
    pub fn view_state<T>(&self, work: impl FnOnce(&mut ViewState) -> T) -> T {
        let board = self.game().map(|game| game.board());
        let work = |view_state: &mut ViewState| {
            if let Ok(board) = board
                && board != view_state.board
            {
                view_state.meet(board);
            }
            work(view_state)
        };
        work(&mut self.document().handle.view_state())
    }

    /// The whole of a verb that only changes the view state.
    pub fn change_view_state(&self, change: impl FnOnce(&mut ViewState)) -> ScriptResult {
        self.view_state(change);
        Ok(())
    }
}

fn refusal_to_entry(action: &str) -> Exception {
    format!("an entry works on its cells in plain Rhai, so it cannot {action}").into()
}

/// Wraps a script's error, so that it passes through the document unchanged.
pub fn into_failure(exception: Exception) -> ScriptFailure {
    match exception {
        Exception::Script(error) => error,
        Exception::Native(error) => error,
    }
}

/// Takes back what [`into_failure`] wrapped.
pub fn from_failure(failure: ScriptFailure) -> Exception {
    failure.downcast().map_or_else(Exception::Native, Exception::Script)
}

//! What a front end asks of one document's scripts. Each method loads them first if it needs them.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::embedding::callback::Callback;
use super::embedding::error::ScriptError;
use super::embedding::exception::{ScriptResult, until_exit};
use super::embedding::sources::{Listing, Source};
use super::host::{Host, Standing};
use super::verbs::background::{self, JobCall};
use super::verbs::challenge::race;
use super::verbs::context::{Context, from_failure, into_failure};
use super::verbs::definitions::menus::Handler;
use super::verbs::definitions::rule_files::RuleFileNotes;
use super::verbs::rule_lookup::{follow_notation, follow_rule, name_of_rule_in_use, scripted_rule};
use super::verbs::stamps::{drop_stamp, stamp_text};
use super::{loading, typed_line};
use crate::game::Action;
use crate::pattern::Point;
use crate::rule::{Rule, RuleError, RuleFiles, RuleResolver, words_of_name};
use crate::session::Annotation;
use crate::sys::{Folders, Interrupt};
use crate::theme::Theme;
use crate::ui_model::{CommandId, Interface, PanelEvent, VocabularyEntry};
use crate::workspace::{Document, DocumentError, Launch};

/// The scripts of one document. It is cheap to make and to clone: they load only when first needed.
/// The thread that uses it needs a stack of [`crate::sys::STACK_BYTES`].
#[derive(Clone)]
pub struct Runtime {
    pub(super) context: Rc<Context>,
    /// The user's scripts as they were when last loaded. `None` until then.
    pub(super) listing: Rc<RefCell<Option<Listing>>>,
    load_errors: Rc<RefCell<Vec<ScriptError>>>,
    /// Whether the scripts that define rules were loaded ahead of the others.
    has_rules: Rc<Cell<bool>>,
}

impl Runtime {
    pub fn new(document: Rc<Document>, host: Rc<dyn Host>) -> Self {
        Self {
            context: Context::new(document, host),
            listing: Rc::default(),
            load_errors: Rc::default(),
            has_rules: Rc::default(),
        }
    }

    /// The document that the scripts belong to.
    pub fn document(&self) -> &Document {
        self.context.document()
    }

    pub fn interrupt(&self) -> &Interrupt {
        self.context.interrupt()
    }

    pub fn folders(&self) -> &Folders {
        self.context.folders()
    }

    /// Loads the bundled scripts and the user's, and gives the errors of those that are broken.
    /// Without this call they load when first needed, and the host is warned instead.
    pub fn load(&self) -> Vec<ScriptError> {
        let listing = Listing::of(self.context.folders());
        self.listing.replace(Some(listing.clone()));
        self.load_errors.replace(loading::load(&self.context, &listing.startup()));
        self.load_errors()
    }

    /// The errors of the last load or reload.
    pub fn load_errors(&self) -> Vec<ScriptError> {
        self.load_errors.borrow().clone()
    }

    /// The context, with the scripts loaded.
    pub(super) fn loaded(&self) -> &Context {
        if !self.is_loaded() {
            self.load().iter().for_each(|error| self.context.host().warn(&error.to_string()));
        }
        &self.context
    }

    /// Whether all the scripts of every start have been loaded.
    pub fn is_loaded(&self) -> bool {
        self.listing.borrow().is_some()
    }

    /// The context, able to look up any rule. The menus, keys and help take longer to load than a
    /// short run does, so they are left out unless a user's script might call their functions.
    fn with_rules(&self) -> &Context {
        if !self.is_loaded() && !self.has_rules.replace(true) {
            let listing = Listing::of(self.context.folders());
            let mut paths = listing.startup();
            paths.retain(|path| path == "prelude.rhai" || path.starts_with("rules/"));
            if listing.affects_rules() || !loading::load(&self.context, &paths).is_empty() {
                self.loaded();
            }
        }
        &self.context
    }

    /// Whether a script might give a rule this name. A bundled one is named after its rule.
    fn may_define(&self, name: &str) -> bool {
        let listing = Listing::of(self.context.folders());
        let wanted = words_of_name(&format!("rules/{}.rhai", name.trim()));
        listing.affects_rules()
            || listing.within("rules").iter().any(|path| words_of_name(path) == wanted)
    }

    /// Loads the scripts again. If one is broken, all stay as they were. The Command window's
    /// variables last, and so does whatever it or a program defined. A game whose rule has changed
    /// goes on under the new one.
    pub fn reload(&self) -> Result<(), Vec<ScriptError>> {
        let context = self.loaded();
        let (rule, backup) = (name_of_rule_in_use(context), context.interpreter.back_up());
        let before = rule.as_ref().and_then(|name| scripted_rule(context, name).ok().flatten());
        let in_notation = context.rule().ok().filter(Rule::is_from_notation);
        let old = std::mem::take(&mut *context.definitions());
        let load = || Some(self.load()).filter(|errors| !errors.is_empty()).map_or(Ok(()), Err);
        let reload = || self.document().hooks.reload(load);
        if let Err(errors) = RuleFileNotes::during_reload(&context.rule_files, reload) {
            context.interpreter.restore(backup);
            *context.definitions() = old;
            return Err(errors);
        }
        context.definitions().inherit(old);
        let follow = || match (rule, in_notation) {
            (_, Some(in_use)) if Listing::of(context.folders()).affects_rules() => {
                follow_notation(context, &in_use)
            }
            (Some(name), _) => follow_rule(context, &name, before),
            _ => Ok(()),
        };
        if let Err(error) = context.interpreter.enter(follow) {
            context.host().warn(&format!("The game goes on under its old rule: {error}"));
        }
        Ok(())
    }

    /// Whether the user's scripts were changed, added or removed since they were last loaded.
    pub fn scripts_changed(&self) -> bool {
        self.listing.borrow().clone().unwrap_or_default() != Listing::of(self.context.folders())
    }

    /// The last status other than 0 that a script of the launch gave to `exit`, or else 0.
    pub fn exit_status(&self) -> u8 {
        self.context.interpreter.exit_status()
    }

    /// Runs what was typed in the Command window, and gives its value as text unless it is `()`.
    pub fn eval(&self, code: &str) -> Result<Option<String>, ScriptError> {
        typed_line::run(self.loaded(), code)
    }

    /// Every name that means something in the Command window, sorted.
    pub fn names(&self) -> Vec<String> {
        self.loaded().interpreter.help().names()
    }

    /// Every function and property, for an editor to complete and explain.
    pub fn vocabulary(&self) -> Vec<VocabularyEntry> {
        self.loaded().vocabulary()
    }

    /// The theme of this name, or else the one in use.
    pub fn theme(&self, name: Option<&str>) -> Result<Theme, ScriptError> {
        self.loaded().interpreter.enter(|| self.context.find_theme(name))
    }

    /// Makes a stamp of text that was pasted into the terminal.
    pub fn paste(&self, text: &str) -> Result<(), ScriptError> {
        self.loaded().interpreter.enter(|| stamp_text(&self.context, text))
    }

    /// Asks every closure that decides how the screen looks, and gives the errors of those that fail.
    pub fn interface(&self) -> (Interface, Vec<ScriptError>) {
        let context = self.loaded();
        let (menus, mut errors) = context.menus();
        let defined = context.definitions().screen.clone();
        let (mut hints, topics) = defined.guidance.describe(&context.screen_caller(), &mut errors);
        hints.retain(|hint| !menus.removed_keys.contains(&hint.key));
        let theme = defined.themes.find_or_default(&context.view_state(|view| view.theme.clone()));
        let has_click_hooks = self.document().hooks.count().on_click > 0;
        (Interface { menus, hints, topics, theme, has_click_hooks }, errors)
    }

    /// What the overlays now draw on the board, and the errors of those that have failed.
    pub fn annotations(&self) -> (Vec<Annotation>, Vec<ScriptError>) {
        super::verbs::overlays::annotations(self.loaded())
    }

    /// Runs a menu item or a key. One that is disabled, or has gone, does nothing.
    pub fn invoke(&self, id: &CommandId) -> Result<(), ScriptError> {
        let controls = self.context.definitions().controls.clone();
        self.context.interpreter.enter(|| {
            match controls.handler(&self.context.screen_caller(), id)? {
                Some(Handler::Closure(action)) => self.perform(&action),
                Some(Handler::Screen(_)) | None => Ok(()),
            }
        })
    }

    /// `None` if the background job has no news. Otherwise, any call that its closures are owed.
    pub fn poll_job(&self) -> Option<Option<JobCall>> {
        background::poll(&self.context)
    }

    pub fn call_job_closure(&self, call: JobCall) -> Result<(), ScriptError> {
        self.context.interpreter.enter(|| call.make(&self.context))
    }

    fn perform(&self, action: &Callback) -> ScriptResult {
        until_exit(action.call_as_command(&self.context.interpreter, &mut [])).map(drop)
    }

    /// Replaces the game, history and all, and then runs the launch's scripts and `main`.
    pub fn launch(&self, launch: &Launch, main: Option<Source>) -> Result<(), ScriptError> {
        if main.is_none() && launch.scripts.is_empty() {
            return self.supervise(|| self.document().launch(launch, self));
        }
        let run_scripts = || {
            launch
                .scripts
                .iter()
                .try_for_each(|path| self.loaded().interpreter.run(Source::read(path)?))?;
            main.map_or(Ok(()), |source| self.loaded().interpreter.run(source))
        };
        self.supervise(|| {
            self.document()
                .launch_with_scripts(launch, self, || run_scripts().map_err(into_failure))
        })
    }

    /// Does a document's work, which may call scripts, within the limits on scripts.
    pub fn supervise<T>(
        &self,
        work: impl FnOnce() -> Result<T, DocumentError>,
    ) -> Result<T, ScriptError> {
        self.context.interpreter.enter(|| self.context.play(|_, _| work()))
    }

    /// Runs the Challenge with the scripts at `entries`. `watch` hears the standings before each heat.
    pub fn challenge(
        &self,
        entries: &[PathBuf],
        watch: &mut dyn FnMut(&[Standing]) -> bool,
    ) -> Result<Vec<Standing>, ScriptError> {
        self.loaded().interpreter.enter(|| race(&self.context, entries, watch))
    }

    /// Sets what `args()` gives.
    pub fn set_arguments(&self, arguments: Vec<String>) {
        self.context.arguments.replace(arguments);
    }

    /// Whether one of the interface's errors tells of a closure that was dropped for good.
    pub fn is_about_dropped_closure(&self, error: &ScriptError) -> bool {
        self.context
            .definitions()
            .dropped_closures
            .borrow()
            .values()
            .any(|message| *message == error.message)
    }

    /// A click on a cell drops the stamp if there is one, and otherwise goes to the hooks, the
    /// latest first, until one does not give false. If they all do, it toggles the cell.
    pub fn click(&self, cell: Point) -> Result<(), ScriptError> {
        self.context.interpreter.enter(|| {
            if self.context.view_state(|view_state| view_state.stamp.is_some()) {
                return drop_stamp(&self.context, cell);
            }
            if self.document().hooks.click(cell).map_err(from_failure)? {
                return Ok(());
            }
            let pen = self.context.view_state(|view_state| view_state.pen);
            let state = if self.context.game()?.get(cell) == pen { 0 } else { pen };
            self.context.apply(Action::SetCell { point: cell, state })
        })
    }

    pub fn panel_event(&self, event: PanelEvent) -> Result<(), ScriptError> {
        let actions = self.context.definitions().screen.panel.clone().unwrap_or_default();
        let action = match event {
            PanelEvent::Row(index) => actions.rows.get(index),
            PanelEvent::Button(index) => actions.buttons.get(index),
            PanelEvent::Closed => {
                self.context.forget_panel();
                None
            }
        };
        self.context.interpreter.enter(|| action.map_or(Ok(()), |action| self.perform(action)))
    }
}

/// Resolving a name loads the scripts, since one of them may define it.
impl RuleResolver for Runtime {
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        // Even making an engine takes longer than a short run under a `.rule` file.
        if !self.is_loaded()
            && !self.may_define(name)
            && let Some(rule) = self.files().resolve(name, beside)?
        {
            return Ok(Some(rule));
        }
        self.with_rules().resolve(name, beside)
    }

    fn read_notation(&self, text: &str) -> Result<Option<Rule>, RuleError> {
        self.with_rules().read_notation(text)
    }

    fn files(&self) -> RuleFiles {
        self.context.files()
    }

    fn names(&self) -> Vec<String> {
        self.context.names()
    }
}

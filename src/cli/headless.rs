//! What a command without a screen works with: a document, scripts if it needs them, and a way to
//! be interrupted.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::failure::{CommandResult, Failure};
use super::stdio_host::{Printing, StdioHost};
use crate::engine::EngineKind;
use crate::game::{Game, Settings};
use crate::pattern::{Board, Position};
use crate::rule::{Rule, RuleError, RuleFiles, RuleResolver};
use crate::script::{Runtime, Source};
use crate::sys::{Folders, Interrupt, STACK_BYTES};
use crate::workspace::{Document, DocumentError, DocumentHandle, Launch};

/// After Ctrl+C, work that cannot notice it, such as a read from a terminal, gets about this long.
const GRACE: Duration = Duration::from_millis(250);

/// The script that `foxlife script` runs. A file is read only once Ctrl+C can end a wait for it.
pub enum MainScript {
    Code(String),
    File(PathBuf),
}

pub struct Headless {
    pub document: Rc<Document>,
    pub host: Rc<StdioHost>,
    /// Made only for a script, a theme, or a rule that is not a native rulestring.
    runtime: OnceCell<Runtime>,
}

impl Headless {
    fn new(settings: Settings, printing: Printing, interrupt: &Interrupt) -> CommandResult<Self> {
        let settings = Settings { engine: EngineKind::Auto, ..settings };
        let blank = Game::new(Position::empty(Board::CLASSIC), settings)?;
        let host = Rc::new(StdioHost::new(printing, interrupt, settings.resources));
        let handle = DocumentHandle::new(Folders::locate(), interrupt.clone());
        let document = Document::new(blank, handle, host.clone(), None);
        Ok(Self { document, host, runtime: OnceCell::new() })
    }

    pub fn runtime(&self) -> &Runtime {
        self.runtime.get_or_init(|| Runtime::new(self.document.clone(), self.host.clone()))
    }

    /// Does work that may fire the hooks of scripts, within the limits on scripts if any have run.
    pub fn with_hooks<T>(
        &self,
        work: impl FnOnce(&Document) -> Result<T, DocumentError>,
    ) -> CommandResult<T> {
        let result = match self.runtime.get().filter(|runtime| runtime.is_loaded()) {
            Some(runtime) => runtime.supervise(|| work(&self.document)).map_err(Failure::from),
            None => work(&self.document).map_err(|error| self.failure(error)),
        };
        self.document.task().reset();
        result
    }

    /// After Ctrl+C any error counts as the interruption, whichever type it has come wrapped in.
    pub fn failure(&self, error: impl Into<Failure>) -> Failure {
        if self.document.handle.interrupt.is_raised() { Failure::Interrupted } else { error.into() }
    }

    fn launch(&self, launch: &Launch, main: Option<(MainScript, Vec<String>)>) -> CommandResult {
        if main.is_none() && launch.scripts.is_empty() {
            self.document.launch(launch, self).map_err(|error| self.failure(error))?;
            // A result must not depend on whether the rule's name made the scripts load.
            self.document.hooks.clear();
            return Ok(());
        }
        let (main, arguments) = main.unzip();
        self.runtime().set_arguments(arguments.unwrap_or_default());
        let main = match main {
            Some(MainScript::Code(code)) => Some(Source::typed("-e", &code)),
            Some(MainScript::File(path)) => {
                Some(Source::read_or_example(&path, &self.document.handle.folders)?)
            }
            None => None,
        };
        Ok(self.runtime().launch(launch, main)?)
    }
}

/// A native rulestring is read without asking, so it starts no script.
impl RuleResolver for Headless {
    fn resolve(&self, name: &str, beside: Option<&Path>) -> Result<Option<Rule>, RuleError> {
        self.runtime().resolve(name, beside)
    }

    fn read_notation(&self, text: &str) -> Result<Option<Rule>, RuleError> {
        self.runtime().read_notation(text)
    }

    fn files(&self) -> RuleFiles {
        RuleFiles::new(&self.document.handle.folders)
    }

    fn names(&self) -> Vec<String> {
        self.runtime.get().map(RuleResolver::names).unwrap_or_default()
    }
}

/// Starts a game and hands it to `work`. `main` is a script to run after the launch's own, with
/// its arguments.
pub fn play(
    launch: Launch,
    main: Option<(MainScript, Vec<String>)>,
    printing: Printing,
    work: impl FnOnce(&Headless) -> CommandResult + Send + 'static,
) -> CommandResult {
    interruptibly(move |interrupt| {
        let headless = Headless::new(launch.settings, printing, interrupt)?;
        let result = headless.launch(&launch, main).and_then(|()| work(&headless));
        let result = result.and(match headless.runtime.get().map_or(0, Runtime::exit_status) {
            0 => Ok(()),
            status => Err(Failure::Exit(status)),
        });
        let result = headless.host.finish().and(result);
        // The system takes the memory back much faster than a large game can be taken apart.
        std::mem::forget(headless);
        result
    })
}

/// Runs `work` on a thread with stack enough for scripts. Ctrl+C raises its interrupt.
pub fn interruptibly(
    work: impl FnOnce(&Interrupt) -> CommandResult + Send + 'static,
) -> CommandResult {
    let interrupt = Interrupt::default();
    interrupt.raise_on_ctrl_c()?;
    let (sender, receiver) = mpsc::channel();
    let theirs = interrupt.clone();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work(&theirs)))?;
    loop {
        let was_raised = interrupt.is_raised();
        match receiver.recv_timeout(GRACE) {
            Ok(Err(Failure::Error(_))) | Err(RecvTimeoutError::Timeout) if was_raised => {
                return Err(Failure::Interrupted);
            }
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Failure::unfinished());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_under_a_rulestring_runs_without_the_script_runtime() {
        let rule = Some("B36/S23:T20,20".into());
        let launch = Launch { file: Some("library:glider".into()), rule, ..Launch::default() };
        let headless =
            Headless::new(launch.settings, Printing::Aside, &Interrupt::default()).unwrap();
        headless.launch(&launch, None).unwrap();
        headless.with_hooks(|document| document.advance(&100u8.into(), document.task())).unwrap();
        let mut game = headless.document.game();
        assert_eq!((game.population(), game.generation().clone()), (5u8.into(), 100u8.into()));
        assert!(headless.runtime.get().is_none());
    }

    #[test]
    fn ctrl_c_is_an_interruption_without_the_script_runtime_too() {
        let interrupt = Interrupt::default();
        let headless = Headless::new(Settings::default(), Printing::Aside, &interrupt).unwrap();
        interrupt.raise();
        let result = headless.with_hooks(|document| document.advance(&1u8.into(), document.task()));
        assert!(matches!(result, Err(Failure::Interrupted)), "{result:?}");
    }
}

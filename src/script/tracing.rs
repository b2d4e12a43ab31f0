//! What a front end asks of a document's debugger.

use rand_xoshiro::Xoshiro256StarStar;

use super::embedding::debugger::view::{DebuggerEdit, TraceState, TraceView};
use super::embedding::debugger::{Debugger, LastStack, TraceMode};
use super::embedding::error::ScriptError;
use super::embedding::interpreter::Retry;
use super::embedding::phase::Phase;
use super::runtime::Runtime;
use super::verbs::rule_tracing::{CellDecision, decide_cell, trace_cell, trace_sample};
use crate::pattern::Point;
use crate::workspace::SavedHooks;

/// What a command started from, so that it can be run again in the same way.
pub struct RestartPoint {
    random: Xoshiro256StarStar,
    hooks: SavedHooks,
    /// Whether the command has changed the game, so that one undo takes it back.
    pub has_changed_game: bool,
}

impl Runtime {
    fn debugger(&self) -> &Debugger {
        &self.context.interpreter.linker.debugger
    }

    pub fn trace_state(&self) -> TraceState {
        self.debugger().state()
    }

    /// What Trace and Debug show, if that has changed since the last call. Watched expressions may
    /// depend on the game, so say whether that may have changed.
    pub fn new_trace_view(&self, may_game_differ: bool) -> Option<TraceView> {
        let is_stopped = matches!(self.trace_state(), TraceState::Suspended | TraceState::Failed);
        let is_new = self.debugger().take_change() || may_game_differ && is_stopped;
        is_new.then(|| self.debugger().view())
    }

    pub fn edit_debugger(&self, edit: DebuggerEdit) {
        self.debugger().edit(edit);
    }

    /// Stops showing a script at its failing line. Returns whether one was shown.
    pub fn dismiss_failure(&self) -> bool {
        self.debugger().dismiss_failure()
    }

    /// The lines of the game's rule that decide a cell, and their result. `None` unless the rule
    /// was compiled from a closure. It stops nowhere, prints nothing and changes nothing.
    pub fn decide_cell(&self, cell: Point) -> Result<Option<CellDecision>, ScriptError> {
        self.loaded().interpreter.enter(|| decide_cell(&self.context, cell))
    }

    /// Steps through the game's rule for a cell.
    pub fn trace_rule(&self, cell: Point) -> Result<(), ScriptError> {
        self.loaded().interpreter.enter(|| trace_cell(&self.context, cell))
    }

    /// Take one before a command.
    pub fn restart_point(&self) -> RestartPoint {
        let (random, hooks) = (self.context.random.borrow().clone(), self.document().hooks.save());
        RestartPoint { random, hooks, has_changed_game: false }
    }

    /// Whether [`Runtime::suspend_at`] has something to show for a recent error.
    pub fn can_suspend_at(&self, error: &ScriptError) -> bool {
        let failure = self.context.interpreter.failure(error);
        self.context.compiler.closures.borrow().failure(&error.message).is_some()
            || failure.is_some_and(|it| it.retry.is_some() || stack_at(it.stack, error).is_some())
    }

    /// Shows a recent error in the debugger. A rule that failed is traced on the cell for which it
    /// did. A script that had no debugger is run again with it, from `start` if that is known.
    pub fn suspend_at(
        &self,
        error: &ScriptError,
        start: Option<RestartPoint>,
    ) -> Result<(), ScriptError> {
        let interpreter = &self.context.interpreter;
        let failed_rule = self.context.compiler.closures.borrow().failure(&error.message);
        if let Some((closure, sample)) = failed_rule {
            let trace =
                || trace_sample(&self.context, closure, sample, "a cell for which it fails");
            return interpreter.enter(trace);
        }
        let Some(failure) = interpreter.failure(error) else { return Ok(()) };
        let (error, stack) = match (stack_at(failure.stack, error), failure.retry) {
            (None, Some((phase, retry))) => {
                let Err(again) = self.run_again(phase, &retry, start) else {
                    self.context.host().say("The script was run again, and did not fail this time");
                    return Ok(());
                };
                let stack = interpreter.failure(&again).and_then(|it| stack_at(it.stack, &again));
                (again, stack)
            }
            (stack, _) => (error.clone(), stack),
        };
        let Some(stack) = stack.filter(|_| !error.is_interruption) else { return Err(error) };
        self.debugger().show_failure(stack, error.message);
        Ok(())
    }

    fn run_again(
        &self,
        phase: Phase,
        retry: &Retry,
        start: Option<RestartPoint>,
    ) -> Result<(), ScriptError> {
        let (context, document) = (&self.context, self.document());
        let run = || context.interpreter.phase.during(phase, || retry(&context.interpreter));
        context.interpreter.enter(|| {
            self.debugger().set_mode(TraceMode::Observe);
            match (phase, start) {
                // Whatever it defines this time is forgotten.
                (Phase::Loading { .. }, _) => {
                    let (hooks, definitions) =
                        (document.hooks.save(), context.definitions().clone());
                    let result = run();
                    *context.definitions() = definitions;
                    document.hooks.restore(hooks);
                    return result;
                }
                // It runs at the generation at which it failed.
                (Phase::InHook, _) => return document.hooks.as_hook(run),
                (_, Some(RestartPoint { random, hooks, has_changed_game })) => {
                    context.random.replace(random);
                    document.hooks.restore(hooks);
                    if has_changed_game {
                        context.game()?.undo(&context.task())?;
                    }
                }
                (_, None) => {}
            }
            run()
        })
    }
}

/// The stack, if it reaches the script in which the error is.
fn stack_at(stack: Option<LastStack>, error: &ScriptError) -> Option<LastStack> {
    stack.filter(|stack| error.location.as_ref().is_some_and(|at| stack.ends_in(&at.file)))
}

//! What a front end asks of a document's debugger.

use super::embedding::debugger::view::{DebuggerEdit, TraceState, TraceView};
use super::embedding::debugger::{Debugger, LastStack, TraceMode};
use super::embedding::error::ScriptError;
use super::embedding::interpreter::Retry;
use super::embedding::phase::Phase;
use super::runtime::Runtime;
use super::verbs::context::StartingState;
use super::verbs::rule_tracing::{CellDecision, decide_cell, trace_cell, trace_sample};
use crate::pattern::Point;
use crate::workspace::SavedHooks;

/// What a command started from, so that it can be run again in the same way.
pub struct RestartPoint {
    state: StartingState,
    hooks: SavedHooks,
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
        RestartPoint { state: self.context.starting_state(), hooks: self.document().hooks.save() }
    }

    /// Whether [`Runtime::suspend_at`] has something to show for a recent error.
    pub fn can_suspend_at(&self, error: &ScriptError, start: Option<&RestartPoint>) -> bool {
        let failure = self.context.interpreter.failure(error);
        let can_run_again = |(phase, _)| {
            matches!(phase, Phase::Loading { .. }) || self.state_to_restore(phase, start).is_some()
        };
        self.context.compiler.closures.borrow().failure(&error.message).is_some()
            || failure.is_some_and(|it| {
                it.retry.is_some_and(can_run_again) || stack_at(it.stack, error).is_some()
            })
    }

    /// Shows a recent error in the debugger. A rule that failed is traced on the cell for which it
    /// did. A script that had no debugger is run again with it, from `start`.
    /// Ask [`Runtime::can_suspend_at`] first.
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

    /// What a script that failed in `phase` had started from, if the game can return there.
    fn state_to_restore(
        &self,
        phase: Phase,
        start: Option<&RestartPoint>,
    ) -> Option<StartingState> {
        let state = match phase {
            Phase::InHook => self.context.failed_hook_start.borrow().clone(),
            _ => start.map(|start| start.state.clone()),
        };
        state.filter(|state| self.document().game().can_return_to(state.game))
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
            if let Phase::Loading { .. } = phase {
                // Whatever it defines this time is forgotten.
                let (hooks, definitions) = (document.hooks.save(), context.definitions().clone());
                let result = run();
                *context.definitions() = definitions;
                document.hooks.restore(hooks);
                return result;
            }
            let state = self.state_to_restore(phase, start.as_ref());
            let state = state.ok_or("the game cannot go back to where the script began")?;
            context.game()?.return_to(state.game, &context.task())?;
            context.random.replace(state.random);
            if phase == Phase::InHook {
                return document.hooks.as_hook(run);
            } else if let Some(start) = start {
                document.hooks.restore(start.hooks);
            }
            run()
        })
    }
}

/// The stack at the error's line, if it reaches the script in which the error is.
fn stack_at(stack: Option<LastStack>, error: &ScriptError) -> Option<LastStack> {
    let at = error.location.as_ref()?;
    stack.filter(|stack| stack.ends_in(&at.file)).map(|stack| stack.at_line(at.line))
}

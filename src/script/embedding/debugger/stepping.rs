//! Follows a traced script from node to node, and decides where it stops.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

use std::rc::Rc;

use rhai::debugger::DebuggerEvent;
use rhai::{ASTNode, Dynamic, EvalAltResult, EvalContext, Expr, Position, Stmt};

use super::frame::{TracedFrame, Variables};
use super::view::Resumption;
use super::{CommandTrace, Debugger, StoppedScript, TraceMode};
use crate::script::embedding::exception::RhaiResult;
use crate::script::embedding::phase::Phase;
use crate::script::embedding::steps::{first_line, step_id};
use crate::sys::{Interrupted, excerpt};

/// Any statement may fail, so the variables are copied before each. Once so many values have been
/// copied since the last stop, only the start of each variable is, which keeps the cost linear.
const MAX_VALUES_COPIED_WHOLE: usize = 250_000;
const SHORTENED_VALUES: usize = 100;

impl Debugger {
    /// Hears of a node that a traced script has reached, or of a function that has ended.
    pub(super) fn follow(
        &self,
        context: &EvalContext,
        event: DebuggerEvent,
        node: ASTNode,
    ) -> RhaiResult {
        let depth = context.debugger().map_or(0, |state| state.call_stack().len());
        let is_new_step = match event {
            DebuggerEvent::Start | DebuggerEvent::Step => {
                self.command.borrow_mut().reach(context, node, depth, self.phase.get())
            }
            DebuggerEvent::FunctionExitWithValue(_) => {
                self.command.borrow_mut().return_from(depth);
                false
            }
            _ => false,
        };
        let is_watched = is_new_step && self.watches.borrow().iter().any(|it| it.stops_on_change);
        if is_watched || calls_suspend(node) {
            self.command.borrow_mut().complete_variables(context, depth);
        }
        let Some(message) = is_new_step.then(|| self.reason_to_stop()).flatten() else {
            return Ok(());
        };
        self.command.borrow_mut().complete_variables(context, depth);
        self.stop(message)
    }

    /// Stops the running script at its present line, if it has the debugger and may stop.
    pub fn suspend(&self) -> RhaiResult {
        let command = self.command.borrow();
        let can_stop = command.mode != TraceMode::Observe
            && !command.frames.is_empty()
            && command.rule_script.is_none()
            && matches!(self.phase.get(), Phase::Playing | Phase::InHook);
        drop(command);
        match can_stop {
            true => self.watchdog.uncharged(|| self.stop("Stopped by suspend()".into())),
            false => Ok(()),
        }
    }

    /// What to tell the user, if the script is to stop at the step that it has just reached.
    fn reason_to_stop(&self) -> Option<String> {
        let (mode, frame, depth) = {
            let command = self.command.borrow();
            (command.mode, command.frames.last()?.clone(), command.frames.len())
        };
        if mode == TraceMode::Observe {
            return None;
        }
        let change = self.changed_watch(&frame);
        let source = &frame.unit.steps().source;
        let is_breakpoint = self.breakpoints.borrow_mut().lines(source).contains(&frame.line);
        let is_due = matches!(mode, TraceMode::StopWithin(most) if depth <= most);
        let planned = || is_due.then(|| self.command.borrow().message.clone());
        let breakpoint = || is_breakpoint.then(|| format!("Breakpoint at line {}", frame.line));
        change.or_else(planned).or_else(breakpoint)
    }

    /// Words for a watch that the script is to stop for, if its value has changed.
    fn changed_watch(&self, frame: &TracedFrame) -> Option<String> {
        let mut message = None;
        let count = self.watches.borrow().len();
        for index in (0..count).filter(|&index| self.watches.borrow()[index].stops_on_change) {
            let expression = self.watches.borrow()[index].expression.clone();
            // Going out of scope is no change.
            let Ok(new) = self.value_of(frame, &expression, usize::MAX) else { continue };
            let old = self.watches.borrow_mut()[index].last_value.replace(new.clone());
            if let Some(old) = old.filter(|old| *old != new) {
                let (old, new) = (excerpt(&old), excerpt(&new));
                message = Some(format!("{expression} changed from {old} to {new}"));
            }
        }
        message
    }

    /// Shows the script where it is, and waits for the user.
    fn stop(&self, message: String) -> RhaiResult {
        let Some(wait) = self.wait.get() else { return Ok(()) };
        let stack = self.command.borrow().stack();
        let depth = stack.frames.len();
        self.command.borrow_mut().has_stopped = true;
        self.command.borrow_mut().copied_values = 0;
        self.failed.take();
        self.stops.borrow_mut().push(StoppedScript { stack, message, selected: 0 });
        self.stop_count.update(|count| count + 1);
        self.has_changed.set(true);
        scopeguard::defer! {
            self.stops.borrow_mut().pop();
            self.has_changed.set(true);
        }
        // Other scripts may run meanwhile, and this one's limits are not theirs.
        let unlimited = || self.watchdog.within_own_steps(u64::MAX, wait);
        let resumption =
            self.phase.during(Phase::Playing, || self.watchdog.within_time(None, unlimited));
        let (mode, ending) = match resumption {
            Resumption::Step => (TraceMode::STEP, "Finished"),
            Resumption::Over => (TraceMode::StopWithin(depth), "Finished"),
            Resumption::Out => (TraceMode::StopWithin(depth - 1), "Finished"),
            Resumption::Resume => (TraceMode::RESUME, "Finished"),
            Resumption::Cancel => (TraceMode::RESUME, "Canceled"),
        };
        self.set_mode(mode);
        self.last_message.replace(ending.into());
        if resumption == Resumption::Cancel {
            self.watchdog.note(Interrupted.into());
            return Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into());
        }
        Ok(())
    }
}

impl CommandTrace {
    /// Moves on to a node, at this depth of Rhai's call stack. Returns whether that begins a step:
    /// another line, or the same one again in a loop.
    fn reach(&mut self, context: &EvalContext, node: ASTNode, depth: usize, phase: Phase) -> bool {
        let Some((unit, outer_frames)) = self.entered.last().cloned() else { return false };
        let steps = unit.steps();
        // Rhai reports the start of a function as an empty statement.
        let is_call = matches!(node, ASTNode::Stmt(Stmt::Noop(_)));
        if self.rule_script.is_some()
            && !is_call
            && let Some(line) = first_line(node, &unit.positions)
            && !self.visited.iter().any(|it| it.1 == line && it.0.name == steps.source.name)
        {
            self.visited.push((steps.source.clone(), line));
        }
        let has_ended = |frame: &mut TracedFrame| frame.depth > depth;
        while self.frames.len() > outer_frames && self.frames.pop_if(has_ended).is_some() {}
        if !steps.begins_at(node) {
            return false;
        }
        let Some(line) = first_line(node, &unit.positions) else { return false };
        let is_copied_whole = self.copied_values < MAX_VALUES_COPIED_WHOLE;
        let mut copy_variables = || {
            let limit = if is_copied_whole { usize::MAX } else { SHORTENED_VALUES };
            let variables = Variables::of(context, limit);
            self.copied_values += variables.size;
            Rc::new(variables)
        };
        let (step, own) = (step_id(node), self.frames[outer_frames..].last_mut());
        let open_index = matches!(node, ASTNode::Expr(Expr::Index(..))).then_some(step);
        let Some(frame) = own.filter(|frame| frame.depth == depth) else {
            let call = context.debugger().and_then(|state| state.call_stack().last());
            let function = call.map(|call| call.fn_name.clone()).unwrap_or_default();
            let (unit, variables) = (unit.clone(), copy_variables());
            let frame =
                TracedFrame { unit, function, depth, line, step, open_index, phase, variables };
            self.frames.push(frame);
            self.ended = None;
            return true;
        };
        if frame.open_index.take_if(|open| *open == step).is_some() {
            return false;
        }
        self.ended = None;
        frame.open_index = open_index.or(frame.open_index);
        frame.variables = copy_variables();
        let is_new = line != frame.line || step == frame.step;
        if is_new {
            (frame.line, frame.step) = (line, step);
        }
        is_new
    }

    /// Copies the whole of the innermost call's variables, if some were shortened.
    fn complete_variables(&mut self, context: &EvalContext, depth: usize) {
        let frame = self.frames.last_mut().filter(|frame| frame.depth == depth);
        if let Some(frame) = frame.filter(|frame| !frame.variables.shortened.is_empty()) {
            frame.variables = Variables::of(context, usize::MAX).into();
        }
    }

    /// Drops the frame of a function that has returned, unless control entered its script there.
    fn return_from(&mut self, depth: usize) {
        let kept = self.entered.last().map_or(0, |(_, outer_frames)| outer_frames + 1);
        while self.frames.len() > kept && self.frames.pop_if(|it| it.depth >= depth).is_some() {}
    }
}

fn calls_suspend(node: ASTNode) -> bool {
    matches!(
        node,
        ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _))
            if call.name == "suspend"
    )
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    use super::super::view::TraceState;
    use super::*;
    use crate::script::embedding::watchdog::Watchdog;
    use crate::sys::Interrupt;

    #[test]
    fn a_panic_during_a_suspension_leaves_no_script_stopped() {
        let watchdog = Watchdog::new(&Interrupt::default(), 1 << 30);
        let debugger = Debugger::new(watchdog.into(), Default::default());
        debugger.wait_with(|| resume_unwind(Box::new(())));
        let stop = || drop(debugger.command(|| debugger.stop(String::new())));
        assert!(catch_unwind(AssertUnwindSafe(stop)).is_err());
        assert_eq!(debugger.state(), TraceState::Idle);
    }
}

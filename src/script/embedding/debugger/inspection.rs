//! Describes a stopped script for the Trace and Debug windows, and takes the user's changes.

use std::rc::Rc;
use std::time::Duration;

use super::frame::TracedFrame;
use super::values::spelled;
use super::view::{CallView, DebuggerEdit, TraceState, TraceView, WatchView};
use super::{Debugger, LastStack, StoppedScript, Watch};
use crate::script::embedding::exception::{CLOSING, Exception};
use crate::script::embedding::saved_variables::SavedVariables;
use crate::script::embedding::unit::Unit;
use crate::script::embedding::watchdog::Stop;
use crate::sys::with_value;

/// No window is wider than this.
const MAX_SHOWN_BYTES: usize = 500;
/// A watched expression is evaluated at every step, so it may take only a moment.
const MAX_WATCH_STEPS: u64 = 200_000;
/// For one that spends its time in verbs such as `evolve`, and so takes few steps.
const MAX_WATCH_TIME: Duration = Duration::from_secs(3);
const TOO_SLOW: &str = "this takes too long to watch";

impl Debugger {
    /// Whether the view has changed since the last call, other than by a change to the game.
    pub fn take_change(&self) -> bool {
        self.has_changed.take()
    }

    pub fn state(&self) -> TraceState {
        if self.failed.borrow().is_some() {
            TraceState::Failed
        } else if !self.stops.borrow().is_empty() {
            TraceState::Suspended
        } else if self.command.borrow().has_stopped {
            TraceState::Running
        } else {
            TraceState::Idle
        }
    }

    /// Shows a script as it was when it failed.
    pub fn show_failure(&self, stack: LastStack, message: String) {
        self.last_message.replace(message.clone());
        self.failed.replace(Some(StoppedScript { stack, message, selected: 0 }));
        self.stop_count.update(|count| count + 1);
        self.has_changed.set(true);
    }

    /// Stops showing a failed script. Returns whether one was shown.
    pub fn dismiss_failure(&self) -> bool {
        self.has_changed.update(|has_changed| has_changed || self.failed.borrow().is_some());
        self.failed.take().is_some()
    }

    /// The same, and stops telling of its error, since it may have been mended.
    pub fn forget_failure(&self) {
        if self.dismiss_failure() {
            self.last_message.take();
        }
    }

    /// Says how the script that was traced has ended.
    pub fn set_ending(&self, message: String) {
        self.last_message.replace(message);
    }

    pub fn edit(&self, edit: DebuggerEdit) {
        self.has_changed.set(true);
        match edit {
            DebuggerEdit::ToggleBreakpoint(line) => {
                if let Some(source) = &*self.last_source.borrow() {
                    self.breakpoints.borrow_mut().toggle(source, line);
                }
            }
            DebuggerEdit::ClearBreakpoints => self.breakpoints.borrow_mut().clear(),
            DebuggerEdit::SelectCall(index) => drop(self.with_shown(|shown| {
                shown.selected = index.min(shown.stack.frames.len().saturating_sub(1));
            })),
            DebuggerEdit::AddWatch(expression) => {
                self.slow_watches.borrow_mut().retain(|slow| *slow != expression);
                self.watch(&expression, |_| ());
            }
            DebuggerEdit::RemoveWatch(expression) => {
                self.watches.borrow_mut().retain(|watch| watch.expression != expression);
            }
            DebuggerEdit::ToggleStopOnChange(expression) => {
                let value = |frame| self.value_of(&frame, &expression, usize::MAX).ok();
                let now = self.selected_frame().filter(|_| self.state() == TraceState::Suspended);
                let now = now.and_then(value);
                self.watch(&expression, |watch| {
                    (watch.stops_on_change, watch.last_value) = (!watch.stops_on_change, now);
                });
            }
        }
    }

    /// Changes the watch on an expression, after adding it if there is none.
    fn watch(&self, expression: &str, change: impl FnOnce(&mut Watch)) {
        let watches = &mut *self.watches.borrow_mut();
        let index = watches.iter().position(|watch| watch.expression == expression);
        let index = index.unwrap_or_else(|| {
            let expression = expression.into();
            watches.push(Watch { expression, stops_on_change: false, last_value: None });
            watches.len() - 1
        });
        change(&mut watches[index]);
    }

    /// Evaluates the watched expressions, which may call the script's functions.
    pub fn view(&self) -> TraceView {
        let (state, stop_count) = (self.state(), self.stop_count.get());
        let mut view = TraceView { state, stop_count, ..TraceView::default() };
        if state == TraceState::Idle {
            view.message = self.last_message.borrow().clone();
        }
        let mut cell_rows = Vec::new();
        self.with_shown(|shown| {
            let call = |frame: &TracedFrame| CallView {
                name: frame.name(),
                file: frame.unit.source.name.clone(),
                line: frame.line,
            };
            view.calls = shown.stack.frames.iter().rev().map(call).collect();
            (view.message, view.selected_call) = (shown.message.clone(), shown.selected);
            cell_rows.clone_from(&shown.stack.cell_rows);
        });
        let frame = self.selected_frame();
        let engines = self.engines.borrow().upgrade();
        if let Some((frame, engines)) = frame.as_ref().zip(engines) {
            self.last_source.replace(Some(frame.unit.steps().source.clone()));
            let row = |(name, value): &(String, _)| {
                let note = if frame.variables.shortened.contains(name) { "(start) " } else { "" };
                (name.clone(), format!("{note}{}", spelled(&engines.plain, value, MAX_SHOWN_BYTES)))
            };
            view.variables = frame.variables.values.iter().map(row).chain(cell_rows).collect();
        }
        view.source = self.last_source.borrow().clone();
        if let Some(source) = &view.source {
            view.breakpoints.clone_from(self.breakpoints.borrow_mut().lines(source));
        }
        for watch in self.watches.borrow().iter() {
            let (expression, stops_on_change) = (watch.expression.clone(), watch.stops_on_change);
            let value = frame.as_ref().map(|it| self.value_of(it, &expression, MAX_SHOWN_BYTES));
            view.watches.push(WatchView { expression, value, stops_on_change });
        }
        view
    }

    fn with_shown<T>(&self, work: impl FnOnce(&mut StoppedScript) -> T) -> Option<T> {
        self.failed.borrow_mut().as_mut().or(self.stops.borrow_mut().last_mut()).map(work)
    }

    fn selected_frame(&self) -> Option<TracedFrame> {
        self.with_shown(|shown| shown.stack.frames.iter().nth_back(shown.selected).cloned())?
    }

    /// The value of an expression in a frame, cut short after `limit` bytes, or why it has none.
    pub(super) fn value_of(
        &self,
        frame: &TracedFrame,
        expression: &str,
        limit: usize,
    ) -> Result<String, String> {
        if self.slow_watches.borrow().iter().any(|slow| slow == expression) {
            return Err(TOO_SLOW.into());
        }
        let engines = self.engines.borrow().upgrade().ok_or(CLOSING)?;
        let evaluate = || {
            let value = frame.evaluate(&engines.plain, expression);
            value.map(|value| spelled(&engines.plain, &value, limit))
        };
        let limited = || self.watchdog.within_own_steps(MAX_WATCH_STEPS, evaluate);
        let timed = || self.watchdog.within_time(Some(MAX_WATCH_TIME), limited);
        let watched = || self.watchdog.watch(|| self.phase.during(frame.phase, timed));
        // Constants and modules are not copied, so what their closures change is put back.
        self.saved_by_watch.replace(vec![(frame.unit.clone(), frame.save_variables())]);
        scopeguard::defer! {
            self.saved_by_watch.take().iter().rev().for_each(|(_, saved)| saved.restore());
        }
        match with_value(&self.is_evaluating_watch, true, watched) {
            (_, Some(Stop::TooSlow)) => {
                self.slow_watches.borrow_mut().push(expression.into());
                Err(TOO_SLOW.into())
            }
            (_, Some(stop)) => Err(stop.to_string()),
            (result, None) => result.map_err(|error| Exception::Script(error).message()),
        }
    }

    /// Saves the variables of a script that a watched expression is about to call.
    pub(super) fn save_from_watch(&self, unit: &Rc<Unit>) {
        let all = &mut *self.saved_by_watch.borrow_mut();
        if !all.iter().any(|(known, _)| Rc::ptr_eq(known, unit)) {
            let mut saved = SavedVariables::unlimited();
            unit.save_variables(&mut saved);
            all.push((unit.clone(), saved));
        }
    }
}

//! Remembers the latest errors, with what is needed to show each in the debugger.

use std::collections::VecDeque;

use super::debugger::LastStack;
use super::error::ScriptError;
use super::phase::Phase;

/// One reload can fail in several scripts.
const MAX_FAILURES: usize = 8;

/// A command that ended with an error. `R` runs the outermost of the user's scripts in it again.
#[derive(Clone)]
pub struct FailedCommand<R> {
    pub error: ScriptError,
    /// Only if the script had the debugger.
    pub stack: Option<LastStack>,
    /// With the phase in which it ran.
    pub retry: Option<(Phase, R)>,
}

pub struct FailedCommands<R>(VecDeque<FailedCommand<R>>);

impl<R: Clone> FailedCommands<R> {
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    pub fn add(&mut self, failure: FailedCommand<R>) {
        self.0.push_front(failure);
        self.0.truncate(MAX_FAILURES);
    }

    /// The latest that failed at the same place as `error`.
    pub fn find(&self, error: &ScriptError) -> Option<FailedCommand<R>> {
        self.0.iter().find(|failure| failure.error.location == error.location).cloned()
    }
}

//! What the running script is for, which limits what it may do.

use std::cell::Cell;
use std::rc::Rc;

use crate::sys::with_value;

/// Why a script is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// The user asked for it, so it may do anything.
    #[default]
    Playing,
    /// It is one of the scripts that are loaded at every start.
    Loading {
        is_bundled: bool,
    },
    CompilingRule,
    /// It is a notation's closure, or the top level of a script in the folder of notations.
    InNotation,
    InHook,
    /// It is an entry in the Challenge, which may call no verb.
    InEntry,
    /// Giving the screen a label, a tick or the like, which the user has not asked for.
    DescribingScreen,
}

/// The phase of an interpreter's running script. Its clones share it.
#[derive(Clone, Default)]
pub struct CurrentPhase(Rc<Cell<Phase>>);

impl CurrentPhase {
    pub fn get(&self) -> Phase {
        self.0.get()
    }

    /// Does work in `phase`, and then returns to the phase before.
    pub fn during<T>(&self, phase: Phase, work: impl FnOnce() -> T) -> T {
        with_value(&self.0, phase, work)
    }
}

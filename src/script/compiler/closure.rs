//! A rule as a script gives it.

use crate::script::embedding::callback::Callback;

/// How a rule's closure takes its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClosureForm {
    /// `|alive, neighbors|`
    Counted,
    /// `|cell|`
    Cell,
}

/// A closure that gives the next state of a cell, in a rule with so many states.
#[derive(Clone)]
pub struct RuleClosure {
    pub states: u16,
    pub form: ClosureForm,
    pub closure: Callback,
}

//! A rule as a script gives it.

use rhai::Dynamic;

use crate::script::embedding::callback::Callback;
use crate::script::embedding::values::describe;

/// How a rule's closure takes its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ClosureForm {
    /// `|alive, neighbors|`
    Counted,
    /// `|cell|`
    Cell,
    /// `|block|`, which is `[nw, ne, sw, se]`, and gives the same.
    Block,
}

/// A closure that gives the next state of a cell, in a rule with so many states.
#[derive(Clone)]
pub struct RuleClosure {
    pub states: u16,
    pub form: ClosureForm,
    pub closure: Callback,
}

impl RuleClosure {
    /// The state that the closure means by `value`. The error follows the rule's name.
    pub fn state_of(&self, value: &Dynamic) -> Result<u8, String> {
        let truth = value.as_bool().ok().filter(|_| self.states == 2);
        match truth.map(i64::from).or(value.as_int().ok()) {
            Some(state) if (0..i64::from(self.states)).contains(&state) => Ok(state as u8),
            _ if value.is_string() => Err(format!(
                "{}, not {}; a state is its place in the list, from 0",
                self.must_give_state(),
                describe(value)
            )),
            _ => Err(format!("{}, not {}", self.must_give_state(), describe(value))),
        }
    }

    /// What is asked of the closure's result, in words that follow the rule's name.
    pub fn must_give_state(&self) -> String {
        match self.states {
            2 => "must give true, false, 0 or 1".into(),
            states => format!("must give a state from 0 to {}", states - 1),
        }
    }

    /// The block that the closure means by `value`. The error follows the rule's name.
    pub fn block_of(&self, value: &Dynamic) -> Result<[u8; 4], String> {
        let wrong = |given: String| format!("must give a block, [nw, ne, sw, se], not {given}");
        let items = value.as_array_ref().map_err(|_| wrong(describe(value)))?;
        let states: Vec<u8> =
            items.iter().map(|item| self.state_of(item)).collect::<Result<_, _>>()?;
        states.try_into().map_err(|_| wrong(format!("an array of {}", items.len())))
    }
}

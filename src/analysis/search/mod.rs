//! Searches for a pattern that nobody has drawn yet: a parent, an oscillator or a ship.
//!
//! Two solvers from elsewhere do the searching: rlifesrc (`lifesrc`), and the SAT solver batsat
//! (`formula`), for which `rule_clauses` spells any rule. Whatever they find is run by an engine
//! before it is believed, and "there is none" comes only from a search that was completed.

mod error;
mod formula;
mod growing_boxes;
mod lifesrc;
mod parent;
mod periodic;
mod recurrence;
mod rule_clauses;
mod symmetry;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub use error::SearchError;
pub use parent::{DEFAULT_MARGIN, ParentGoal};
pub use periodic::{BoxSize, PeriodicGoal};
pub use recurrence::Recurrence;
pub use symmetry::SearchSymmetry;

use crate::engine::Resources;
use crate::pattern::{self, Board, Cells, Format, Position, rle_body};
use crate::rule::Rule;
use crate::sys::{Interrupted, Progress, Task};

/// What is looked for.
#[derive(Clone)]
pub enum SearchGoal {
    Parent(ParentGoal),
    Periodic(PeriodicGoal),
}

/// A search that is known to be within the limits.
pub struct PatternSearch {
    rule: Rule,
    goal: SearchGoal,
    symmetry: SearchSymmetry,
}

pub enum SearchOutcome {
    Found(Box<Position>),
    /// The search was complete.
    NoneExists,
    /// It was stopped, or ran out of time.
    Unfinished,
}

impl PatternSearch {
    /// Fails, quickly, if the rule, the size or the symmetry cannot be searched.
    pub fn new(
        rule: Rule,
        mut goal: SearchGoal,
        symmetry: SearchSymmetry,
    ) -> Result<Self, SearchError> {
        // Marks such as History's play no part in what lives.
        if let (SearchGoal::Parent(goal), Some(table)) =
            (&mut goal, rule.conversion_to(rule.plain()))
        {
            goal.target = goal.target.mapped(&table);
        }
        let rule = rule.plain().clone();
        rule_clauses::check_rule(&rule)?;
        match &goal {
            SearchGoal::Parent(goal) => goal.check(symmetry)?,
            SearchGoal::Periodic(goal) => goal.check(symmetry)?,
        }
        Ok(Self { rule, goal, symmetry })
    }

    /// Searches until there is an answer, `timeout` has passed or the task is stopped.
    pub fn run(
        &self,
        timeout: Option<Duration>,
        resources: Resources,
        task: &Task,
    ) -> Result<SearchOutcome, SearchError> {
        let began = Instant::now();
        let task = task.until(timeout.and_then(|timeout| began.checked_add(timeout)));
        let report = || -> Result<(), Interrupted> {
            task.report(|| {
                Progress::new(format!("Searching {} s", began.elapsed().as_secs()), None)
            })
        };
        let Self { rule, goal, symmetry } = self;
        let (found, board) = match goal {
            SearchGoal::Parent(goal) => {
                (goal.solve(rule, *symmetry, resources, &report), goal.board)
            }
            SearchGoal::Periodic(goal) => {
                (goal.solve(rule, *symmetry, resources, &report), Board::INFINITE)
            }
        };
        let place = |cells: Cells| Position { rule: rule.clone(), cells, ..Position::empty(board) };
        match found {
            Ok(Some(cells)) => Ok(SearchOutcome::Found(place(cells).into())),
            Ok(None) => Ok(SearchOutcome::NoneExists),
            Err(SearchError::Interrupted(_)) => Ok(SearchOutcome::Unfinished),
            Err(error) => Err(error),
        }
    }
}

impl SearchOutcome {
    /// `found`, and for what was found its `rle` and the `x` and `y` of its top left corner.
    pub fn to_json(&self) -> Value {
        let (found, position) = match self {
            Self::Found(position) => (Some(true), Some(&**position)),
            Self::NoneExists => (Some(false), None),
            Self::Unfinished => (None, None),
        };
        let corner = position.and_then(|position| position.cells.rect()).map(|rect| rect.min);
        json!({
            "found": found,
            "rle": position.and_then(rle_of),
            "x": corner.map(|corner| corner.x),
            "y": corner.map(|corner| corner.y),
        })
    }
}

/// The text of an RLE file, or the runs alone if no such file can name the rule.
pub fn rle_of(position: &Position) -> Option<String> {
    let mut bytes = Vec::new();
    let written = pattern::write(position, Format::Rle, &mut bytes).ok();
    written.and_then(|_| String::from_utf8(bytes).ok()).or_else(|| rle_body(&position.cells))
}

/// Reads a timeout, which may have a fraction.
pub fn timeout_of(seconds: f64) -> Result<Duration, &'static str> {
    match seconds >= 0.0 {
        true => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        false => Err("the timeout is a number of seconds, such as 60 or 0.5"),
    }
}

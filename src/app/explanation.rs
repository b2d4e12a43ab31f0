//! Why the cell under the cursor will do what it does, for the Why window.

use std::sync::Arc;

use super::forecast::CellOnBoard;
use crate::pattern::{Point, Position};
use crate::rule::{Rule, Surroundings};
use crate::script::{CellDecision, TracedSource};

/// A larger neighborhood is shown only this far from the cell.
const MAX_SHOWN_REACH: u32 = 7;

#[derive(Clone, Debug)]
pub struct CellExplanation {
    pub cell: Point,
    pub rule: Rule,
    pub state: u8,
    pub next: u8,
    /// A square of states with the cell in the middle. `None` is outside the rule's neighborhood.
    pub neighborhood: Vec<Vec<Option<u8>>>,
    /// The condition that applies, or the error of the rule's closure. It may be empty.
    pub reason: String,
    /// The lines of the rule's closure that run for this cell, from 1, if it has a closure.
    pub lines: Vec<(Arc<TracedSource>, usize)>,
}

impl CellExplanation {
    pub fn of(position: &Position, cell: Point, decision: Option<CellDecision>) -> Self {
        let Position { board, rule, generation, .. } = position;
        let cell_rule = &rule.cell_rules()[usize::from(generation.bit(0))];
        let around = CellOnBoard { position, center: cell };
        let circumstances = board.circumstances(&position.seeded_rule(), generation);
        let circumstances = circumstances.at(board.resolve(cell).unwrap_or(cell));
        let next = cell_rule.next(&around, &circumstances);
        let reach = i64::from(rule.reach().clamp(1, MAX_SHOWN_REACH));
        let seen = |dx, dy| cell_rule.sees(&circumstances, dx, dy).then(|| around.state_at(dx, dy));
        let row = |dy| (-reach..=reach).map(|dx| seen(dx, dy)).collect();
        let (lines, reason) = match decision {
            Some(CellDecision { lines, next: Err(error), .. }) => (lines, Some(error)),
            // Under B0 the board holds other states than those that the closure speaks of.
            Some(decision) if decision.next == Ok(next) && !rule.has_birth_from_nothing() => {
                (decision.lines, cell_rule.reason(&around, &circumstances))
            }
            _ => (Vec::new(), cell_rule.reason(&around, &circumstances)),
        };
        Self {
            cell,
            rule: rule.clone(),
            state: around.state_at(0, 0),
            next,
            neighborhood: (-reach..=reach).map(row).collect(),
            reason: reason.unwrap_or_default(),
            lines,
        }
    }
}

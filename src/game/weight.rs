//! The room that a session has for edits, and how much of it each takes: its *weight*.

use super::Action;

/// How many single edits a session keeps of the game, and again of what was abandoned.
pub const MAX_EDITS: usize = 20_000;
/// The room for a session's edits, in bytes. A large edit takes the place of many small ones.
pub const MAX_WEIGHT: usize = 8_000_000;
/// The weight of the smallest edit.
pub const EDIT_WEIGHT: usize = MAX_WEIGHT / MAX_EDITS;

/// How much of a session's room an action takes.
pub(super) fn weight_of(action: &Action) -> usize {
    let text = match action {
        Action::SetRule(rule, _) if !rule.is_rulestring() => MAX_WEIGHT / 16,
        Action::SetNotes(notes) => notes.comments.iter().map(String::len).sum(),
        _ => 0,
    };
    EDIT_WEIGHT + action.bytes() + text
}

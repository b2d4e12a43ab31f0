//! Sees through the marks of a rule such as History, whose trails would keep anything from
//! repeating.

use super::AnalysisError;
use super::lookahead::Lookahead;
use crate::engine::Resources;
use crate::pattern::Position;
use crate::sys::Task;

/// A game in which the same cells live, but which has as few marks as can be. It is under the plain
/// rule, unless some cells are in active states, as walls are.
pub fn unmarked(
    position: &Position,
    resources: Resources,
    task: &Task,
) -> Result<Position, AnalysisError> {
    if let Some(plain) = position.as_plain() {
        return Ok(plain);
    }
    let Some((rule, table)) = position.rule.with_only_active_marks() else {
        return Ok(position.clone());
    };
    let bare = Position { rule, cells: position.cells.mapped(&table), ..position.clone() };
    let next = |position: &Position| -> Result<_, AnalysisError> {
        let mut runner = Lookahead::new(position, resources, "Looking ahead")?;
        runner.advance(1, task)?;
        Ok(runner.cells())
    };
    // Under Super, a wall erases a label beside it, and so keeps that cell from being born.
    let marks_matter = next(position)?.mapped(&table) != next(&bare)?;
    Ok(if marks_matter { position.clone() } else { bare })
}

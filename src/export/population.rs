//! The table of a game's population against the generation.

use std::io;

use super::error::ExportError;
use crate::engine::Runner;
use crate::pattern::{Count, Position};
use crate::sys::Task;
use crate::table::TableValue;

/// The header, and then a row for each step, without end. The dead cells of an endless board have
/// no count, and are left blank.
pub fn rows(
    runner: &mut Runner,
    start: &Position,
    step: &Count,
    counts_each_state: bool,
    task: &Task,
) -> impl Iterator<Item = io::Result<Vec<TableValue>>> {
    let mut header = vec!["generation".into(), "population".into()];
    if counts_each_state {
        header.extend(start.rule.full_state_names());
    }
    let row = move |index: u64| {
        let reached = runner.go_to(&(step * index), task).map_err(ExportError::from);
        reached.map_err(io::Error::other)?;
        let mut counts = vec![Some(runner.generation()), Some(runner.engine.population())];
        if counts_each_state {
            counts
                .extend(Position { cells: runner.engine.cells(), ..start.clone() }.state_counts());
        }
        let value = |count: Option<Count>| match count {
            Some(count) => TableValue::Integer(count.into()),
            None => TableValue::Text(String::new()),
        };
        Ok(counts.into_iter().map(value).collect())
    };
    [Ok(header.into_iter().map(TableValue::Text).collect())].into_iter().chain((0..).map(row))
}

//! Plans the sum over a large shape, so that its cost follows the shape's side and not its area.
//!
//! A running sum of one column is kept for every cell of the batch. The shape's columns are taken
//! in an order in which each differs little from the last. So a circle of radius 2 needs:
//!
//! ```text
//! . b b b .    add the three middle rows to the running sum, and take it at dx = -2 and 2
//! a b b b a    add the top and bottom rows, and take it at dx = -1 and 1
//! a b . b a    subtract the middle row, and take it at dx = 0
//! a b b b a
//! . b b b .
//! ```

use std::collections::{BTreeMap, BTreeSet};

use crate::rule::graph::Offset;

/// A change to the running sum, and the columns of the shape that then equal it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnStep {
    pub added_rows: Vec<i8>,
    pub subtracted_rows: Vec<i8>,
    pub columns: Vec<i8>,
}

impl ColumnStep {
    /// How many values it adds or subtracts for each cell.
    pub fn terms(&self) -> usize {
        self.added_rows.len() + self.subtracted_rows.len() + self.columns.len()
    }
}

/// The steps that add up these cells. `None` if adding them one by one is about as quick.
pub fn column_steps(cells: &[Offset]) -> Option<Box<[ColumnStep]>> {
    let mut rows_by_column = BTreeMap::<i8, BTreeSet<i8>>::new();
    for cell in cells {
        rows_by_column.entry(cell.dx).or_default().insert(cell.dy);
    }
    let mut columns_by_rows = BTreeMap::<BTreeSet<i8>, Vec<i8>>::new();
    for (column, rows) in rows_by_column {
        columns_by_rows.entry(rows).or_default().push(column);
    }
    let (mut left, mut steps) = (Vec::from_iter(columns_by_rows), Vec::new());
    let mut summed = BTreeSet::new();
    while let Some(nearest) =
        (0..left.len()).min_by_key(|&index| left[index].0.symmetric_difference(&summed).count())
    {
        let (rows, columns) = left.swap_remove(nearest);
        steps.push(ColumnStep {
            added_rows: rows.difference(&summed).copied().collect(),
            subtracted_rows: summed.difference(&rows).copied().collect(),
            columns,
        });
        summed = rows;
    }
    let terms: usize = steps.iter().map(ColumnStep::terms).sum();
    (2 * terms < cells.len()).then(|| steps.into())
}

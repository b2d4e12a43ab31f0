//! The rectangle that a grid covers, dead cells and all: its limits, and its rows for a writer.

use std::io;

use super::output::{MAX_PICTURE_AREA, PatternWriter, WriteError};
use crate::pattern::{Cells, Point, Position, Rect};

/// The most rows or columns in a grid.
pub(super) const MAX_GRID_SIDE: u64 = 1 << 22;

pub(super) fn too_wide() -> String {
    format!("this row has more than the {MAX_GRID_SIDE} cells that a grid's may have")
}

/// The extent of a grid of this size, unless that is empty or past the limits.
pub(super) fn grid_extent(width: u64, height: u64) -> Result<Rect, String> {
    if width.max(height) > MAX_GRID_SIDE || u128::from(width * height) > MAX_PICTURE_AREA {
        return Err(format!(
            "a grid {width} cells wide and {height} high is too large. The limit is \
             {MAX_PICTURE_AREA} cells, and {MAX_GRID_SIDE} on a side"
        ));
    }
    Rect::sized(Point::ORIGIN, width, height).ok_or_else(|| "the grid has no cells".into())
}

/// What a grid of this position covers: a finite side of the board whole, and along an endless one
/// the bounds of the cells, or one dead cell if there are none.
pub(super) fn written_area(position: &Position, out: &PatternWriter) -> Result<Rect, WriteError> {
    let bounds = out.listable_rect(position)?;
    let one_cell = Rect::between(Point::ORIGIN, Point::ORIGIN);
    let area = position.board.grid_area(bounds.unwrap_or(one_cell));
    let refuse = |cause| WriteError::Unfit(format!("{cause}. Save it as points, or as RLE (.rle)"));
    grid_extent(area.width(), area.height()).map(|_| area).map_err(refuse)
}

/// Visits the states of each row of `area`, which must hold all the cells, from the top.
pub(super) fn for_each_row(
    cells: &Cells,
    area: Rect,
    mut visit: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let (mut row, mut y) = (vec![0; area.width() as usize], area.min.y);
    let mut go_to = |row: &mut [u8], next: i64| {
        while y < next {
            visit(row)?;
            row.fill(0);
            y += 1;
        }
        Ok::<(), io::Error>(())
    };
    cells.try_for_each_run(|run| {
        go_to(&mut row, run.start.y)?;
        row[(run.start.x - area.min.x) as usize..][..run.length as usize].fill(run.state);
        Ok::<(), io::Error>(())
    })?;
    go_to(&mut row, area.max.y + 1)
}

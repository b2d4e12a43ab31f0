//! Writes binary PBM, in which a set bit is black and so alive.

use std::io::Write;

use crate::pattern::Position;
use crate::pattern::format::extent::{for_each_row, written_area};
use crate::pattern::format::output::{PatternWriter, WriteError};

pub(in crate::pattern::format) fn write(
    position: &Position,
    out: &mut PatternWriter,
) -> Result<(), WriteError> {
    out.require_two_states(position)?;
    let area = written_area(position, out)?;
    writeln!(out, "P4\n{} {}", area.width(), area.height())?;
    let pack = |cells: &[u8]| cells.iter().zip(0..).map(|(cell, x)| cell << (7 - x)).sum::<u8>();
    Ok(for_each_row(&position.cells, area, |row| {
        out.write_all(&Vec::from_iter(row.chunks(8).map(pack)))
    })?)
}

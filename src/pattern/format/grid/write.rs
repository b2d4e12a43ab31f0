//! Writes a grid as CSV or as JSON, with nothing but its states.

use std::io::Write;

use crate::pattern::Position;
use crate::pattern::format::extent::{for_each_row, written_area};
use crate::pattern::format::output::{PatternWriter, WriteError};

pub fn write_csv(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    write_rows(position, ["", "\n", "\n"], out)
}

/// An array of rows, with each on a line of its own.
pub fn write_json(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    write_rows(position, ["[[", "],\n [", "]]\n"], out)
}

fn write_rows(
    position: &Position,
    [start, between, end]: [&str; 3],
    out: &mut PatternWriter,
) -> Result<(), WriteError> {
    let area = written_area(position, out)?;
    let row_bytes = 2 * area.width() - 1 + between.len() as u64;
    out.require_room(position, row_bytes * area.height() + start.len() as u64)?;
    let (mut line, mut before) = (Vec::new(), start);
    for_each_row(&position.cells, area, |states| {
        line.clear();
        line.extend(std::mem::replace(&mut before, between).as_bytes());
        for &state in states {
            match state {
                0..=9 => line.extend([b'0' + state, b',']),
                _ => write!(line, "{state},")?,
            }
        }
        out.write_all(&line[..line.len() - 1])
    })?;
    Ok(out.write_all(end.as_bytes())?)
}

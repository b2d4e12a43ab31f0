//! Writes RLE as Golly does.

use std::io::{self, Write};

use crate::pattern::format::output::{PatternWriter, WriteError, listable_rect, rule_with_suffix};
use crate::pattern::{Board, Cells, Count, Point, Position};

const LINE_LENGTH: usize = 70;

pub fn write(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    let rect = out.listable_rect(position)?;
    let Position { board, rule, cells, generation, notes, .. } = position;
    let origin = board.golly_origin();
    let corner = rect.map_or(origin, |rect| rect.min);
    if corner != origin || *board != Board::INFINITE || *generation != Count::ZERO {
        write!(out, "#CXRLE Pos={},{}", corner.x - origin.x, corner.y - origin.y)?;
        if *generation != Count::ZERO {
            write!(out, " Gen={generation}")?;
        }
        writeln!(out)?;
    }
    out.tagged_notes(notes)?;
    let (width, height) = rect.map_or((0, 0), |rect| (rect.width(), rect.height()));
    writeln!(out, "x = {width}, y = {height}, rule = {}", rule_with_suffix(position))?;
    let has_letters = rule.states() > 2;
    write_runs(cells, corner, has_letters, LINE_LENGTH, out)?;
    writeln!(out)?;
    Ok(super::embedded::write(rule, out)?)
}

/// The runs alone, on one line and from the top left of the cells: `bo$2bo$3o!`. `None` if the
/// cells are too many to list.
pub fn rle_body(cells: &Cells) -> Option<String> {
    let corner = listable_rect(cells).ok()?.map_or(Point::ORIGIN, |rect| rect.min);
    let mut text = Vec::new();
    write_runs(cells, corner, cells.max_state() > 1, usize::MAX, &mut text).ok()?;
    String::from_utf8(text).ok()
}

fn write_runs(
    cells: &Cells,
    corner: Point,
    has_letters: bool,
    line_length: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut line = LineWrapper { bytes: Vec::new(), length: line_length, out };
    let mut next = corner;
    cells.try_for_each_run(|run| {
        if run.start.y > next.y {
            line.push(run.start.y.abs_diff(next.y), b"$")?;
            next.x = corner.x;
        }
        line.push(run.start.x.abs_diff(next.x), if has_letters { b"." } else { b"b" })?;
        next = run.start.offset(run.length as i64, 0);
        let (prefix, letter) = ((run.state - 1) / 24, b'A' + (run.state - 1) % 24);
        match prefix {
            _ if !has_letters => line.push(run.length, b"o"),
            0 => line.push(run.length, &[letter]),
            _ => line.push(run.length, &[b'o' + prefix, letter]),
        }
    })?;
    line.push(1, b"!")?;
    line.out.write_all(&line.bytes)
}

/// Breaks lines between runs.
struct LineWrapper<'a> {
    bytes: Vec<u8>,
    length: usize,
    out: &'a mut dyn Write,
}

impl LineWrapper<'_> {
    #[inline]
    fn push(&mut self, count: u64, tag: &[u8]) -> io::Result<()> {
        let start = self.bytes.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => self.bytes.push(b'0' + count as u8),
            _ => write!(self.bytes, "{count}")?,
        }
        self.bytes.extend(tag.iter().copied());
        if self.bytes.len() > self.length {
            self.bytes.insert(start, b'\n');
            self.out.write_all(&self.bytes[..=start])?;
            self.bytes.drain(..=start);
        }
        Ok(())
    }
}

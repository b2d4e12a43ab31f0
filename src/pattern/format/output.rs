//! What the formats' writers share: their stream, their refusals, and pictures and notes.

use std::io::{self, Read, Write};

use rustc_hash::FxHashMap;

use super::painter::{MAX_COORDINATE, MAX_PLANES};
use super::{Format, MAX_FILE_BYTES};
use crate::pattern::{Cells, Node, NodeKind, Notes, Point, Position, Rect};
use crate::sys::{LimitedWriter, visible};

/// How many cells, dead or alive, a format that draws every one may have to draw.
pub(super) const MAX_PICTURE_AREA: u128 = 1 << 28;
/// A picture starts at (0, 0), as its cells do, unless that adds more empty rows or columns.
const MAX_MARGIN: i64 = 1000;

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The format cannot hold the game. The message names one that can.
    #[error("{0}")]
    Unfit(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The size-limited stream that a format is written to, with the warnings gathered so far.
pub(super) struct PatternWriter<'a> {
    stream: LimitedWriter<'a>,
    format: Format,
    pub warnings: Vec<String>,
}

impl Write for PatternWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

impl<'a> PatternWriter<'a> {
    pub fn new(stream: &'a mut dyn Write, format: Format) -> Self {
        Self { stream: LimitedWriter::new(stream, MAX_FILE_BYTES), format, warnings: Vec::new() }
    }

    pub fn warn(&mut self, warning: &str) {
        self.warnings.push(warning.into());
    }

    pub fn cannot_hold(&self, position: &Position, what: &str) -> WriteError {
        let is_listable = listable_rect(&position.cells).is_ok();
        let better = if is_listable { "RLE (.rle)" } else { "macrocell (.mc)" };
        let format = self.format;
        WriteError::Unfit(format!("the {format} format cannot hold {what}. Save it as {better}"))
    }

    /// Refuses a file that would take so many bytes, before any of them is written.
    pub fn require_room(&self, position: &Position, bytes: u64) -> Result<(), WriteError> {
        let what = format!("so many cells within {} MiB", MAX_FILE_BYTES >> 20);
        if bytes > MAX_FILE_BYTES { Err(self.cannot_hold(position, &what)) } else { Ok(()) }
    }

    pub fn require_two_states(&self, position: &Position) -> Result<(), WriteError> {
        match position.cells.max_state() {
            0 | 1 => Ok(()),
            _ => Err(self.cannot_hold(position, "cells with more than two states")),
        }
    }

    /// The bounds of the cells, if there are any, unless they are too many to list.
    pub fn listable_rect(&self, position: &Position) -> Result<Option<Rect>, WriteError> {
        listable_rect(&position.cells).map_err(|what| self.cannot_hold(position, what))
    }

    /// Where to start a picture that draws every cell, if one can be drawn.
    pub fn picture_origin(&self, position: &Position) -> Result<Point, WriteError> {
        self.require_two_states(position)?;
        let Some(rect) = self.listable_rect(position)? else { return Ok(Point::ORIGIN) };
        let is_near = |start: i64| (0..=MAX_MARGIN).contains(&start);
        // Only .DAT is a picture of the whole board.
        let keeps_margin = self.format == Format::Dat && is_near(rect.min.x) && is_near(rect.min.y);
        if u128::from(rect.width()) * u128::from(rect.height()) > MAX_PICTURE_AREA {
            return Err(self.cannot_hold(position, "so wide and tall a pattern"));
        }
        Ok(if keeps_margin { Point::ORIGIN } else { rect.min })
    }

    /// Draws a line for each row from `origin` on, padded with dead cells to `width`.
    pub fn picture(
        &mut self,
        cells: &Cells,
        origin: Point,
        [dead, alive]: [u8; 2],
        width: u64,
    ) -> io::Result<()> {
        let (mut row, mut y) = (Vec::new(), origin.y);
        let mut end_row = |row: &mut Vec<u8>| {
            io::repeat(dead).take(width.saturating_sub(row.len() as u64)).read_to_end(row)?;
            row.push(b'\n');
            self.write_all(row).map(|()| row.clear())
        };
        cells.try_for_each_run(|run| {
            while y < run.start.y {
                end_row(&mut row)?;
                y += 1;
            }
            row.resize((run.start.x - origin.x) as usize, dead);
            row.resize(row.len() + run.length as usize, alive);
            Ok::<(), io::Error>(())
        })?;
        end_row(&mut row)
    }

    /// The notes as RLE and macrocell keep them.
    pub fn tagged_notes(&mut self, notes: &Notes) -> io::Result<()> {
        let headings = [('N', &notes.name), ('O', &notes.author)].into_iter();
        let headings = headings.filter_map(|(tag, text)| Some((tag, one_line(text.as_ref()?))));
        let mut lines = headings.chain(notes.comment_lines().map(|comment| ('C', comment)));
        lines.try_for_each(|(tag, text)| writeln!(self, "{}", format!("#{tag} {text}").trim_end()))
    }
}

impl Notes {
    /// The comments, split and cleaned so that none can pass for anything else in a file.
    pub(super) fn comment_lines(&self) -> impl Iterator<Item = String> {
        self.comments.iter().flat_map(|comment| comment.split('\n')).map(visible)
    }
}

pub(super) fn one_line(text: &str) -> String {
    visible(&text.replace('\n', " "))
}

/// The rule as Golly names it, with the board.
pub(super) fn rule_with_suffix(position: &Position) -> String {
    match position.board.suffix() {
        Some(suffix) => format!("{}:{suffix}", position.rule.name_in_files()),
        None => position.rule.name_in_files(),
    }
}

pub(super) fn listable_rect(cells: &Cells) -> Result<Option<Rect>, &'static str> {
    /// Counts each occurrence of a shared square, without visiting each.
    fn planes(node: &Node, known: &mut FxHashMap<usize, usize>) -> usize {
        match (node.kind(), known.get(&node.id())) {
            (None, _) => 0,
            (_, Some(&count)) => count,
            (Some(NodeKind::Leaf(block)), _) => block.planes().len(),
            (Some(NodeKind::Branch(children)), _) => {
                let count =
                    children.iter().map(|c| planes(c, known)).fold(0, usize::saturating_add);
                known.insert(node.id(), count);
                count
            }
        }
    }
    if cells.is_empty() {
        return Ok(None);
    } else if planes(cells.tree().0, &mut FxHashMap::default()) > MAX_PLANES {
        return Err("so many cells");
    }
    let is_near =
        |at: Point| at.x.unsigned_abs().max(at.y.unsigned_abs()) < MAX_COORDINATE as u64 / 2;
    let rect = cells.rect().filter(|rect| is_near(rect.min) && is_near(rect.max));
    rect.map(Some).ok_or("cells so far from the origin")
}

//! Reads a grid from a whole text, or a large table a piece at a time.

use std::borrow::Cow;
use std::io::{BufRead, Read};

use super::builder::GridBuilder;
use super::field::{end_of, number};
use super::layout::{FirstColumn, TableLayout};
use super::lists;
use super::table::{Delimiter, filled_lines, is_remark};
use crate::pattern::Point;
use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::ReadError;
use crate::sys::{counted, normalize_line_ends};

const PIECE_BYTES: u64 = 1 << 20;
/// A file with a longer line is read whole.
const MAX_LINE_BYTES: u64 = 1 << 24;

pub fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let has_labels = match lists::find(text) {
        Some(array) => {
            let mut builder = GridBuilder::new(text.len(), draft);
            lists::for_each_row(text, array, draft, |fields, row| builder.add_row(fields, row))?;
            builder.finish(draft).map(|()| false)?
        }
        None => {
            let layout = TableLayout::of(text, draft)?;
            let (body, has_labels) = (layout.body, layout.has_header || layout.size.is_some());
            let mut table = TableReader::new(layout, text.len(), draft);
            table.add_lines(body)?;
            table.finish(end_of(text), draft).map(|()| has_labels)?
        }
    };
    let first = filled_lines(text).next().unwrap_or_default();
    let size = draft.extent.map(|extent| (extent.width(), extent.height()));
    let board = draft.chosen_board().and_then(|board| board.size());
    let fits_board = size == board.map(|(width, height)| (width.into(), height.into()));
    let is_in_doubt = draft.is_format_guessed && !has_labels && !fits_board;
    if is_in_doubt { check_against_points(first, draft) } else { Ok(()) }
}

/// Reads a tidy table of `length` bytes without holding its text. `None` for anything that needs a
/// message or a look at the whole text, and the usual reader then starts again.
pub fn read_in_pieces(mut source: impl BufRead, length: usize, draft: &mut Draft) -> Option<()> {
    let (mut first, mut later) = (Vec::new(), Vec::new());
    let head = next_piece(&mut source, &mut first)?;
    let head = head.trim_start_matches('\u{feff}');
    if lists::find(head).is_some() {
        return None;
    }
    let layout = TableLayout::of(head, draft).ok()?;
    let body = layout.spells_dead_cells.then_some(layout.body)?;
    let mut table = TableReader::new(layout, length, draft);
    table.add_lines(body).ok()?;
    while !source.fill_buf().ok()?.is_empty() {
        table.add_lines(&next_piece(&mut source, &mut later)?).ok()?;
    }
    // Narrower rows may be points.
    (table.builder.width() > 3).then(|| table.finish("", draft).ok())?
}

/// The next stretch of whole lines.
fn next_piece<'a>(source: &mut impl BufRead, bytes: &'a mut Vec<u8>) -> Option<Cow<'a, str>> {
    bytes.clear();
    source.by_ref().take(PIECE_BYTES).read_to_end(bytes).ok()?;
    let line_bytes = source.take(MAX_LINE_BYTES).read_until(b'\n', bytes).ok()?;
    let piece = str::from_utf8(bytes).ok().filter(|_| line_bytes as u64 != MAX_LINE_BYTES)?;
    Some(normalize_line_ends(piece.into()))
}

/// Feeds the lines of a table's body to a [`GridBuilder`].
struct TableReader<'a> {
    layout: TableLayout<'a>,
    builder: GridBuilder,
    /// How many rows have had a blank line above them, and the warning for the first.
    gaps: (u64, Option<ReadError>),
    is_after_gap: bool,
    /// The warning for a row of blank fields above the first row of states.
    blank_top: Option<ReadError>,
}

impl<'a> TableReader<'a> {
    fn new(layout: TableLayout<'a>, bytes: usize, draft: &Draft) -> Self {
        let mut builder = GridBuilder::new(bytes, draft);
        let lines = || filled_lines(layout.body);
        let has_blank_cell = |line: &str| line.starts_with('\t') || line.contains("\t\t");
        builder.allows_short_rows = match layout.splitter.delimiter {
            Delimiter::Drawn => true,
            // Editors and terminals take the tabs off the end of a line.
            Delimiter::Mark(b'\t') => !layout.spells_dead_cells && lines().any(has_blank_cell),
            _ => false,
        };
        builder.ignores_trailing_blanks = layout.spells_dead_cells;
        Self { layout, builder, gaps: (0, None), is_after_gap: false, blank_top: None }
    }

    fn add_lines(&mut self, text: &str) -> Result<(), ReadError> {
        for line in text.lines().filter(|line| !is_remark(line)) {
            let fields = self.layout.splitter.split(line)?;
            let is_blank = fields.iter().all(|field| field.is_empty());
            let is_dead_row = !self.layout.spells_dead_cells
                && (fields.len() > 1 || self.layout.splitter.delimiter == Delimiter::Drawn);
            if is_blank && !is_dead_row {
                self.is_after_gap = self.builder.height > 0;
                if !self.is_after_gap && fields.len() > 1 && !self.layout.has_header {
                    let cause = "this blank row was passed over. If it is dead cells, write 0s";
                    self.blank_top.get_or_insert_with(|| ReadError::at(line, cause));
                }
                continue;
            } else if std::mem::take(&mut self.is_after_gap) {
                let cause = "the blank line above was passed over, and all rows make one grid";
                self.gaps.0 += 1;
                self.gaps.1.get_or_insert_with(|| ReadError::at(line, cause));
            }
            let cells = match (self.layout.first_column, &fields[..]) {
                (FirstColumn::Numbers(first), [label, ..])
                    if number(label) != Some((first + self.builder.height) as f64) =>
                {
                    let cause = "the first column numbers the rows, but this one is out of turn";
                    return Err(ReadError::at(label, cause));
                }
                (FirstColumn::Labels | FirstColumn::Numbers(_), [_, cells @ ..]) => cells,
                (_, cells) => cells,
            };
            self.builder.add_row(cells, line)?;
        }
        Ok(())
    }

    /// `end` is the end of the text.
    fn finish(self, end: &str, draft: &mut Draft) -> Result<(), ReadError> {
        let (width, height) = (self.builder.width(), self.builder.height);
        if let Some(([a, b], line)) = self.layout.size
            && ![[a, b], [b, a]].contains(&[width, height])
        {
            let found = format!("{} of {}", counted(height, "row"), counted(width, "cell"));
            let is_cut_off = a == width && b > height || b == width && a > height;
            return Err(match is_cut_off {
                true => ReadError::at(
                    end,
                    format!(
                        "the grid is cut off: its size is given as {a} by {b}, but it ends after {found}"
                    ),
                ),
                false => ReadError::at(
                    line,
                    format!("this gives the size as {a} by {b}, but the grid has {found}"),
                ),
            });
        }
        draft.warnings.extend(self.blank_top);
        // A blank line after every row is only double spacing.
        draft.warnings.extend(self.gaps.1.filter(|_| self.gaps.0 + 1 < height));
        self.builder.finish(draft)
    }
}

/// Refuses a grid that could as well be a list of points. One that could, but names a point twice or
/// has a column for the state, gets a warning.
fn check_against_points(first: &str, draft: &mut Draft) -> Result<(), ReadError> {
    const MAX_ROWS: u64 = 1000;
    let Some(extent) = draft.extent.filter(|extent| (2..=3).contains(&extent.width())) else {
        return Ok(());
    };
    let cells = &draft.position.cells;
    let state = |x, y: u64| cells.get(Point::new(x, y as i64));
    let rows = 0..extent.height().min(MAX_ROWS);
    let mut pairs: Vec<_> = rows.clone().map(|y| (state(0, y), state(1, y))).collect();
    pairs.sort_unstable();
    let repeats = pairs.windows(2).any(|pair| pair[0] == pair[1]);
    let cause = "this is ambiguous: it may be a list of points, or a grid";
    let has_pairs = first.contains(|c: char| c.is_ascii_digit() || c == '[')
        && first.contains([',', ';', ' ', '\t', '[']);
    if extent.width() == 2 && has_pairs && !repeats {
        let advice = "Say which with --from points or --from grid";
        return Err(ReadError::at(first, format!("{cause}. {advice}")));
    }
    let has_states = !repeats && cells.max_state() > 1 && rows.clone().all(|y| state(2, y) != 0);
    if has_pairs && (extent.width() == 2 || has_states && extent.height() > 3) {
        draft.warn(first, format!("{cause}. It was read as a grid; give --from points for a list"));
    }
    Ok(())
}

//! Rows of cells as people draw them, which plaintext and Life 1.05 share.

use super::draft::Draft;
use super::error::ReadError;
use super::painter::CellPainter;
use crate::pattern::Point;

pub(super) fn is_alive(character: char) -> bool {
    matches!(character, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●')
}

fn is_dead(character: char) -> bool {
    matches!(character, '.' | ' ' | '_' | '-' | '·' | '□' | '░')
}

pub(super) fn is_row(line: &str) -> bool {
    line.trim().chars().all(|character| is_alive(character) || is_dead(character))
}

fn paint_row(row: &str, start: Point, painter: &mut CellPainter) -> Result<(), ReadError> {
    let mut point = start;
    for (at, character) in row.char_indices() {
        if is_alive(character) {
            painter.run(point, 1, 1).map_err(|cause| ReadError::at(&row[at..], cause))?;
        } else if !is_dead(character) && character != '…' {
            let cause =
                format!("{character:?} is not a cell. Draw . for dead and O or * for alive");
            return Err(ReadError::at(&row[at..], cause));
        }
        // A word processor turns three dots into one character.
        point.x += if character == '…' { 3 } else { 1 };
    }
    Ok(())
}

/// A picture with no live cell, but with a shape to it, is drawn in a symbol that counts as dead.
pub(super) fn check_dead_symbols<'a>(mut rows: impl Iterator<Item = &'a str>, draft: &mut Draft) {
    let Some(first) = rows.next() else { return };
    let is_dotted = |row: &str| row.chars().all(|c| ". \t…".contains(c));
    let symbol = first.trim().chars().next();
    let is_even = |row: &str| row == first && row.chars().all(|c| Some(c) == symbol || c == ' ');
    let is_blank = |row: &str| if is_dotted(first) { is_dotted(row) } else { is_even(row) };
    if !is_blank(first) || !rows.all(is_blank) {
        let cause = "every symbol of this picture stands for a dead cell. Draw O for alive";
        draft.refuse_if_empty(ReadError::at(first, cause));
    }
}

/// Whether `#` is a live cell, where it would otherwise start a comment.
pub(super) fn draws_with_hashes(text: &str) -> bool {
    let rows = text.lines().map(str::trim).filter(|line| is_row(line));
    let has_other_cells = |row: &str| row.contains(|c| c != '#' && is_alive(c));
    let mut hashed = rows.clone().filter(|row| row.contains('#') && !has_other_cells(row));
    let is_only_symbol = !rows.clone().any(|row| has_other_cells(row) && !row.starts_with('#'));
    hashed.any(|row| is_only_symbol || row.contains('.'))
}

/// A warning if pasting seems to have put a blank line after each row.
pub(super) fn double_spacing<'a>(rows: impl Iterator<Item = &'a str>) -> Option<ReadError> {
    let rows: Vec<&str> = rows.skip_while(|row| row.is_empty()).take(64).collect();
    let alternates = rows.iter().enumerate().all(|(y, row)| row.is_empty() == (y % 2 == 1));
    let cause = "every second line is blank, and each was read as a row of dead cells";
    (rows.len() >= 5 && alternates)
        .then(|| ReadError::at(rows[1], format!("{cause}. Delete them if pasting put them there")))
}

/// What the blanks in a picture mean.
#[derive(Clone, Copy)]
pub(super) enum PictureSpacing {
    /// Dots are the dead cells, and blanks only indent the rows.
    Indented,
    /// There is a blank between each cell and the next.
    Spread,
    /// Spaces are the dead cells.
    Blanks,
}

impl PictureSpacing {
    pub fn of<'a>(
        rows: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<PictureSpacing, ReadError> {
        let indent = |row: &str| row.len() - row.trim_start().len();
        let has_gap = |row: &&str| row.trim_start().contains([' ', '\t']);
        let is_spread = |row: &str| row.split_whitespace().all(|cell| cell.chars().count() == 1);
        if !rows.clone().any(|row| row.contains(|c| c != ' ' && is_dead(c))) {
            // A spreadsheet gives a tab for each empty cell, where indentation is even.
            let tabs = |row: &str| row.len() - row.trim_start_matches('\t').len();
            let usual = rows.clone().last().map_or(0, tabs);
            let is_uneven =
                |&(y, row): &(usize, &str)| tabs(row) != usual && (y > 0 || tabs(row) > 0);
            let cause =
                "the rows start with different numbers of tabs. Draw each dead cell as a dot";
            let uneven = rows.enumerate().find(is_uneven);
            return uneven
                .map_or(Ok(PictureSpacing::Blanks), |(_, row)| Err(ReadError::at(row, cause)));
        }
        let gapped = rows.clone().find(has_gap);
        if gapped.is_some() && rows.clone().all(is_spread) {
            return Ok(PictureSpacing::Spread);
        }
        // Pasting often loses the indentation of the first row alone.
        let mut later = rows.clone().skip(1).peekable();
        let usual = later.peek().map_or(0, |row| indent(row));
        let first = rows.clone().next().filter(|row| ![0, usual].contains(&indent(row)));
        let uneven = later.find(|row| indent(row) != usual).or(first);
        let mut widths = rows.map(|row| row.trim_start().chars().count());
        let is_rectangle = widths.next().is_none_or(|first| widths.all(|width| width == first));
        match gapped.filter(|row| is_row(row)).or(uneven.filter(|_| !is_rectangle)) {
            Some(row) => Err(ReadError::at(
                row,
                "this row has blanks among rows drawn with dots, so it is unclear where its cells \
                 are. Draw each dead cell as a dot",
            )),
            None => Ok(PictureSpacing::Indented),
        }
    }

    /// Paints a row whose first cell is at `start`.
    pub fn paint(
        self,
        row: &str,
        start: Point,
        painter: &mut CellPainter,
    ) -> Result<(), ReadError> {
        match self {
            PictureSpacing::Indented => paint_row(row.trim_start(), start, painter),
            PictureSpacing::Blanks => paint_row(row.trim_start_matches('\t'), start, painter),
            PictureSpacing::Spread => (0..)
                .zip(row.split_whitespace())
                .try_for_each(|(x, cell)| paint_row(cell, start.offset(x, 0), painter)),
        }
    }
}

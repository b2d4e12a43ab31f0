//! Plaintext, or `.cells`: a picture in dots and `O`s, under `!` comments.

use super::draft::Draft;
use super::error::Fault;
use super::fields::{self, Field, Fields};
use super::output::{Output, WriteError};
use super::painter::{Painter, TOO_FAR};
use crate::pattern::{Board, Count, Point, Position};
use crate::rule::Rule;

fn is_alive(character: char) -> bool {
    matches!(character, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '@' | '█' | '■' | '●')
}

fn is_dead(character: char) -> bool {
    matches!(character, '.' | ' ' | '_' | '-' | '·' | '□' | '░')
}

pub(super) fn is_row(line: &str) -> bool {
    line.trim().chars().all(|character| is_alive(character) || is_dead(character))
}

/// Paints a row of a picture whose first cell is at `start`.
pub(super) fn paint_row(row: &str, start: Point, painter: &mut Painter) -> Result<(), Fault> {
    let mut point = start;
    for (at, character) in row.char_indices() {
        if is_alive(character) {
            painter.run(point, 1, 1).map_err(|cause| Fault::at(&row[at..], cause))?;
        } else if !is_dead(character) && character != '…' {
            let cause =
                format!("{character:?} is not a cell. Draw . for dead and O or * for alive");
            return Err(Fault::at(&row[at..], cause));
        }
        // A word processor turns three dots into one character.
        point.x += if character == '…' { 3 } else { 1 };
    }
    Ok(())
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Fault> {
    let draws_with_hashes = draws_with_hashes(text);
    let comment_of = |line| {
        let line = str::trim_start(line);
        let is_drawn = draws_with_hashes && is_row(line);
        line.strip_prefix('!').or(line.strip_prefix('#').filter(|_| !is_drawn))
    };
    let rows = text.lines().filter(|&line| comment_of(line).is_none()).map(str::trim_end);
    let layout = Layout::of(rows.clone().filter(|row| !row.is_empty()))?;
    check_symbols(rows.clone())?;
    warn_of_gaps(rows, draft);
    let mut fields = Fields::default();
    let mut painter = Painter::new(text);
    let (mut y, mut has_cells) = (0, false);
    for line in text.lines().skip_while(|line| line.trim().is_empty()).map(str::trim_end) {
        if has_cells
            && line.trim_start().starts_with("!Name:")
            && draft.position.notes.name.is_some()
        {
            draft.warn_of_second_pattern(line);
            break;
        } else if let Some(comment) = comment_of(line) {
            match (line.trim_start().starts_with('#'), comment.split_once(' ')) {
                (true, Some(("N", name))) => draft.set_name(name),
                (true, Some(("O", author))) => draft.set_author(author),
                (true, Some(("R" | "r", rule))) => draft.set_rule(rule)?,
                (true, Some(("C" | "D", comment))) => fields.read(comment, draft)?,
                _ => fields.read(comment, draft)?,
            }
            continue;
        }
        has_cells |= !line.is_empty();
        let start = Point::new(0, y);
        match layout {
            Layout::Indented => paint_row(line.trim_start(), start, &mut painter)?,
            Layout::Blanks => paint_row(line.trim_start_matches('\t'), start, &mut painter)?,
            Layout::Spread => {
                for (x, cell) in (0..).zip(line.split_whitespace()) {
                    paint_row(cell, start.offset(x, 0), &mut painter)?;
                }
            }
        }
        y += 1;
    }
    let cells = painter.finish().shifted(fields.origin.x, fields.origin.y);
    draft.position.cells = cells.ok_or(Fault::anywhere(TOO_FAR))?;
    Ok(())
}

/// Whether `#` is a live cell, where it would otherwise start a comment.
fn draws_with_hashes(text: &str) -> bool {
    let rows = text.lines().map(str::trim).filter(|line| is_row(line));
    let has_other_cells = |row: &str| row.contains(|c| c != '#' && is_alive(c));
    let mut hashed = rows.clone().filter(|row| row.contains('#') && !has_other_cells(row));
    let is_only_symbol = !rows.clone().any(|row| has_other_cells(row) && !row.starts_with('#'));
    hashed.any(|row| is_only_symbol || row.contains('.'))
}

/// A picture with two symbols and no dead cell uses one of them for dead, but which?
fn check_symbols<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<(), Fault> {
    if rows.clone().any(|row| row.contains(|c| !is_alive(c))) {
        return Ok(());
    }
    let first = rows.clone().flat_map(str::chars).next();
    match rows.into_iter().find_map(|row| Some(&row[row.find(|c| Some(c) != first)?..])) {
        Some(other) => Err(Fault::at(
            other,
            "both of this picture's symbols stand for live cells. Draw . for dead and O for alive",
        )),
        None => Ok(()),
    }
}

/// Warns of a picture that has no rows, or that pasting has given a blank line after each row.
fn warn_of_gaps<'a>(rows: impl Iterator<Item = &'a str>, draft: &mut Draft) {
    let rows: Vec<&str> = rows.skip_while(|row| row.is_empty()).take(64).collect();
    let alternates = rows.iter().enumerate().all(|(y, row)| row.is_empty() == (y % 2 == 1));
    if rows.is_empty() {
        draft.warnings.push(Fault::anywhere("it has only comments, so the pattern is empty"));
    } else if rows.len() >= 5 && alternates {
        let cause = "every second line is blank, and each was read as a row of dead cells";
        draft.warn(rows[1], format!("{cause}. Delete them if pasting put them there"));
    }
}

/// What the blanks in a picture mean.
#[derive(Clone, Copy)]
enum Layout {
    /// Dots are the dead cells, and blanks only indent the rows.
    Indented,
    /// There is a blank between each cell and the next.
    Spread,
    /// Spaces are the dead cells.
    Blanks,
}

impl Layout {
    fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<Layout, Fault> {
        let indent = |row: &str| row.len() - row.trim_start().len();
        let has_gap = |row: &&str| row.trim_start().contains([' ', '\t']);
        let is_spread = |row: &str| row.split_whitespace().all(|cell| cell.chars().count() == 1);
        if !rows.clone().any(|row| row.contains(|c| c != ' ' && is_dead(c))) {
            return Ok(Layout::Blanks);
        }
        let gapped = rows.clone().find(has_gap);
        if gapped.is_some() && rows.clone().all(is_spread) {
            return Ok(Layout::Spread);
        }
        // Pasting often loses the indentation of the first row alone.
        let mut later = rows.clone().skip(1).peekable();
        let usual = later.peek().map_or(0, |row| indent(row));
        let first = rows.clone().next().filter(|row| ![0, usual].contains(&indent(row)));
        let uneven = later.find(|row| indent(row) != usual).or(first);
        let mut widths = rows.map(|row| row.trim_start().chars().count());
        let is_rectangle = widths.next().is_none_or(|first| widths.all(|width| width == first));
        match gapped.filter(|row| is_row(row)).or(uneven.filter(|_| !is_rectangle)) {
            Some(row) => Err(Fault::at(
                row,
                "this row has blanks among rows drawn with dots, so it is unclear where its cells \
                 are. Draw each dead cell as a dot",
            )),
            None => Ok(Layout::Indented),
        }
    }
}

pub(super) fn write(position: &Position, out: &mut Output) -> Result<(), WriteError> {
    let origin = out.picture_origin(position)?;
    let Position { rule, board, generation, cells, notes } = position;
    let fields = [
        (*rule != Rule::life()).then(|| (Field::Rule, rule.name_in_files())),
        (*board != Board::INFINITE).then(|| (Field::Board, board.to_string())),
        (*generation != Count::ZERO).then(|| (Field::Generation, generation.to_string())),
        (origin != Point::ORIGIN).then(|| (Field::Origin, format!("{},{}", origin.x, origin.y))),
    ];
    if fields[..2].iter().any(Option::is_some) {
        out.warn("the rule and board are kept in comments that only foxlife reads. RLE holds them");
    }
    fields::write("!", notes, &fields.into_iter().flatten().collect::<Vec<_>>(), out)?;
    let width = cells.rect().map_or(1, |rect| rect.max.x.abs_diff(origin.x) + 1);
    Ok(out.picture(cells, origin, [b'.', b'O'], width)?)
}

//! Plaintext, or `.cells`: a picture in dots and `O`s, under `!` comments.

use super::draft::Draft;
use super::error::ReadError;
use super::fields::{self, CommentField, CommentFields};
use super::lines::{is_prose, nonblank_lines, split_tag};
use super::output::{PatternWriter, WriteError};
use super::painter::{CellPainter, TOO_FAR};
use super::picture::{
    PictureSpacing, check_dead_symbols, double_spacing, draws_with_hashes, is_alive, is_row,
};
use super::{dblife, numbers};
use crate::pattern::{Board, Count, Point, Position};

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    if dblife::is_dblife(text) {
        return dblife::read(text, draft);
    }
    let second = second_pattern(text);
    let text =
        &text[..second.map_or(text.len(), |line| line.as_ptr().addr() - text.as_ptr().addr())];
    let lines = classify(text);
    let rows = lines
        .clone()
        .filter_map(|line| if let PlaintextLine::Row(row) = line { Some(row) } else { None });
    let layout = PictureSpacing::of(rows.clone().filter(|row| !row.is_empty()))?;
    check_symbols(rows.clone())?;
    if rows.clone().all(str::is_empty) {
        draft.warnings.push(ReadError::anywhere("it has only comments, so the pattern is empty"));
        draft.refuse_cells_in_comments(text);
    }
    check_dead_symbols(rows.clone().filter(|row| !row.is_empty()), draft);
    draft.warnings.extend(double_spacing(rows.clone()));
    let mut fields = CommentFields::default();
    let mut painter = CellPainter::new(text.len());
    let (mut y, mut has_cells) = (0, false);
    // The first comment below a row of cells, until a later row shows that it parts the picture.
    let mut parting = None;
    let mut is_parted = false;
    for line in lines {
        match line {
            PlaintextLine::Row(row) => {
                layout.paint(row, Point::new(0, y), &mut painter)?;
                has_cells |= !row.is_empty();
                is_parted |= parting.is_some() && !row.is_empty();
                y += 1;
            }
            PlaintextLine::Comment(comment) => {
                parting = parting.or(has_cells.then_some(comment));
                read_comment(comment, &mut fields, draft)?;
            }
            PlaintextLine::Words(words) => draft.add_stray_words(words),
            PlaintextLine::Size(size) => check_size(size, rows.clone(), draft),
        }
    }
    if let Some(comment) = parting.filter(|_| is_parted) {
        draft.warn(comment, "the rows above and below this comment were read as one pattern");
    }
    if let Some(second) = second {
        draft.warn_of_second_pattern(second);
    }
    let cells = painter.finish().shifted(fields.origin.x, fields.origin.y);
    draft.position.cells = cells.ok_or(ReadError::anywhere(TOO_FAR))?;
    Ok(())
}

/// The comment that starts a second pattern. It comes between two pictures, and has a blank line
/// beside it or gives a name.
fn second_pattern(text: &str) -> Option<&str> {
    let (mut has_cells, mut heading, mut is_apart) = (false, None, false);
    for line in classify(text) {
        match line {
            PlaintextLine::Row("") => is_apart = true,
            PlaintextLine::Row(_) if heading.is_some() && is_apart => return heading,
            PlaintextLine::Row(_) => (has_cells, heading, is_apart) = (true, None, false),
            PlaintextLine::Comment(comment) if has_cells => {
                heading = heading.or(Some(comment));
                is_apart |= comment.starts_with("!Name:") || comment.starts_with("#N ");
            }
            _ => {}
        }
    }
    None
}

/// Warns unless a picture fits the size above it, with either number as its width.
fn check_size<'a>(line: &str, rows: impl Iterator<Item = &'a str>, draft: &mut Draft) {
    let widths = rows
        .filter(|row| !row.is_empty())
        .map(|row| row.split_whitespace().flat_map(str::chars).count());
    let (width, height) =
        widths.fold((0, 0), |(width, height), row| (width.max(row as u64), height + 1));
    let fits = |[a, b]: [u64; 2]| width <= a && height <= b || width <= b && height <= a;
    if !numbers::parse_size(line).is_some_and(fits) {
        draft.warn(line, "these numbers are not the picture's size, and were left out");
    }
}

enum PlaintextLine<'a> {
    Row(&'a str),
    /// A comment line, including its mark.
    Comment(&'a str),
    /// A title, a caption or the rest of a wrapped comment, above or below the picture.
    Words(&'a str),
    /// The numbers of rows and columns, above the picture.
    Size(&'a str),
}

fn classify(text: &str) -> impl Iterator<Item = PlaintextLine<'_>> + Clone {
    let has_hashes = draws_with_hashes(text);
    let is_comment = move |line: &str| {
        line.starts_with('!') || line.starts_with('#') && !(has_hashes && is_row(line))
    };
    let drawn = nonblank_lines(text).filter(|line| !is_comment(line) && is_row(line));
    let mut places = drawn.map(str::as_ptr);
    let span = places.next().map(|first| first..=places.last().unwrap_or(first));
    let size = numbers::size_line(text).map(str::as_ptr);
    let lines = text.lines().map(str::trim_end).skip_while(|line| line.is_empty());
    lines.map(move |line| match line.trim_start() {
        comment if is_comment(comment) => PlaintextLine::Comment(comment),
        numbers if Some(numbers.as_ptr()) == size => PlaintextLine::Size(numbers),
        words if is_prose(words) && span.as_ref().is_some_and(|s| !s.contains(&words.as_ptr())) => {
            PlaintextLine::Words(words)
        }
        _ => PlaintextLine::Row(line),
    })
}

fn read_comment(
    line: &str,
    fields: &mut CommentFields,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    match split_tag(line) {
        Some(("N", name)) => draft.set_name(name),
        Some(("O", author)) => draft.set_author(author),
        Some(("R", rule)) => draft.set_rule(rule.trim())?,
        Some(("C" | "D", comment)) => fields.read(comment, draft)?,
        _ => fields.read(&line[1..], draft)?,
    }
    Ok(())
}

/// A picture with two symbols and no dead cell uses one of them for dead, but which?
fn check_symbols<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Result<(), ReadError> {
    if rows.clone().any(|row| row.contains(|c| !is_alive(c))) {
        return Ok(());
    }
    let first = rows.clone().flat_map(str::chars).next();
    match rows.into_iter().find_map(|row| Some(&row[row.find(|c| Some(c) != first)?..])) {
        Some(other) => Err(ReadError::at(
            other,
            "both of this picture's symbols stand for live cells. Draw . for dead and O for alive",
        )),
        None => Ok(()),
    }
}

pub(super) fn write(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    let origin = out.picture_origin(position)?;
    let Position { rule, board, generation, cells, notes, .. } = position;
    let fields = [
        (!rule.is_life()).then(|| (CommentField::Rule, rule.name_in_files())),
        (*board != Board::INFINITE).then(|| (CommentField::Board, board.to_string())),
        (*generation != Count::ZERO).then(|| (CommentField::Generation, generation.to_string())),
        (origin != Point::ORIGIN)
            .then(|| (CommentField::Origin, format!("{},{}", origin.x, origin.y))),
    ];
    if fields[..2].iter().any(Option::is_some) {
        out.warn("the rule and board are kept in comments that only foxlife reads. RLE holds them");
    }
    fields::write("!", notes, &fields.into_iter().flatten().collect::<Vec<_>>(), out)?;
    let width = cells.rect().map_or(1, |rect| rect.max.x.abs_diff(origin.x) + 1);
    Ok(out.picture(cells, origin, [b'.', b'O'], width)?)
}

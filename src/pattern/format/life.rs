//! Life 1.05, which is pictures under `#P x y` lines, and Life 1.06, a list of coordinates.
//!
//! One reader takes both, since files of each are found under the other's header.

use std::io::Write;

use super::draft::Draft;
use super::error::ReadError;
use super::fields::{self, CommentField, CommentFields};
use super::lines::{is_prose, nonblank_lines, refuse_joined_lines, split_tag, strip_mark};
use super::numbers;
use super::output::{PatternWriter, WriteError, rule_with_suffix};
use super::painter::{CellPainter, parse_point};
use super::picture::{
    PictureSpacing, check_dead_symbols, double_spacing, draws_with_hashes, is_row,
};
use crate::pattern::{Board, Cells, Count, Node, Notes, Point, Position};
use crate::rule::Rule;

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let is_header = |line: &str| strip_mark(line, "#Life").is_some();
    if draft.is_format_guessed && !nonblank_lines(text).any(is_header) {
        numbers::check_list(text, draft)?;
    }
    let mut fields = CommentFields::default();
    let mut painter = CellPainter::new(text.len());
    let has_hashes = text.contains("#P") && draws_with_hashes(text);
    let is_drawn = |line: &str| is_row(line) && (has_hashes || !line.trim_start().starts_with('#'));
    let lines = text.lines().map(str::trim_end);
    let has_row = |line: &&str| !line.is_empty() && is_drawn(line);
    let layout = PictureSpacing::of(lines.clone().filter(has_row))?;
    draft.warnings.extend(double_spacing(lines.clone().skip_while(|line| !has_row(line))));
    let margin = text.lines().find(|line| !line.trim().is_empty()).map_or("", margin_of_tag);
    // Where the next row of the present block starts.
    let mut next_row: Option<Point> = None;
    let mut has_cells = false;
    for indented in lines {
        let line = indented.trim_start();
        match spaced_tag(line).or(split_tag(line)).filter(|_| !is_drawn(line)) {
            Some(("Life", version)) if has_cells && version.starts_with(" 1.0") => {
                draft.warn_of_second_pattern(line);
                break;
            }
            Some(("P", "")) => next_row = next_row.or(Some(Point::ORIGIN)),
            Some(("P", place)) => next_row = Some(parse_point(place)?),
            Some((tag, rest)) => read_comment(line, (tag, rest), &mut fields, draft)?,
            None if line.starts_with('!') => draft.add_comment(&line[1..]),
            None if line.is_empty() => next_row = next_row.map(|row| row.offset(0, 1)),
            None if !has_cells && next_row.is_none() && is_prose(line) => {
                draft.add_stray_words(line);
            }
            None if line.contains(|c: char| c.is_ascii_digit()) && next_row.is_none() => {
                painter
                    .run(parse_point(line)?, 1, 1)
                    .map_err(|cause| ReadError::at(line, cause))?;
                has_cells = true;
            }
            None if has_cells && next_row.is_none() => {
                let cause =
                    "a picture follows a list of points, so it is unclear where its cells are";
                return Err(ReadError::at(line, format!("{cause}. Put a line #P x y above it")));
            }
            None => {
                let start = next_row.unwrap_or_default();
                layout.paint(indented.strip_prefix(margin).unwrap_or(line), start, &mut painter)?;
                (next_row, has_cells) = (Some(start.offset(0, 1)), true);
            }
        }
    }
    if !has_cells && !draft.names_rule {
        draft.refuse_cells_in_comments(text);
    }
    check_dead_symbols(
        text.lines().filter(|line| !line.trim().is_empty() && is_drawn(line)),
        draft,
    );
    draft.set_golly_cells(painter.finish())
}

/// A place or a rule with a blank before its tag, as in `# P 3 4`.
fn spaced_tag(line: &str) -> Option<(&str, &str)> {
    let (tag, rest) = line.strip_prefix('#')?.trim_start().split_once(' ')?;
    let is_place = tag == "P" && parse_point(rest).is_ok();
    (is_place || tag == "R" && rest.trim().parse::<Rule>().is_ok()).then_some((tag, rest))
}

/// The blanks before a `#` line, by which the whole file is then taken to be indented.
fn margin_of_tag(line: &str) -> &str {
    line.split_once('#').map(|(blanks, _)| blanks).filter(|b| b.trim().is_empty()).unwrap_or("")
}

fn read_comment(
    line: &str,
    tagged: (&str, &str),
    fields: &mut CommentFields,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    match tagged {
        ("R", rule) => draft.set_rule(rule.trim())?,
        ("N", "") if !draft.names_rule => draft.set_rule("B3/S23")?,
        ("N", "") if !draft.position.rule.is_life() => {
            let rule = &draft.position.rule;
            draft.warn(line, format!("#N asks for Conway's rule, but the file runs as {rule}"));
        }
        ("N", "") => {}
        ("N", name) => draft.set_name(name),
        ("O", author) => draft.set_author(author),
        ("D" | "C", comment) => fields.read(comment, draft)?,
        ("I" | "B", name) if !name.is_empty() => {
            let cause = "this uses Xlife's named blocks, which foxlife does not put together";
            return Err(ReadError::at(line, format!("{cause}. Save it from Xlife as RLE")));
        }
        (tag, rest) if tag.eq_ignore_ascii_case("Life") => refuse_joined_lines(rest)?,
        _ => draft.add_comment(&line[1..]),
    }
    Ok(())
}

pub(super) fn write_105(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    out.require_two_states(position)?;
    let rect = out.listable_rect(position)?;
    let Position { rule, board, generation, cells, notes, .. } = position;
    if generation.bit(0) && rule.alternates() {
        out.warn(
            "Golly would run this B0 rule from an even generation, and so differently. \
             RLE holds the generation",
        );
    }
    writeln!(out, "#Life 1.05")?;
    let fields =
        (*generation != Count::ZERO).then(|| (CommentField::Generation, generation.to_string()));
    fields::write("#D ", notes, fields.as_slice(), out)?;
    match rule_with_suffix(position).as_str() {
        "B3/S23" => writeln!(out, "#N")?,
        // The format's own order is survival first, without letters.
        text => match text.strip_prefix('B').and_then(|lists| lists.split_once("/S")) {
            Some((birth, survival)) if rule.is_rulestring() => {
                let (survival, rest) =
                    survival.split_at(survival.find(['V', 'H', ':']).unwrap_or(survival.len()));
                writeln!(out, "#R {survival}/{birth}{rest}")?;
            }
            _ => writeln!(out, "#R {text}")?,
        },
    }
    // Each leaf is a block, which keeps lines within the format's 80 columns.
    let origin = board.golly_origin();
    for (corner, leaf) in cells.centered_on(rect.map_or(origin, |rect| rect.min)).leaves() {
        let root = Node::branch([Node::EMPTY, Node::EMPTY, Node::EMPTY, leaf]);
        let block = Cells::from_tree(root, Cells::MIN_LEVEL, corner);
        let corner = block.rect().map_or(corner, |rect| rect.min);
        writeln!(out, "#P {} {}", corner.x - origin.x, corner.y - origin.y)?;
        out.picture(&block, corner, [b'.', b'*'], 1)?;
    }
    Ok(())
}

pub(super) fn write_106(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    out.listable_rect(position)?;
    if !position.rule.is_life() {
        return Err(out.cannot_hold(position, &format!("the rule {}", position.rule)));
    } else if position.board != Board::INFINITE {
        return Err(out.cannot_hold(position, &format!("the board {}", position.board)));
    } else if position.generation != Count::ZERO || position.notes != Notes::default() {
        out.warn("Life 1.06 holds only the cells, so the generation and comments are left out");
    }
    writeln!(out, "#Life 1.06")?;
    Ok(position.cells.try_for_each_run(|run| {
        let Point { x, y } = run.start;
        (x..x + run.length as i64).try_for_each(|x| writeln!(out, "{x} {y}"))
    })?)
}

//! Life 1.05, which is pictures under `#P x y` lines, and Life 1.06, a list of coordinates.
//!
//! One reader takes both, since files of each are found under the other's header.

use std::io::Write;

use super::detect::split_tag;
use super::draft::Draft;
use super::error::Fault;
use super::fields::{self, Field, Fields};
use super::output::{Output, WriteError, rule_with_suffix};
use super::painter::{Painter, parse_point};
use super::plaintext::paint_row;
use crate::pattern::{Board, Cells, Count, Node, Notes, Point, Position};
use crate::rule::Rule;

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Fault> {
    let mut fields = Fields::default();
    let mut painter = Painter::new(text);
    // Where the next row of the present block starts.
    let mut next_row: Option<Point> = None;
    let mut has_cells = false;
    for line in text.lines().map(str::trim) {
        has_cells |= !line.is_empty() && !line.starts_with(['#', '!']);
        match split_tag(line) {
            Some(("Life", version)) if has_cells && version.starts_with(" 1.0") => {
                draft.warn_of_second_pattern(line);
                break;
            }
            Some(("I" | "B", name)) if !name.is_empty() => {
                let cause = "this uses Xlife's named blocks, which foxlife does not put together";
                return Err(Fault::at(line, format!("{cause}. Save it from Xlife as RLE")));
            }
            Some(("P", "")) => next_row = next_row.or(Some(Point::ORIGIN)),
            Some(("P", place)) => next_row = Some(parse_point(place)?),
            Some(("R", rule)) => draft.set_rule(rule.trim())?,
            Some(("N", "")) => draft.set_rule("B3/S23")?,
            Some(("N", name)) => draft.set_name(name),
            Some(("O", author)) => draft.set_author(author),
            Some(("D" | "C", comment)) => fields.read(comment, draft)?,
            Some((tag, _)) if tag.eq_ignore_ascii_case("Life") => {}
            Some(_) => draft.add_comment(&line[1..]),
            None if line.starts_with('!') => draft.add_comment(&line[1..]),
            None if line.is_empty() => next_row = next_row.map(|row| row.offset(0, 1)),
            None if line.contains(|c: char| c.is_ascii_digit()) && next_row.is_none() => {
                painter.run(parse_point(line)?, 1, 1).map_err(|cause| Fault::at(line, cause))?;
            }
            None => {
                let row = next_row.unwrap_or_default();
                if let Some(blank) = line.find(' ').filter(|_| line.contains('.')) {
                    return Err(Fault::at(
                        &line[blank..],
                        "a blank is not a cell. Draw . for dead",
                    ));
                }
                paint_row(line, row, &mut painter)?;
                next_row = Some(row.offset(0, 1));
            }
        }
    }
    draft.set_golly_cells(painter.finish())
}

pub(super) fn write_105(position: &Position, out: &mut Output) -> Result<(), WriteError> {
    out.require_two_states(position)?;
    let rect = out.listable_rect(position)?;
    let Position { rule, board, generation, cells, notes } = position;
    writeln!(out, "#Life 1.05")?;
    let fields = (*generation != Count::ZERO).then(|| (Field::Generation, generation.to_string()));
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

pub(super) fn write_106(position: &Position, out: &mut Output) -> Result<(), WriteError> {
    out.listable_rect(position)?;
    if position.rule != Rule::life() {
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

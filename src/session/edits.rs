//! An edit as the text of an `edit` line, which `docs/formats.md` describes.

use std::io::{self, Write};

use super::position::{
    quote, read_note, read_part, read_rule, unquote, write_notes, write_position, write_rule,
};
use super::tree::{TreeReader, TreeWriter};
use crate::game::{Action, Edit, Excess, Soup};
use crate::pattern::{Board, Cells, Point, Position, Rect, parse_count};
use crate::rule::Rule;

/// Writes an `edit` line, and after it the lines of any cells, rule, notes or position.
pub fn write_edit(edit: &Edit, trees: &mut TreeWriter, out: &mut dyn Write) -> io::Result<()> {
    let corners = |area: &Option<Rect>| {
        area.map(|Rect { min, max }| format!(" {} {} {} {}", min.x, min.y, max.x, max.y))
            .unwrap_or_default()
    };
    let excess = |excess: &Excess| if *excess == Excess::Drop { "crop" } else { "keep" };
    write!(out, "edit {} ", edit.generation)?;
    match &edit.action {
        Action::SetCell { point, state } => writeln!(out, "set {state} {} {}", point.x, point.y),
        Action::SetCells { points, state } => {
            write!(out, "stroke {state}")?;
            points.iter().try_for_each(|point| write!(out, " {} {}", point.x, point.y))?;
            writeln!(out)
        }
        Action::Clear(area) => writeln!(out, "clear{}", corners(area)),
        Action::RandomFill { soup, area } => {
            let density = soup.density_text().replace(' ', "");
            writeln!(out, "fill {density}{} {}", corners(area), quote(&soup.seed))
        }
        Action::Place(cells) => writeln!(out, "place").and_then(|()| trees.write(cells, out)),
        Action::SetRule(rule, how) => {
            writeln!(out, "rule {}", excess(how)).and_then(|()| write_rule(rule, out))
        }
        Action::SetBoard(board, how) => writeln!(out, "board {} {board}", excess(how)),
        Action::SetSeed(seed) => writeln!(out, "seed {}", quote(seed)),
        Action::SetNotes(notes) => writeln!(out, "notes").and_then(|()| write_notes(notes, out)),
        Action::Load { present, .. } => {
            writeln!(out, "{}", if edit.follows_gap { "resume" } else { "replace" })?;
            write_position(present, trees, out)
        }
    }
}

/// Reads the rest of an `edit` line. [`complete_edit`] reads the lines that belong to it.
pub fn read_edit(text: &str) -> Option<Edit> {
    let (generation, text) = text.split_once(' ')?;
    let generation = parse_count(generation).ok()?;
    let (kind, rest) = text.split_once(' ').unwrap_or((text, ""));
    let (first, others) = rest.split_once(' ').unwrap_or((rest, ""));
    let excess = || match first {
        "crop" => Some(Excess::Drop),
        "keep" => Some(Excess::Refuse),
        _ => None,
    };
    let action = match (kind, rest) {
        ("set", _) => {
            let [point] = points(others)?.try_into().ok()?;
            Action::SetCell { point, state: first.parse().ok()? }
        }
        ("stroke", _) => Action::SetCells { points: points(others)?, state: first.parse().ok()? },
        ("clear", _) => Action::Clear(area(rest)?),
        ("fill", _) => {
            let (corners, seed) = others.split_at(others.find('"')?);
            let [seed] = unquote(seed)?;
            let soup = match first.strip_prefix('[') {
                Some(list) => {
                    let weights = list.strip_suffix(']')?.split(',').map(|text| text.parse().ok());
                    Soup::weighted(weights.collect::<Option<_>>()?, Some(seed)).ok()?
                }
                None => Soup::new(first.parse().ok()?, Some(seed)).ok()?,
            };
            Action::RandomFill { soup, area: area(corners)? }
        }
        ("place", "") => Action::Place(Cells::default()),
        ("rule", _) if others.is_empty() => Action::SetRule(Rule::life(), excess()?),
        ("board", _) => Action::SetBoard(others.parse().ok()?, excess()?),
        ("seed", _) => unquote(rest).map(|[seed]| Action::SetSeed(seed))?,
        ("notes", "") => Action::SetNotes(Box::default()),
        ("resume" | "replace", "") => Action::load(&Position::empty(Board::CLASSIC)),
        _ => return None,
    };
    Some(Edit { generation, action, follows_gap: kind == "resume" })
}

/// Reads a line that follows an `edit` line. `None` if it is not sound, or does not belong there.
pub fn complete_edit(edit: &mut Edit, key: &str, value: &str, trees: &TreeReader) -> Option<()> {
    match &mut edit.action {
        Action::Place(cells) if key == "cells" => *cells = trees.cells(value)?,
        Action::SetRule(rule, _) => *rule = read_rule(key, value)?,
        Action::SetNotes(notes) => read_note(notes, key, value)?,
        Action::Load { present, .. } => read_part(present, key, value, trees)?,
        _ => return None,
    }
    Some(())
}

fn points(text: &str) -> Option<Vec<Point>> {
    let numbers: Vec<i64> =
        text.split_ascii_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (pairs, odd) = numbers.as_chunks();
    odd.is_empty().then(|| pairs.iter().map(|&[x, y]| Point::new(x, y)).collect())
}

/// Parses an area from its two corners. The inner `None` stands for the whole board.
fn area(text: &str) -> Option<Option<Rect>> {
    match *points(text)? {
        [] => Some(None),
        [min, max] if min.x <= max.x && min.y <= max.y => Some(Some(Rect { min, max })),
        _ => None,
    }
}

//! A position as the lines of a session. Each reader gives `None` for a line that is not sound.

use std::io::{self, Write};

use super::tree::{TreeReader, TreeWriter};
use crate::pattern::{Notes, Position, parse_count};
use crate::rule::{Rule, RuleError, RuleText};
use crate::sys::visible_json;

pub fn quote(text: &str) -> String {
    visible_json(&text.into())
}

/// Parses exactly `N` JSON strings.
pub fn unquote<const N: usize>(text: &str) -> Option<[String; N]> {
    let strings = serde_json::Deserializer::from_str(text).into_iter();
    strings.collect::<Result<Vec<String>, _>>().ok()?.try_into().ok()
}

pub fn write_position(
    Position { board, rule, cells, generation, notes, seed }: &Position,
    trees: &mut TreeWriter,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "board {board}\ngeneration {generation}")?;
    write_rule(rule, out)?;
    if !seed.is_empty() {
        writeln!(out, "seed {}", quote(seed))?;
    }
    write_notes(notes, out)?;
    trees.write(cells, out)
}

pub fn write_rule(rule: &Rule, out: &mut dyn Write) -> io::Result<()> {
    let name = quote(&rule.to_string());
    match rule.to_text() {
        Some(RuleText::Table(table)) => writeln!(out, "table {name} {}", quote(&table)),
        Some(RuleText::Compiled(json)) => writeln!(out, "compiled {name} {json}"),
        None => writeln!(out, "rule {}", rule.stored_rulestring()),
    }
}

pub fn write_notes(notes: &Notes, out: &mut dyn Write) -> io::Result<()> {
    let name = notes.name.iter().map(|name| ("name", name));
    let author = notes.author.iter().map(|author| ("author", author));
    let comments = notes.comments.iter().map(|line| ("comment", line));
    let mut lines = name.chain(author).chain(comments);
    lines.try_for_each(|(key, text)| writeln!(out, "{key} {}", quote(text)))
}

pub fn read_part(
    position: &mut Position,
    key: &str,
    value: &str,
    trees: &TreeReader,
) -> Option<()> {
    match key {
        "cells" => position.cells = trees.cells(value)?,
        "seed" => position.seed = unquote(value).map(|[seed]| seed.as_str().into())?,
        "board" => position.board = value.parse().ok()?,
        "generation" => position.generation = parse_count(value).ok()?,
        "rule" | "table" | "compiled" => position.rule = read_rule(key, value)?,
        _ => read_note(&mut position.notes, key, value)?,
    }
    Some(())
}

pub fn read_rule(key: &str, value: &str) -> Option<Rule> {
    match key {
        "rule" => Rule::from_stored_rulestring(value),
        "table" => unquote(value).and_then(|[name, table]| Rule::from_text(&name, &table).ok()),
        "compiled" => read_compiled(value)?.ok(),
        _ => None,
    }
}

/// What is wrong with the rule on a line, if that is a `compiled` line with a readable name.
pub fn compiled_rule_error(line: &str) -> Option<RuleError> {
    read_compiled(line.strip_prefix("compiled ")?)?.err()
}

fn read_compiled(value: &str) -> Option<Result<Rule, RuleError>> {
    let mut strings = serde_json::Deserializer::from_str(value).into_iter::<String>();
    let name = strings.next()?.ok()?;
    Some(Rule::from_text(&name, value.get(strings.byte_offset()..)?.trim_start()))
}

pub fn read_note(notes: &mut Notes, key: &str, value: &str) -> Option<()> {
    let [text] = unquote(value)?;
    match key {
        "name" => notes.name = Some(text),
        "author" => notes.author = Some(text),
        "comment" => notes.comments.push(text),
        _ => return None,
    }
    Some(())
}

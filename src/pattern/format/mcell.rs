//! The files of Mirek Wojtowicz's MCell.
//!
//! Golly opens some of them, and those are read as Golly reads them. The rest are read as MCell
//! reads them, and the scripts `rules/notations/mcell-*.rhai` give their rules.

use super::draft::Draft;
use super::error::ReadError;
use super::lines::{nonblank_lines, split_tag, strip_mark};
use super::painter::CellPainter;
use super::rle::{Dialect, read_body};
use crate::pattern::{Board, Cells, Point};
use crate::rule::words_of_name;
use crate::sys::excerpt;

/// The games whose `#RULE` is a rulestring or a rule's name.
const GOLLYS_GAMES: [&str; 4] = ["Life", "Generations", "Larger than Life", "Special rules"];
/// The games whose `#RULE` is in a notation of their own.
const OWN_GAMES: [&str; 10] = [
    "Vote for Life",
    "Weighted Life",
    "Weighted Generations",
    "Rules table",
    "General binary",
    "Neumann binary",
    "Cyclic CA",
    "Margolus",
    "1-D binary",
    "1-D totalistic",
];

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let split_before = |line: &str| text.split_at(line.as_ptr().addr() - text.as_ptr().addr());
    let mut headers = nonblank_lines(text).filter(|line| strip_mark(line, "#MCell").is_some());
    let second = headers.nth(1).map(split_before);
    if let Some((first, second)) = second.filter(|(first, _)| first.contains("\n#L")) {
        read(first, draft)?;
        draft.warn_of_second_pattern(second);
        return Ok(());
    }
    let own_game = read_rule(text, draft)?;
    let is_gollys_board = draft.names_board;
    if let Some(size) = values(text, "BOARD").next().filter(|_| !is_gollys_board) {
        let wraps = values(text, "WRAP").next().is_some_and(|wrap| wrap != "0");
        let shape = if wraps { "torus" } else { "bounded" };
        let board: Board = format!("{shape}:{size}").parse().map_err(|e| ReadError::at(size, e))?;
        draft.set_board(board, size);
    }
    read_notes(text, draft);
    let first_row = nonblank_lines(text).find(|line| line.starts_with("#L"));
    let first_row = first_row.ok_or(ReadError::anywhere("it has no #L line, and so no cells"))?;
    let (_, body) = split_before(first_row);
    let (mut painter, mut last_row) = (CellPainter::new(body.len()), Point::ORIGIN);
    let dialect = if own_game.is_some() { Dialect::MCellGame } else { Dialect::MCell };
    let after = read_body(body, &mut last_row, dialect, &mut painter, draft)?;
    if let Some(after) = after.filter(|after| after.contains("#L") || after.starts_with(['.', 'A']))
    {
        draft.leave_out(after, "the cells after the ! were not read");
    }
    let cells = painter.finish();
    if is_gollys_board {
        return draft.set_golly_cells(cells);
    }
    let Some(game) = own_game else {
        draft.position.cells = placed_as_in_golly(&cells, draft.position.board).unwrap_or(cells);
        return Ok(());
    };
    let board = draft.chosen_board().unwrap_or(draft.position.board);
    let placed = placed_as_in_mcell(&cells, last_row.y, game, board).unwrap_or(cells);
    draft.position.cells = placed.cropped(board.area());
    if !board.holds(&placed) {
        let (all, kept) = (placed.population(), draft.position.cells.population());
        let cause = format!("{} of the {all} cells lie off {board}, and were dropped", &all - kept);
        draft.leave_out(first_row, cause);
    }
    Ok(())
}

/// What follows each `#` line with this tag.
fn values<'a>(text: &'a str, wanted: &'a str) -> impl Iterator<Item = &'a str> {
    let tags = nonblank_lines(text).filter_map(split_tag);
    tags.filter(|(tag, _)| tag.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim())
}

/// Sets the rule. Returns the game, if it is one of [`OWN_GAMES`].
fn read_rule(text: &str, draft: &mut Draft) -> Result<Option<&'static str>, ReadError> {
    if let Some(rule) = values(text, "GOLLY").next() {
        return draft.set_rule(rule).map(|()| None);
    }
    let lines: Vec<&str> = values(text, "RULE").collect();
    let named = values(text, "GAME").next().unwrap_or("Life");
    let is_named = |game: &&str| words_of_name(game) == words_of_name(named);
    if GOLLYS_GAMES.iter().any(is_named) {
        return lines.first().map_or(Ok(()), |rule| draft.set_rule(rule)).map(|()| None);
    }
    let Some(game) = OWN_GAMES.into_iter().find(is_named) else {
        let cause = format!("foxlife does not run MCell's \"{}\" rules", excerpt(named));
        return Err(ReadError::at(named, cause).adding("A line #GOLLY RULE names one that it does"));
    };
    if lines.concat().is_empty() && !draft.is_rule_overridden() {
        return Err(ReadError::at(named, format!("a file of {game} needs a #RULE line")));
    }
    let mut rule = format!("{game} {}", lines.concat());
    // The rules of these two games do not say how many states they have.
    if let ("Margolus" | "Rules table", highest @ 2..) = (game, highest_state(text)) {
        rule += &format!(",C{}", (highest + 1).min(256));
    }
    let joined = &rule[game.len() + 1..];
    draft.define_rule(&rule, None).map_err(|error| error.traced_back(joined, &lines))?;
    Ok(Some(game))
}

/// The highest state among the runs, where `A` is 1 and `aA` is 25.
fn highest_state(text: &str) -> u32 {
    let rows = nonblank_lines(text).filter_map(|line| line.strip_prefix("#L"));
    let (_, highest) = rows.flat_map(str::bytes).fold((0, 0), |(base, highest), byte| match byte {
        b'a'..=b'j' => (u32::from(byte - b'a' + 1) * 24, highest),
        b'A'..=b'X' => (0, highest.max(base + u32::from(byte - b'A' + 1))),
        _ => (base, highest),
    });
    highest
}

fn read_notes(text: &str, draft: &mut Draft) {
    let mut last_tag = "";
    for line in nonblank_lines(text) {
        // A description may run on in lines without a tag.
        let (tag, rest) = split_tag(line).unwrap_or((if last_tag == "D" { "D" } else { "" }, line));
        match tag {
            "D" => draft.add_comment(rest),
            "N" => draft.set_name(rest),
            "DIV" if rest.contains("act=1") => {
                draft.warn(rest, "MCell's diversities, such as noise, are not applied");
            }
            _ => {}
        }
        last_tag = tag;
    }
}

/// Golly centers the live cells, rounding up, and adds the blanks before them to the margin.
fn placed_as_in_golly(cells: &Cells, board: Board) -> Option<Cells> {
    let (rect, (width, height)) = cells.rect().zip(board.size())?;
    let margin = |side: u32, length: u64| ((i64::from(side) + 1 - length as i64) / 2).max(0);
    cells.shifted(margin(width, rect.width()), margin(height, rect.height()))
}

/// MCell centers the cells with the blanks before them and every row that a `$` ends, rounding
/// down. A one-dimensional pattern stays in the top row.
fn placed_as_in_mcell(cells: &Cells, ended_rows: i64, game: &str, board: Board) -> Option<Cells> {
    let last = cells.rect()?.max;
    let margin = |side: Option<u32>, length: i64| {
        side.map_or(0, |side| (i64::from(side) - length).div_euclid(2))
    };
    let top = margin(board.height.filter(|_| !game.starts_with("1-D")), ended_rows.max(last.y + 1));
    cells.shifted(margin(board.width, last.x + 1), top)
}

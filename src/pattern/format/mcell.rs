//! The files of Mirek Wojtowicz's MCell, for the kinds of rule that foxlife runs.

use super::draft::Draft;
use super::error::ReadError;
use super::lines::{nonblank_lines, split_tag, strip_mark};
use super::painter::CellPainter;
use super::rle::{Dialect, read_body};
use crate::pattern::{Board, Point};
use crate::sys::excerpt;

const GAMES: [&str; 4] = ["Life", "Generations", "Larger than Life", "Special rules"];

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let mut headers = nonblank_lines(text).filter(|line| strip_mark(line, "#MCell").is_some());
    let second =
        headers.nth(1).map(|line| text.split_at(line.as_ptr().addr() - text.as_ptr().addr()));
    if let Some((first, second)) = second.filter(|(first, _)| first.contains("\n#L")) {
        read(first, draft)?;
        draft.warn_of_second_pattern(second);
        return Ok(());
    }
    let value = |wanted: &str| {
        let mut tags = nonblank_lines(text).filter_map(split_tag);
        tags.find(|(tag, _)| tag.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.trim())
    };
    let is_known = |game: &&str| GAMES.iter().any(|known| known.eq_ignore_ascii_case(game));
    if let Some(rule) = value("GOLLY") {
        draft.set_rule(rule)?;
    } else if let Some(game) = value("GAME").filter(|game| !is_known(game)) {
        let cause = format!("foxlife does not run MCell's \"{}\" rules", excerpt(game));
        return Err(ReadError::at(
            game,
            format!("{cause}. A line #GOLLY RULE names one that it does"),
        ));
    } else if let Some(rule) = value("RULE") {
        draft.set_rule(rule)?;
    }
    let is_gollys_board = draft.names_board;
    if let Some(size) = value("BOARD").filter(|_| !is_gollys_board) {
        let shape = if value("WRAP").is_none_or(|wrap| wrap == "0") { "bounded" } else { "torus" };
        let board: Board = format!("{shape}:{size}").parse().map_err(|e| ReadError::at(size, e))?;
        draft.set_board(board, size);
    }
    for (tag, rest) in nonblank_lines(text).filter_map(split_tag) {
        match tag {
            "D" => draft.add_comment(rest),
            "N" => draft.set_name(rest),
            "DIV" if rest.contains("act=1") => {
                draft.warn(rest, "MCell's diversities, such as noise, are not applied");
            }
            _ => {}
        }
    }
    let first_row = nonblank_lines(text).find(|line| line.starts_with("#L"));
    let first_row = first_row.ok_or(ReadError::anywhere("it has no #L line, and so no cells"))?;
    let body = &text[first_row.as_ptr().addr() - text.as_ptr().addr()..];
    let (mut painter, mut start) = (CellPainter::new(body.len()), Point::ORIGIN);
    let after = read_body(body, &mut start, Dialect::MCell, &mut painter, draft)?;
    if let Some(after) = after.filter(|after| after.contains("#L") || after.starts_with(['.', 'A']))
    {
        draft.leave_out(after, "the cells after the ! were not read");
    }
    let cells = painter.finish();
    if is_gollys_board {
        return draft.set_golly_cells(cells);
    }
    // As in Golly, empty rows and columns before the cells are added to the margin.
    let centered = cells.rect().zip(draft.position.board.size()).and_then(|(rect, size)| {
        let margin = |side: u32, length: u64| ((i64::from(side) + 1 - length as i64) / 2).max(0);
        cells.shifted(margin(size.0, rect.width()), margin(size.1, rect.height()))
    });
    draft.position.cells = centered.unwrap_or(cells);
    Ok(())
}

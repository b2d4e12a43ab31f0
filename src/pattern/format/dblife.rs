//! David Bell's dblife: plaintext in which a count may come before a `.` or an `O`.

use super::draft::Draft;
use super::error::ReadError;
use super::fields::CommentFields;
use super::lines::{is_prose, nonblank_lines};
use super::painter::{CellPainter, MAX_COORDINATE, TOO_FAR};
use crate::pattern::Point;

/// Whether the text opens with a `!` comment, and has a count or a command among its rows. If they
/// have other characters too, it must count some live cells, and not be RLE.
pub(super) fn is_dblife(text: &str) -> bool {
    let lines = || nonblank_lines(text).filter(|line| !line.starts_with('!'));
    let is_tidy = || {
        lines().all(|line| !has_stray_characters(line))
            && lines().any(|line| is_command(line) || line.contains(|c: char| c.is_ascii_digit()))
    };
    let counts_live_cells = |line: &str| {
        !is_prose(line) && runs(line).flatten().any(|(length, is_alive)| is_alive && length > 1)
    };
    let is_untidy = || lines().any(counts_live_cells) && !lines().any(|line| line.contains('$'));
    text.trim_start().starts_with('!') && (is_tidy() || is_untidy())
}

fn has_stray_characters(line: &str) -> bool {
    !is_command(line) && runs(line).any(|run| run.is_none())
}

/// Whether a line moves the cursor of Bell's editor, as `4k2h@!` does. In Golly it is an empty row.
fn is_command(line: &str) -> bool {
    let moves = line.trim_end_matches('!').strip_suffix('@').unwrap_or_default();
    let is_move = |c: char| c.is_ascii_digit() || "hjklyubn ".contains(c);
    line == "@!" || moves.ends_with(char::is_alphabetic) && moves.chars().all(is_move)
}

/// The length of each run, and whether it is alive. `None` for what is not a run.
fn runs(row: &str) -> impl Iterator<Item = Option<(u64, bool)>> {
    row.split_inclusive(|c: char| !c.is_ascii_digit()).map(|run| {
        let count = run.strip_suffix(['.', 'O', '*']).filter(|count| !count.starts_with('0'))?;
        let length = if count.is_empty() { 1 } else { count.parse().unwrap_or(u64::MAX) };
        Some((length, !run.ends_with('.')))
    })
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let (mut fields, mut painter) = (CommentFields::default(), CellPainter::new(text.len()));
    let mut y = 0;
    for line in text.trim_start().lines().map(str::trim) {
        if let Some(comment) = line.strip_prefix('!') {
            fields.read(comment, draft)?;
            continue;
        }
        if has_stray_characters(line) {
            draft.leave_out(
                line,
                "what is not a run of . or O in this row was skipped, as in Golly",
            );
        }
        let mut x = 0i64;
        for (length, is_alive) in runs(if is_command(line) { "" } else { line }).flatten() {
            let end = x.checked_add_unsigned(length).filter(|&end| end <= MAX_COORDINATE);
            let end = end.ok_or_else(|| ReadError::at(line, TOO_FAR))?;
            if is_alive {
                painter
                    .run(Point::new(x, y), length, 1)
                    .map_err(|cause| ReadError::at(line, cause))?;
            }
            x = end;
        }
        y += 1;
    }
    let cells = painter.finish().shifted(fields.origin.x, fields.origin.y);
    draft.position.cells = cells.ok_or(ReadError::anywhere(TOO_FAR))?;
    Ok(())
}

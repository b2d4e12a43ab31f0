//! Run-length encoding, with Golly's extensions: many states, boards and `#CXRLE`.

mod body;
mod embedded;
mod header;
mod pieces;
mod preamble;
mod write;

pub(super) use body::{Dialect, is_surely_runs, is_whole_body, read_body, starts_body};
pub(super) use header::is_header;
pub(super) use pieces::{next_piece, read_in_pieces};
pub use write::rle_body;
pub(super) use write::write;

use super::draft::Draft;
use super::error::ReadError;
use super::lines::{is_prose, nonblank_lines, split_tag};
use super::painter::CellPainter;
use preamble::read_preamble;

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let (text, embedded) = embedded::split(text);
    let (body, mut start) = read_preamble(text, embedded, draft)?;
    let mut painter = CellPainter::new(body.len());
    match read_body(body, &mut start, Dialect::Rle, &mut painter, draft)? {
        Some(after) => read_afterword(after, draft),
        None => {
            draft.leave_out(&body[body.len()..], "there is no final !, so the end may be missing")
        }
    }
    draft.set_golly_cells(painter.finish())
}

/// Keeps the words after the `!` as comments, up to any second pattern.
fn read_afterword(text: &str, draft: &mut Draft) {
    for line in nonblank_lines(text) {
        if is_header(line) || is_surely_runs(line) {
            return draft.warn_of_second_pattern(line);
        }
        match split_tag(line) {
            Some(("C" | "D", rest)) => draft.add_comment(rest),
            _ => draft.add_comment(line.strip_prefix('#').unwrap_or(line)),
        }
        if !line.starts_with('#') && !is_prose(line) && line.contains(['o', 'O', '*', 'A']) {
            draft.refuse_if_empty(ReadError::at(
                line,
                "this comes after the ! that ends the pattern",
            ));
        }
    }
}

//! Reads the runs of a tidy file some rows at a time.
//!
//! It gives up on anything that would need a message or a look at the whole text, and the usual
//! reader then starts again.

use std::io::{BufRead, Read};

use super::body::{Dialect, read_body};
use super::header::is_header;
use super::preamble::read_preamble;
use crate::pattern::format::draft::Draft;
use crate::pattern::format::lines::nonblank_lines;
use crate::pattern::format::painter::CellPainter;

const PIECE_BYTES: u64 = 1 << 18;
/// A file that goes on for this long without ending a row is probably not RLE.
const MAX_ROW_BYTES: u64 = 1 << 22;

/// The next stretch of text, up to the end of a row or of the file. `None` at the end, and
/// where a row is too long.
pub fn next_piece<'a>(source: &mut impl BufRead, bytes: &'a mut Vec<u8>) -> Option<&'a str> {
    bytes.clear();
    source.by_ref().take(PIECE_BYTES).read_to_end(bytes).ok()?;
    let row_bytes = source.take(MAX_ROW_BYTES).read_until(b'$', bytes).ok()?;
    str::from_utf8(bytes)
        .ok()
        .filter(|piece| !piece.is_empty() && row_bytes as u64 != MAX_ROW_BYTES)
}

/// `head` is the first piece of a file of `length` bytes, and `source` gives the rest.
pub fn read_in_pieces(
    head: &str,
    mut source: impl BufRead,
    length: usize,
    draft: &mut Draft,
) -> Option<()> {
    nonblank_lines(head).find(|line| is_header(line))?;
    let (mut runs, mut start) = read_preamble(head, None, draft).ok()?;
    let (mut painter, mut bytes) = (CellPainter::new(length), Vec::new());
    loop {
        // A comment may hold a `$`, and capitals in place of b and o are told by the first rows.
        if runs.contains('#') || draft.position.rule.states() == 2 && runs.contains('O') {
            return None;
        }
        match read_body(runs, &mut start, Dialect::Rle, &mut painter, draft).ok()? {
            None => runs = next_piece(&mut source, &mut bytes)?,
            Some(after) if after.trim_ascii().is_empty() && source.fill_buf().ok()?.is_empty() => {
                return draft.set_golly_cells(painter.finish()).ok();
            }
            Some(_) => return None,
        }
    }
}

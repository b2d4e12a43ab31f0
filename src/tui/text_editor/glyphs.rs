//! Lays a line of text out in screen columns, and draws it.

use std::borrow::Cow;
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::theme::Ink;
use crate::tui::surface::{Area, Surface};
use crate::tui::text::printable;

/// One level of indentation. A tab character also reaches the next multiple of its length.
pub const INDENT: &str = "    ";

/// What the cursor passes in one step: a character with its combining marks.
struct LineGlyph<'a> {
    byte: usize,
    columns: Range<usize>,
    shown: Cow<'a, str>,
}

fn glyphs(line: &str) -> impl Iterator<Item = LineGlyph<'_>> {
    let (mut byte, mut column) = (0, 0);
    std::iter::from_fn(move || {
        let (length, width, shown) = match &line.as_bytes()[byte..] {
            [b' '..=b'~'] | [b' '..=b'~', 0..=127, ..] => (1, 1, line[byte..=byte].into()),
            _ => {
                let grapheme = line[byte..].graphemes(true).next()?;
                let shown = shown_as(grapheme, column);
                (grapheme.len(), shown.width(), shown)
            }
        };
        let glyph = LineGlyph { byte, columns: column..column + width, shown };
        (byte, column) = (byte + length, column + width);
        Some(glyph)
    })
}

/// A character that takes no room is written out, so that it can be found and deleted.
fn shown_as(grapheme: &str, column: usize) -> Cow<'_, str> {
    match printable(grapheme) {
        _ if grapheme == "\t" => INDENT[column % INDENT.len()..].into(),
        shown if shown.width() == 0 => grapheme.escape_unicode().to_string().into(),
        shown => shown,
    }
}

/// The screen column of a byte of `line`.
pub fn column_at(line: &str, byte: usize) -> usize {
    glyphs(line).take_while(|glyph| glyph.byte < byte).last().map_or(0, |glyph| glyph.columns.end)
}

/// The byte of `line` that is shown in a screen column, or else the line's end.
pub fn byte_at(line: &str, column: usize) -> usize {
    glyphs(line).find(|glyph| column < glyph.columns.end).map_or(line.len(), |glyph| glyph.byte)
}

/// Draws `line` without its first `hidden` columns. `ink_at` gives the ink for a byte.
pub fn draw_line(
    surface: &mut Surface,
    row: Area,
    line: &str,
    hidden: usize,
    ink_at: impl Fn(usize) -> Ink,
) {
    let end = hidden + usize::from(row.width);
    let in_view = glyphs(line).skip_while(|glyph| glyph.columns.end <= hidden);
    for LineGlyph { byte, columns, shown } in in_view.take_while(|glyph| glyph.columns.start < end)
    {
        let (left, right) = (columns.start.max(hidden), columns.end.min(end));
        let room = Area { x: row.x + (left - hidden) as u16, width: (right - left) as u16, ..row };
        if (left..right) == columns {
            surface.write(room, &shown, ink_at(byte));
        } else {
            surface.fill(room, ink_at(byte));
        }
    }
}

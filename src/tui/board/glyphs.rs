//! Chooses the character that shows one cell, two, or eight.

use super::board_view::{BoardView, Emphasis, StyledPixel};
use crate::session::{Spot, Zoom};
use crate::theme::{CellShape, Color, Ink, Part, Theme};

/// The bit of each dot of a braille character, in reading order.
const BRAILLE_BITS: [u32; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

pub fn character(board_view: &BoardView, theme: &Theme, spot: Spot) -> (char, Ink) {
    let pixel = board_view.view.pixel_at(spot);
    let dot = |dx: i64, dy: i64| board_view.dot(theme, pixel.offset(dx, dy));
    match board_view.view.zoom {
        Zoom::RULED => whole_cell(board_view, theme, dot(0, 0), 3, spot.column % 4 - 1),
        Zoom::WIDE => whole_cell(board_view, theme, dot(0, 0), 2, spot.column % 2),
        Zoom::NARROW => whole_cell(board_view, theme, dot(0, 0), 1, 0),
        Zoom::HALF => halves(dot(0, 0), dot(0, 1)),
        _ => braille(board_view, theme, std::array::from_fn(|i| dot(i as i64 % 2, i as i64 / 2))),
    }
}

/// One of the `columns` characters of a cell.
fn whole_cell(
    board_view: &BoardView,
    theme: &Theme,
    dot: StyledPixel,
    columns: i64,
    column: i64,
) -> (char, Ink) {
    let is_middle = column == (columns - 1) / 2;
    let is_round = theme.shape == CellShape::Circle;
    let is_colorless = dot.ink.background == Color::Default;
    if dot.count.is_some() || dot.sign.is_some() {
        let digit = dot
            .count
            .filter(|&count| count > 0 || dot.value > 0)
            .map(|count| char::from(b'0' + count));
        let glyph = match (columns, column) {
            (3, 1) => (dot.value > 0).then_some('●'),
            (1, _) => digit.or(dot.sign),
            (_, 0) => dot.sign,
            _ => digit,
        };
        // Without room for a circle, a live cell is a block with its number cut out of it.
        let is_cut_out = dot.value > 0 && columns < 3 && (dot.sign.is_none() || is_colorless);
        let is_faint = dot.value == 0 && dot.emphasis == Emphasis::None;
        let ink = if is_faint {
            theme.ink(Part::Grid)
        } else {
            Ink { reverse: dot.ink.reverse || is_cut_out, ..dot.ink }
        };
        return (glyph.unwrap_or(' '), ink);
    }
    match (dot.value, dot.emphasis) {
        (0, Emphasis::None) if board_view.overlays.has_grid && columns < 3 && is_middle => (
            '·',
            if board_view.overlays.ages.is_some() {
                theme.ink(Part::Grid).on(dot.ink.background)
            } else {
                theme.ink(Part::Grid)
            },
        ),
        (0, Emphasis::Selected | Emphasis::Marked) if is_colorless => ('░', Ink::default()),
        (0, _) => (' ', dot.ink),
        _ if is_round && !is_middle => (' ', dot.ink),
        (_, Emphasis::Stamped) => (if is_round { '○' } else { '▒' }, dot.ink),
        _ if is_round => ('●', dot.ink),
        // Reversed, a full block would look like a dead cell.
        _ if dot.ink.reverse => ('▓', Ink::default()),
        (2.., _) if dot.ink.text == Color::Default => {
            (if dot.value == 2 { '▒' } else { '░' }, dot.ink)
        }
        _ => ('█', dot.ink),
    }
}

fn halves(top: StyledPixel, bottom: StyledPixel) -> (char, Ink) {
    let foremost = if bottom.emphasis > top.emphasis { bottom } else { top };
    match (top.value > 0, bottom.value > 0) {
        // The cursor or a selection covers one half. These glyphs cannot be taken for cells.
        (false, false)
            if top.emphasis != bottom.emphasis && bottom.ink.background != Color::Default =>
        {
            let glyph = if top.emphasis > bottom.emphasis { '▅' } else { '▃' };
            (glyph, Ink { text: bottom.ink.background, ..top.ink })
        }
        // Two trails of different ages.
        (false, false) if foremost.emphasis == Emphasis::None && top.ink != bottom.ink => {
            ('▀', Ink { text: top.ink.background, ..bottom.ink })
        }
        (false, false) => (' ', foremost.ink),
        (true, false) => ('▀', Ink { text: top.ink.text, ..bottom.ink }),
        (false, true) => ('▄', Ink { text: bottom.ink.text, ..top.ink }),
        (true, true)
            if top.emphasis != bottom.emphasis
                || top.ink.text == bottom.ink.text
                || bottom.ink.text == Color::Default =>
        {
            ('█', foremost.ink)
        }
        (true, true) => ('▀', Ink { background: bottom.ink.text, ..top.ink }),
    }
}

fn braille(board_view: &BoardView, theme: &Theme, dots: [StyledPixel; 8]) -> (char, Ink) {
    let lit = || dots.iter().filter(|dot| dot.value > 0);
    let value = match board_view.view.zoom.scale() {
        0 => lit().map(|dot| dot.value).min().unwrap_or(0),
        _ => (lit().map(|dot| usize::from(dot.value)).sum::<usize>() / lit().count().max(1)) as u8,
    };
    let foremost =
        dots.iter().filter(|dot| dot.emphasis > Emphasis::None).max_by_key(|dot| dot.emphasis);
    let glyph = braille_of(|column, row| dots[row * 2 + column].value > 0);
    let mut ink = board_view.cell_ink(theme, value);
    if board_view.overlays.ages.is_some() {
        // A character has only two colors, so its first live cell and its first trail give them.
        let mut grounds = dots.iter().map(|dot| dot.ink.background);
        ink.background = grounds.find(|&ground| ground != ink.background).unwrap_or(ink.background);
        ink.text = lit().next().map_or(ink.text, |dot| dot.ink.text);
    }
    (glyph, foremost.map_or(ink, |dot| dot.ink))
}

/// The braille character with dots where `is_lit` says, by column and row.
pub fn braille_of(is_lit: impl Fn(usize, usize) -> bool) -> char {
    let bits: u32 = (0..8).filter(|i| is_lit(i % 2, i / 2)).map(|i| BRAILLE_BITS[i]).sum();
    char::from_u32(0x2800 + bits).filter(|_| bits != 0).unwrap_or(' ')
}

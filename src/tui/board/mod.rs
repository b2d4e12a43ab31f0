//! Draws the board at every zoom, within its frame or its grid lines.

mod board_view;
mod glyphs;
mod pixels;
mod sprites;
mod stamp_preview;
mod text;

pub use board_view::{BoardView, Overlays};
pub use glyphs::braille_of;
pub use text::{draw_captions, draw_labels};

use super::surface::{Area, BorderStyle, ScreenPoint, Surface};
use crate::app::Preview;
use crate::session::{Spot, Zoom};
use crate::theme::{Ink, Part};

pub fn draw_board(surface: &mut Surface, area: Area, board_view: &BoardView) {
    if let Some(cells) = board_view.view.cell_pixels {
        let theme = surface.theme;
        return surface.picture(area, || pixels::paint_board(board_view, theme, cells));
    }
    let (view, extent) = (&board_view.view, board_view.extent());
    let (wide, high) = view.zoom.characters_per_pixel();
    let (first, last) = (view.spot_of(extent.min), view.spot_of(extent.max));
    // Grid lines take the first column and row of a cell, so the border lies on them.
    let before = i64::from(view.zoom != Zoom::RULED);
    let (left, top) = (first.column - before, first.row - before);
    let (right, bottom) = (last.column + wide, last.row + high);
    let desktop = surface.ink(Part::Desktop);
    for ScreenPoint { x, y } in area.positions() {
        let spot = Spot { column: (x - area.x).into(), row: (y - area.y).into() };
        let sides =
            [spot.column == left, spot.column == right, spot.row == top, spot.row == bottom];
        let (glyph, ink) = if !(left..=right).contains(&spot.column)
            || !(top..=bottom).contains(&spot.row)
        {
            (' ', desktop)
        } else if view.zoom == Zoom::RULED && (spot.column % wide == 0 || spot.row % high == 0) {
            (
                grid_line(spot.column % wide == 0, spot.row % high == 0, sides),
                surface.ink(Part::Grid),
            )
        } else if sides.contains(&true) {
            (BorderStyle::SINGLE.piece(sides), surface.ink(Part::Frame))
        } else {
            glyphs::character(board_view, surface.theme, spot)
        };
        surface.put(x, y, glyph, ink);
    }
}

fn grid_line(is_upright: bool, is_level: bool, sides: [bool; 4]) -> char {
    match (is_upright, is_level, sides) {
        (true, false, _) => '│',
        (false, _, _) => '─',
        (_, _, [false, false, false, false]) => '┼',
        (_, _, [true, _, false, false]) => '├',
        (_, _, [_, true, false, false]) => '┤',
        (_, _, [false, false, true, _]) => '┬',
        (_, _, [false, false, _, true]) => '┴',
        _ => BorderStyle::SINGLE.piece(sides),
    }
}

/// Draws a preview's latest frame, and gives its caption.
pub fn draw_preview(surface: &mut Surface, area: Area, preview: &Preview) -> String {
    surface.fill(area, Ink { underline: false, ..surface.ink(Part::Board) });
    let frame = preview.frame(area.width, area.height, surface.character);
    if let Some(sight) = &frame.sight {
        let board_view = BoardView {
            view: sight.view,
            picture: &sight.picture,
            board: sight.board,
            rule: &sight.rule,
            overlays: Overlays::default(),
        };
        draw_board(surface, area, &board_view);
    }
    frame.caption
}

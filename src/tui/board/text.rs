//! The text over a board: labels beside cells, and captions along its edge.

use crate::pattern::Point;
use crate::session::{Annotation, View};
use crate::theme::Part;
use crate::tui::surface::{Area, Surface, cut_bottom, cut_top};
use crate::tui::text::width_of;

/// Writes each label whose cell is in view to the right of it, or to the left if it fits only there.
pub fn draw_labels(surface: &mut Surface, area: Area, view: &View, annotations: &[Annotation]) {
    let ink = surface.ink(Part::Window);
    for annotation in annotations {
        let Annotation::Label(cell, text) = annotation else { continue };
        if !view.shows(*cell) {
            continue;
        }
        let spot = view.spot_of(view.zoom.pixel_of(*cell));
        let (x, y) = (area.x + spot.column.max(0) as u16, area.y + spot.row.max(0) as u16);
        let after = x + view.zoom.characters_per_pixel().0 as u16;
        let width = width_of(text).saturating_add(1);
        let (place, text) = match after.saturating_add(width) > area.right() && x - area.x >= width
        {
            true => (Area::new(x - width, y, width, 1), format!("{text}►")),
            false => (Area::new(after, y, width, 1), format!("◄{text}")),
        };
        surface.write(place.intersection(area), &text, ink);
    }
}

/// Writes each caption on a row at the bottom, or at the top if the cursor is down there.
pub fn draw_captions(surface: &mut Surface, area: Area, view: &View, cursor: Point, all: &[&str]) {
    let row = view.spot_of(view.zoom.pixel_of(cursor)).row;
    let is_in_the_way = view.shows(cursor) && row + 1 + all.len() as i64 >= area.height.into();
    let (mut rows, ink) = (area, surface.ink(Part::Window));
    for caption in all.iter().take(area.height.div_ceil(2).into()) {
        let row = if is_in_the_way { cut_top(&mut rows, 1) } else { cut_bottom(&mut rows, 1) };
        surface.fill(row, ink);
        surface.write_centered(row, caption, ink);
    }
}

//! The population plotted against the generation, in braille dots.

use crate::theme::Part;
use crate::tui::board::braille_of;
use crate::tui::surface::{
    Area, Place, Surface, cut_bottom, cut_left, cut_right, cut_top, width_of,
};

/// `samples` are generations and populations, in order of generation.
pub fn draw_plot(surface: &mut Surface, mut area: Area, samples: &[(f64, f64)]) {
    let (Some(&(first, _)), Some(&(last, _))) = (samples.first(), samples.last()) else { return };
    let populations = || samples.iter().map(|&(_, population)| population);
    let (least, most) = (populations().fold(f64::MAX, f64::min), populations().fold(0.0, f64::max));
    let (ink, line) =
        (surface.ink(Part::Window), surface.hot(Part::WindowAccent, surface.ink(Part::Window)));
    let mut below = cut_bottom(&mut area, 1);
    let columns = width_of(&number(most)).max(width_of(&number(least))) + 1;
    let mut axis = cut_left(&mut area, columns);
    surface.write(cut_top(&mut axis, 1), &number(most), ink);
    surface.write(cut_bottom(&mut axis, 1), &number(least), ink);
    cut_left(&mut below, columns);
    surface.write(cut_right(&mut below, width_of(&number(last))), &number(last), ink);
    let rest = surface.write(below, &number(first), ink);
    surface.write_centered(rest, "generation", ink);

    // Each column of dots is lit from the least to the greatest value that the line has there.
    let (across, down) = (usize::from(area.width) * 2, usize::from(area.height) * 4);
    let share = |value: f64, low: f64, high: f64| {
        if high > low { (value - low) / (high - low) } else { 0.0 }
    };
    let dot = |&(generation, population): &(f64, f64)| {
        let x = share(generation, first, last) * across.saturating_sub(1) as f64;
        (x.round() as usize, (1.0 - share(population, least, most)) * down.saturating_sub(1) as f64)
    };
    let mut spans = vec![(usize::MAX, 0); across + 1];
    let mut previous = dot(&samples[0]);
    for (x, y) in samples.iter().map(dot) {
        let (from_x, from_y) = std::mem::replace(&mut previous, (x, y));
        let height = |column: usize| {
            from_y
                + (y - from_y)
                    * if x > from_x { share(column as f64, from_x as f64, x as f64) } else { 1.0 }
        };
        for (column, span) in spans.iter_mut().enumerate().take(x + 1).skip(from_x) {
            for row in [height(column), height(column.saturating_sub(1).max(from_x))]
                .map(|row| row.round() as usize)
            {
                *span = (span.0.min(row), span.1.max(row));
            }
        }
    }
    for Place { x, y } in area.positions() {
        let (left, top) = (usize::from(x - area.x) * 2, usize::from(y - area.y) * 4);
        let is_lit = |column: usize, row: usize| {
            (spans[left + column].0..=spans[left + column].1).contains(&(top + row))
        };
        surface.put(x, y, braille_of(is_lit), line);
    }
}

fn number(value: f64) -> String {
    if value < 1e10 { format!("{value:.0}") } else { format!("{value:.2e}") }
}

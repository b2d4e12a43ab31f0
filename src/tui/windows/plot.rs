//! The population plotted against the generation, in braille dots or real pixels.

use rustc_hash::FxHashMap;

use crate::app::Snapshot;
use crate::chart::{ChartAxis, DotGrid};
use crate::graphics::IndexedImage;
use crate::rule::Rule;
use crate::theme::{Ink, Part};
use crate::tui::board::braille_of;
use crate::tui::desktop::WindowContent;
use crate::tui::surface::{
    Area, ScreenPoint, Surface, colors_of, cut_bottom, cut_left, cut_right, cut_top,
};
use crate::tui::text::width_of;
use crate::tui::widgets::Focus;
use crate::ui_model::{PlotLine, WindowKind};

/// The dots of a character, across and down: its pixels, or else those of braille.
pub fn dots_each(surface: &Surface) -> (usize, usize) {
    surface.character.map_or((2, 4), |size| (size.width.into(), size.height.into()))
}

/// The plot of the active game.
#[derive(Default)]
pub struct PlotWindow {
    shown: Option<(Vec<PlotLine>, Rule)>,
}

impl PlotWindow {
    pub fn of(snapshot: &Snapshot) -> Self {
        Self { shown: Some((snapshot.plot.clone(), snapshot.rule.clone())) }
    }
}

impl WindowContent for PlotWindow {
    fn kind(&self) -> WindowKind {
        WindowKind::Plot
    }

    fn title(&self) -> String {
        "Population".into()
    }

    fn draw(&mut self, surface: &mut Surface, inside: Area, _: Focus) {
        if let Some((lines, rule)) = &self.shown {
            draw_plot(surface, inside, lines, rule);
        }
    }
}

/// Draws the lines on common axes. Those of states have the colors that they have on the board.
fn draw_plot(surface: &mut Surface, area: Area, lines: &[PlotLine], rule: &Rule) {
    let points = || lines.iter().flat_map(|line| &line.points);
    if points().next().is_none() {
        return;
    }
    let time = ChartAxis::spanning(points().map(|&(generation, _)| generation));
    let size = ChartAxis::spanning(points().map(|&(_, count)| count));
    let area = draw_axes(surface, area, &time, &size);
    let each = dots_each(surface);
    let (across, down) = (usize::from(area.width) * each.0, usize::from(area.height) * each.1);
    let accent = surface.hot(Part::WindowAccent, surface.ink(Part::Window));
    let board = surface.ink(Part::Board).on(surface.theme.state_color(rule, 0));
    let ink_of = |line: &PlotLine| {
        line.state.map_or(accent, |state| board.in_color(surface.theme.state_color(rule, state)))
    };
    let mut dots = DotGrid::new(across, down);
    for (index, line) in lines.iter().enumerate() {
        let place =
            |&(generation, count): &_| (time.dot_of(generation, across), size.dot_of(count, down));
        dots.join(line.points.iter().map(place), index);
    }
    let inks: Vec<_> = lines.iter().map(ink_of).collect();
    draw_dots(surface, area, &dots, |line| inks[line]);
}

/// Fills an area with a grid that has [`dots_each`] for each of its characters.
pub fn draw_dots(surface: &mut Surface, area: Area, dots: &DotGrid, ink_of: impl Fn(usize) -> Ink) {
    let (across, down) = dots_each(surface);
    if surface.character.is_some() {
        let (width, height) = (usize::from(area.width) * across, usize::from(area.height) * down);
        return surface.picture(area, || paint_dots(dots, width, height, ink_of));
    }
    for ScreenPoint { x, y } in area.positions() {
        let (left, top) = (usize::from(x - area.x) * across, usize::from(y - area.y) * down);
        let series_at = |column, row| dots.series_at(left + column, top + row);
        // A character has one color, which is that of the last series to cross it.
        let last = (0..across * down).filter_map(|i| series_at(i % across, i / across)).max();
        let glyph = braille_of(|column, row| series_at(column, row).is_some());
        surface.put(x, y, glyph, ink_of(last.unwrap_or(0)));
    }
}

/// A pixel for each dot, and one below it, since a level line of single pixels is too faint.
fn paint_dots(
    dots: &DotGrid,
    width: usize,
    height: usize,
    ink_of: impl Fn(usize) -> Ink,
) -> IndexedImage {
    let mut image = IndexedImage::filled(width, height, colors_of(ink_of(0)).1);
    let mut indices = FxHashMap::default();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let Some(series) = dots.series_at(x, y) else { continue };
        let index =
            *indices.entry(series).or_insert_with(|| image.index_of(colors_of(ink_of(series)).0));
        image.pixels[y * width + x] = index;
        image.pixels[(y + 1).min(height - 1) * width + x] = index;
    }
    image
}

/// Gives the room that is left for the line.
fn draw_axes(surface: &mut Surface, mut area: Area, time: &ChartAxis, size: &ChartAxis) -> Area {
    let ink = surface.ink(Part::Window);
    let [first, last, least, most] = [time.low, time.high, size.low, size.high].map(number);
    let mut below = cut_bottom(&mut area, 1);
    let mut beside = cut_left(&mut area, width_of(&most).max(width_of(&least)) + 1);
    surface.write(cut_top(&mut beside, 1), &most, ink);
    surface.write(cut_bottom(&mut beside, 1), &least, ink);
    cut_left(&mut below, beside.width);
    surface.write(cut_right(&mut below, width_of(&last)), &last, ink);
    let between = surface.write(below, &first, ink);
    surface.write_centered(between, "generation", ink);
    area
}

fn number(value: f64) -> String {
    if value < 1e10 { format!("{value:.0}") } else { format!("{value:.2e}") }
}

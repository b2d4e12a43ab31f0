//! The population plotted against the generation, in braille dots.

use crate::app::Snapshot;
use crate::rule::Rule;
use crate::theme::Part;
use crate::tui::board::braille_of;
use crate::tui::desktop::WindowContent;
use crate::tui::surface::{Area, ScreenPoint, Surface, cut_bottom, cut_left, cut_right, cut_top};
use crate::tui::text::width_of;
use crate::tui::widgets::Focus;
use crate::ui_model::{PlotLine, WindowKind};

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

/// The values at the two ends of an axis.
#[derive(Clone, Copy)]
struct PlotAxis {
    low: f64,
    high: f64,
}

impl PlotAxis {
    fn spanning(values: impl Iterator<Item = f64> + Clone) -> Self {
        Self { low: values.clone().fold(f64::MAX, f64::min), high: values.fold(0.0, f64::max) }
    }

    /// How many dots along a value is, on an axis of `dots`.
    fn dot_of(self, value: f64, dots: usize) -> f64 {
        let share =
            if self.high > self.low { (value - self.low) / (self.high - self.low) } else { 0.0 };
        share * dots.saturating_sub(1) as f64
    }
}

/// Draws the lines on common axes. Those of states have the colors that they have on the board.
fn draw_plot(surface: &mut Surface, area: Area, lines: &[PlotLine], rule: &Rule) {
    let points = || lines.iter().flat_map(|line| &line.points);
    if points().next().is_none() {
        return;
    }
    let time = PlotAxis::spanning(points().map(|&(generation, _)| generation));
    let size = PlotAxis::spanning(points().map(|&(_, count)| count));
    let area = draw_axes(surface, area, time, size);
    let (across, down) = (usize::from(area.width) * 2, usize::from(area.height) * 4);
    let accent = surface.hot(Part::WindowAccent, surface.ink(Part::Window));
    let board = surface.ink(Part::Board).on(surface.theme.state_color(rule, 0));
    let ink_of = |line: &PlotLine| {
        line.state.map_or(accent, |state| board.in_color(surface.theme.state_color(rule, state)))
    };
    let spans_of = |line: &PlotLine| {
        let dots = line.points.iter().map(|&(generation, count)| {
            (time.dot_of(generation, across).round() as usize, size.dot_of(count, down))
        });
        trace(dots, across)
    };
    let traces: Vec<_> = lines.iter().map(|line| (spans_of(line), ink_of(line))).collect();
    for ScreenPoint { x, y } in area.positions() {
        let (left, top) = (usize::from(x - area.x) * 2, usize::from(y - area.y) * 4);
        let is_lit = |spans: &[(usize, usize)], column: usize, row: usize| {
            let (lowest, highest) = spans[left + column];
            (lowest..=highest).contains(&(down - 1 - top - row))
        };
        // A character has one color, which is that of the last line to cross it.
        let crossing =
            traces.iter().rfind(|(spans, _)| (0..8).any(|i| is_lit(spans, i % 2, i / 2)));
        let any_is_lit = |column, row| traces.iter().any(|(spans, _)| is_lit(spans, column, row));
        surface.put(x, y, braille_of(any_is_lit), crossing.unwrap_or(&traces[0]).1);
    }
}

/// Gives the room that is left for the line.
fn draw_axes(surface: &mut Surface, mut area: Area, time: PlotAxis, size: PlotAxis) -> Area {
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

/// The lowest and highest dot in each column, of a line through columns and heights.
fn trace(dots: impl Iterator<Item = (usize, f64)>, columns: usize) -> Vec<(usize, usize)> {
    let mut spans = vec![(usize::MAX, 0); columns + 1];
    let mut light = |column: usize, height: f64| {
        let ((lowest, highest), dot) = (&mut spans[column], height.round() as usize);
        (*lowest, *highest) = (dot.min(*lowest), dot.max(*highest));
    };
    let mut previous: Option<(usize, f64)> = None;
    for (x, y) in dots {
        let (from_x, mut height) = previous.replace((x, y)).unwrap_or((x, y));
        let rise = (y - height) / (x - from_x).max(1) as f64;
        for column in from_x + 1..=x {
            light(column, height);
            height += rise;
            light(column, height);
        }
        light(x, y);
    }
    spans
}

fn number(value: f64) -> String {
    if value < 1e10 { format!("{value:.0}") } else { format!("{value:.2e}") }
}

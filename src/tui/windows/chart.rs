//! A chart that a script has drawn with `plot` or `histogram`.

use super::plot::{dots_each, draw_dots};
use crate::chart::{CharacterLayout, Chart, ChartData, series_color};
use crate::theme::{Color, Ink, Part, blend};
use crate::tui::desktop::WindowContent;
use crate::tui::surface::{Area, Surface, inset};
use crate::tui::widgets::Focus;
use crate::ui_model::WindowKind;

/// The characters of a layout, and the dots of each, across and down.
type LayoutSize = [(usize, usize); 2];

pub struct ChartWindow {
    chart: Chart,
    /// The last layout and the size that it is for, since there may be millions of points.
    laid_out: Option<(LayoutSize, Option<CharacterLayout>)>,
}

impl ChartWindow {
    pub fn new(chart: Chart) -> Self {
        Self { chart, laid_out: None }
    }
}

impl WindowContent for ChartWindow {
    fn kind(&self) -> WindowKind {
        WindowKind::Chart
    }

    fn title(&self) -> String {
        match self.chart.data {
            _ if !self.chart.title.is_empty() => self.chart.title.clone(),
            ChartData::Series(_) => "Plot".into(),
            ChartData::Histogram(_) => "Histogram".into(),
        }
    }

    fn draw(&mut self, surface: &mut Surface, inside: Area, _: Focus) {
        let (plain, area) = (surface.ink(Part::Board), inset(inside, 1, 0));
        surface.fill(inside, plain);
        let size = (area.width.into(), area.height.into());
        let each = dots_each(surface);
        self.laid_out.take_if(|(old, _)| *old != [size, each]);
        let lay_out = || ([size, each], CharacterLayout::new(&self.chart, size, each, |_| '■'));
        let Some(layout) = &self.laid_out.get_or_insert_with(lay_out).1 else {
            surface.write(area, "Too small", plain);
            return;
        };
        let part = |column: usize, row: usize, width: usize, height: usize| {
            let (x, y) = (area.x + column as u16, area.y + row as u16);
            Area::new(x, y, width as u16, height as u16).intersection(area)
        };
        for placed in &layout.texts {
            let ink = placed.series.map_or(plain, |series| series_ink(series, plain));
            surface.write(part(placed.column, placed.row, size.0, 1), &placed.text, ink);
        }
        let dots = part(layout.left, layout.top, layout.width, layout.height);
        draw_dots(surface, dots, &layout.dots, |series| series_ink(series, plain));
    }
}

/// The color that a series has in a picture, made lighter on a dark background.
fn series_ink(series: usize, plain: Ink) -> Ink {
    let is_dark = |ground: [u8; 3]| ground.map(u32::from).iter().sum::<u32>() < 3 * 128;
    let whiteness = match plain.background.rgb().map(is_dark) {
        Some(true) => 0.5,
        Some(false) => 0.0,
        // The terminal's own background may be either.
        None => 0.25,
    };
    plain.in_color(Color::Rgb(blend(series_color(series), [255; 3], whiteness)))
}

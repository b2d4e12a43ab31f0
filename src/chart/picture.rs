//! A chart as a PNG, with a title, a legend, and axes that have ticks and labels.

use std::io;
use std::ops::RangeInclusive;

use super::axis::ChartAxis;
use super::raster::{Pixel, Raster, TextDirection};
use super::{Chart, ChartData, series_color};
use crate::sys::{Task, visible};

pub const DEFAULT_PICTURE_SIZE: (u32, u32) = (960, 600);
/// The widths and heights that a picture may have.
pub const PICTURE_SIDES: RangeInclusive<u32> = 200..=4096;
const AXIS_COLOR: [u8; 3] = [60; 3];
const GRID_COLOR: [u8; 3] = [228; 3];
/// A line of up to so many points has a disk at each.
const MAX_MARKED_POINTS: usize = 40;

/// Fails with [`io::ErrorKind::Other`] if the task is interrupted.
pub fn write_png(
    chart: &Chart,
    (width, height): (u32, u32),
    task: &Task,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let raster = Raster::white(width, height)?;
    let (width, height) = (width as f32, height as f32);
    let em = (width / 52.0).min(height / 32.0).max(10.0);
    let mut figure = Figure { raster, width, height, em };
    let top = figure.draw_heading(chart);
    let steps = [width / em / 4.5, (height - top) / em / 3.0].map(|steps| steps as usize);
    let area = figure.draw_axes(chart, chart.axes(steps[0], steps[1]), top);
    figure.draw_data(&chart.data, &area, task)?;
    figure.raster.write_png(out)
}

struct Figure {
    raster: Raster,
    width: f32,
    height: f32,
    /// The height of plain text in pixels, by which everything else is measured.
    em: f32,
}

/// The rectangle between the axes, and the values that it stands for.
struct PlotArea {
    axes: [ChartAxis; 2],
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl PlotArea {
    fn place(&self, (x, y): (f64, f64)) -> Pixel {
        let along =
            |axis: &ChartAxis, value, length: f32| axis.dot_of(value, length as usize + 1) as f32;
        (
            self.left + along(&self.axes[0], x, self.right - self.left),
            self.bottom - along(&self.axes[1], y, self.bottom - self.top),
        )
    }
}

impl Figure {
    /// Draws the title and the legend, and gives the height that they take.
    fn draw_heading(&mut self, chart: &Chart) -> f32 {
        let (em, mut y) = (self.em, self.em * 0.7);
        if !chart.title.is_empty() {
            self.caption(
                &chart.title,
                (self.width / 2.0, y + em * 0.7),
                1.3,
                TextDirection::Across,
            );
            y += em * 1.9;
        }
        let mut rows: Vec<(f32, Vec<_>)> = Vec::new();
        for (index, name) in chart.legend() {
            let name = visible(name);
            let length = self.raster.text_length(&name, em);
            let (entry, room) = ((index, name, length), length + em * 3.0);
            match rows.last_mut().filter(|(used, _)| used + room < self.width) {
                Some((used, entries)) => {
                    *used += room;
                    entries.push(entry);
                }
                None => rows.push((room, vec![entry])),
            }
        }
        for (used, entries) in rows.into_iter().take((self.height / em / 4.0) as usize) {
            let (mut x, middle) = ((self.width - used + em).max(em) / 2.0, y + em / 2.0);
            for (index, name, length) in entries {
                self.raster.line(
                    (x, middle),
                    (x + em * 1.2, middle),
                    em / 7.0,
                    series_color(index),
                );
                let center = (x + em * 1.8 + length / 2.0, middle);
                self.raster.text(&name, center, em, TextDirection::Across);
                x += length + em * 3.0;
            }
            y += em * 1.3;
        }
        y + em * 0.5
    }

    fn draw_axes(&mut self, chart: &Chart, axes: [ChartAxis; 2], top: f32) -> PlotArea {
        let (em, thin) = (self.em, (self.em / 18.0).round().max(1.0));
        let [x_labels, y_labels] = axes.each_ref().map(ChartAxis::labels);
        let [x_longest, y_longest] = [&x_labels, &y_labels].map(|labels| {
            labels.iter().map(|(_, text)| self.raster.text_length(text, em)).fold(0.0, f32::max)
        });
        let [left, top, right, bottom] =
            [em * 3.0 + y_longest, top, self.width - em - x_longest / 2.0, self.height - em * 3.7]
                .map(f32::round);
        let area = PlotArea { axes, left, top, right, bottom };
        let (raster, tick) = (&mut self.raster, em / 3.0);
        let stride = ((x_longest + em / 2.0) * x_labels.len() as f32 / (right - left)).ceil();
        for (index, (value, text)) in x_labels.iter().enumerate() {
            let x = area.place((*value, 0.0)).0;
            raster.rectangle((x, top), (x + thin, bottom), GRID_COLOR);
            raster.rectangle((x, bottom), (x + thin, bottom + tick), AXIS_COLOR);
            if index % (stride as usize).max(1) == 0 {
                raster.text(text, (x, bottom + em * 1.1), em, TextDirection::Across);
            }
        }
        for (value, text) in &y_labels {
            let y = area.place((0.0, *value)).1;
            raster.rectangle((left, y), (right, y + thin), GRID_COLOR);
            raster.rectangle((left - tick, y), (left, y + thin), AXIS_COLOR);
            let x = left - em * 0.6 - raster.text_length(text, em) / 2.0;
            raster.text(text, (x, y), em, TextDirection::Across);
        }
        raster.rectangle((left, top), (left + thin, bottom), AXIS_COLOR);
        raster.rectangle((left, bottom), (right, bottom + thin), AXIS_COLOR);
        let below = ((left + right) / 2.0, self.height - em * 1.1);
        self.caption(&chart.x_label, below, 1.0, TextDirection::Across);
        self.caption(&chart.y_label, (em * 1.2, (top + bottom) / 2.0), 1.0, TextDirection::Up);
        area
    }

    fn draw_data(&mut self, data: &ChartData, area: &PlotArea, task: &Task) -> io::Result<()> {
        match data {
            ChartData::Series(series) => {
                for (index, series) in series.iter().enumerate() {
                    for stretch in &series.stretches {
                        self.draw_stretch(stretch, area, series_color(index), task)?;
                    }
                }
            }
            ChartData::Histogram(bins) => {
                for (low, high, count) in bins.iter().filter(|&(_, _, count)| count > 0) {
                    let (left, top) = area.place((low, count as f64));
                    // However narrow or low a bar is, it shows.
                    let corner = (left + 1.0, top.min(area.bottom - 1.0));
                    let right = area.place((high, 0.0)).0.max(left + 2.0);
                    self.raster.rectangle(corner, (right, area.bottom), series_color(0));
                }
            }
        }
        Ok(())
    }

    fn draw_stretch(
        &mut self,
        points: &[(f64, f64)],
        area: &PlotArea,
        color: [u8; 3],
        task: &Task,
    ) -> io::Result<()> {
        let mut previous = None;
        for place in points.iter().map(|&point| area.place(point)) {
            task.check().map_err(io::Error::other)?;
            self.raster.line(
                previous.replace(place).unwrap_or(place),
                place,
                self.em / 16.0,
                color,
            );
            if points.len() <= MAX_MARKED_POINTS {
                self.raster.line(place, place, self.em / 5.0, color);
            }
        }
        Ok(())
    }

    /// Writes text at `scale` times the plain size, or smaller if it would not fit the picture.
    fn caption(&mut self, text: &str, center: Pixel, scale: f32, direction: TextDirection) {
        let (middle, side) = match direction {
            TextDirection::Across => (center.0, self.width),
            TextDirection::Up => (center.1, self.height),
        };
        let (text, size) = (visible(text), self.em * scale);
        let share = 1.95 * middle.min(side - middle) / self.raster.text_length(&text, size);
        self.raster.text(&text, center, size * share.clamp(0.4, 1.0), direction);
    }
}

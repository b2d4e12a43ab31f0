//! A chart as plain text, for when there is no screen.

use unicode_width::UnicodeWidthStr;

use super::axis::number_text;
use super::bins::Bins;
use super::layout::CharacterLayout;
use super::{Chart, ChartData};

const SIZE: (usize, usize) = (78, 21);
/// What each series is drawn with, since there are no colors.
const SYMBOLS: [char; 7] = ['*', 'o', '+', 'x', '#', '%', '@'];
const LONGEST_BAR: u64 = 50;

/// Lines of text, without a break after the last. A histogram has a line for each bin.
pub fn to_text(chart: &Chart) -> String {
    let lines = match &chart.data {
        ChartData::Series(_) => plot_lines(chart),
        ChartData::Histogram(bins) => histogram_lines(chart, bins),
    };
    let title = Some(&chart.title).filter(|title| !title.is_empty());
    Vec::from_iter(title.into_iter().chain(&lines).map(|line| line.trim_end())).join("\n")
}

fn plot_lines(chart: &Chart) -> Vec<String> {
    let symbol = |series: usize| SYMBOLS[series % SYMBOLS.len()];
    let Some(layout) = CharacterLayout::new(chart, SIZE, (1, 1), symbol) else { return Vec::new() };
    let mut lines = vec![String::new(); SIZE.1];
    for placed in &layout.texts {
        let line = &mut lines[placed.row];
        *line += &(" ".repeat(placed.column.saturating_sub(line.width())) + placed.text.as_str());
    }
    for (row, line) in lines[layout.top..][..layout.height].iter_mut().enumerate() {
        let series = (0..layout.width).map(|column| layout.dots.series_at(column, row));
        line.extend(series.map(|series| series.map_or(' ', symbol)));
    }
    lines
}

fn histogram_lines(chart: &Chart, bins: &Bins) -> Vec<String> {
    let size = bins.edges.iter().fold(0.0, |size, edge| edge.abs().max(size));
    // Enough digits to give the width of a bin to one part in a hundred.
    let digits = (size / (bins.edges[1] - bins.edges[0])).log10().ceil() as usize + 2;
    let edge_text =
        |edge: f64| number_text(format!("{edge:.digits$e}").parse().unwrap_or(edge), size);
    let width = bins.edges.iter().map(|&edge| edge_text(edge).len()).max().unwrap_or(0);
    let most = bins.counts.iter().copied().max().unwrap_or(0).max(1);
    let range_width = (2 * width + 4).max(chart.x_label.width());
    let line = |(low, high, count): (f64, f64, u64)| {
        let range = format!("{} to {:>width$}", edge_text(low), edge_text(high));
        let bar = "#".repeat((count * LONGEST_BAR).div_ceil(most) as usize);
        format!("{range:>range_width$} │ {}", format!("{bar} {count}").trim_start())
    };
    let heading = format!("{:>range_width$} │ {}", chart.x_label, chart.y_label);
    [heading].into_iter().chain(bins.iter().map(line)).collect()
}

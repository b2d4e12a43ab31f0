//! Lays a chart out on a grid of characters, for a window or for plain text.
//!
//! ```text
//! y label              legend
//! 10┤
//!   │       dots
//!  0┤
//!   └┬─────────┬─────────┬
//!    0         5        10
//!           x label
//! ```

use unicode_width::UnicodeWidthStr;

use super::axis::ChartAxis;
use super::dots::DotGrid;
use super::{Chart, ChartData};
use crate::sys::visible;

/// The rows that the axis, its numbers and its label take below the dots.
const ROWS_BELOW: usize = 3;

/// Text at a place. Those of one row are in order, and do not overlap.
pub struct PlacedText {
    pub column: usize,
    pub row: usize,
    pub text: String,
    /// The series that it stands for in the legend.
    pub series: Option<usize>,
}

pub struct CharacterLayout {
    /// Everything but the dots.
    pub texts: Vec<PlacedText>,
    /// Where the dots go, in characters.
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
    pub dots: DotGrid,
}

impl CharacterLayout {
    /// `None` if there is too little room. A character has `dots_each` dots across and down, and
    /// `key` gives the symbol for a series in the legend.
    pub fn new(
        chart: &Chart,
        (columns, rows): (usize, usize),
        dots_each: (usize, usize),
        key: fn(usize) -> char,
    ) -> Option<Self> {
        let mut texts = heading(chart, columns, key);
        texts.retain(|text| text.row <= rows / 3);
        let top = texts.last().map_or(0, |text| text.row + 1);
        let height = rows.checked_sub(top + ROWS_BELOW).filter(|&height| height >= 2)?;
        let [x_axis, y_axis] = chart.axes(columns / 8, height / 2);
        let y_labels = y_axis.labels();
        let left = y_labels.iter().map(|(_, label)| label.len()).max()? + 1;
        let width = columns.checked_sub(left + 1).filter(|&width| width >= 4)?;
        let (across, down) = (width * dots_each.0, height * dots_each.1);
        let mut put =
            |column, row, text| texts.push(PlacedText { column, row, text, series: None });

        for row in 0..height {
            let row_of =
                |tick| (down - 1 - y_axis.dot_of(tick, down).round() as usize) / dots_each.1;
            let tick = y_labels.iter().find(|(tick, _)| row_of(*tick) == row);
            let text = tick.map_or("│".into(), |(_, label)| format!("{label}┤"));
            put(0, top + row, format!("{text:>left$}"));
        }
        let (mut line, mut free_from) = (vec!['─'; width], 0);
        for (tick, label) in x_axis.labels() {
            let at = x_axis.dot_of(tick, across).round() as usize / dots_each.0;
            let start = (left + at).saturating_sub(label.len() / 2);
            let start = start.min(columns.saturating_sub(label.len()));
            line[at] = '┬';
            if start >= free_from {
                free_from = start + label.len() + 1;
                put(start, top + height + 1, label);
            }
        }
        put(left - 1, top + height, format!("└{}", String::from_iter(line)));
        let x_label = visible(&chart.x_label);
        put(left + width.saturating_sub(x_label.width()) / 2, top + height + 2, x_label);
        let dots = draw(&chart.data, [&x_axis, &y_axis], across, down);
        Some(Self { texts, left, top, width, height, dots })
    }
}

/// The label of the vertical axis and then the legend, on as many rows as they need.
fn heading(chart: &Chart, columns: usize, key: fn(usize) -> char) -> Vec<PlacedText> {
    let entries = chart.legend().into_iter();
    let entries = entries.map(|(index, name)| (format!("{} {name}", key(index)), Some(index)));
    let (mut texts, mut column, mut row) = (Vec::new(), 0, 0);
    for (text, series) in [(chart.y_label.clone(), None)].into_iter().chain(entries) {
        let text = visible(&text);
        let width = text.width();
        if column > 0 && column + width > columns {
            (column, row) = (0, row + 1);
        }
        texts.push(PlacedText { column, row, text, series });
        column += width + 3;
    }
    texts
}

fn draw(
    data: &ChartData,
    [x_axis, y_axis]: [&ChartAxis; 2],
    across: usize,
    down: usize,
) -> DotGrid {
    let mut dots = DotGrid::new(across, down);
    let place = |&(x, y): &(f64, f64)| (x_axis.dot_of(x, across), y_axis.dot_of(y, down));
    match data {
        ChartData::Series(series) => {
            for (index, series) in series.iter().enumerate() {
                series.stretches.iter().for_each(|it| dots.join(it.iter().map(place), index));
            }
        }
        ChartData::Histogram(bins) => {
            for (low, high, count) in bins.iter().filter(|&(_, _, count)| count > 0) {
                let [start, end] = [low, high].map(|x| x_axis.dot_of(x, across).round() as usize);
                // A gap of one dot parts the bars, where they are wide enough.
                for column in start..end.saturating_sub(1).max(start + 1) {
                    dots.fill_column(column, 0.0, y_axis.dot_of(count as f64, down), 0);
                }
            }
        }
    }
    dots
}

//! Charts of numbers: their axes and bins, and how they look as characters and as a picture.

mod axis;
mod bins;
mod dots;
mod layout;
mod picture;
mod raster;
#[cfg(test)]
mod tests;
mod text;

pub use axis::{ChartAxis, MAX_MAGNITUDE};
pub use bins::{Bins, MAX_BINS};
pub use dots::DotGrid;
pub use layout::CharacterLayout;
pub use picture::{DEFAULT_PICTURE_SIZE, PICTURE_SIDES, write_png};
pub use text::to_text;

/// Okabe and Ito's colors, which the color-blind can tell apart, less the yellow.
const SERIES_COLORS: [[u8; 3]; 7] = [
    [0, 114, 178],
    [213, 94, 0],
    [0, 158, 115],
    [204, 121, 167],
    [230, 159, 0],
    [86, 180, 233],
    [0, 0, 0],
];

/// All its numbers are within [`MAX_MAGNITUDE`].
#[derive(Clone, Debug)]
pub struct Chart {
    /// It may be empty.
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub data: ChartData,
}

#[derive(Clone, Debug)]
pub enum ChartData {
    Series(Vec<Series>),
    Histogram(Bins),
}

#[derive(Clone, Debug)]
pub struct Series {
    /// What the legend calls it. One without a name is not in the legend.
    pub name: String,
    /// The points of each stretch are joined by lines, so a lone point is a stretch of its own.
    pub stretches: Vec<Vec<(f64, f64)>>,
}

impl Chart {
    /// The index and the name of each series that has a name.
    pub fn legend(&self) -> Vec<(usize, &str)> {
        let ChartData::Series(series) = &self.data else { return Vec::new() };
        let names = series.iter().map(|series| series.name.as_str()).enumerate();
        names.filter(|(_, name)| !name.is_empty()).collect()
    }

    /// The horizontal and the vertical axis, each with at most about so many steps.
    fn axes(&self, x_steps: usize, y_steps: usize) -> [ChartAxis; 2] {
        match &self.data {
            ChartData::Series(series) => {
                let points = series.iter().flat_map(|series| series.stretches.iter().flatten());
                [
                    ChartAxis::around(points.clone().map(|point| point.0), x_steps),
                    ChartAxis::around(points.map(|point| point.1), y_steps),
                ]
            }
            ChartData::Histogram(bins) => {
                let heights = bins.counts.iter().map(|&count| count as f64).chain([0.0]);
                [
                    ChartAxis::around(bins.edges.iter().copied(), x_steps),
                    ChartAxis::around(heights, y_steps),
                ]
            }
        }
    }
}

/// The color of the series with this index, on white.
pub fn series_color(index: usize) -> [u8; 3] {
    SERIES_COLORS[index % SERIES_COLORS.len()]
}

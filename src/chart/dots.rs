//! A coarse grid of dots, on which lines and bars are drawn for a terminal.

/// Rows count up from the bottom. Each dot knows the last series that was drawn on it.
pub struct DotGrid {
    columns: usize,
    rows: usize,
    dots: Vec<Option<usize>>,
}

impl DotGrid {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows, dots: vec![None; columns * rows] }
    }

    /// The series at a dot, whose row is counted from the top.
    pub fn series_at(&self, column: usize, row: usize) -> Option<usize> {
        self.dots[(self.rows - 1 - row) * self.columns + column]
    }

    /// Draws lines from each point to the next. The points are in dots.
    pub fn join(&mut self, points: impl Iterator<Item = (f64, f64)>, series: usize) {
        let mut previous = None;
        for point in points.map(|(x, y)| (x.round() as usize, y)) {
            let start = previous.replace(point).unwrap_or(point);
            let (left, right) = if start.0 <= point.0 { (start, point) } else { (point, start) };
            let (mut height, rise) =
                (left.1, (right.1 - left.1) / (right.0 - left.0).max(1) as f64);
            self.fill_column(
                left.0,
                height,
                if left.0 == right.0 { right.1 } else { height },
                series,
            );
            for column in left.0 + 1..=right.0 {
                self.fill_column(column, height, height + rise, series);
                height += rise;
            }
        }
    }

    /// Lights the dots of a column between two heights, as far as they are on the grid.
    pub fn fill_column(&mut self, column: usize, from: f64, to: f64, series: usize) {
        let [lowest, highest] = [from.min(to), from.max(to)].map(|end| end.round() as usize);
        for row in (lowest..self.rows.min(highest + 1)).filter(|_| column < self.columns) {
            self.dots[row * self.columns + column] = Some(series);
        }
    }
}

//! An axis with its ticks at round numbers.

/// The largest size of a number in a chart, which leaves room to subtract and to round up.
pub const MAX_MAGNITUDE: f64 = 1e300;

/// The values at the two ends of an axis, and those that are marked.
#[derive(Clone, Debug)]
pub struct ChartAxis {
    pub low: f64,
    pub high: f64,
    pub ticks: Vec<f64>,
}

impl ChartAxis {
    /// From the least of the values to the greatest, with no ticks.
    pub fn spanning(values: impl Iterator<Item = f64> + Clone) -> Self {
        let low = values.clone().reduce(f64::min).unwrap_or(0.0);
        Self { low, high: values.fold(low, f64::max), ticks: Vec::new() }
    }

    /// An axis that holds the values, in at most about `steps` steps of 1, 2 or 5 times a power of
    /// ten. Whole numbers get whole steps.
    pub fn around(mut values: impl Iterator<Item = f64> + Clone, steps: usize) -> Self {
        let Self { low, high, .. } = Self::spanning(values.clone()).widened();
        let least_step = if values.all(|value| value.fract() == 0.0) { 1.0 } else { 0.0 };
        let step = ((high - low) / steps.max(1) as f64).max(least_step);
        let exponent = step.log10().floor() as i32;
        // Going through decimal digits makes three steps of 0.1 the same number as 0.3.
        let scaled = |digits: i64| format!("{digits}e{exponent}").parse().unwrap_or(0.0);
        let factor = [1, 2, 5].into_iter().find(|&factor| scaled(factor) >= step).unwrap_or(10);
        let tick = |index: i64| scaled(index * factor);
        let [near_low, near_high] = [low, high].map(|end| (end / tick(1)).round() as i64);
        let first = near_low - i64::from(tick(near_low) > low);
        let last = near_high + i64::from(tick(near_high) < high);
        Self { low: tick(first), high: tick(last), ticks: (first..=last).map(tick).collect() }
    }

    /// The same, or a longer one if its ends are too close to tell apart.
    pub(super) fn widened(self) -> Self {
        let size = self.low.abs().max(self.high.abs());
        if self.high - self.low > (size * 1e-10).max(1.0 / MAX_MAGNITUDE) {
            return self;
        }
        let margin = if size < 1e-200 { 1.0 } else { size / 10.0 };
        Self { low: self.low - margin, high: self.high + margin, ..self }
    }

    /// How many dots from the low end a value is, on an axis of `dots`.
    pub fn dot_of(&self, value: f64, dots: usize) -> f64 {
        let share =
            if self.high > self.low { (value - self.low) / (self.high - self.low) } else { 0.0 };
        share * dots.saturating_sub(1) as f64
    }

    /// Each tick with its text. All have an exponent, or none has.
    pub fn labels(&self) -> Vec<(f64, String)> {
        let size = self.low.abs().max(self.high.abs());
        self.ticks.iter().map(|&tick| (tick, number_text(tick, size))).collect()
    }
}

/// A number as it is written among others of up to this size.
pub fn number_text(number: f64, size: f64) -> String {
    match number {
        0.0 => "0".into(),
        _ if (1e-3..1e8).contains(&size) => number.to_string(),
        _ => format!("{number:e}"),
    }
}

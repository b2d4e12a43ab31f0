//! Counts values in the bins of a histogram.

use super::axis::ChartAxis;

pub const MAX_BINS: usize = 1000;

/// A bin holds the values from its low edge up to, but not including, its high one. The last also
/// holds a value that lies on its high edge.
#[derive(Clone, Debug)]
pub struct Bins {
    /// One more than there are bins, in rising order.
    pub edges: Vec<f64>,
    pub counts: Vec<u64>,
}

impl Bins {
    /// So many equal bins from the least value to the greatest, or else bins with round edges.
    pub fn of(values: &[f64], count: Option<usize>) -> Self {
        let edges = count.map_or_else(|| round_edges(values), |count| equal_edges(values, count));
        let mut counts = vec![0; edges.len() - 1];
        let inner = &edges[1..counts.len()];
        for value in values {
            counts[inner.partition_point(|edge| edge <= value)] += 1;
        }
        Self { edges, counts }
    }

    /// Each bin's edges and count.
    pub fn iter(&self) -> impl Iterator<Item = (f64, f64, u64)> {
        self.edges.windows(2).zip(&self.counts).map(|(edges, &count)| (edges[0], edges[1], count))
    }
}

fn round_edges(values: &[f64]) -> Vec<f64> {
    let steps = (2 * values.len().isqrt()).clamp(10, 40);
    // Without one more, the greatest of some whole numbers could share a bin with the next.
    let are_whole = values.iter().all(|value| value.fract() == 0.0);
    let beyond = are_whole.then(|| ChartAxis::spanning(values.iter().copied()).high + 1.0);
    ChartAxis::around(values.iter().copied().chain(beyond), steps).ticks
}

fn equal_edges(values: &[f64], count: usize) -> Vec<f64> {
    let ChartAxis { low, high, .. } = ChartAxis::spanning(values.iter().copied()).widened();
    let edge = |index| low + (high - low) * index as f64 / count as f64;
    (0..count).map(edge).chain([high]).collect()
}

//! The counts on which a cell is born, or on which it survives.

use std::fmt;
use std::ops::RangeInclusive;

/// A set of counts, as spans in rising order that neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CountSet(Vec<RangeInclusive<u32>>);

impl CountSet {
    pub fn spans(&self) -> &[RangeInclusive<u32>] {
        &self.0
    }

    pub fn contains(&self, count: u32) -> bool {
        let index = self.0.partition_point(|span| *span.end() < count);
        self.0.get(index).is_some_and(|span| span.contains(&count))
    }

    pub fn min(&self) -> Option<u32> {
        self.0.first().map(|span| *span.start())
    }

    pub fn max(&self) -> Option<u32> {
        self.0.last().map(|span| *span.end())
    }

    /// Each count plus `by`, of which only those from 0 to `max` are kept.
    pub fn shifted(&self, by: i64, max: u32) -> Self {
        let shifted = |span: &RangeInclusive<u32>| {
            let low = (i64::from(*span.start()) + by).max(0);
            let high = (i64::from(*span.end()) + by).min(max.into());
            Some(low.try_into().ok()?..=high.try_into().ok()?)
        };
        self.0.iter().filter_map(shifted).collect()
    }

    /// The counts up to `max` that are not in the set.
    pub fn complement(&self, max: u32) -> Self {
        let spans = self.shifted(0, max).0;
        let starts = std::iter::once(0).chain(spans.iter().map(|span| span.end() + 1));
        let ends = spans.iter().map(|span| span.start().checked_sub(1)).chain([Some(max)]);
        starts.zip(ends).filter_map(|(start, end)| Some(start..=end?)).collect()
    }

    /// `max` less each count that is no higher.
    pub fn reversed(&self, max: u32) -> Self {
        self.shifted(0, max).0.iter().map(|span| max - span.end()..=max - span.start()).collect()
    }
}

/// The union of spans in any order.
impl FromIterator<RangeInclusive<u32>> for CountSet {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<u32>>>(spans: I) -> Self {
        let mut spans: Vec<_> = spans.into_iter().filter(|span| !span.is_empty()).collect();
        spans.sort_unstable_by_key(|span| *span.start());
        spans.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end().saturating_add(1);
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Self(spans)
    }
}

impl From<RangeInclusive<u32>> for CountSet {
    fn from(span: RangeInclusive<u32>) -> Self {
        [span].into_iter().collect()
    }
}

/// Like `2-3,7`.
impl fmt::Display for CountSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, span) in self.0.iter().enumerate() {
            write!(formatter, "{}{}", if index == 0 { "" } else { "," }, span.start())?;
            if span.end() > span.start() {
                write!(formatter, "-{}", span.end())?;
            }
        }
        Ok(())
    }
}

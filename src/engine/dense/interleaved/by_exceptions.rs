//! Takes interleaved rows one generation on, under a B/S rule with exceptions.

use super::layout::RowLayout;
use crate::engine::kernel::{Exceptions, Lanes, STRIP, Vector};

/// `source` has the same rows as `target`, and one more above and below. The seams are left stale.
#[inline(always)]
pub fn step<V: Vector>(
    rule: &Exceptions,
    layout: &RowLayout,
    source: &[Lanes],
    target: &mut [Lanes],
) {
    let stride = layout.line_len();
    let rows = target.len() / stride;
    for top in (0..rows).step_by(STRIP) {
        // A strip that reaches past the last row reads that again, and its extra rows are dropped.
        let lines: [&[Lanes]; STRIP + 2] =
            std::array::from_fn(|y| &source[(top + y).min(rows + 1) * stride..][..stride]);
        for column in 0..stride.saturating_sub(2) {
            let mut around = [[V::zero(); 3]; STRIP + 2];
            for (cells, line) in around.iter_mut().zip(lines) {
                let line = &line[column..column + 3];
                *cells = [V::load(&line[0]), V::load(&line[1]), V::load(&line[2])];
            }
            let next = rule.next(around);
            for (y, next) in next.iter().enumerate() {
                if let Some(place) = target.get_mut((top + y) * stride + column + 1) {
                    next.store(place);
                }
            }
        }
    }
}

//! Takes interleaved rows one generation on, under a rule that is looked up by byte shuffles.

use super::layout::RowLayout;
use crate::engine::kernel::{Blocks, Lanes, ShuffleTables, Vector};

/// `source` has the same rows as `target`, and one more above and below. The seams are left stale.
#[inline(always)]
pub fn step<V: Vector>(
    tables: &ShuffleTables,
    layout: &RowLayout,
    source: &[Lanes],
    target: &mut [Lanes],
) {
    let stride = layout.line_len();
    let rows = target.len() / stride;
    let along_the_top = (0..layout.vectors).map(|column| (0, column));
    for (row, column) in along_the_top.chain((1..rows).map(|row| (row, 0))) {
        let (first, length) = (row * stride + column, (rows - row).min(layout.vectors - column));
        let (source, target) = (&source[first..], &mut target[first + 1..]);
        match tables.sees_corners() {
            true => step_diagonal::<V, true>(tables, source, target, stride, length),
            false => step_diagonal::<V, false>(tables, source, target, stride, length),
        }
    }
}

/// Goes down and to the right, so that each vector's south-east blocks are the north-west blocks of
/// the next. `source` starts at the first one's north-west neighbor.
#[inline(always)]
fn step_diagonal<V: Vector, const CORNERS: bool>(
    tables: &ShuffleTables,
    source: &[Lanes],
    target: &mut [Lanes],
    stride: usize,
    length: usize,
) {
    let mut north_west = blocks_at::<V>(source, stride);
    for at in (0..length).map(|step| step * (stride + 1)) {
        let around = &source[at..][..2 * stride + 3];
        let south_east = blocks_at(&around[stride + 1..], stride);
        let corners = [V::load(&around[2]), V::load(&around[2 * stride])];
        tables.next::<V, CORNERS>([north_west, south_east], corners).store(&mut target[at]);
        north_west = south_east;
    }
}

/// The blocks whose top left cells are in the first of `vectors`.
#[inline(always)]
fn blocks_at<V: Vector>(vectors: &[Lanes], stride: usize) -> Blocks<V> {
    let (upper, lower) = (&vectors[..2], &vectors[stride..][..2]);
    Blocks::of([V::load(&upper[0]), V::load(&upper[1]), V::load(&lower[0]), V::load(&lower[1])])
}

//! Compares running sums with counting every neighborhood row by row.

use super::*;
use crate::engine::samples::TestRng;
use crate::rule::LargerThanLife;

/// Steps a random patch on each instruction set, under a rule that splits its counts evenly.
fn compare(rng: &mut TestRng, shape: RangeShape, range: usize, width: usize, height: usize) {
    let (states, percent) = (rng.pick(&[2, 2, 3, 256]), rng.pick(&[30, 60, 99, 100]));
    let (source_stride, target_stride) =
        (width + 2 * range + rng.pick(&[0, 5]), width + rng.pick(&[0, 3]));
    let state = |_| if rng.below(100) < percent { 1 } else { rng.below(states) as u8 };
    let source: Vec<u8> = (0..source_stride * (height + 2 * range)).map(state).collect();
    let mut rule = LargerThanLife {
        range: range as u32,
        states: states as u16,
        counts_center: rng.pick(&[false, true]),
        survival: 0..=0,
        birth: 0..=0,
        shape,
        is_literal: false,
    };
    let mut ones_before = vec![0];
    ones_before.extend(source.iter().scan(0, |ones, &cell| {
        *ones += u32::from(cell == 1);
        Some(*ones)
    }));
    let cell_and_count = |index: usize| {
        let middle = |row: usize| (index / width + row) * source_stride + index % width + range;
        let in_row = |row: usize| {
            let half = rule.half_width(row.abs_diff(range) as u32) as usize;
            ones_before[middle(row) + half + 1] - ones_before[middle(row) - half]
        };
        let (cell, count) = (source[middle(range)], (0..=2 * range).map(in_row).sum::<u32>());
        (cell, count - u32::from(cell == 1 && !rule.counts_center))
    };
    let cells: Vec<_> = (0..width * height).map(cell_and_count).collect();
    rule.birth = rng.pick(&cells).1..=rng.pick(&[u32::MAX, cells[0].1]);
    rule.survival = rng.pick(&[0, cells[0].1])..=rng.pick(&cells).1;
    let is_negated = states == 2 && rng.pick(&[false, true]);

    let mut expected = vec![77; target_stride * height];
    for (index, &(cell, count)) in cells.iter().enumerate() {
        let span = [&rule.birth, &rule.survival].get(usize::from(cell)).copied();
        let lives = span.is_some_and(|span| span.contains(&count)) != is_negated;
        let aged = if cell == 0 { 0 } else { (u32::from(cell) + 1) % states };
        expected[index / width * target_stride + index % width] =
            if lives { 1 } else { aged as u8 };
    }
    let phase = LargerPhase { rule, is_negated };
    for instructions in InstructionSet::available() {
        let mut next = vec![77; expected.len()];
        let (source, target, corner) = (&source[..], &mut next[..], Default::default());
        let patch = Patch { width, height, source, source_stride, target, target_stride, corner };
        RunningSums::new(&phase).step(instructions, patch);
        assert!(next == expected, "{phase:?}, {width}x{height}, {instructions:?}");
    }
}

const SHAPES: [RangeShape; 3] = [RangeShape::Square, RangeShape::Diamond, RangeShape::Circle];

#[test]
fn every_shape_is_counted_exactly_in_lanes_of_every_width() {
    let rng = &mut TestRng::new(0);
    for range in (1..=30).chain([100, 127, 128, 143, 144, 180, 181, 500]) {
        for shape in SHAPES {
            let width = rng.pick(&[1, 7, 31, 32, 33, 64, 70]);
            let height = if range > 30 { 5 } else { rng.pick(&[1, 9, 150]) };
            compare(rng, shape, range, width, height);
        }
    }
}

#[test]
fn a_patch_of_several_strips_is_counted_exactly() {
    let rng = &mut TestRng::new(1);
    for (shape, range) in SHAPES.into_iter().flat_map(|shape| [(shape, 2), (shape, 12)]) {
        compare(rng, shape, range, 2 * STRIP_WIDTH + 5, 4);
    }
}

//! Compares running sums with adding up every neighborhood cell by cell.

use super::*;
use crate::engine::samples::TestRng;
use crate::rule::CountSet;
use crate::rule::graph::Circumstances;

/// Steps a random patch on each instruction set, under lists that split its counts evenly.
fn compare(rng: &mut TestRng, mut rule: LargerThanLife, width: usize, height: usize) {
    let (reach, states) = (rule.reach() as usize, u32::from(rule.states));
    let percent = rng.pick(&[30, 60, 99, 100]);
    let (source_stride, target_stride) =
        (width + 2 * reach + rng.pick(&[0, 5]), width + rng.pick(&[0, 3]));
    let state = |_| if rng.below(100) < percent { 1 } else { rng.below(states) as u8 };
    let source: Vec<u8> = (0..source_stride * (height + 2 * reach)).map(state).collect();
    let (x, y) = (rng.pick(&[-3, 0, 1]), rng.pick(&[-1, 0, i64::MIN]));
    let corner = Circumstances { x, y, ..Default::default() };

    // The weights are taken in runs along a row, for each parity, so that large ranges are quick.
    let mut totals_before = vec![0];
    totals_before.extend(source.iter().scan(0, |total, &cell| {
        *total += i64::from(rule.state_weight(cell));
        Some(*total)
    }));
    let runs = [0, 1].map(|parity| {
        let mut runs: Vec<(usize, usize, i64)> = Vec::new();
        for (dx, dy) in rule.offsets() {
            let at = (dy + reach as i64) as usize * source_stride + (dx + reach as i64) as usize;
            let weight = rule.weight_from((parity, 0), dx, dy).into();
            match runs.last_mut() {
                Some((_, end, last)) if (*end, *last) == (at, weight) => *end += 1,
                _ if weight != 0 => runs.push((at, at + 1, weight)),
                _ => {}
            }
        }
        runs
    });
    let cell_and_count = |index: usize| {
        let (column, row) = (index % width, index / width);
        let totals = &totals_before[row * source_stride + column..];
        let runs = &runs[((x + column as i64) ^ (y + row as i64)) as usize & 1];
        let sums = runs.iter().map(|&(start, end, weight)| weight * (totals[end] - totals[start]));
        let cell = source[(row + reach) * source_stride + column + reach];
        (cell, sums.sum::<i64>() + i64::from(cell == 1 && rule.counts_center))
    };
    let cells: Vec<_> = (0..width * height).map(cell_and_count).collect();
    let (spans, max) = (rng.pick(&[1, 1, 3, 40]), rule.max_count());
    let mut list = || {
        let mut count = || rng.pick(&cells).1.max(0) as u32;
        let list: CountSet = match spans {
            1 => (count()..=count().max(count())).into(),
            _ => (0..spans).map(|_| count()).map(|count| count..=count).collect(),
        };
        if rng.below(3) == 0 { list.complement(max) } else { list }
    };
    (rule.birth, rule.survival) = (list(), list());

    let mut expected = vec![77; target_stride * height];
    for (index, &(cell, count)) in cells.iter().enumerate() {
        let aged = if cell == 0 { 0 } else { (u32::from(cell) + 1) % states };
        expected[index / width * target_stride + index % width] =
            if cell < 2 && rule.lives(cell, count) { 1 } else { aged as u8 };
    }
    let sums = RunningSums::new(&rule);
    for instructions in InstructionSet::available() {
        let mut next = vec![77; expected.len()];
        let (source, target) = (&source[..], &mut next[..]);
        let patch = Patch { width, height, source, source_stride, target, target_stride, corner };
        sums.step(instructions, patch);
        assert!(next == expected, "{rule}, {width}x{height}, {instructions:?}");
    }
}

fn compare_shape(rng: &mut TestRng, letter: char, range: u32) {
    let width = rng.pick(&[1, 7, 31, 32, 33, 64, 70]);
    let height = if range > 12 { 5 } else { rng.pick(&[1, 9, 100]) };
    let rule = rng.counting_in(letter, range);
    compare(rng, rule, width, height);
}

#[test]
fn every_shape_is_counted_exactly() {
    let rng = &mut TestRng::new(0);
    for range in (1..=12).chain([15, 16, 21, 30]) {
        for letter in "MNC2BD+X*#HA3LG@@WWWW".chars() {
            compare_shape(rng, letter, range);
        }
    }
}

#[test]
fn large_shapes_are_counted_exactly_in_lanes_of_every_width() {
    let rng = &mut TestRng::new(2);
    let classic = [('M', 127), ('M', 128), ('M', 500), ('C', 143), ('C', 144), ('N', 180)];
    let others = [('N', 181), ('G', 50), ('L', 110), ('B', 190), ('H', 150), ('*', 500), ('#', 99)];
    for (letter, range) in classic.into_iter().chain(others) {
        compare_shape(rng, letter, range);
    }
}

#[test]
fn a_patch_of_several_strips_is_counted_exactly() {
    let rng = &mut TestRng::new(1);
    for (letter, range) in "MNCL".chars().flat_map(|letter| [(letter, 2), (letter, 12)]) {
        let rule = rng.counting_in(letter, range);
        compare(rng, rule, 2 * STRIP_WIDTH + 5, 4);
    }
}

#[test]
fn the_work_for_a_shape_of_lines_or_straight_edges_hardly_grows_with_its_range() {
    for letter in "NBD+X*#HA3LG".chars() {
        let range = if letter == 'G' { 50 } else { 100 };
        let rule = TestRng::new(0).counting_in(letter, range);
        let reads = planning::plan(&rule, own_weight(&rule)).reads();
        assert!(reads <= 160, "{letter}: {reads}");
    }
}

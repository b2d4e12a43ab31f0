//! The dense engine's tests.

use super::*;
use crate::engine::open;
use crate::engine::samples::{TestRng, advance};
use crate::pattern::{Point, Viewport};

/// Sizes on both sides of where a word, a vector, a chunk or a band ends.
const WIDTHS: &[u32] = &[1, 2, 3, 7, 15, 16, 17, 63, 64, 65, 80, 255, 256, 257, 511, 512, 770];
const HEIGHTS: &[u32] = &[1, 2, 3, 5, 24, 31, 32, 33, 34, 49, 64, 65, 99, 131, 260];

/// Compares dense with naive, on each instruction set, in one random game.
fn compare(rng: &mut TestRng, board: Board, rule: &Rule, threads: u32, strides: &[u32]) {
    let (soup, start) = (rng.soup(&board, rule.states()), Count::from(rng.below(2)));
    let resources = Resources { threads: threads as usize, ..Resources::default() };
    let mut naive = open(EngineKind::Naive, &board, rule, resources).unwrap();
    naive.load(&soup, &start).unwrap();
    let mut engines: Vec<Dense> = InstructionSet::available()
        .map(|set| Dense::with_instructions(&board, rule, resources, set).unwrap())
        .collect();
    let other = rng.soup(&board, rule.states());
    for dense in &mut engines {
        // Nothing of an earlier game may be left behind.
        dense.load(&other, &Count::ZERO).unwrap();
        advance(dense, 1);
        dense.load(&soup, &start).unwrap();
    }
    for &stride in strides {
        advance(&mut *naive, stride);
        let expected = naive.cells();
        let scale = rng.pick(&[0, 0, 1, 2, 3, 7, 40]);
        let mut corner = || i64::from(rng.below(40) >> scale.min(31)) - 4;
        let viewport =
            Viewport { origin: Point::new(corner(), corner()), scale, width: 90, height: 30 };
        let mut picture = Canvas::new(viewport);
        expected.draw(&mut picture);
        let picture = picture.finish();
        for dense in &mut engines {
            advance(dense, stride);
            let game = format!("{rule} on {board:?}, {resources:?}, {stride} of {strides:?}");
            assert_eq!(dense.cells(), expected, "{game}");
            assert_eq!(dense.population(), expected.population(), "{game}");
            assert_eq!(dense.bounds(), expected.bounds(), "{game}");
            let mut canvas = Canvas::new(viewport);
            dense.draw(&mut canvas);
            assert!(canvas.finish() == picture, "{game}, {viewport:?}");
        }
    }
}

fn agrees_with_naive(games: u64, most_cells: u32, rule: fn(&mut TestRng) -> Rule) {
    for seed in 0..games {
        let rng = &mut TestRng::new(seed);
        let (width, height) = std::iter::repeat_with(|| (rng.pick(WIDTHS), rng.pick(HEIGHTS)))
            .find(|(width, height)| width * height <= most_cells)
            .unwrap();
        let (board, rule) = (rng.board(width, height), rule(rng));
        let (threads, strides) = (1 + rng.below(5), [0, 1, 2 + rng.below(10)]);
        compare(rng, board, &rule, threads, &strides);
    }
}

#[test]
fn counting_rules_agree_with_naive() {
    agrees_with_naive(250, 18_000, TestRng::counting_rule);
}

#[test]
fn any_two_state_rule_agrees_with_naive() {
    agrees_with_naive(40, 9_000, TestRng::map_rule);
}

#[test]
fn generations_rules_agree_with_naive() {
    agrees_with_naive(60, 9_000, TestRng::generations_rule);
}

#[test]
fn tables_agree_with_naive() {
    agrees_with_naive(100, 6_000, TestRng::table_rule);
}

#[test]
fn larger_than_life_agrees_with_naive() {
    agrees_with_naive(80, 1_500, TestRng::larger_rule);
}

#[test]
fn long_passes_down_tall_boards_agree_with_naive() {
    let rng = &mut TestRng::new(0);
    for board in [Board::torus(9, 2500), Board::bounded(10, 2401)] {
        for threads in [1, 3] {
            compare(rng, board, &Rule::life(), threads, &[32, 37]);
        }
    }
}

#[test]
fn a_last_band_of_one_row_agrees_with_naive() {
    // Forty bands of 41 rows leave one row over.
    for (seed, board) in (1..).zip([Board::bounded(20, 1641), Board::torus(20, 1641)]) {
        let rng = &mut TestRng::new(seed);
        let rule = rng.map_rule();
        compare(rng, board, &rule, 41, &[6]);
    }
}

#[test]
fn rows_of_any_number_of_vectors_agree_with_naive() {
    let rng = &mut TestRng::new(0);
    for vectors in (2..=9).chain([16, 17, 33]) {
        for rule in [Rule::life(), rng.counting_rule(), rng.generations_rule()] {
            let width = 256 * vectors - rng.pick(&[0, 0, 1, 200]);
            compare(rng, Board::torus(width, 7), &rule, 1, &[0, 2]);
        }
    }
}

#[test]
fn rows_of_more_than_64_vectors_agree_with_naive() {
    let rng = &mut TestRng::new(0);
    let rule = rng.map_rule();
    for board in [Board::torus(16_384, 2), Board::torus(16_700, 3), Board::bounded(33_001, 2)] {
        compare(rng, board, &rule, 1, &[0, 3]);
    }
}

#[test]
fn a_generation_of_bytes_that_is_left_half_done_changes_nothing() {
    let rng = &mut TestRng::new(4);
    let rule = std::iter::repeat_with(|| rng.table_rule())
        .find(|rule| matches!(CompiledRule::new(rule), CompiledRule::Bytes(_)))
        .unwrap();
    let board = Board::torus(1000, 901);
    let soup = rng.soup(&Board::torus(20, 901), rule.states());
    let mut naive = open(EngineKind::Naive, &board, &rule, Resources::default()).unwrap();
    naive.load(&soup, &Count::ZERO).unwrap();
    advance(&mut *naive, 1);
    for threads in [1, 2] {
        let mut dense = Dense::new(&board, &rule, Resources { threads, memory: 1 << 30 }).unwrap();
        dense.load(&soup, &Count::ZERO).unwrap();
        assert_eq!(dense.grid.advance(1, 0), 0);
        assert_eq!(dense.cells(), soup);
        advance(&mut dense, 1);
        assert_eq!(dense.cells(), naive.cells());
    }
}

#[test]
fn a_board_beyond_the_memory_budget_is_refused() {
    const HUGE: u32 = 2_000_000_000;
    let rng = &mut TestRng::new(0);
    let resources = Resources { threads: 2, memory: 1 << 20 };
    for rule in [Rule::life(), rng.generations_rule(), rng.larger_rule()] {
        for (width, height) in [(3000, 3000), (HUGE, HUGE), (HUGE, 1), (1, HUGE)] {
            let board = Board::torus(width, height);
            let refusal = Dense::new(&board, &rule, resources).err();
            assert_eq!(refusal, Some(EngineError::OutOfMemory { budget: 1 << 20 }));
        }
    }
    assert!(Dense::new(&Board::torus(2048, 2048), &Rule::life(), resources).is_ok());
}

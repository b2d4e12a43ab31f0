//! Huge counts, far places, huge boards and small budgets.

use std::time::Duration;

use super::samples::*;
use crate::engine::EngineKind::{Auto, Dense, HashLife, Tiles};
use crate::engine::{EngineError, Resources, Slice, open};
use crate::pattern::{Board, Canvas, Cells, Count, Node, Point, Viewport};
use crate::rule::{Branch, Family, Rule, Table};
use crate::sys::Task;

fn power_of_two(exponent: u32) -> Count {
    Count::from(1u8) << exponent
}

#[test]
fn the_gun_is_counted_exactly_past_64_bits() {
    let mut engine = start(Auto, Board::INFINITE, &Rule::life(), &drawn(GUN));
    let periods = Count::from(10u8).pow(30);
    let cells = run(&mut *engine, &periods * 30u8);
    assert_eq!(engine.population(), periods * 5u8 + 36u8);
    assert_eq!((engine.population(), engine.bounds()), (cells.population(), cells.bounds()));

    let viewport = Viewport { origin: Point::new(-2, -2), scale: 99, width: 20, height: 20 };
    let mut canvas = Canvas::new(viewport);
    engine.draw(&mut canvas);
    let picture = canvas.finish();
    assert_eq!([(5, 5), (5, 9)].map(|(x, y)| picture.get(Point::new(x, y))), [1, 0]);
}

#[test]
fn a_glider_flies_off_the_end_of_the_coordinates() {
    let far = i64::MAX - 10;
    let glider = drawn(GLIDER).shifted(far, far).unwrap();
    let mut engine = start(Auto, Board::INFINITE, &Rule::life(), &glider);
    run(&mut *engine, 400u32);
    assert_eq!(engine.bounds().unwrap().x, num_bigint::BigInt::from(far) + 100);

    let mut tiles = start(Tiles, Board::INFINITE, &Rule::life(), &Cells::default());
    let error = tiles.load(&glider, &Count::ZERO).unwrap_err();
    assert!(error.to_string().contains("2^62"), "{error}");
}

#[test]
fn the_deepest_tree_fits_the_stack_and_a_deeper_one_is_an_error() {
    let mut engine = start(HashLife, Board::INFINITE, &Rule::life(), &drawn(GLIDER));
    let (done, error) = try_run(&mut *engine, power_of_two(5000), Slice::USUAL).unwrap_err();
    assert!(matches!(error, EngineError::Unsuited { .. }), "{error}");
    assert!(done.bits() > 2000);
    let cells = engine.cells();
    assert_eq!(cells.bounds().unwrap().x, (done / 4u8).into());
    let mut other = start(Auto, Board::INFINITE, &Rule::life(), &cells);
    assert_eq!(other.population(), engine.population());
}

#[test]
fn a_pattern_that_repeats_takes_any_count() {
    for kind in [Tiles, HashLife, Auto] {
        let mut engine = start(kind, Board::INFINITE, &Rule::life(), &drawn("/OOO"));
        assert_eq!(run(&mut *engine, power_of_two(100_000) + 1u8), drawn(".O/.O/.O"), "{kind}");
    }
}

#[test]
fn a_pattern_too_large_to_list_runs_and_takes_an_edit() {
    let blinkers = drawn("////.....OOO").leaves().remove(0).1;
    let root = (6..46).fold(blinkers, |node, _| Node::branch([(); 4].map(|()| node.clone())));
    let cells = Cells::from_tree(root, 46, Point::new(3, 3));
    let mut engine = start(Auto, Board::INFINITE, &Rule::life(), &cells);
    let mut cells = run(&mut *engine, 1001u32);
    assert_eq!(engine.population(), power_of_two(80) * 3u8);
    assert_eq!(cells.get(Point::new(9, 6)), 1);
    cells.set(Point::new(9, 7), 0);
    engine.load(&cells, &Count::ZERO).unwrap();
    run(&mut *engine, 2u8);
    assert_eq!(engine.population(), power_of_two(80) * 3u8 - 3u8);

    let mut tiles = start(Tiles, Board::INFINITE, &Rule::life(), &Cells::default());
    assert!(matches!(tiles.load(&cells, &Count::ZERO), Err(EngineError::OutOfMemory { .. })));
}

#[test]
fn collecting_garbage_changes_nothing() {
    for (seed, memory) in [(1, 200 << 10), (2, 300 << 10), (3, 1 << 20)] {
        let soup = busy_soup(seed, 80);
        let mut engine = start_within(HashLife, memory, &soup);
        try_run(&mut *engine, 1500u32, Duration::ZERO).unwrap();
        let expected = run(&mut *start(Tiles, Board::INFINITE, &Rule::life(), &soup), 3000u32);
        assert_eq!(run(&mut *engine, 1500u32), expected);
    }
}

#[test]
fn running_out_of_memory_leaves_the_cells_of_the_last_generation_reached() {
    // Under this rule a soup grows in all directions.
    let rule: Rule = "B2/S3".parse().unwrap();
    let (soup, memory) = (busy_soup(5, 30), 150 << 10);
    for kind in [Tiles, HashLife, Auto] {
        let resources = Resources { memory, threads: 1 };
        let mut engine = open(kind, &Board::INFINITE, &rule, resources).unwrap();
        engine.load(&soup, &Count::ZERO).unwrap();
        let (done, error) = try_run(&mut *engine, 5000u32, Slice::USUAL).unwrap_err();
        assert_eq!(error, EngineError::OutOfMemory { budget: memory }, "{kind}");
        assert!(done > 30u8.into(), "{kind} stopped at {done}");
        assert_eq!(engine.cells(), run(&mut *start(Tiles, Board::INFINITE, &rule, &soup), done));
    }
}

#[test]
fn asking_again_and_again_for_a_huge_count_makes_ever_longer_jumps() {
    for count in [power_of_two(64), power_of_two(64) - 1u8] {
        let mut engine = start(HashLife, Board::INFINITE, &Rule::life(), &drawn(GUN));
        let slice = Slice::new(Duration::ZERO, &Task::default());
        let steps: Vec<_> = (0..400).map(|_| engine.advance(&count, &slice).unwrap()).collect();
        let mut sizes: Vec<_> = steps.iter().map(Count::bits).filter(|&bits| bits > 0).collect();
        sizes.dedup();
        assert!(sizes.is_sorted() && sizes.len() > 30, "{sizes:?}");
    }
}

#[test]
fn a_glider_crosses_the_corner_of_the_largest_torus() {
    let side = 2_000_000_000;
    let glider = drawn(GLIDER).shifted(i64::from(side) - 20, i64::from(side) - 20).unwrap();
    let mut engine = start(Auto, Board::torus(side, side), &Rule::life(), &glider);
    assert_eq!(run(&mut *engine, 400u32), drawn(GLIDER).shifted(80, 80).unwrap());
}

#[test]
fn tiles_left_behind_by_gliders_do_not_fill_the_budget() {
    let mut engine = start_within(Tiles, 200 << 10, &drawn(R_PENTOMINO));
    assert_eq!(run(&mut *engine, 20_000u32).population(), 116u8.into());
}

#[test]
fn a_rule_that_makes_cells_out_of_nothing_is_refused() {
    let table = Table::new(3, Vec::new(), Branch::State(2)).unwrap();
    let rule = Rule::named("flood", Family::Table(table));
    for kind in [Tiles, HashLife, Auto] {
        let error = open(kind, &Board::INFINITE, &rule, Resources::default()).err().unwrap();
        assert!(error.to_string().contains("out of nothing"), "{error}");
    }
}

#[test]
fn a_small_board_skips_ahead_once_it_repeats() {
    // The gun on the classic board has period 2 from generation 812, and a glider has period 960.
    for (picture, period) in [(GUN, 2u32), (GLIDER, 960)] {
        let engine = |kind| start(kind, Board::CLASSIC, &Rule::life(), &drawn(picture));
        let far = power_of_two(40) + 77u8;
        let near = &far % period + 960u32;
        assert_eq!(run(&mut *engine(Auto), far), run(&mut *engine(Dense), near));
    }
}

#[test]
fn a_large_board_starts_in_tiles_and_runs_the_same_as_it_fills() {
    let (board, rule) = (Board::torus(700, 600), "B2/S3".parse().unwrap());
    let [mut auto, mut dense] =
        [Auto, Dense].map(|kind| start(kind, board, &rule, &busy_soup(1, 9)));
    assert_eq!(auto.kind(), Tiles);
    assert_eq!(run(&mut *auto, 3001u32), run(&mut *dense, 3001u32));
}

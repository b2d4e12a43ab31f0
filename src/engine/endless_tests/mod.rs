//! The engines for endless boards agree with each other, and with the naive one.

mod far;
mod limits;
mod samples;

use std::time::Duration;

use samples::*;

use super::EngineKind::{self, Auto, Dense, HashLife, Naive, Tiles};
use super::kernel::InstructionSet;
use super::window::WindowRule;
use super::{Engine, Resources, Slice, hashlife, tiles};
use crate::pattern::{Board, Canvas, Cells, Count, Edges, Point, Viewport};
use crate::rule::{Family, Rule};
use crate::sys::Task;

const ENDLESS: [EngineKind; 3] = [Tiles, HashLife, Auto];

#[test]
fn every_family_of_rule_runs_on_the_plane_as_on_a_large_board() {
    for seed in 0..48 {
        let mut rng = TestRng::new(seed);
        let rule = rng.endless_rule(seed);
        let soup = rng.patch(20, 14, rule.states()).shifted(19, 19).unwrap();
        let (first, steps) = (Count::from(seed / 8), [rng.below(4), rng.below(16)]);
        let mut naive = start(Naive, Board::bounded(58, 52), &rule, &soup);
        naive.load(&soup, &first).unwrap();
        let expected = steps.map(|step| run(&mut *naive, step));
        let (dx, dy) = (-(i64::from(rng.below(90))), -(i64::from(rng.below(90))));
        for kind in ENDLESS {
            let mut engine = start(kind, Board::INFINITE, &rule, &Cells::default());
            engine.load(&soup.shifted(dx, dy).unwrap(), &first).unwrap();
            for (step, expected) in steps.iter().zip(&expected) {
                let expected = expected.shifted(dx, dy).unwrap();
                assert_eq!(run(&mut *engine, *step), expected, "{kind}, seed {seed}");
                assert_eq!(engine.population(), expected.population(), "{kind}, seed {seed}");
                assert_eq!(engine.bounds(), expected.bounds(), "{kind}, seed {seed}");
            }
        }
    }
}

#[test]
fn every_instruction_set_steps_windows_as_the_portable_one_does() {
    for seed in 0..24 {
        let mut rng = TestRng::new(seed);
        let rule = if seed < 4 { Rule::life() } else { rng.endless_rule(seed) };
        let soup = rng.patch(90, 70, rule.states());
        let outcomes = InstructionSet::available().map(|set| {
            let (rule, resources) = (WindowRule::new(&rule, Auto).unwrap(), Resources::default());
            let engines: [Box<dyn Engine>; 2] = [
                Box::new(tiles::Tiles::new(&Board::INFINITE, rule.clone().using(set), resources)),
                Box::new(hashlife::HashLife::new(rule.using(set), resources)),
            ];
            engines.map(|mut engine| {
                engine.load(&soup, &Count::ZERO).unwrap();
                (set, run(&mut *engine, 19u8))
            })
        });
        let outcomes: Vec<_> = outcomes.flatten().collect();
        for (set, cells) in &outcomes {
            assert_eq!(*cells, outcomes[0].1, "{set:?}, seed {seed}");
        }
    }
}

#[test]
fn switching_engines_and_cutting_slices_short_changes_nothing() {
    for seed in 0..32 {
        let mut rng = TestRng::new(seed);
        let rule = if seed % 2 == 0 { Rule::life() } else { rng.endless_rule(seed / 2) };
        let longest = if rule == Rule::life() { 400 } else { 12 };
        let soup = rng.patch(40, 40, rule.states()).shifted(-77, -13).unwrap();
        let mut engines = ENDLESS.map(|kind| start(kind, Board::INFINITE, &rule, &soup));
        let (mut generation, mut current) = (Count::ZERO, 0);
        for _ in 0..12 {
            let next = rng.below(3) as usize;
            if next != current {
                let cells = engines[current].cells();
                engines[next].load(&cells, &generation).unwrap();
                current = next;
            }
            // What one call leaves unfinished, the next may want less of, or more.
            let slice = Slice::new(Duration::ZERO, &Task::default());
            generation += engines[current].advance(&rng.below(longest).into(), &slice).unwrap();
            let step = rng.below(longest);
            try_run(&mut *engines[current], step, Duration::ZERO).unwrap();
            generation += step;
        }
        let straight = run(&mut *start(Tiles, Board::INFINITE, &rule, &soup), generation);
        assert_eq!(engines[current].cells(), straight, "seed {seed}");
    }
}

#[test]
fn a_pattern_that_is_busy_all_over_runs_as_on_a_large_board() {
    // These spread at the speed of light, flash, die down, and fill up from a small start.
    let games =
        [("B2/S3", 500), ("B017/S1", 500), ("B2-a/S12", 500), ("345/2/4", 30), ("B3/S23", 600)];
    for (seed, (rule, side)) in (0..).zip(games) {
        let rule: Rule = rule.parse().unwrap();
        let soup = busy_soup(seed, side);
        let tube = Board { width: Some(side as u32), height: None, edges: Edges::Dead };
        for (board, width, dx) in [(Board::INFINITE, 1600, 480), (tube, side as u32, 0)] {
            let shifted = soup.shifted(dx, 480).unwrap();
            let mut dense = start(Dense, Board::bounded(width, 1600), &rule, &shifted);
            let mut tiles = start(Tiles, board, &rule, &soup);
            for step in [1u32, 50, 7, 301, 110] {
                let expected = run(&mut *dense, step).shifted(-dx, -480).unwrap();
                assert_eq!(run(&mut *tiles, step), expected, "{rule} on {board}");
                assert_eq!(tiles.bounds(), expected.bounds(), "{rule} on {board}");
            }
        }
    }
}

#[test]
fn tiles_cross_every_kind_of_edge() {
    for seed in 0..120 {
        let mut rng = TestRng::new(seed);
        let rule = rng.endless_rule(seed);
        let [width, height] = [(); 2].map(|()| rng.pick(&[1, 2, 7, 24, 26, 50, 76]));
        let board = rng.board(width, height);
        let (width, height) = board.size().unwrap();
        let soup = rng.patch(width.min(9), height.min(30), rule.states());
        let [naive, tiles] =
            [Naive, Tiles].map(|kind| run(&mut *start(kind, board, &rule, &soup), 15u8));
        assert_eq!(tiles, naive, "seed {seed}, {board:?}");
    }
}

#[test]
fn a_tube_runs_like_a_long_board() {
    for seed in 0..24 {
        let mut rng = TestRng::new(seed);
        let (rule, girth) = (rng.endless_rule(seed / 3), 1 + rng.below(30));
        let edges = if rng.below(2) == 0 { Edges::Dead } else { Edges::TORUS };
        let (tube, long, soup, [dx, dy]) = if seed % 2 == 0 {
            ((None, Some(girth)), (Some(50), Some(girth)), (10, girth), [20, 0])
        } else {
            ((Some(girth), None), (Some(girth), Some(50)), (girth, 10), [0, 20])
        };
        let board = |(width, height)| Board { width, height, edges };
        let soup = rng.patch(soup.0, soup.1, rule.states());
        let mut naive = start(Naive, board(long), &rule, &soup.shifted(dx, dy).unwrap());
        let expected = run(&mut *naive, 18u8).shifted(-dx, -dy).unwrap();
        assert_eq!(
            run(&mut *start(Auto, board(tube), &rule, &soup), 18u8),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn larger_than_life_runs_on_the_plane_and_on_tubes_as_on_a_large_board() {
    for seed in 0..60 {
        let mut rng = TestRng::new(seed);
        let (rule, edges) = (rng.larger_rule(), rng.pick(&[Edges::Dead, Edges::TORUS]));
        if matches!(rule.family(), Family::LargerThanLife(rule) if rule.phases().iter().any(|phase| phase.fills_empty_space()))
        {
            continue;
        }
        let width = rng.pick(&[None, Some(13), Some(140)]);
        let long = Board { width: width.or(Some(100)), height: Some(100), edges };
        let (soup, dx) = (rng.patch(12, 12, rule.states()), if width.is_none() { 44 } else { 0 });
        let mut dense = start(Dense, long, &rule, &soup.shifted(dx, 44).unwrap());
        let expected = run(&mut *dense, 8u8).shifted(-dx, -44).unwrap();
        let mut engine = start(Auto, Board { width, height: None, edges }, &rule, &soup);
        try_run(&mut *engine, 8u8, Duration::ZERO).unwrap();
        assert_eq!(engine.cells(), expected, "seed {seed}");
    }
}

#[test]
fn engines_draw_what_their_cells_would() {
    let mut rng = TestRng::new(1);
    let rule = rng.generations_rule();
    let soup = rng.patch(150, 100, rule.states());
    let soup: Cells = soup.shifted(-70, -45).unwrap().live().into_iter().collect();
    for (kind, soup) in
        ENDLESS.map(|kind| (kind, &soup)).into_iter().chain([(Tiles, &busy_soup(1, 600))])
    {
        let mut engine = start(kind, Board::INFINITE, &rule, soup);
        let cells = run(&mut *engine, 3u8);
        for (scale, corner, side) in
            [(0, -20, 30), (0, -99, 200), (2, -9, 30), (5, -3, 5), (9, -1, 2)]
        {
            let origin = Point::new(corner, corner);
            let viewport = Viewport { origin, scale, width: side, height: side };
            let (mut ours, mut theirs) = (Canvas::new(viewport), Canvas::new(viewport));
            engine.draw(&mut ours);
            cells.draw(&mut theirs);
            assert_eq!(ours.finish(), theirs.finish(), "{kind} at scale {scale}");
        }
    }
}

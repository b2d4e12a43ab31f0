//! Cells far from the origin, and trees whose center is far from their cells.

use num_bigint::BigInt;

use super::samples::*;
use crate::engine::EngineKind::{Auto, Dense, HashLife, Naive, Tiles};
use crate::pattern::{Board, Cells, Count, Point};
use crate::rule::Rule;

const FAR: [i64; 7] =
    [0, 77, 1 << 40, -2_000_000_000_000_000_001, (1 << 62) - 999, i64::MIN, i64::MAX];

fn far_point(rng: &mut TestRng) -> Point {
    Point::new(rng.pick(&FAR), rng.pick(&FAR))
}

#[test]
fn a_pattern_moved_far_away_evolves_the_same() {
    for seed in 0..60 {
        let mut rng = TestRng::new(seed);
        let rule = rng.endless_rule(seed);
        let soup = rng.patch(20, 14, rule.states());
        let expected = run(&mut *start(Tiles, Board::INFINITE, &rule, &soup), 9u8);
        let (place, beyond) = (far_point(&mut rng), rng.pick(&[0u8, 0, 0, 9, 200]));
        let (dx, dy) = (BigInt::from(place.x) << beyond, BigInt::from(place.y) << beyond);
        let moved = soup.translated(&dx, &dy).centered_on(far_point(&mut rng));
        let bounds = expected.bounds().map(|bounds| (bounds.x + &dx, bounds.y + &dy));
        let is_for_tiles = dx.bits().max(dy.bits()) <= 62;
        for kind in [Auto, HashLife].into_iter().chain(is_for_tiles.then_some(Tiles)) {
            let mut engine = start(kind, Board::INFINITE, &rule, &moved);
            let cells = run(&mut *engine, 9u8);
            assert_eq!(cells.translated(&-&dx, &-&dy), expected, "{kind}, seed {seed}");
            assert_eq!(engine.bounds().map(|found| (found.x, found.y)), bounds, "seed {seed}");
        }
    }
}

#[test]
fn a_finite_board_takes_cells_from_anywhere() {
    for seed in 0..12 {
        let mut rng = TestRng::new(seed);
        let (board, rule) = (Board::torus(30, 20), rng.endless_rule(seed));
        let soup = rng.patch(20, 14, rule.states());
        let fitted = |dx: BigInt| board.fit(&soup.translated(&dx, &BigInt::ZERO)).unwrap();
        let near = fitted(100.into());
        let expected = run(&mut *start(Naive, board, &rule, &near), 5u8);
        let far = fitted(BigInt::from(-3) << (60 + seed)).centered_on(far_point(&mut rng));
        for kind in [Naive, Dense, Tiles, Auto] {
            assert_eq!(run(&mut *start(kind, board, &rule, &far), 5u8), expected, "{kind}");
        }
    }
}

#[test]
fn a_dense_soup_runs_in_a_tree_whose_center_is_far_the_other_way() {
    let soup = busy_soup(1, 768);
    let population = |cells: &Cells| -> Count {
        run(&mut *start(Tiles, Board::INFINITE, &Rule::life(), cells), 1u8).population()
    };
    let far = soup.shifted(-2_000_000_000_000_000_000, 0).unwrap();
    let far = far.centered_on(Point::new(9_000_000_000_000_000_000, 0));
    assert_eq!(population(&far), population(&soup));
}

#[test]
fn cells_are_moved_and_listed_right_up_to_the_ends_of_the_range() {
    let glider = drawn(GLIDER);
    for (from, center) in FAR.into_iter().zip(FAR.into_iter().rev()) {
        let source = glider.translated(&from.into(), &0.into()).centered_on(Point::new(center, 5));
        for to in [i64::MIN, 0, i64::MAX - 2] {
            let expected = glider.live().into_iter().map(|(at, state)| (at.offset(to, to), state));
            let moved = source.moved_to(Point::new(to, to)).unwrap();
            assert_eq!(moved.centered_on(Point::new(7, 9)).live(), expected.collect::<Vec<_>>());
        }
    }
    let overhanging = glider.shifted(i64::MAX - 1, 0).unwrap();
    assert_eq!(overhanging.live().len(), 3);
    assert_eq!(overhanging.shifted(9, 0), None);
}

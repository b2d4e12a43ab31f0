//! Edits in place, between advances, give the cells that the naive engine gives when it is loaded
//! afresh after each.

use std::time::Duration;

use super::samples::{TestRng, advance};
use super::{Engine, EngineKind, Resources, Slice, open};
use crate::pattern::{Board, Cells, Count, Point};
use crate::rule::Rule;
use crate::sys::Task;

const RESOURCES: Resources = Resources { threads: 2, memory: 64 << 20 };

fn loaded(kind: EngineKind, board: &Board, rule: &Rule, cells: &Cells) -> Option<Box<dyn Engine>> {
    let mut engine = open(kind, board, rule, RESOURCES).ok()?;
    engine.load(cells, &Count::ZERO).unwrap();
    Some(engine)
}

fn any_rule(rng: &mut TestRng) -> Rule {
    match rng.below(8) {
        0 => rng.map_rule(),
        1 => rng.generations_rule(),
        2 => rng.table_rule(),
        3 => rng.larger_rule(),
        _ => rng.counting_rule(),
    }
}

/// Edits and advances every engine that can run `board`. Naive runs `finite`, and the edits are
/// within `size` of `corner`.
fn compare(
    rng: &mut TestRng,
    [board, finite]: [Board; 2],
    rule: &Rule,
    corner: Point,
    size: (u32, u32),
) {
    let soup = rng.soup(&Board::torus(size.0, size.1), rule.states());
    let mut cells = soup.shifted(corner.x, corner.y).unwrap();
    let mut naive = loaded(EngineKind::Naive, &finite, rule, &cells).unwrap();
    let mut engines: Vec<_> =
        EngineKind::ALL.iter().filter_map(|&kind| loaded(kind, &board, rule, &cells)).collect();
    let mut generation = 0;
    for _ in 0..3 {
        for _ in 0..1 + rng.below(6) {
            let mut along = |side: u32| {
                let anywhere = rng.below(side);
                i64::from(rng.pick(&[0, side - 1, anywhere, anywhere]))
            };
            let point = corner.offset(along(size.0), along(size.1));
            let state = rng.below(rule.states().into()) as u8;
            for engine in &mut engines {
                assert_eq!(engine.get(point), cells.get(point), "{} {board:?}", engine.kind());
                assert!(engine.set(point, state));
                assert_eq!(engine.get(point), state);
            }
            cells.set(point, state);
        }
        let (edited, steps) = (cells.population(), rng.pick(&[1, 1, 2, 4]));
        naive.load(&cells, &Count::from(generation)).unwrap();
        advance(&mut *naive, steps);
        (cells, generation) = (naive.cells(), generation + steps);
        for engine in &mut engines {
            assert_eq!(engine.population(), edited, "{} {board:?}", engine.kind());
            advance(&mut **engine, steps);
            assert_eq!(engine.cells(), cells, "{} {board:?} {rule}", engine.kind());
            assert_eq!(engine.population(), cells.population());
        }
    }
}

#[test]
fn every_engine_takes_edits_on_every_finite_board() {
    for seed in 0..90 {
        let mut rng = TestRng::new(seed);
        let (width, height) = rng.pick(&[(1, 3), (5, 4), (13, 9), (27, 32), (9, 70), (260, 3)]);
        let (board, rule) = (rng.board(width, height), any_rule(&mut rng));
        compare(&mut rng, [board; 2], &rule, Point::ORIGIN, board.size().unwrap());
    }
}

#[test]
fn every_engine_takes_edits_on_endless_boards() {
    for seed in 0..24 {
        let mut rng = TestRng::new(seed);
        let rule = match seed % 4 {
            0 => "R2,C3,M1,S4..9,B5..7,NM".parse().unwrap(),
            1 => rng.generations_rule(),
            _ => rng.counting_rule(),
        };
        // Nothing gets round this torus in the generations that are run.
        let reach = if seed % 4 == 0 { 25 } else { 13 };
        let finite = Board::torus(12 + 2 * reach, 12 + 2 * reach);
        let (board, corner, size) = match rng.below(3) {
            0 => (
                Board { height: None, ..finite },
                Point::new(0, reach.into()),
                (12 + 2 * reach, 12),
            ),
            _ => (Board::INFINITE, Point::new(reach.into(), reach.into()), (12, 12)),
        };
        compare(&mut rng, [board, finite], &rule, corner, size);
    }
}

/// A soup this large is a dense block in tiles, and a slice ends in the middle of its generation
/// in HashLife and in byte tiles. Edits that an engine declines are loaded, as a game does.
#[test]
fn edits_in_and_around_a_large_soup_match_a_fresh_load() {
    let larger = "R2,C0,M1,S4..9,B5..7,NM".parse().unwrap();
    let games = [
        (EngineKind::Tiles, Rule::life(), 512, 4),
        (EngineKind::Tiles, larger, 140, 1),
        (EngineKind::HashLife, Rule::life(), 130, 4),
    ];
    for (kind, rule, side, steps) in games {
        let soup = TestRng::new(1).soup(&Board::torus(side, side), 2);
        let [mut edited, mut fresh] =
            [(); 2].map(|()| loaded(kind, &Board::INFINITE, &rule, &soup).unwrap());
        let mut declined = 0;
        for x in [70, -70, -120, -5000] {
            edited.advance(&steps.into(), &Slice::new(Duration::ZERO, &Task::default())).unwrap();
            let mut cells = edited.cells();
            for point in (0..5).map(|dy| Point::new(x, dy)) {
                cells.set(point, 1);
                if !edited.set(point, 1) {
                    edited.load(&cells, &Count::ZERO).unwrap();
                    declined += 1;
                }
            }
            fresh.load(&cells, &Count::ZERO).unwrap();
            advance(&mut *edited, steps);
            advance(&mut *fresh, steps);
            assert!(edited.cells() == fresh.cells(), "{kind} {rule} {x}");
        }
        assert_eq!(declined > 0, side == 512, "only a dense block declines an edit");
    }
}

#[test]
fn an_edit_makes_auto_forget_the_cycle_that_it_found() {
    let row = |y| (0..3).map(move |x| Point::new(x, y));
    let blinker: Cells = row(1).map(|point| (point, 1)).collect();
    let mut engine =
        loaded(EngineKind::Auto, &Board::torus(16, 16), &Rule::life(), &blinker).unwrap();
    advance(&mut *engine, 960 << 10);
    assert!(engine.set(Point::new(8, 8), 1));
    advance(&mut *engine, 960 << 10);
    assert_eq!(engine.cells(), blinker);
}

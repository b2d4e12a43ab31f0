//! The five historic algorithms' tests.

use super::*;
use crate::engine::open;
use crate::engine::samples::{TestRng, advance};

const COUNTING: [EngineKind; 4] =
    [EngineKind::Scatter, EngineKind::Flat, EngineKind::LiveList, EngineKind::PackedByte];

fn run(kind: EngineKind, board: Board, rule: &Rule, cells: &Cells, steps: u32) -> Box<dyn Engine> {
    let mut engine = open(kind, &board, rule, Resources::default()).unwrap();
    engine.load(cells, &Count::ZERO).unwrap();
    advance(&mut *engine, steps);
    engine
}

#[test]
fn each_algorithm_agrees_with_naive_on_every_board() {
    for seed in 0..400 {
        let mut rng = TestRng::new(seed);
        let (width, height) = (1 + rng.below(14), 1 + rng.below(14));
        let (board, rule) = (rng.board(width, height), rng.counting_rule());
        let (soup, steps) = (rng.soup(&board, 2), 1 + rng.below(8));
        let expected = run(EngineKind::Naive, board, &rule, &soup, steps).cells();
        for kind in COUNTING {
            let cells = run(kind, board, &rule, &soup, steps).cells();
            assert_eq!(cells, expected, "{kind}, seed {seed}, {board:?}");
        }
    }
}

#[test]
fn operations_on_2000_cells_with_300_alive_are_the_foxpro_authors() {
    // A hundred blinkers, too far apart to share a neighbor.
    let blinker = |n: i64| (0..3).map(move |dx| (Point::new(n % 16 * 5 + dx, n / 16 * 3), 1));
    let cells: Cells = (0..100).flat_map(blinker).collect();
    let operations = |kind| run(kind, Board::torus(80, 25), &Rule::life(), &cells, 1).operations();
    assert_eq!(operations(EngineKind::Naive), Some(16_000));
    assert_eq!(operations(EngineKind::Scatter), Some(4_400));
    assert_eq!(operations(EngineKind::Flat), Some(4_400));
    assert_eq!(operations(EngineKind::LiveList), Some(300 * 8 + 100 * 15));
    assert_eq!(operations(EngineKind::PackedByte), Some(2_000 + 400 * 8));
    assert_eq!(operations(EngineKind::Dense), None);
}

#[test]
fn a_game_that_an_algorithm_cannot_run_is_refused() {
    let refusal = |kind, board, rule: &Rule| open(kind, &board, rule, Resources::default()).err();
    for kind in COUNTING {
        let generations = refusal(kind, Board::CLASSIC, &TestRng::new(1).generations_rule());
        assert!(matches!(generations, Some(EngineError::Unsuited { .. })));
        let endless = refusal(kind, Board::INFINITE, &Rule::life());
        assert!(matches!(endless, Some(EngineError::Unsuited { .. })));
        let huge = refusal(kind, Board::torus(2_000_000_000, 2_000_000_000), &Rule::life());
        assert!(matches!(huge, Some(EngineError::OutOfMemory { .. })));
    }
}

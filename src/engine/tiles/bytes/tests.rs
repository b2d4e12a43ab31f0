//! Compares tiles of bytes with the other engines, on boards of many tiles.

use super::*;
use crate::engine::graph_tests::samples::summing_rule;
use crate::engine::open;
use crate::engine::samples::{TestRng, advance};

/// Small soups, scattered over the board and across its edges.
fn scattered(rng: &mut TestRng, board: &Board, states: u16, soups: u32) -> Cells {
    let ((width, height), mut cells) = (board.size().unwrap(), Vec::new());
    for _ in 0..soups {
        let mut start = |side: u32| i64::from(rng.below(side + side / 4).min(side)) - 7;
        let corner = Point::new(start(width), start(height));
        for index in 0..14 * 14 {
            let state = rng.pick(&[0, 0, 1, 1, (states - 1) as u8]);
            cells
                .extend(board.resolve(corner.offset(index % 14, index / 14)).map(|at| (at, state)));
        }
    }
    cells.sort_by_key(|&(at, _)| (at.x, at.y));
    cells.dedup_by_key(|&mut (at, _)| at);
    cells.into_iter().filter(|&(_, state)| state != 0).collect()
}

/// Compares tiles with an engine that steps the whole board. Returns false if they refuse the rule.
fn compare_scattered(seed: u64, rng: &mut TestRng, board: &Board, rule: &Rule) -> bool {
    let resources = Resources { threads: 1, memory: rng.pick(&[1 << 23, 1 << 30]) };
    let Ok(mut tiles) = ByteTiles::new(board, rule, resources) else { return false };
    let kind = if board.area().width() < 100 { EngineKind::Naive } else { EngineKind::Dense };
    let mut whole = open(kind, board, rule, resources).unwrap();
    let soups = rng.pick(&[1, 5, 80]);
    let cells = scattered(rng, board, rule.states(), soups);
    let edit = Point::new(rng.below(3).into(), rng.below(3).into());
    for engine in [&mut tiles, &mut *whole] {
        engine.load(&cells, &Count::from(seed)).unwrap();
        advance(engine, 3);
        assert!(engine.set(edit, 1));
        advance(engine, 6);
    }
    assert_eq!(tiles.cells(), whole.cells(), "seed {seed}");
    true
}

#[test]
fn scattered_soups_agree_with_the_whole_board_on_any_board() {
    let mut compared = 0;
    for seed in 0..60 {
        let rng = &mut TestRng::new(seed);
        let (width, height) = rng.pick(&[(3, 40), (60, 50), (140, 131), (700, 600), (1500, 140)]);
        let (board, rule) = (rng.board(width, height), rng.larger_rule());
        compared += u32::from(compare_scattered(seed, rng, &board, &rule));
    }
    assert!(compared >= 40, "{compared}");
}

#[test]
fn scattered_soups_agree_with_the_whole_board_under_chance_and_time() {
    let (mut with_chance, mut with_period) = (0, 0);
    for seed in 0..40 {
        let rng = &mut TestRng::new(seed);
        let ((width, height), reach) = (rng.pick(&[(400, 390), (1100, 140)]), rng.pick(&[2, 5]));
        let (board, rule) = (rng.board(width, height), summing_rule(rng, reach, false));
        if sleep_delay(&rule) != Some(1) {
            assert!(compare_scattered(seed, rng, &board, &rule), "seed {seed}");
            with_chance += u32::from(rule.uses_chance());
            with_period += u32::from(sleep_delay(&rule).is_some());
        }
    }
    assert!(with_chance >= 4 && with_period >= 4, "{with_chance} and {with_period}");
}

#[test]
fn changes_are_charged_only_for_the_tiles_that_they_add() {
    let rule: Rule = "R5,C0,M1,S20..60,B25..50,NC".parse().unwrap();
    let board = Board::torus(500, 500);
    let cells = scattered(&mut TestRng::new(1), &board, 2, 600);
    let mut dense = open(EngineKind::Dense, &board, &rule, Resources::default()).unwrap();
    // There are 16 tiles, and each generation has about 49 changes.
    let resources = Resources { threads: 1, memory: 48 * 128 * 128 };
    let mut tiles = ByteTiles::new(&board, &rule, resources).unwrap();
    for engine in [&mut tiles, &mut *dense] {
        engine.load(&cells, &Count::ZERO).unwrap();
        advance(engine, 2);
    }
    assert_eq!(tiles.cells(), dense.cells());

    let cell = |x| Rect { min: Point::new(x, 0), max: Point::new(x, 0) };
    let (mut store, mut changes) = (ByteStore::new(tiles.tiling), PendingChanges::default());
    store.write(cell(0), ByteRows { bytes: &[1; Patch::SLACK], stride: 0 });
    let change = |x| PendingChange { area: cell(x), start: 0, stride: 0 };
    changes.list.extend([1, 130, 131].map(change));
    assert_eq!(changes.new_tiles(tiles.tiling, &store, cell(2).union(&cell(260))), 2);
    changes.list.push(change(400));
    assert_eq!(changes.new_tiles(tiles.tiling, &store, cell(2)), 2);
}

#[test]
fn what_lies_beyond_a_twisted_edge_is_read_in_a_few_rectangles() {
    for board in ["K40*,30", "K40*+1,30", "K40,30*+1", "K2*+1,30", "C40,30", "C1,30", "S40"] {
        let board: Board = board.parse().unwrap();
        let (tiling, rng) = (Tiling { board, side: 16 }, &mut TestRng::new(0));
        let mut store = ByteStore::new(tiling);
        tiling.for_each_piece(board.area(), &mut |piece, _| {
            let bytes = &[(); 17 * 16].map(|()| rng.below(256) as u8);
            store.write(piece, ByteRows { bytes, stride: 16 });
        });
        let (area, mut window, mut pieces) = (board.area().widened(70), Vec::new(), 0);
        let stride = store.read(area, &mut window);
        for (y, row) in (area.min.y..=area.max.y).zip(window.chunks(stride)) {
            for (x, &state) in (area.min.x..=area.max.x).zip(row) {
                let cell = board.resolve(Point::new(x, y)).unwrap();
                assert_eq!(state, store.get(cell), "{board} at {x}, {y}");
            }
        }
        tiling.for_each_piece(area, &mut |_, _| pieces += 1);
        assert!(pieces < area.width() * area.height() / 8, "{board}: {pieces}");
    }
}

#[test]
fn ships_that_fly_apart_are_stepped_apart_and_leave_no_tiles_behind() {
    let rule: Rule = "R1,C0,M0,S2..3,B3..3,NM".parse().unwrap();
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let pair = |far: i64| -> Cells {
        let cells = glider.into_iter().map(|(x, y)| (x + far, y + far));
        cells.flat_map(|(x, y)| [(Point::new(x, y), 1), (Point::new(-x, -y), 1)]).collect()
    };
    let mut tiles = ByteTiles::new(&Board::INFINITE, &rule, Resources::default()).unwrap();
    tiles.load(&pair(3), &Count::ZERO).unwrap();
    advance(&mut tiles, 4 * 1100);
    assert_eq!(tiles.cells(), pair(1103));
    assert!(tiles.waiting.iter().map(|area| area.width() * area.height()).sum::<u64>() < 100);
    assert!(tiles.store.has_room(0, 2 * 128 * 128));
}

#[test]
fn a_lone_soup_grows_as_far_as_its_births_allow_and_is_edited_outside_its_bounds() {
    let mut compared = 0;
    for seed in 0..150 {
        let rng = &mut TestRng::new(seed);
        let (board, rule) = (rng.board(90, 70), rng.larger_rule());
        let Ok(mut tiles) = ByteTiles::new(&board, &rule, Resources::default()) else { continue };
        let mut dense = open(EngineKind::Dense, &board, &rule, Resources::default()).unwrap();
        let (side, corner) = (4 + rng.below(14), i64::from(rng.below(45)));
        let soup = rng.soup(&Board::torus(side, side), rule.states());
        let Some(Rect { min, .. }) = soup.rect() else { continue };
        let cells = soup.shifted(corner - min.x, corner - min.y).unwrap();
        let edit = Point::new(rng.below(70).into(), rng.below(70).into());
        for engine in [&mut tiles, &mut *dense] {
            engine.load(&cells, &Count::ZERO).unwrap();
            advance(engine, 4);
            assert!(engine.set(edit, 1));
            advance(engine, 5);
        }
        assert_eq!(tiles.cells(), dense.cells(), "seed {seed}");
        compared += 1;
    }
    assert!(compared >= 100, "{compared}");
}

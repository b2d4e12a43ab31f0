//! Compares tiles of bytes with the other engines, on boards of many tiles.

use super::*;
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

#[test]
fn scattered_soups_agree_with_the_whole_board_on_any_board() {
    for seed in 0..60 {
        let rng = &mut TestRng::new(seed);
        let (width, height) = rng.pick(&[(3, 40), (60, 50), (140, 131), (700, 600), (1500, 140)]);
        let (board, rule) = (rng.board(width, height), rng.larger_rule());
        let resources = Resources { threads: 1, memory: rng.pick(&[1 << 23, 1 << 30]) };
        let Ok(mut tiles) = ByteTiles::new(&board, &rule, resources) else { continue };
        let kind = if width < 100 { EngineKind::Naive } else { EngineKind::Dense };
        let mut whole = open(kind, &board, &rule, resources).unwrap();
        let soups = rng.pick(&[1, 5, 80]);
        let cells = scattered(rng, &board, rule.states(), soups);
        let edit = Point::new(rng.below(3).into(), rng.below(3).into());
        for engine in [&mut tiles, &mut *whole] {
            engine.load(&cells, &Count::ZERO).unwrap();
            advance(engine, 3);
            assert!(engine.set(edit, 1));
            advance(engine, 6);
        }
        assert_eq!(tiles.cells(), whole.cells(), "seed {seed}");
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
    }
}

//! Small edits between generations leave the cells in the engine, and history stays exact.

use super::*;
use crate::pattern::{Cells, Rect};
use crate::sys::Task;

fn step(game: &mut Game) {
    let slice = Slice::new(Duration::from_secs(60), &Task::default());
    assert_eq!(game.advance(&1u8.into(), &slice), Ok(1u8.into()));
    game.end_run();
}

/// Each kind of small edit in turn, some across the edges of a 40x40 torus.
fn edit(index: i64) -> Action {
    let point = Point::new(index * 7 % 43 - 2, index * 11 % 43 - 2);
    let row = (0..3).map(|dx| point.offset(dx, 0));
    match index % 4 {
        0 => Action::SetCell { point, state: 1 },
        1 => Action::SetCells { points: row.collect(), state: 1 },
        2 => Action::Place(row.map(|point| (point, 1)).collect()),
        _ => Action::Clear(Rect::sized(point, 5, 4)),
    }
}

/// A soup at generation 1, in a game that takes no checkpoint for the time that has passed.
fn running_game(board: Board, engine: EngineKind) -> Game {
    let soup = Soup::new(40.0, Some("edits".into())).unwrap();
    let cells: Cells = soup.cells(&Board::torus(40, 40)).unwrap();
    let settings = Settings { engine, ..Settings::default() };
    let mut game = Game::new(Position { cells, ..Position::empty(board) }, settings).unwrap();
    game.checkpoints.took(Duration::from_secs(3600));
    step(&mut game);
    game
}

const GAMES: [(Board, EngineKind); 4] = [
    (Board::torus(40, 40), EngineKind::Auto),
    (Board::torus(40, 40), EngineKind::Tiles),
    (Board::INFINITE, EngineKind::Auto),
    (Board::INFINITE, EngineKind::HashLife),
];

#[test]
fn reads_and_small_edits_between_generations_neither_export_nor_import() {
    for (board, engine) in GAMES {
        let mut game = running_game(board, engine);
        for index in 0..40 {
            let is_a_step = index % 3 == 0;
            if is_a_step {
                game.begin_step();
            }
            assert!((0..40).all(|x| game.get(Point::new(x, index)) <= 1));
            game.apply(edit(index)).unwrap();
            if is_a_step {
                game.end_step();
            }
            step(&mut game);
        }
        assert_eq!((game.present.exports, game.present.imports), (0, 1), "{engine}");

        // The autosave's copy is one export, and the engine keeps its cells through the next edit.
        game.history();
        game.apply(edit(0)).unwrap();
        step(&mut game);
        assert_eq!((game.present.exports, game.present.imports), (1, 1), "{engine}");
    }
}

#[test]
fn edits_in_the_engine_match_those_in_the_tree_and_are_undone_and_resumed_exactly() {
    for (board, engine) in GAMES {
        let (mut game, mut other) = (running_game(board, engine), running_game(board, engine));
        let mut seen = Vec::new();
        for index in 0..16 {
            let mut position = other.position().clone();
            seen.push(position.clone());
            edit(index).apply(&mut position).unwrap();
            other.apply(Action::load(&position)).unwrap();
            seen.push(position);
            game.apply(edit(index)).unwrap();
            step(&mut game);
            step(&mut other);
        }
        assert_eq!(game.position(), other.position());

        let (present, start) = (Box::new(game.position().clone()), Some(Box::new(game.history())));
        other.apply(Action::Load { present, start }).unwrap();
        for edited in seen.iter().rev().step_by(2) {
            other.go_to(&edited.generation, &Task::default()).unwrap();
            assert_eq!(other.position(), edited);
        }
        for earlier in seen.iter().rev() {
            assert!(game.undo(&Task::default()).unwrap());
            assert_eq!(game.position(), earlier);
        }
    }
}

#[test]
fn an_edit_that_is_refused_or_too_far_for_the_engine_loses_nothing() {
    let mut game = running_game(Board::bounded(40, 40), EngineKind::Dense);
    let before = running_game(Board::bounded(40, 40), EngineKind::Dense).position().clone();
    let points = (0..=40).map(|x| Point::new(x, 0)).collect();
    assert!(game.apply(Action::SetCells { points, state: 1 }).is_err());
    assert_eq!(*game.position(), before);

    let mut game = running_game(Board::INFINITE, EngineKind::Tiles);
    let population = game.population();
    let points = vec![Point::new(-50, 0), Point::new(i64::MAX, 0), Point::new(-60, 0)];
    game.apply(Action::SetCells { points, state: 1 }).unwrap();
    assert_eq!(game.population(), population + 3u8);
}

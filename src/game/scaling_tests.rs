//! Moving through a long history takes work in proportion to the moves. Work is counted, as
//! entries of the log looked at and generations computed, and never timed.

use super::*;
use crate::pattern::Cells;

fn toggle(game: &mut Game, index: u32) {
    let point = Point::new((index * 4 % 76).into(), (index / 19 * 3 % 24).into());
    let state = 1 - game.get(point);
    game.apply(Action::SetCell { point, state }).unwrap();
}

fn generate(game: &mut Game, generations: u32) {
    let (goal, task) = (game.generation() + generations, Task::default());
    while *game.generation() < goal {
        game.advance(&(&goal - game.generation()), &Slice::of(&task)).unwrap();
    }
    game.end_run();
}

fn edit_and_step(game: &mut Game, count: u32) {
    for index in 0..count {
        toggle(game, index);
        generate(game, 1);
    }
}

fn go_through(game: &mut Game, generations: impl Iterator<Item = u32>) {
    generations.for_each(|to| game.go_to(&to.into(), &Task::default()).unwrap());
}

fn undo_and_redo_all(game: &mut Game) {
    let (end, task) = (game.position().clone(), Task::default());
    while game.undo(&task).unwrap() {}
    assert_eq!(game.population(), 5u8.into());
    while game.redo(&task).unwrap() {}
    assert_eq!(*game.position(), end);
}

/// Ten times the moves may take ten times the work, and a logarithm more.
fn assert_scales(play: impl Fn(&mut Game, u32)) {
    let [small, large] = [1000, 10_000].map(|moves| {
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        let cells = Cells::from_iter(glider.map(|(x, y)| (Point::new(x, y), 1)));
        let start = Position { cells, ..Position::empty(Board::CLASSIC) };
        let mut game = Game::new(start, Settings::default()).unwrap();
        play(&mut game, moves);
        game.log.lookups.get() + u64::try_from(&game.present.computed).unwrap()
    });
    assert!(large < small * 16, "the work grew from {small} to {large}");
}

#[test]
fn undoing_and_redoing_many_edits() {
    assert_scales(|game, moves| {
        (0..moves).for_each(|index| toggle(game, index));
        undo_and_redo_all(game);
    });
}

#[test]
fn undoing_and_redoing_many_edits_with_steps_between() {
    assert_scales(|game, moves| {
        edit_and_step(game, moves / 2);
        undo_and_redo_all(game);
    });
}

#[test]
fn stepping_back_through_a_long_run() {
    assert_scales(|game, moves| {
        generate(game, moves);
        go_through(game, (0..moves).rev());
    });
}

#[test]
fn stepping_back_and_forward_again_through_many_edits() {
    assert_scales(|game, moves| {
        edit_and_step(game, moves);
        go_through(game, (0..moves).rev().chain(0..moves));
    });
}

//! A session carries a game's edits, so that the resumed game goes back and forward as it did.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{signed, text_of};
use crate::engine::Slice;
use crate::game::{Action, Excess, Game, GameError, MAX_EDITS, Settings, Soup};
use crate::pattern::{Board, Cells, Notes, Point, Position, Rect};
use crate::session::Session;
use crate::sys::Task;

fn blank() -> Game {
    Game::new(Position::empty(Board::torus(17, 11)), Settings::default()).unwrap()
}

fn run(game: &mut Game, generations: u32) {
    let (goal, task) = (game.generation() + generations, Task::default());
    while *game.generation() < goal {
        game.advance(&(&goal - game.generation()), &Slice::of(&task)).unwrap();
    }
    game.end_run();
}

fn at(game: &mut Game, generation: u32) -> Result<Position, GameError> {
    game.go_to(&generation.into(), &Task::default()).map(|()| game.position().clone())
}

fn block(x: i64, y: i64) -> Action {
    let corners = [(0, 0), (1, 0), (0, 1), (1, 1)];
    Action::Place(Cells::from_iter(corners.map(|(dx, dy)| (Point::new(x + dx, y + dy), 1))))
}

fn kept(game: &mut Game) -> String {
    text_of(&Session::of(game, Default::default()))
}

/// The game after quitting and starting again.
fn resumed(game: &mut Game) -> Game {
    let session = Session::parse(kept(game).as_bytes(), "a").unwrap();
    assert_eq!(session, Session::of(game, Default::default()));
    let mut next = blank();
    next.apply(session.load_action()).unwrap();
    if game.has_unsaved_edits() {
        next.mark_unsaved();
    }
    next
}

#[derive(Clone, Debug)]
enum TestStep {
    Edit(Action),
    Run(u32),
    Back(u32),
    Restart,
}

fn moves() -> impl Strategy<Value = Vec<TestStep>> {
    let point = || (-3i64..20, -3i64..14).prop_map(|(x, y)| Point::new(x, y));
    let area = move || prop::option::of((point(), point()).prop_map(|(a, b)| Rect::between(a, b)));
    let excess = || prop::sample::select(vec![Excess::Drop, Excess::Refuse]);
    let boards = prop::sample::select(vec![Board::torus(17, 11), Board::bounded(20, 14)]);
    let rules = prop::sample::select(vec!["B3/S23", "B36/S23", "345/2/4"]);
    let action = prop_oneof![
        (point(), 0u8..2).prop_map(|(point, state)| Action::SetCell { point, state }),
        prop::collection::vec(point(), 0..5)
            .prop_map(|points| Action::SetCells { points, state: 1 }),
        area().prop_map(Action::Clear),
        (area(), 0.0..100.0, "[a \"\n]{0,3}").prop_map(|(area, percent, seed)| {
            Action::RandomFill { soup: Soup::new(percent, Some(seed)).unwrap(), area }
        }),
        (area(), 0.0..1e30, 1e-30..1.0).prop_map(|(area, dead, alive)| {
            let soup = Soup::weighted(vec![dead, alive], Some("a".into())).unwrap();
            Action::RandomFill { soup, area }
        }),
        "[a \"\n]{0,3}".prop_map(Action::SetSeed),
        point().prop_map(|at| block(at.x, at.y)),
        (boards, excess()).prop_map(|(board, excess)| Action::SetBoard(board, excess)),
        (rules, excess()).prop_map(|(rule, excess)| Action::SetRule(rule.parse().unwrap(), excess)),
        "[a \"\n]{0,3}".prop_map(|name| {
            Action::SetNotes(Box::new(Notes { name: Some(name), ..Notes::default() }))
        }),
    ];
    let one = prop_oneof![
        4 => action.prop_map(TestStep::Edit),
        3 => (1u32..4).prop_map(TestStep::Run),
        1 => (1u32..6).prop_map(TestStep::Back),
        2 => Just(TestStep::Restart),
    ];
    prop::collection::vec(one, 1..30)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn restarts_change_no_generation_of_any_play(moves in moves()) {
        let (mut steady, mut restarted) = (blank(), blank());
        for step in moves.into_iter().chain([TestStep::Restart]) {
            if matches!(step, TestStep::Restart) {
                restarted = resumed(&mut restarted);
            }
            for game in [&mut steady, &mut restarted] {
                let now = u32::try_from(game.generation()).unwrap();
                match &step {
                    TestStep::Edit(action) => drop(game.apply(action.clone())),
                    TestStep::Run(generations) => run(game, *generations),
                    TestStep::Back(by) => drop(at(game, now.saturating_sub(*by)).unwrap()),
                    TestStep::Restart => {}
                }
            }
            assert_eq!(steady.position(), restarted.position());
            assert!(restarted.has_unsaved_edits() || !steady.has_unsaved_edits());
        }
        let furthest = u32::try_from(steady.furthest_generation()).unwrap();
        for generation in (0..=furthest).rev() {
            assert_eq!(at(&mut restarted, generation), at(&mut steady, generation));
        }
    }
}

#[test]
fn a_drawing_stays_unsaved_and_within_reach_after_a_rewind_and_after_running_on() {
    let mut game = blank();
    run(&mut game, 1);
    game.apply(block(3, 3)).unwrap();
    let drawn = game.position().clone();
    at(&mut game, 0).unwrap();
    assert!(game.has_unsaved_edits() && !game.has_abandoned_edits());
    assert_eq!(at(&mut resumed(&mut game), 1).unwrap(), drawn);
    game.mark_present_saved();
    assert!(game.has_unsaved_edits(), "a pattern file holds no later edit");

    run(&mut game, 2);
    assert!(game.has_unsaved_edits() && game.has_abandoned_edits());
    let mut later = resumed(&mut resumed(&mut game));
    assert_eq!(later.population(), 0u8.into());
    later.undo(&Task::default()).unwrap();
    assert_eq!(*later.position(), drawn);

    game.mark_present_saved();
    assert!(!game.has_unsaved_edits() && kept(&mut game).starts_with("foxlife session 1\n"));
}

#[test]
fn going_back_over_saved_edits_leaves_nothing_to_save() {
    let mut game = blank();
    run(&mut game, 1);
    game.apply(block(3, 3)).unwrap();
    run(&mut game, 5);
    game.mark_saved();
    let mut game = resumed(&mut game);
    at(&mut game, 0).unwrap();
    assert!(!game.has_unsaved_edits());
    at(&mut game, 4).unwrap();
    run(&mut game, 1);
    assert!(!game.has_unsaved_edits());
}

#[test]
fn a_game_with_no_edits_after_its_start_is_written_in_version_1() {
    let mut game = blank();
    game.apply(block(3, 3)).unwrap();
    for _ in 0..3 {
        run(&mut game, 5);
        assert!(kept(&mut game).starts_with("foxlife session 1\n"));
        game = resumed(&mut game);
    }
}

#[test]
fn of_too_many_edits_the_latest_are_kept_and_the_rest_are_never_guessed() {
    const GENERATIONS: u32 = 50;
    let mut game = blank();
    for generation in 0..GENERATIONS {
        run(&mut game, 1);
        for index in 0..MAX_EDITS as i64 / 20 {
            let point = Point::new(index % 17, (index / 17 + i64::from(generation)) % 11);
            game.apply(Action::SetCell { point, state: u8::from(index % 3 == 0) }).unwrap();
        }
    }
    assert!(kept(&mut game).lines().count() < MAX_EDITS + 50);
    let mut later = resumed(&mut resumed(&mut game));
    for generation in (GENERATIONS - 9..GENERATIONS).rev().chain([0]) {
        assert_eq!(at(&mut later, generation), at(&mut game, generation));
    }
    assert!(matches!(at(&mut later, 5), Err(GameError::Forgotten(_))));
    // From the start, the end is still ahead.
    assert_eq!(at(&mut resumed(&mut game), GENERATIONS), at(&mut game, GENERATIONS));
}

#[test]
fn too_many_edits_at_one_generation_are_kept_as_their_result() {
    let mut game = blank();
    run(&mut game, 2);
    game.apply(block(3, 3)).unwrap();
    run(&mut game, 2);
    for index in 0..2 * MAX_EDITS as i64 {
        game.apply(Action::SetCell { point: Point::new(index % 5, 8), state: 1 }).unwrap();
    }
    for generations in [0, 3] {
        run(&mut game, generations);
        assert!(kept(&mut game).lines().count() < 60);
    }
    let mut later = resumed(&mut game);
    for generation in (0..7).rev() {
        assert_eq!(at(&mut later, generation), at(&mut game, generation));
    }
}

#[test]
fn edits_that_are_unsound_are_refused_and_ones_that_lead_elsewhere_are_not_believed() {
    let parse = |version: u8, edits: &str| {
        let body = format!("foxlife session {version}\npresent\ngeneration 5\nstart\n{edits}\n");
        Session::parse(signed(&body).as_bytes(), "a")
    };
    let sound = "edit 2 stroke 1 0 0 0 1 1 0 1 1";
    assert!(parse(1, sound).is_err());
    for edits in [
        "edit 0 clear",
        "edit 3 clear\nedit 2 clear",
        "edit 9 clear",
        "edit 2 clear 5 5 0 0",
        "edit 2 set 1 0",
        "edit 2 set 256 0 0",
        "edit 2 fill 101 \"a\"",
        "edit 2 clear\ncells 0 7 0 0",
        "edit 2 resume\ngeneration 3",
        "abandoned\ngeneration 4\nreached 3",
        &"edit 2 clear\n".repeat(3 * MAX_EDITS),
    ] {
        assert!(parse(2, edits).is_err(), "{edits}");
    }
    let mut game = blank();
    game.apply(parse(2, sound).unwrap().load_action()).unwrap();
    assert_eq!(at(&mut game, 4), Err(GameError::Forgotten(5u8.into())));
}

#[test]
fn an_edit_over_every_coordinate_is_read_back() {
    let soup = Soup::new(50.0, Some("a".into())).unwrap();
    for action in
        [Action::Clear(Some(Rect::ALL)), Action::RandomFill { soup, area: Some(Rect::ALL) }]
    {
        let mut game = blank();
        game.apply(block(3, 3)).unwrap();
        run(&mut game, 2);
        game.apply(action).unwrap();
        run(&mut game, 2);
        assert_eq!(at(&mut resumed(&mut game), 3).unwrap(), at(&mut game, 3).unwrap());
    }
}

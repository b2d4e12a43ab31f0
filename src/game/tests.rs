//! A game's edits, history and undo.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::placement::fit;
use super::*;
use crate::pattern::{Cells, Edges, Rect};
use crate::sys::Task;

fn game_on(board: Board) -> Game {
    Game::new(Position::empty(board), Settings::default()).unwrap()
}

fn run(game: &mut Game, generations: u32) {
    let target = game.generation() + generations;
    while *game.generation() < target {
        game.advance(&(&target - game.generation()), &Slice::of(&Task::default())).unwrap();
    }
    game.end_run();
}

fn go_to(game: &mut Game, generation: u32) -> Result<(), GameError> {
    game.go_to(&generation.into(), &Task::default())
}

fn cells(points: &[(i64, i64)]) -> Cells {
    points.iter().map(|&(x, y)| (Point::new(x, y), 1)).collect()
}

fn glider(x: i64, y: i64) -> Cells {
    cells(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).shifted(x, y).unwrap()
}

fn soup(percent: f64, seed: &str) -> Soup {
    Soup::new(percent, Some(seed.into())).unwrap()
}

fn area(x: i64, y: i64, width: u64, height: u64) -> Rect {
    Rect::sized(Point::new(x, y), width, height).unwrap()
}

#[derive(Clone, Debug)]
enum Move {
    Edit(Action),
    Run(u32),
    Back(u32),
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let point = || (-3i64..20, -3i64..14).prop_map(|(x, y)| Point::new(x, y));
    let rect = move || (point(), point()).prop_map(|(a, b)| Rect::between(a, b));
    let boards =
        prop::sample::select(vec![Board::torus(17, 11), Board::bounded(20, 14), Board::INFINITE]);
    let rules = prop::sample::select(vec!["B3/S23", "B36/S23", "345/2/4", "B03/S23"]);
    let action = prop_oneof![
        (point(), 0u8..2).prop_map(|(point, state)| Action::SetCell { point, state }),
        rect().prop_map(|area| Action::Clear(Some(area))),
        (rect(), "[a-z]").prop_map(|(area, seed)| Action::RandomFill {
            soup: soup(40.0, &seed),
            area: Some(area)
        }),
        point().prop_map(|at| Action::Place(glider(at.x, at.y))),
        boards.prop_map(|board| Action::SetBoard(board, Excess::Drop)),
        rules.prop_map(|rule| Action::SetRule(rule.parse().unwrap(), Excess::Drop)),
        Just(Action::Load {
            present: Box::new(Position {
                cells: glider(2, 2),
                generation: 7u8.into(),
                ..Position::empty(Board::torus(17, 11))
            }),
            start: None
        }),
    ];
    let one = prop_oneof![4 => action.prop_map(Move::Edit), 2 => (1u32..9).prop_map(Move::Run), 1 => (1u32..6).prop_map(Move::Back)];
    prop::collection::vec(one, 1..24)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_play_undoes_to_the_start_and_redoes_to_the_end_on_every_engine(
        moves in moves(),
        engine in prop::sample::select(EngineKind::ALL),
        history in prop::sample::select(vec![0usize, 4000, 1 << 20]),
    ) {
        let settings = Settings { engine, history, ..Settings::default() };
        let open = |board| Game::new(Position::empty(board), settings);
        let mut game = open(Board::torus(17, 11)).or_else(|_| open(Board::INFINITE)).unwrap();
        let mut seen = vec![game.position().clone()];
        for step in moves {
            let revision = game.revision();
            match step {
                Move::Edit(action) => drop(game.apply(action)),
                Move::Run(generations) => run(&mut game, generations),
                Move::Back(by) => {
                    let to = u32::try_from(game.generation()).unwrap().saturating_sub(by);
                    drop(go_to(&mut game, to));
                }
            }
            if game.revision() == revision {
                assert_eq!(game.position(), seen.last().unwrap(), "a refused change left a trace");
            } else {
                seen.push(game.position().clone());
            }
            assert!(game.checkpoints.bytes() <= history);
        }
        let task = Task::default();
        for earlier in seen.iter().rev().skip(1) {
            assert!(game.undo(&task).unwrap());
            assert_eq!(game.position(), earlier);
        }
        assert!(!game.can_undo());
        for later in &seen[1..] {
            assert!(game.redo(&task).unwrap());
            assert_eq!(game.position(), later);
        }
        assert!(!game.can_redo());
    }

    #[test]
    fn cells_placed_across_a_seam_land_where_each_would_alone(x in -40i64..40, y in -40i64..40, shift in -5i32..5, sideways: bool) {
        let (shift_x, shift_y) = if sideways { (shift, 0) } else { (0, shift) };
        let board = Board { edges: Edges::Wrapped { shift_x, shift_y }, ..Board::torus(9, 7) };
        let stamp = soup(50.0, "seam").cells(&Board::torus(6, 5)).unwrap().shifted(x, y).unwrap();
        let mut game = game_on(board);
        game.apply(Action::Place(stamp.clone())).unwrap();
        let one_by_one: Cells = stamp.live().into_iter().map(|(at, state)| (board.resolve(at).unwrap(), state)).collect();
        assert_eq!(game.position().cells, one_by_one);
        assert_eq!(capture(&one_by_one, area(x, y, 6, 5), &board), stamp);
        game.apply(Action::Clear(Some(area(x, y, 6, 5)))).unwrap();
        assert_eq!(game.population(), Count::ZERO);
    }
}

#[test]
fn going_back_keeps_the_edits_made_on_the_way_and_going_forward_retraces_them() {
    let mut game = game_on(Board::CLASSIC);
    game.apply(Action::Place(glider(1, 1))).unwrap();
    run(&mut game, 20);
    game.apply(Action::Place(glider(40, 1))).unwrap();
    run(&mut game, 20);
    let end = game.position().clone();
    for (generation, population) in [(30, 10u8), (20, 10), (19, 5), (0, 5), (25, 10)] {
        go_to(&mut game, generation).unwrap();
        assert_eq!(game.population(), population.into(), "at {generation}");
    }
    go_to(&mut game, 40).unwrap();
    assert_eq!(*game.position(), end);
    assert_eq!(game.starting_position().cells, glider(1, 1));
}

#[test]
fn running_after_a_step_back_leaves_the_spoiling_edit_behind() {
    let mut game = game_on(Board::CLASSIC);
    game.apply(Action::Place(glider(1, 1))).unwrap();
    run(&mut game, 8);
    game.apply(Action::Clear(None)).unwrap();
    go_to(&mut game, 7).unwrap();
    run(&mut game, 5);
    assert_eq!(game.position().cells, glider(4, 4));
}

#[test]
fn a_step_is_undone_whole_but_undo_inside_it_takes_one_action() {
    let (mut game, task) = (game_on(Board::CLASSIC), Task::default());
    game.begin_step();
    for x in [0, 10, 20] {
        game.apply(Action::Place(glider(x, 0))).unwrap();
    }
    game.undo(&task).unwrap();
    assert_eq!(game.population(), 10u8.into());
    run(&mut game, 4);
    game.end_step();
    game.undo(&task).unwrap();
    assert_eq!(*game.position(), Position::empty(Board::CLASSIC));
    game.redo(&task).unwrap();
    assert_eq!(game.position().cells, glider(1, 1).overlaid(&glider(11, 1)));
}

#[test]
fn a_resumed_session_steps_back_only_if_its_start_leads_to_its_present() {
    let at = |cells, generation: u8| {
        Box::new(Position {
            cells,
            generation: generation.into(),
            ..Position::empty(Board::CLASSIC)
        })
    };
    let start = || Some(Box::new(History::without_edits(*at(glider(1, 1), 0), 8u8.into())));
    let mut game = game_on(Board::CLASSIC);
    game.apply(Action::Load { present: at(glider(3, 3), 8), start: start() }).unwrap();
    go_to(&mut game, 4).unwrap();
    assert_eq!(game.position().cells, glider(2, 2));

    game.apply(Action::Load { present: at(glider(50, 3), 8), start: start() }).unwrap();
    assert_eq!(go_to(&mut game, 4), Err(GameError::Forgotten(8u8.into())));
    assert_eq!(game.position().cells, glider(50, 3));
    go_to(&mut game, 0).unwrap();
    assert_eq!(game.position().cells, glider(1, 1));
}

#[test]
fn an_interrupted_step_back_leaves_the_game_where_it_was() {
    let mut game = game_on(Board::CLASSIC);
    game.apply(Action::Place(glider(1, 1))).unwrap();
    run(&mut game, 8);
    let (before, task) = (game.position().clone(), Task::default());
    task.interrupt().raise();
    assert_eq!(game.go_to(&3u8.into(), &task), Err(crate::sys::Interrupted.into()));
    assert_eq!(*game.position(), before);
}

#[test]
fn a_stamp_that_overhangs_a_dead_edge_changes_nothing() {
    let mut game = game_on(Board::bounded(10, 10));
    assert!(matches!(game.apply(Action::Place(glider(8, 0))), Err(GameError::Overhang { .. })));
    assert_eq!(game.population(), Count::ZERO);
    game.apply(Action::RandomFill { soup: soup(100.0, ""), area: Some(area(8, -3, 5, 5)) })
        .unwrap();
    assert_eq!(game.position().cells, cells(&[(8, 0), (9, 0), (8, 1), (9, 1)]));
}

#[test]
fn a_stamp_of_millions_of_cells_wraps_and_undoes() {
    let stamp = soup(50.0, "large").cells(&Board::torus(2000, 2000)).unwrap();
    let mut game = game_on(Board::torus(2048, 2048));
    game.apply(Action::Place(stamp.shifted(1001, 1503).unwrap())).unwrap();
    assert_eq!(game.population(), stamp.population());
    let board = game.board();
    assert_eq!(
        capture(&game.position().cells, area(1001, 1503, 2000, 2000), &board),
        stamp.shifted(1001, 1503).unwrap()
    );
    game.undo(&Task::default()).unwrap();
    assert_eq!(game.population(), Count::ZERO);
}

#[test]
fn a_new_board_keeps_coordinates_that_fit_and_centers_those_that_do_not() {
    assert_eq!(fit(&glider(1, 1), &Board::bounded(9, 9), Excess::Refuse), Ok(glider(1, 1)));
    assert_eq!(fit(&glider(-70, 1), &Board::bounded(9, 9), Excess::Refuse), Ok(glider(3, 3)));
    assert!(matches!(
        fit(&glider(0, 0), &Board::torus(2, 9), Excess::Refuse),
        Err(GameError::Board(_))
    ));
}

#[test]
fn a_log_that_outgrows_its_budget_keeps_the_start_the_present_and_the_last_step() {
    let settings = Settings { history: 1 << 20, ..Settings::default() };
    let mut game =
        Game::new(Position { cells: glider(1, 1), ..Position::empty(Board::INFINITE) }, settings)
            .unwrap();
    run(&mut game, 4);
    let large = soup(50.0, "").cells(&Board::torus(4096, 4096)).unwrap().shifted(64, 64).unwrap();
    game.begin_step();
    for _ in 0..20 {
        game.apply(Action::Place(large.clone())).unwrap();
        assert!(game.log.bytes() <= 16 << 20);
    }
    game.end_step();
    assert_eq!(game.population(), large.population() + 5u8);
    assert_eq!(game.starting_position().cells, glider(1, 1));
    game.undo(&Task::default()).unwrap();
    assert_eq!(game.position().cells, glider(2, 2));
}

#[test]
fn a_step_too_long_for_the_log_is_undone_whole_and_the_game_stays_the_same_one() {
    // With no room for checkpoints, only the step's own origin can lead back.
    for begins_with_run in [false, true] {
        let start = Position { cells: glider(1, 1), ..Position::empty(Board::INFINITE) };
        let mut game = Game::new(start, Settings { history: 1, ..Settings::default() }).unwrap();
        run(&mut game, 4);
        let (identity, before) = (game.identity(), game.position().clone());
        game.begin_step();
        run(&mut game, if begins_with_run { 4 } else { 0 });
        for n in 0..300_000 {
            let point = Point::new(50 + n % 51, 0);
            game.apply(Action::SetCell { point, state: (n % 2) as u8 }).unwrap();
        }
        game.end_step();
        assert!(game.record().len() < 300_000);
        assert_eq!(game.identity(), identity);
        game.undo(&Task::default()).unwrap();
        assert_eq!((game.identity(), game.position()), (identity, &before));
    }
}

/// These cells may never change: users keep seeds.
#[test]
fn a_seed_gives_the_same_soup_in_every_release() {
    let row = |percent| {
        let cells = soup(percent, "foxlife").cells(&Board::torus(70, 2)).unwrap();
        (0..70)
            .map(|x| if cells.get(Point::new(x, 1)) == 1 { 'o' } else { '.' })
            .collect::<String>()
    };
    assert_eq!(row(50.0), "oo.o....ooo.o....oooo..ooooo..ooo.o..ooo...o.ooo..oo.o..o...oo...o.oo.");
    assert_eq!(row(15.0), "..o.o.....o........o.................o.......o.............o..........");
    assert_eq!((row(0.0), row(100.0)), (".".repeat(70), "o".repeat(70)));
    let population = soup(15.0, "x").cells(&Board::torus(1000, 1000)).unwrap().population();
    assert!((149_000..151_000).contains(&u32::try_from(population).unwrap()));
}

#[test]
fn a_soup_beyond_the_budget_is_refused_before_it_is_made() {
    let (board, budget) = (Board::torus(60_000, 60_000), 256 << 20);
    let soup = |percent| Soup::new(percent, None).unwrap();
    let settings = Settings::using(Resources { threads: 1, memory: budget });
    let mut game = Game::new(Position::empty(board), settings).unwrap();
    let refusal = game.apply(Action::RandomFill { soup: soup(50.0), area: None });
    assert_eq!(refusal, Err(crate::engine::EngineError::OutOfMemory { budget }.into()));
    assert_eq!(soup(0.001).afford(&board, budget), Ok(()));
}

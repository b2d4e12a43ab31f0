//! Finding where a game has settled.

use super::*;

#[test]
fn the_limit_counts_the_settled_generation_in() {
    for (position, generation) in
        [(alone(R_PENTOMINO), 1103), (on("torus:80x24", &[(R_PENTOMINO, 0, 0)]), 654)]
    {
        assert_eq!(settling(&position, generation).unwrap()[0], generation);
        assert_eq!(settling(&position, generation - 1), None);
        assert_eq!(settling(&later(&position, generation + 7), 0).unwrap()[0], generation + 7);
    }
}

#[test]
fn a_glider_has_not_settled_until_it_has_hit_a_distant_block() {
    let with_block = |distance| on("infinite", &[(GLIDER, 0, 0), (BLOCK, distance, distance + 1)]);
    let [near, period, population] = settling(&with_block(10), DEFAULT_LIMIT).unwrap();
    assert!(near > 20);
    assert_eq!(
        settling(&with_block(5010), DEFAULT_LIMIT),
        Some([near + 20_000, period, population])
    );
    assert_eq!(settling(&with_block(1 << 50), DEFAULT_LIMIT), None);
}

#[test]
fn ships_that_will_meet_have_not_settled() {
    let head_on = on("infinite", &[(GLIDER, 0, 0), ("3o$o$bo!", 2000, 2001)]);
    assert!(settling(&head_on, DEFAULT_LIMIT).unwrap()[0] > 3900);
    let overtaking = on("infinite", &[("3o$o$bo!", 0, 0), (LWSS, 500, -500)]);
    assert!(settling(&overtaking, DEFAULT_LIMIT).unwrap()[0] > 1900);
}

#[test]
fn a_glider_is_settled_from_the_start_on_just_those_lanes_where_it_never_disturbs_anything() {
    for (target, lane) in
        [BLOCK, BLINKER, PULSAR].into_iter().flat_map(|rle| (-22..22).map(move |lane| (rle, lane)))
    {
        let pieces = [(GLIDER, 0, 0), (target, 40 + lane, 40)];
        let apart = pieces.map(|piece| later(&on("infinite", &[piece]), 360).cells);
        let together = on("infinite", &pieces);
        let is_unharmed = later(&together, 360).cells == apart[0].overlaid(&apart[1]);
        assert_eq!(settling(&together, 0).is_some(), is_unharmed, "{target} on lane {lane}");
    }
}

#[test]
fn the_period_is_that_of_the_stationary_objects_unless_there_are_only_ships() {
    let period = |pieces: &[_]| settling(&on("infinite", pieces), 0).unwrap()[1];
    assert_eq!(period(&[(PULSAR, 0, 0), (PENTADECATHLON, 30, 0), (FIGURE_EIGHT, 60, 0)]), 120);
    assert_eq!(period(&[(BLOCK, 0, 0), (GLIDER, 9, 9)]), 1);
    let copperhead = "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o!";
    assert_eq!(period(&[(copperhead, 0, 0), (GLIDER, 30, 30)]), 20);
    assert_eq!(period(&[]), 1);
}

#[test]
fn a_cycle_on_any_board_is_the_first_that_a_list_of_all_generations_shows() {
    for (index, board) in
        (0..).zip(["bounded:16x16", "torus:17x16", "klein:16x18", "cross:16x16", "sphere:16x16"])
    {
        for rule in ["B3/S23", "B0124/S0123", "345/2/4"] {
            let start = Position {
                cells: soup::SeededSoups::first(0, "cycles").soup(index).to_cells(),
                rule: rule.parse().unwrap(),
                ..on(board, &[])
            };
            let Some([generation, period, _]) =
                settling(&start, 600).filter(|found| found[1] < 200)
            else {
                continue;
            };
            let mut history = vec![start];
            let first = loop {
                let next = later(history.last().unwrap(), 1);
                let is_flashing = rule.starts_with("B0");
                let same = |old: &Position| {
                    old.cells == next.cells
                        && !(is_flashing && old.generation.bit(0) != next.generation.bit(0))
                };
                match history.iter().position(same) {
                    Some(first) => break first as u64,
                    None => history.push(next),
                }
            };
            assert_eq!(
                [generation, period],
                [first, history.len() as u64 - first],
                "{rule} on {board}"
            );
        }
    }
}

#[test]
fn a_settled_game_has_died_or_is_still_or_cycles() {
    for (rle, end_state) in
        [(DIEHARD, EndState::Died), ("2o$o!", EndState::Still), (R_PENTOMINO, EndState::Cycling)]
    {
        let settled = settle(&alone(rle), DEFAULT_LIMIT, Resources::default(), &Task::default());
        assert_eq!(settled.unwrap().unwrap().end_state, end_state);
    }
}

#[test]
fn an_endless_wait_reports_progress_and_can_be_interrupted() {
    let interrupt = Interrupt::default();
    let task = Task::new(&interrupt).reporting_to(move |progress| {
        assert!(matches!(progress.unwrap().count, Some(crate::sys::WorkCount::Generations(_))));
        interrupt.raise();
    });
    let position = on("torus:100003x100019", &[(GLIDER, 0, 0)]);
    assert_eq!(settle(&position, u64::MAX, Resources::default(), &task), Err(Interrupted.into()));
}

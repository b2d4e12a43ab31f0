//! Patterns that are far from the origin, or spread very widely.

use num_bigint::BigInt;

use super::*;

/// Each piece is so many times 2^`power` from the origin, and then so many cells to the right.
fn spread(power: u32, pieces: &[(&str, i64, i64, i64)]) -> Position {
    let cells = pieces.iter().fold(Cells::default(), |all, &(rle, x, y, nudge)| {
        let [x, y] = [x, y].map(|at| BigInt::from(at) << power);
        all.overlaid(&at(rle, nudge, 0).translated(&x, &y))
    });
    Position { cells, ..alone(BLOCK) }
}

#[test]
fn a_pattern_is_the_same_and_settles_in_place_however_far_away_it_is() {
    for power in [60, 61, 70, 300] {
        for rle in [BLOCK, GLIDER, PULSAR, "2o$o!"] {
            let (near, far) = (alone(rle), spread(power, &[(rle, 3, -2, 0)]));
            assert_eq!(identity(&far), identity(&near));
            assert_eq!(counts(&far), counts(&near));
        }
        let far = spread(power, &[("2o$o!", 3, -2, -1), (BLOCK, -1, 0, 0)]);
        let found =
            census(&far, 100, IfUnsettled::Fail, Resources::default(), &Task::default()).unwrap();
        assert_eq!(found.position, later(&far, 1));
        assert_eq!(
            found.rows[0].places[0],
            spread(power, &[(BLOCK, 3, -2, -1)]).cells.bounds().unwrap()
        );
    }
}

#[test]
fn ships_across_a_vast_gap_have_settled_only_if_they_miss() {
    for power in [61, 100] {
        let scene = |y, nudge| spread(power, &[(GLIDER, -1, -1, 0), (BLOCK, 2, y, nudge)]);
        assert_eq!(settling(&scene(2, 0), 100), None);
        assert_eq!(counts(&scene(2, 30)), "1 glider, 1 block");
        assert_eq!(counts(&scene(3, 0)), "1 glider, 1 block");
        let leaving = spread(power, &[(GLIDER, 1, 1, 0), (BLOCK, 0, 0, 0)]);
        assert_eq!(counts(&leaving), "1 glider, 1 block");
    }
}

#[test]
fn a_tube_is_counted_far_along_it() {
    let tube = on("T0,20", &[(BLOCK, 3_000_000_000_000_000_000, 5), (BLINKER, -9, 9)]);
    assert_eq!(counts(&tube), "1 blinker, 1 block");
}

#[test]
fn the_object_at_a_point_is_found_at_the_ends_of_the_range() {
    for x in [3_000_000_000_000_000_000, i64::MAX - 2, i64::MIN] {
        let position = on("infinite", &[(GLIDER, x, x), (BLOCK, 0, 0)]);
        let found =
            object_at(&position, Point::new(x + 1, x), Resources::default(), &Task::default())
                .unwrap();
        assert_eq!(found, Some(at(GLIDER, x, x)));
    }
}

#[test]
fn objects_on_course_to_meet_are_known_to_be_quiet_until_they_do() {
    let quiet = |position: &Position| {
        let (mut catalog, position) = catalog::OrbitCatalog::for_game(position);
        let mut runner = lookahead::Lookahead::new(&position, Resources::default(), "").unwrap();
        settle::time_to_first_collision(&mut runner, &mut catalog, &Task::default()).unwrap()
    };
    let gliders = on("infinite", &[(GLIDER, 0, 0), ("3o$o$bo!", 1_000_000, 1_000_000)]);
    assert!((1_999_950..2_000_000).contains(&quiet(&gliders)));
    assert_eq!(identity(&gliders).kind, Kind::Unknown);
    assert_eq!(quiet(&alone(GUN)), 0);
}

//! Periodic wholes whose parts exchange ships.

use super::*;

const EATER: &str = "2o$obo$2bo$2b2o!";

/// A gun whose stream has reached an eater so many cells along it.
fn gun_and_eater(distance: i64) -> Position {
    let pieces = [(GUN, 0, 0), (EATER, distance + 14, distance)];
    later(&on("infinite", &pieces), 4 * distance as u64 + 60)
}

fn classes(position: &Position) -> Vec<String> {
    let found =
        census(position, DEFAULT_LIMIT, IfUnsettled::Fail, Resources::default(), &Task::default())
            .unwrap();
    let class =
        |row: &Row| format!("{} {}", row.places.len(), row.apgcode.split('_').next().unwrap());
    found.rows.iter().map(class).collect()
}

#[test]
fn a_gun_with_its_stream_and_eater_is_one_oscillator_on_any_board() {
    for board in ["infinite", "torus:100x90", "bounded:100x90"] {
        let shifted = |position: Position| Position {
            cells: position.cells.shifted(5, 5).unwrap(),
            board: board.parse().unwrap(),
            ..position
        };
        assert_eq!(classes(&shifted(gun_and_eater(44))), ["1 xp30"], "{board}");
    }
    let machine = gun_and_eater(44);
    let cells = machine.cells.overlaid(&at(GLIDER, 0, 40)).overlaid(&at(BLOCK, -20, 0));
    assert_eq!(classes(&Position { cells, ..machine }), ["1 xp30", "1 xq4", "1 xs4"]);
}

#[test]
fn gliders_that_take_each_others_places_round_a_torus_are_gliders() {
    let gliders = [(GLIDER, 0, 0), (GLIDER, 10, 10), (GLIDER, 20, 20)];
    assert_eq!(counts(&on("torus:30x30", &gliders)), "3 glider");
}

#[test]
fn the_object_at_a_glider_between_a_gun_and_its_eater_is_the_whole_machine() {
    for (distance, phase) in [(44, 0), (44, 7), (44, 19), (150, 3)] {
        let machine = later(&gun_and_eater(distance), phase);
        let cells = machine.cells.live();
        for (point, _) in [cells[0], cells[cells.len() - 14], cells[cells.len() - 24]] {
            let found = object_at(&machine, point, Resources::default(), &Task::default()).unwrap();
            assert_eq!(found.as_ref(), Some(&machine.cells), "{distance}, {phase}, {point:?}");
        }
    }
}

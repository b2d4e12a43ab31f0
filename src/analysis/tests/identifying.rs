//! Telling what a pattern is.

use super::*;

const OBJECTS: &str = include_str!("../../../tests/cases/objects.tsv");

#[test]
fn every_well_known_object_has_its_code_period_and_movement_in_any_phase_and_orientation() {
    for row in OBJECTS.lines().skip(1) {
        let [name, rle, apgcode, period, dx, dy] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let found = identity(&alone(rle));
        let kind = [Kind::StillLife, Kind::Oscillator, Kind::Spaceship]
            ["spq".find(&apgcode[1..2]).unwrap()];
        assert_eq!(found.kind, kind, "{name}");
        assert_eq!(found.apgcode.as_deref(), Some(apgcode));
        assert_eq!(found.period, Some(period.parse().unwrap()), "{name}");
        assert_eq!(
            found.shift,
            Some(Point::new(dx.parse().unwrap(), dy.parse().unwrap())),
            "{name}"
        );
        let letters =
            |name: &str| name.to_lowercase().replace([' ', '-'], "").replace('8', "eight");
        assert_eq!(found.name.as_deref().map(letters), Some(letters(name)));
        let mut turned = later(&alone(rle), 3);
        turned.cells = turned.cells.transformed(Transform::Rotate);
        assert_eq!(identity(&turned).apgcode, found.apgcode);
        assert_eq!(identity(&on("torus:80x24", &[(rle, 30, 5)])), found);
        assert_eq!(counts(&turned), format!("1 {}", found.name.unwrap()));
    }
}

#[test]
fn speeds_are_written_in_lowest_terms() {
    let speed = |period: u8, x, y| {
        Identity {
            period: Some(period.into()),
            shift: Some(Point::new(x, y)),
            ..identity(&alone(BLOCK))
        }
        .speed()
    };
    let speeds =
        [speed(4, -1, 1), speed(4, 0, -2), speed(5, 2, 0), speed(6, 1, -2), speed(1, 1, 0)];
    assert_eq!(speeds.map(Option::unwrap), ["c/4", "c/2", "2c/5", "(2,1)c/6", "c"]);
    assert_eq!(speed(2, 0, 0), None);
}

#[test]
fn what_does_not_come_back_dies_settles_or_grows() {
    let summary = |position: &Position| {
        let found = identity(position);
        assert_eq!((found.shift, &found.apgcode), (None, &None));
        found.to_string()
    };
    assert_eq!(summary(&alone(DIEHARD)), "dies out at generation 130");
    assert_eq!(summary(&on("infinite", &[])), "dies out at generation 0");
    assert_eq!(summary(&alone(R_PENTOMINO)), "settles at generation 1103, with period 2");
    assert_eq!(
        summary(&on("infinite", &[(BLOCK, 0, 0), (GLIDER, 9, 9)])),
        "settles at generation 0, with period 1"
    );
    assert_eq!(summary(&alone(GUN)), "grows for ever, with period 30");
    assert_eq!(
        summary(&on("torus:80x24", &[(GUN, 0, 0)])),
        "settles at generation 812, with period 2"
    );
}

#[test]
fn a_gun_whose_gliders_are_eaten_far_away_does_not_grow() {
    let eaten = on("infinite", &[(GUN, 0, 0), ("2o$obo$2bo$2b2o!", 1034, 1020)]);
    assert_ne!(
        identify(&eaten, 2048, Resources::default(), &Task::default()).unwrap().kind,
        Kind::Grows
    );
    assert_eq!(identity(&later(&eaten, 6000)).to_string(), "an oscillator of period 30");
}

#[test]
fn other_families_of_rules_have_their_own_objects() {
    let brain = identity(&under("/2/3", "2A$2B!"));
    assert_eq!((brain.speed().unwrap(), brain.shift), ("c".into(), Some(Point::new(0, -1))));
    assert_eq!(counts(&under("/2/3", "2A7.BA$2B7.BA!")), format!("2 {}", brain.apgcode.unwrap()));
    let bug = "3b2o$2b4o$b2o2b2o$2o3b3o$o4b4o$2o3b4o$3ob5o$b8o$2b6o$3b4o!";
    let bugs = under("R5,C0,M1,S34..58,B34..45,NM", bug);
    assert_ne!(identity(&bugs).kind, Kind::Unknown);
    assert_eq!(identity(&under("B36/S23", BLINKER)).apgcode.unwrap(), "xp2_7");
}

#[test]
fn the_object_at_a_point_is_all_of_it_and_no_more() {
    let pick = |position: &Position, x, y| {
        object_at(position, Point::new(x, y), Resources::default(), &Task::default()).unwrap()
    };
    let scene = on(
        "infinite",
        &[(GUN, 0, 0), (PULSAR, -30, 0), ("2ob2o$2ob2o!", 0, -20), (R_PENTOMINO, 60, -60)],
    );
    assert_eq!(pick(&scene, 0, 4), Some(at(GUN, 0, 0)));
    assert_eq!(pick(&scene, 24, 0), Some(at(GUN, 0, 0)));
    assert_eq!(pick(&scene, -24, 6), Some(at(PULSAR, -30, 0)));
    assert_eq!(pick(&scene, 3, -20), Some(at(BLOCK, 3, -20)));
    assert_eq!(pick(&scene, 61, -60), Some(at(R_PENTOMINO, 60, -60)));
    assert_eq!(pick(&scene, 0, -10), None);
    for (oscillator, period) in [(PENTADECATHLON, 15), (PULSAR, 3)] {
        for phase in 0..period {
            let position = later(&alone(oscillator), phase);
            for (Point { x, y }, _) in position.cells.live().into_iter().step_by(5) {
                assert_eq!(pick(&position, x, y).as_ref(), Some(&position.cells), "phase {phase}");
            }
        }
    }
}

#[test]
fn an_object_across_a_seam_is_seen_whole() {
    for board in ["torus:20x20", "klein:20x20"] {
        let position = later(&on(board, &[(GLIDER, 4, 15)]), 12);
        assert_eq!(position.cells.rect().unwrap().height(), 20);
        assert_eq!(identity(&position).name.unwrap(), "glider");
        let cells = object_at(
            &position,
            position.cells.live()[0].0,
            Resources::default(),
            &Task::default(),
        )
        .unwrap()
        .unwrap();
        assert_eq!((cells.population(), cells.rect().unwrap().height()), (Count::from(5u8), 3));
    }
}

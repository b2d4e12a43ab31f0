//! The census of one pattern.

use super::*;

#[test]
fn the_r_pentomino_leaves_its_known_objects_where_the_census_says() {
    let position = alone(R_PENTOMINO);
    assert_eq!(
        counts(&position),
        "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf"
    );
    let Census { position: settled, rows, .. } =
        census(&position, DEFAULT_LIMIT, IfUnsettled::Fail, Resources::default(), &Task::default())
            .unwrap();
    let mut rest = settled.cells.clone();
    for (row, place) in rows.iter().flat_map(|row| row.places.iter().map(move |place| (row, place)))
    {
        let there = Position { cells: rest.cropped(place.rect().unwrap()), ..position.clone() };
        assert_eq!(identity(&there).apgcode.unwrap(), row.apgcode);
        rest = rest.cleared(place.rect().unwrap());
    }
    assert!(rest.is_empty());
}

#[test]
fn neighbors_are_separate_objects_unless_they_need_each_other() {
    assert_eq!(counts(&alone("2ob2o$2ob2o!")), "2 block");
    assert_eq!(counts(&alone(PULSAR)), "1 pulsar");
    assert_eq!(counts(&alone("2b3o2$o5bo$o5bo$o5bo2$2b3o!")), "4 blinker");
    assert_eq!(counts(&alone("o2bo$4o2$2o$2o!")), "1 block on table");
    assert_eq!(counts(&alone("o2bo$4o2$2o$2o2$2o$2o!")), "1 block on table, 1 block");
}

#[test]
fn a_finite_board_is_counted_across_its_seams_and_among_passing_ships() {
    let torus =
        on("torus:40x40", &[(GLIDER, 0, 0), (PULSAR, 22, 2), ("o$o!", 0, 20), ("o$o!", 39, 20)]);
    assert_eq!(counts(&torus), "1 pulsar, 1 glider, 1 block");
    assert_eq!(counts(&on("bounded:20x20", &[(GLIDER, 0, 0)])), "1 block");
    assert_eq!(counts(&on("klein:20x20", &[(GLIDER, 0, 0)])), "1 glider");
    assert_eq!(counts(&on("torus:8x4", &[("8o2$8o!", 0, 0)])), "1 unclassified");
}

#[test]
fn what_never_settles_has_no_census() {
    let error = census(&alone(GUN), 500, IfUnsettled::Fail, Resources::default(), &Task::default());
    assert_eq!(error.unwrap_err(), AnalysisError::Unsettled { limit: 500 });
}

#[test]
fn what_never_settles_can_be_counted_as_it_stands() {
    let count = |position: &Position| {
        let found =
            census(position, 100, IfUnsettled::Count, Resources::default(), &Task::default())
                .unwrap();
        (found.is_settled, found.position == *position, listed(found.rows))
    };
    let gun = later(&on("infinite", &[(GUN, 0, 0), (PULSAR, -30, 0)]), 300);
    assert_eq!(count(&gun), (false, true, "10 glider, 1 unclassified, 1 pulsar".into()));
    let doomed = on("infinite", &[(GLIDER, 0, 0), (BLOCK, 900, 900)]);
    assert_eq!(count(&doomed), (false, true, "1 glider, 1 block".into()));
    assert_eq!(count(&alone("2o$o!")), (true, false, "1 block".into()));
}

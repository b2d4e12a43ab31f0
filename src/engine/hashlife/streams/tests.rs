//! Streams that pass, graze, cross and crash, in StreamLife and in engines that have no layers.

use std::time::Duration;

use super::lanes::LaneTable;
use super::*;
use crate::engine::hashlife::HashLife;
use crate::engine::hashlife::tests::assert_within;
use crate::engine::samples::{TestRng, advance};
use crate::engine::{Engine, EngineKind, Resources, open};
use crate::pattern::{Board, Cells, Point, parse_rle};
use crate::rule::Rule;
use crate::sys::Task;

/// Flies south-east.
const GLIDER: &str = "bo$2bo$3o!";
/// Flies east.
const LIGHTWEIGHT: &str = "o2bo$4bo$o3bo$b4o!";
const DEBRIS: [&str; 4] = ["2o$2o!", "3o!", "b2o$o2bo$b2o!", "2o$obo$2bo$2b2o!"];
/// Turns [`GLIDER_FOR_SNARK`] from north-east to south-east.
const SNARK: &str = "6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$\
    2o$bo7b2o$bobo5b2o$2b2o7$12b2o$12bo$13b3o$15bo!";
const GLIDER_FOR_SNARK: &str = "20$3b2o$2bobo$4bo!";

type Points = Vec<(i64, i64)>;

fn loaded(kind: EngineKind, rule: &Rule, cells: &Cells, memory: u64) -> Box<dyn Engine> {
    let mut engine = open(kind, &Board::INFINITE, rule, Resources { memory, threads: 1 }).unwrap();
    engine.load(cells, &Count::ZERO).unwrap();
    engine
}

/// Like [`advance`], in one slice.
fn advance_at_once(engine: &mut dyn Engine, generations: u32) {
    let slice = Slice::new(Duration::from_secs(600), &Task::default());
    assert_eq!(engine.advance(&generations.into(), &slice).unwrap(), generations.into());
}

pub fn after(rule: &Rule, cells: &Cells, generations: u32) -> Cells {
    let mut tiles = loaded(EngineKind::Tiles, rule, cells, 1 << 30);
    advance_at_once(&mut *tiles, generations);
    tiles.cells()
}

fn cells(points: &[(i64, i64)]) -> Cells {
    points.iter().map(|&(x, y)| (Point::new(x, y), 1)).collect()
}

/// An object in each of its first four generations.
fn phases(rle: &str) -> [Points; 4] {
    let start = parse_rle(&format!("x = 0, y = 0\n{rle}")).unwrap();
    let points = |cells: Cells| cells.live().iter().map(|(point, _)| (point.x, point.y)).collect();
    [0, 1, 2, 3].map(|generations| points(after(&Rule::life(), &start, generations)))
}

/// Turned about the origin by so many right angles, and then moved.
fn placed(points: &[(i64, i64)], turns: u32, (dx, dy): (i64, i64)) -> Points {
    let turned = points.iter().map(|&point| (0..turns).fold(point, |(x, y), _| (-y, x)));
    turned.map(|(x, y)| (x + dx, y + dy)).collect()
}

/// Ships at random gaps, each behind the one before it on a line through the origin.
fn stream(rng: &mut TestRng, ship: &[Points; 4], (dx, dy): (i64, i64), count: u32) -> Points {
    let mut behind = 0;
    let next = |_| {
        behind += 16 + i64::from(rng.below(30));
        placed(&ship[rng.below(4) as usize], 0, (-dx * behind, -dy * behind))
    };
    (0..count).flat_map(next).collect()
}

/// Two streams of gliders side by side, which fly in opposite ways for ever.
pub fn opposed_streams(rng: &mut TestRng, count: u32) -> Cells {
    let (glider, length) = (phases(GLIDER), 30 * i64::from(count));
    let [out, back] = [(); 2].map(|()| stream(rng, &glider, (1, 1), count));
    cells(&[out, placed(&back, 2, (40 - length, -length))].concat())
}

/// A stream, with others that oppose or cross it near its lane, and sometimes debris.
fn encounter(rng: &mut TestRng) -> Cells {
    let (ship, heading) = rng.pick(&[(GLIDER, (1, 1)), (GLIDER, (1, 1)), (LIGHTWEIGHT, (1, 0))]);
    let (ship, lead) = (phases(ship), 200 + i64::from(rng.below(300)));
    let mut points = Vec::new();
    for turns in [0, 2, rng.below(4)].into_iter().take(2 + rng.below(2) as usize) {
        let (count, aside) = (1 + rng.below(12), i64::from(rng.below(33)) - 16);
        let start = (-heading.0 * lead, -heading.1 * lead + aside);
        points.extend(placed(
            &placed(&stream(rng, &ship, heading, count), 0, start),
            turns,
            (0, 0),
        ));
    }
    for _ in 0..rng.pick(&[0, 0, 1, 3]) {
        let (along, aside) = (i64::from(rng.below(1200)) - 600, i64::from(rng.below(60)) - 30);
        let at = (heading.0 * along, heading.1 * along + aside);
        points.extend(placed(&phases(rng.pick(&DEBRIS))[0], rng.below(4), at));
    }
    let origin = (rng.below(512).into(), rng.below(512).into());
    cells(&placed(&points, rng.below(4), origin))
}

pub fn streamlife(cells: &Cells, memory: u64) -> HashLife {
    let rule = WindowRule::new(&Rule::life(), EngineKind::StreamLife).unwrap();
    let streams = Some(Streams::always(rule.clone()));
    let mut engine = HashLife { streams, ..HashLife::new(rule, Resources { memory, threads: 1 }) };
    engine.load(cells, &Count::ZERO).unwrap();
    engine
}

#[test]
fn ships_that_are_proved_apart_pass_unharmed_and_those_that_nearly_touch_are_proved_apart() {
    let (rule, slice) = (Rule::life(), Slice::new(Duration::from_secs(600), &Task::default()));
    let mut window_rule = WindowRule::new(&rule, EngineKind::StreamLife).unwrap();
    let mut engine = streamlife(&Cells::default(), 1 << 30);
    let mut lanes = LaneTable::default();
    // Each layer is drawn into these cells, which are then erased, so that all have one center.
    let frame = cells(&[(-100, -100), (100, 100)]).centered_on(Point::ORIGIN);
    let mut drift = |lanes: &mut LaneTable, layer: &Points| {
        engine.load(&frame, &Count::ZERO).unwrap();
        assert!(layer.iter().all(|&(x, y)| engine.set(Point::new(x, y), 1)));
        assert!(engine.set(Point::new(-100, -100), 0) && engine.set(Point::new(100, 100), 0));
        let RootSquare { mut root, level, center } = engine.tree;
        assert_eq!(center, Point::ORIGIN);
        (level..9).for_each(|_| root = engine.store.padded(root));
        lanes.drift(&mut engine.store, &mut window_rule, (root, 9), &slice).ok().unwrap()
    };
    for (ship, (dx, dy)) in [(phases(GLIDER), (1, 1)), (phases(LIGHTWEIGHT), (1, 0))] {
        let (mut nearest_proved, mut furthest_crash) = (i64::MAX, i64::MIN);
        for (aside, case) in (-4..20).flat_map(|aside| (0..32).map(move |case| (aside, case))) {
            let (turns, lead) = (case as u32 / 8, 20 + case as i64 / 4 % 2);
            let first = placed(&placed(&ship[0], 0, (-dx * lead, -dy * lead)), turns, (0, 0));
            let second = placed(&ship[case % 4], 2, (dx * 20, dy * 20 + aside));
            let second = placed(&second, turns, (0, 0));
            let [one, other] = [&first, &second].map(|layer| drift(&mut lanes, layer));
            let alone = [&first, &second].map(|layer| after(&rule, &cells(layer), 160));
            let together = after(&rule, &cells(&[first, second].concat()), 160);
            let is_unharmed = together == alone[0].overlaid(&alone[1]);
            if lanes.are_apart(one, other) {
                assert!(is_unharmed, "{aside} aside, case {case}");
                nearest_proved = nearest_proved.min(aside);
            } else if !is_unharmed {
                furthest_crash = furthest_crash.max(aside);
            }
        }
        assert!(furthest_crash > 0 && nearest_proved <= furthest_crash + 3, "{nearest_proved}");
    }
}

#[test]
fn streams_that_pass_graze_cross_or_crash_end_as_they_do_in_tiles() {
    let mut unharmed = 0;
    for seed in 0..60 {
        let mut rng = TestRng::new(seed);
        // Both ships fly in all of these, and crash differently.
        let rule: Rule = rng.pick(&["B3/S23", "B3/S23", "B36/S23", "B38/S238"]).parse().unwrap();
        let start = encounter(&mut rng);
        let generations = 3000 + rng.below(2000);
        let mut engine = loaded(EngineKind::StreamLife, &rule, &start, 1 << 30);
        if seed % 2 == 0 {
            advance(&mut *engine, generations / 4 * 4);
        } else {
            advance_at_once(&mut *engine, generations / 4 * 4);
        }
        unharmed += u32::from(engine.population() == start.population());
        advance(&mut *engine, generations % 4);
        assert_eq!(engine.cells(), after(&rule, &start, generations), "seed {seed}");
    }
    assert!((8..52).contains(&unharmed), "{unharmed}");
}

#[test]
fn a_stream_that_is_reflected_beside_an_opposed_one_ends_as_it_does_in_tiles() {
    let (snark, incoming, glider) = (phases(SNARK), phases(GLIDER_FOR_SNARK), phases(GLIDER));
    for seed in 0..8 {
        let mut rng = TestRng::new(seed);
        let fed = placed(&stream(&mut rng, &incoming, (1, -1), 30), 0, (-300, 300));
        let passing = placed(&stream(&mut rng, &glider, (1, 1), 20), 1, (-90, 40));
        let start = cells(&placed(&[&snark[0][..], &fed, &passing].concat(), seed as u32, (0, 0)));
        let mut engine = streamlife(&start, 1 << 30);
        advance(&mut engine, 8192);
        assert_eq!(engine.cells(), after(&Rule::life(), &start, 8192), "seed {seed}");
        assert_eq!(engine.population(), start.population(), "seed {seed}");
    }
}

#[test]
fn soups_under_any_two_state_rule_end_as_they_do_in_tiles() {
    let mut played = 0;
    for seed in 0..24 {
        let mut rng = TestRng::new(seed);
        let rule = if seed % 2 == 0 { rng.counting_rule() } else { rng.map_rule() };
        let start = rng.soup(&Board::torus(12, 12), 2).shifted(250, -260).unwrap();
        let start = start.overlaid(&rng.soup(&Board::torus(12, 12), 2));
        if !rule.alternates() {
            let mut engine = loaded(EngineKind::StreamLife, &rule, &start, 1 << 30);
            advance(&mut *engine, 70);
            assert_eq!(engine.cells(), after(&rule, &start, 70), "seed {seed}");
            played += 1;
        }
    }
    assert!(played > 10, "{played}");
}

#[test]
fn layers_outlast_collections_and_edits_within_the_memory() {
    const MEMORY: u64 = 400 << 10;
    let start = opposed_streams(&mut TestRng::new(1), 150);
    let mut engine = streamlife(&start, MEMORY);
    let (mut expected, mut collections, mut was_collecting) = (start, 0, false);
    let slice = Slice::new(Duration::ZERO, &Task::default());
    for round in 0..2 {
        let mut left = Count::from(8192u32);
        while left != Count::ZERO {
            left -= engine.advance(&left, &slice).unwrap();
            let is_collecting = engine.store.collection.is_some();
            collections += u32::from(is_collecting && !was_collecting);
            assert_within(&engine, MEMORY);
            assert!(round > 0 || engine.population() == expected.population());
            was_collecting = is_collecting;
        }
        expected = after(&Rule::life(), &expected, 8192);
        assert_eq!(engine.cells(), expected);
        let (point, _) = expected.live()[700];
        expected.set(point, 0);
        if !engine.set(point, 0) {
            engine.load(&expected, &Count::ZERO).unwrap();
        }
    }
    assert!(collections > 4, "{collections}");
}

#[test]
fn a_trial_takes_to_layers_for_opposed_streams_alone_and_needs_far_fewer_squares() {
    let mut rng = TestRng::new(2);
    let run = |start: &Cells, is_on_trial: bool, threads: usize| {
        let rule = BaseCase::new(&Rule::life(), EngineKind::HashLife).unwrap();
        let mut engine = HashLife::new(rule, Resources { memory: 1 << 30, threads });
        engine.jump.forced = Some(true);
        let mut engine = if is_on_trial { engine.trying_streams() } else { engine };
        engine.load(start, &Count::ZERO).unwrap();
        advance_at_once(&mut engine, 1 << 15);
        engine
    };
    let opposed = opposed_streams(&mut rng, 600);
    let [mut plain, mut layered] = [false, true].map(|is_on_trial| run(&opposed, is_on_trial, 1));
    assert_eq!((plain.kind(), layered.kind()), (EngineKind::HashLife, EngineKind::StreamLife));
    assert_eq!(layered.cells(), plain.cells());
    let mut threaded = run(&opposed, true, 3);
    assert!(threaded.jump.has_run_a_round());
    assert_eq!((threaded.kind(), threaded.cells()), (EngineKind::StreamLife, plain.cells()));
    let [many, few] = [plain, layered].map(|engine| engine.store.branches.len());
    assert!(few * 4 < many, "{few} against {many}");

    let one_way = cells(&stream(&mut rng, &phases(GLIDER), (1, 1), 1200));
    assert_eq!(run(&one_way, true, 1).kind(), EngineKind::HashLife);
}

#[test]
fn boards_and_rules_that_layers_cannot_run_are_refused_with_the_reason() {
    for (board, rule, reason) in [
        (Board::torus(64, 64), "B3/S23", "it needs the infinite plane"),
        (Board::INFINITE, "B2/S/C3", "it needs a rule with two states"),
        (
            Board::INFINITE,
            "B03/S23",
            "the rule differs in odd and even generations, as B0 without S8 does",
        ),
    ] {
        let opened =
            open(EngineKind::StreamLife, &board, &rule.parse().unwrap(), Resources::default());
        let expected = format!("the streamlife engine cannot run this game: {reason}");
        assert_eq!(opened.err().unwrap().to_string(), expected);
    }
}

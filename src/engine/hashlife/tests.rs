//! Collecting garbage and doubling the indexes, broken off after every step.

use std::time::Duration;

use super::*;
use crate::engine::samples::TestRng;
use crate::engine::window::WindowRule;
use crate::engine::{EngineKind, Slice};
use crate::pattern::{Board, Canvas, Viewport};
use crate::rule::Rule;
use crate::sys::Task;

/// HashLife in little memory and tiles, with the same soup.
fn engines() -> (HashLife, Box<dyn Engine>) {
    let (rule, resources) = (Rule::life(), Resources { memory: 400 << 10, threads: 1 });
    let mut rng = TestRng::new(1);
    let soup = (0..6400).map(|i| (Point::new(i % 80, i / 80), rng.below(2) as u8)).collect();
    let mut hashlife =
        HashLife::new(WindowRule::new(&rule, EngineKind::HashLife).unwrap(), resources);
    let mut tiles =
        crate::engine::open(EngineKind::Tiles, &Board::INFINITE, &rule, Resources::default())
            .unwrap();
    hashlife.load(&soup, &Count::ZERO).unwrap();
    tiles.load(&soup, &Count::ZERO).unwrap();
    (hashlife, tiles)
}

/// Gives HashLife an interrupted slice, and brings the tiles level with it.
fn advance_both(hashlife: &mut HashLife, tiles: &mut dyn Engine) {
    let task = Task::default();
    task.interrupt().raise();
    let done = hashlife.advance(&16u8.into(), &Slice::new(Duration::from_secs(60), &task)).unwrap();
    let slice = Slice::new(Duration::from_secs(60), &Task::default());
    assert_eq!(tiles.advance(&done, &slice).unwrap(), done);
}

#[test]
fn collecting_and_doubling_yield_and_leave_the_cells_readable_after_every_step() {
    let (mut hashlife, mut tiles) = engines();
    let (mut collecting, mut doubling) = (0, 0);
    for _ in 0..700 {
        advance_both(&mut hashlife, &mut *tiles);
        if hashlife.store.is_read_only() {
            *(if hashlife.store.collection.is_some() { &mut collecting } else { &mut doubling }) +=
                1;
            assert_eq!(hashlife.population(), tiles.population());
            assert_eq!(hashlife.bounds(), tiles.bounds());
            assert!((0..80).all(|i| hashlife.get(Point::new(i, i)) == tiles.get(Point::new(i, i))));
            let flipped = 1 - hashlife.get(Point::ORIGIN);
            assert!(!hashlife.set(Point::ORIGIN, flipped), "a read-only store takes no edit");
            assert_eq!(hashlife.cells(), tiles.cells());
        }
    }
    assert!(collecting > 20 && doubling > 20, "{collecting}, {doubling}");
    assert_eq!(hashlife.cells(), tiles.cells());
}

#[test]
fn cells_can_be_loaded_in_the_middle_of_a_collection() {
    let (mut hashlife, mut tiles) = engines();
    for steps in [0, 6, 10] {
        while hashlife.store.collection.is_none() {
            advance_both(&mut hashlife, &mut *tiles);
        }
        (0..steps).for_each(|_| advance_both(&mut hashlife, &mut *tiles));
        let edited = hashlife.cells().overlaid(&tiles.cells().shifted(3, 0).unwrap());
        hashlife.load(&edited, &Count::ZERO).unwrap();
        tiles.load(&edited, &Count::ZERO).unwrap();
        (0..20).for_each(|_| advance_both(&mut hashlife, &mut *tiles));
        assert_eq!(hashlife.cells(), tiles.cells());
    }
}

#[test]
fn an_odd_count_under_an_alternating_rule_is_reached_by_long_jumps() {
    let rule = WindowRule::new(&"B0/S".parse().unwrap(), EngineKind::HashLife).unwrap();
    let mut hashlife = HashLife::new(rule, Resources::default());
    hashlife.load(&[(Point::ORIGIN, 1)].into_iter().collect(), &Count::ZERO).unwrap();
    let mut left = Count::from((1u64 << 40) + 1);
    let slice = Slice::new(Duration::ZERO, &Task::default());
    for _ in 0..1000 {
        left -= hashlife.advance(&left, &slice).unwrap();
    }
    assert_eq!(left, Count::ZERO);
}

#[test]
fn small_leaves_are_stepped_collected_edited_and_drawn_like_any_cells() {
    let mut collections = 0;
    for seed in 0..24 {
        let mut rng = TestRng::new(seed);
        let mut rules = std::iter::repeat_with(|| rng.table_rule());
        let rule = rules.find(|rule| !rule.has_birth_from_nothing()).unwrap();
        let soup = rng.soup(&Board::bounded(21, 17), rule.states()).shifted(25, 27).unwrap();
        // Pictures are exact only if no square of the tree lies across two pixels.
        let soup: Cells = soup.live().into_iter().collect();
        let (board, plenty) = (Board::bounded(72, 72), Resources::default());
        let mut naive = crate::engine::open(EngineKind::Naive, &board, &rule, plenty).unwrap();
        let base_case = BaseCase::new(&rule, EngineKind::HashLife).unwrap();
        let mut hashlife = HashLife::new(base_case, Resources { memory: 400 << 10, threads: 1 });
        let slice = Slice::new(Duration::from_secs(60), &Task::default());
        naive.load(&soup, &Count::ZERO).unwrap();
        hashlife.load(&soup, &Count::ZERO).unwrap();
        for step in [1u8, 2, 5, 16].map(Count::from) {
            let point = Point::new(25 + i64::from(rng.below(21)), 27 + i64::from(rng.below(17)));
            let state = rng.below(rule.states().into()) as u8;
            assert!(naive.set(point, state));
            assert!(hashlife.set(point, state));
            assert_eq!(hashlife.get(point), state, "seed {seed}");
            let before = hashlife.store.branches.len();
            hashlife.begin_collection();
            assert_eq!(hashlife.maintain(&slice), Ok(true));
            let is_small = hashlife.store.layout == leaf::LeafLayout::Bytes;
            collections += usize::from(is_small && hashlife.store.branches.len() < before);
            assert_eq!(naive.advance(&step, &slice), hashlife.advance(&step, &slice));
            assert_eq!(hashlife.maintain(&slice), Ok(true));
            assert_eq!(hashlife.cells(), naive.cells(), "seed {seed}");
            assert_eq!(hashlife.population(), naive.population(), "seed {seed}");
            assert_eq!(hashlife.bounds(), naive.bounds(), "seed {seed}");
        }
        for scale in [0, 2, 4] {
            let viewport = Viewport { origin: Point::ORIGIN, scale, width: 72, height: 72 };
            let (mut ours, mut theirs) = (Canvas::new(viewport), Canvas::new(viewport));
            hashlife.draw(&mut ours);

            hashlife.cells().draw(&mut theirs);
            assert!(ours.finish() == theirs.finish(), "seed {seed}, scale {scale}");
        }
    }
    assert!(collections > 20, "{collections}");
}

#[test]
fn memory_that_was_released_outside_the_store_counts_as_collected() {
    let (mut hashlife, _) = engines();
    let mut collect = |released_bytes| {
        let HashLife { store, tree, .. } = &mut hashlife;
        store.begin_collection(tree.root, &[], released_bytes);
        let mut steps = std::iter::repeat_with(|| store.collect_some(&mut tree.root));
        steps.find(|&step| step != collect::Collected::NotYet) == Some(collect::Collected::Enough)
    };
    collect(0);
    assert!(!collect(0) && collect(100 << 10));
}

/// The budget is exceeded only by the last squares before a collection, and by a doubling of an
/// index that they would call for.
#[track_caller]
pub fn assert_within(hashlife: &HashLife, memory: u64) {
    let slack = if hashlife.store.collection.is_some() { memory / 2 } else { 0 };
    assert!(hashlife.bytes() <= memory + slack, "{} of {memory} + {slack}", hashlife.bytes());
}

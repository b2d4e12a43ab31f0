//! Jumps on more threads than cores, in little memory, with the threads coming and going.

use std::time::Duration;

use super::*;
use crate::engine::samples::TestRng;
use crate::sys::Task;

fn soup(rng: &mut TestRng, side: i64, states: u64) -> Cells {
    (0..side * side)
        .map(|i| (Point::new(i % side, i / side), rng.below(states as _) as u8))
        .collect()
}

fn long_slice() -> Slice {
    Slice::new(Duration::from_secs(60), &Task::default())
}

/// HashLife that uses its threads for every jump.
fn threaded(rule: &Rule, threads: usize, memory: u64) -> HashLife {
    let base_case = BaseCase::new(rule, EngineKind::HashLife).unwrap();
    let mut hashlife = HashLife::new(base_case, Resources { threads, memory });
    hashlife.jump.forced = Some(true);
    hashlife
}

#[test]
fn threads_agree_with_the_naive_engine_under_any_rule() {
    for seed in 0..30 {
        let mut rng = TestRng::new(seed);
        let rule = if seed % 2 == 0 { rng.generations_rule() } else { rng.table_rule() };
        if seed % 2 == 1 && rule.has_birth_from_nothing() {
            continue;
        }
        let cells = soup(&mut rng, 24, rule.states().into()).shifted(28, 28).unwrap();
        let (board, plenty) = (Board::bounded(80, 80), Resources::default());
        let mut naive = crate::engine::open(EngineKind::Naive, &board, &rule, plenty).unwrap();
        let mut hashlife = threaded(&rule, 2 + seed as usize % 5, 16 << 20);
        naive.load(&cells, &Count::ZERO).unwrap();
        hashlife.load(&cells, &Count::ZERO).unwrap();
        for step in [1u8, 7, 16].map(Count::from) {
            assert_eq!(naive.advance(&step, &long_slice()), hashlife.advance(&step, &long_slice()));
            assert_eq!(hashlife.cells(), naive.cells(), "seed {seed}");
        }
        assert!(hashlife.jump.has_shared(), "seed {seed}");
    }
}

#[test]
fn threads_stop_collect_and_give_way_to_one_at_any_point_within_the_budget() {
    let stopped = Task::default();
    stopped.interrupt().raise();
    let cases = [(2, 400 << 10, 128), (5, 600 << 10, 160), (9, 1 << 20, 224)];
    for (seed, (threads, memory, side)) in (0..).zip(cases) {
        let (mut rng, rule) = (TestRng::new(seed), Rule::life());
        let mut hashlife = threaded(&rule, threads, memory);
        let plenty = Resources::default();
        let mut tiles =
            crate::engine::open(EngineKind::Tiles, &Board::INFINITE, &rule, plenty).unwrap();
        let cells = soup(&mut rng, side, 2);
        hashlife.load(&cells, &Count::ZERO).unwrap();
        tiles.load(&cells, &Count::ZERO).unwrap();
        let (mut left, mut collecting) = (Count::from(1000u32), 0);
        while left != Count::ZERO {
            hashlife.jump.forced = Some(rng.below(8) > 0);
            let done = hashlife.advance(&left, &Slice::of(&stopped)).unwrap();
            assert_eq!(tiles.advance(&done, &long_slice()).unwrap(), done);
            left -= done;
            assert!(hashlife.store.square_bytes() as u64 <= memory);
            if hashlife.store.collection.is_some() {
                collecting += 1;
                assert_eq!(hashlife.cells(), tiles.cells());
            } else if rng.below(32) == 0 && hashlife.set(Point::new(5, 5), 1) {
                assert!(tiles.set(Point::new(5, 5), 1));
            }
        }
        assert!(collecting > 20 && hashlife.jump.has_shared(), "{collecting}");
        assert_eq!(hashlife.cells(), tiles.cells());
    }
}

#[test]
fn threads_that_race_to_add_the_same_squares_store_each_once() {
    let mut hashlife = threaded(&Rule::life(), 8, 64 << 20);
    hashlife.load(&soup(&mut TestRng::new(7), 256, 2), &Count::ZERO).unwrap();
    assert_eq!(hashlife.advance(&512u32.into(), &long_slice()), Ok(512u32.into()));
    let Store { branches, .. } = &hashlife.store;
    let mut groups: Vec<_> = branches.iter().map(|branch| branch.quarters).collect();
    // An id that was never used may hold a square that lost its race.
    let ids: Vec<_> = groups.iter().map(|&group| hashlife.store.join(group)).collect();
    let mut used = groups.as_flattened().iter().filter(|&&id| id < id::LEAF);
    assert!(used.all(|&id| ids[id as usize] == id));
    groups.dedup();
    assert!(groups.len() > 10_000 && hashlife.jump.has_shared());
}

#[test]
fn threads_report_a_pattern_that_outgrows_the_memory() {
    let mut hashlife = threaded(&"B2/S".parse().unwrap(), 4, 300 << 10);
    hashlife.load(&soup(&mut TestRng::new(3), 32, 2), &Count::ZERO).unwrap();
    let error = (0..3).find_map(|_| hashlife.advance(&4096u32.into(), &long_slice()).err());
    assert_eq!(error, Some(EngineError::OutOfMemory { budget: 300 << 10 }));
}

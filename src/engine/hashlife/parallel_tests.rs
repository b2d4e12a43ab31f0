//! Jumps on more threads than cores, in little memory, with the threads coming and going.

use std::time::Duration;

use super::jump::JumpSize;
use super::shared_store::SharedStore;
use super::tests::assert_within;
use super::worker::{JumpRound, JumpWorker};
use super::*;
use crate::engine::graph_tests::samples::block_rule;
use crate::engine::samples::TestRng;
use crate::engine::{EngineKind, Slice};
use crate::pattern::Board;
use crate::rule::Rule;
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
        assert!(hashlife.jump.has_run_a_round(), "seed {seed}");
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
            assert_within(&hashlife, memory);
            if hashlife.store.collection.is_some() {
                collecting += 1;
                assert_eq!(hashlife.cells(), tiles.cells());
            } else if rng.below(32) == 0 && hashlife.set(Point::new(5, 5), 1) {
                assert!(tiles.set(Point::new(5, 5), 1));
            }
        }
        assert!(collecting > 20 && hashlife.jump.has_run_a_round(), "{collecting}");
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
    groups.sort_unstable();
    groups.dedup();
    assert!(groups.len() > 10_000 && hashlife.jump.has_run_a_round());
}

#[test]
fn threads_report_a_pattern_that_outgrows_the_memory() {
    let mut hashlife = threaded(&"B2/S".parse().unwrap(), 4, 300 << 10);
    hashlife.load(&soup(&mut TestRng::new(3), 32, 2), &Count::ZERO).unwrap();
    let error = (0..3).find_map(|_| hashlife.advance(&4096u32.into(), &long_slice()).err());
    assert_eq!(error, Some(EngineError::OutOfMemory { budget: 300 << 10 }));
}

/// The workers take turns on this thread, so each has a part however busy the machine is.
#[test]
fn workers_that_take_turns_all_claim_squares_and_reach_the_future_that_one_does() {
    let cells = soup(&mut TestRng::new(4), 200, 2);
    let [mut shared, mut alone] = [3, 1].map(|threads| threaded(&Rule::life(), threads, 64 << 20));
    let (step, slice) =
        (JumpSize { log: 6, phase: 0 }, Slice::new(Duration::ZERO, &Task::default()));
    shared.load(&cells, &Count::ZERO).unwrap();
    let (root, level) = (shared.tree.root, shared.tree.level + 2);
    let root = (0..2).fold(root, |root, _| shared.store.padded(root));
    let mut workers =
        [0, 1, 2].map(|number| JumpWorker::new(number, 3, &shared.store, &shared.rule));
    workers.iter_mut().for_each(|worker| worker.jump.begin(&mut shared.store, root, level, step));
    let mut claims = [0; 3];
    let result = (0..3).cycle().find_map(|number| {
        assert_eq!(shared.maintain(&long_slice()), Ok(true));
        let store = SharedStore::new(&mut shared.store, 3, 64);
        workers[number].work(&JumpRound {
            store,
            step,
            limit: 8,
            slice: &slice,
            is_over: false.into(),
        });
        claims[number] += workers[number].report(&mut shared.store);
        workers[number].result
    });
    assert!(claims.iter().all(|&claims| claims > 256), "{claims:?}");
    (shared.tree.root, shared.tree.level) = result.unwrap();
    alone.load(&cells, &Count::ZERO).unwrap();
    assert_eq!(alone.advance(&64u8.into(), &long_slice()), Ok(64u8.into()));
    assert_eq!(shared.cells(), alone.cells());
}

#[test]
fn threads_keep_their_unused_ids_from_jump_to_jump() {
    let mut hashlife = threaded(&Rule::life(), 2, 64 << 20);
    hashlife.load(&soup(&mut TestRng::new(5), 64, 2), &Count::ZERO).unwrap();
    for generation in 0..200 {
        hashlife.jump.forced = Some(generation % 3 > 0);
        assert_eq!(hashlife.advance(&1u8.into(), &long_slice()), Ok(1u8.into()));
    }
    // Each of two threads holds at most two chunks of 512, and the empty square is not indexed.
    let unused = hashlife.store.branches.len() - hashlife.store.branch_index.used();
    assert!(hashlife.jump.has_run_a_round() && unused <= 2 * 2 * 512 + 1, "{unused}");
}

#[test]
fn threads_go_on_with_small_leaves_after_a_collection() {
    let mut collections = 0;
    for seed in 0..10 {
        let mut rng = TestRng::new(seed);
        let mut rules = std::iter::repeat_with(|| rng.table_rule());
        let rule = rules.find(|rule| !rule.has_birth_from_nothing()).unwrap();
        let cells = soup(&mut rng, 20, rule.states().into()).shifted(26, 26).unwrap();
        let (board, plenty) = (Board::bounded(72, 72), Resources::default());
        let mut naive = crate::engine::open(EngineKind::Naive, &board, &rule, plenty).unwrap();
        let mut hashlife = threaded(&rule, 3, 16 << 20);
        naive.load(&cells, &Count::ZERO).unwrap();
        hashlife.load(&cells, &Count::ZERO).unwrap();
        for step in [3u8, 4, 16].map(Count::from) {
            assert_eq!(naive.advance(&step, &long_slice()), hashlife.advance(&step, &long_slice()));
            assert_eq!(hashlife.cells(), naive.cells(), "seed {seed}");
            hashlife.begin_collection();
            let is_small = hashlife.store.layout == leaf::LeafLayout::Bytes;
            collections += usize::from(is_small && hashlife.jump.has_run_a_round());
        }
    }
    assert!(collections > 8, "{collections}");
}

#[test]
fn threads_follow_a_block_rule_that_is_reloaded_at_the_other_parity() {
    let rules = (0..).map(|seed| block_rule(&mut TestRng::new(seed)));
    let mut rules = rules.filter(|rule| BaseCase::new(rule, EngineKind::HashLife).is_ok());
    let rule = rules.find(Rule::uses_place).unwrap();
    let (board, plenty) = (Board::bounded(80, 80), Resources::default());
    let mut naive = crate::engine::open(EngineKind::Naive, &board, &rule, plenty).unwrap();
    let mut hashlife = threaded(&rule, 3, 16 << 20);
    let start = soup(&mut TestRng::new(6), 24, 2).shifted(28, 28).unwrap();
    for (x, y, generation) in [(0, 0, 0u8), (1, 0, 0), (1, 1, 1), (0, 0, 1)] {
        let (cells, step) = (start.shifted(x, y).unwrap(), Count::from(17u8));
        naive.load(&cells, &generation.into()).unwrap();
        hashlife.load(&cells, &generation.into()).unwrap();
        assert_eq!(hashlife.tree.center.x & 1, (start.tree().2.x + x) & 1);
        assert_eq!(naive.advance(&step, &long_slice()), hashlife.advance(&step, &long_slice()));
        assert_eq!(hashlife.cells(), naive.cells(), "{x}, {y}");
        assert!(hashlife.jump.has_run_a_round());
    }
}

//! Layered jumps that give way to plain ones, and lanes that give way to squares.

use std::time::Duration;

use super::lanes::LaneTable;
use super::tests::{after, opposed_streams, streamlife};
use super::*;
use crate::engine::hashlife::HashLife;
use crate::engine::samples::{TestRng, advance};
use crate::engine::{Engine, EngineKind};
use crate::pattern::Cells;
use crate::rule::Rule;
use crate::sys::Task;

fn slice(seconds: u64) -> Slice {
    Slice::new(Duration::from_secs(seconds), &Task::default())
}

/// Opposed streams, and an engine in which layers have just taken over with this allowance.
fn on_trial(allowance: f64) -> (Cells, HashLife) {
    let start = opposed_streams(&mut TestRng::new(3), 200);
    let mut engine = streamlife(&start, 1 << 30);
    engine.streams.as_mut().unwrap().trial = Some(LayerTrial::layered(0.0, allowance));
    (start, engine)
}

#[test]
fn a_losing_layered_jump_gives_way_to_plain_ones_before_it_ends() {
    let (start, mut engine) = on_trial(1.0);
    while engine.kind() == EngineKind::StreamLife {
        assert_eq!(engine.advance(&1024u32.into(), &slice(0)), Ok(Count::ZERO));
    }
    advance(&mut engine, 1024);
    assert_eq!(engine.cells(), after(&Rule::life(), &start, 1024));
}

#[test]
fn layers_on_trial_give_way_to_plain_jumps_when_a_collection_frees_too_little() {
    let (start, mut engine) = on_trial(f64::MAX);
    advance(&mut engine, 64);
    assert_eq!(engine.advance(&1024u32.into(), &slice(0)), Ok(Count::ZERO));
    let falls_back = (0..6).any(|_| {
        engine.begin_collection();
        engine.is_short_of_room = true;
        assert_eq!(engine.maintain(&slice(600)), Ok(true));
        engine.kind() == EngineKind::HashLife
    });
    assert!(falls_back);
    advance(&mut engine, 1024);
    assert_eq!(engine.cells(), after(&Rule::life(), &start, 1088));
}

#[test]
fn lanes_stop_at_the_budget_and_are_then_kept_below_the_level_of_the_tree() {
    let (_, mut engine) = on_trial(f64::MAX);
    let HashLife { store, tree, streams: Some(streams), .. } = &mut engine else { panic!() };
    // The squares alone would have room, since lanes fill a page of notes at once.
    store.budget = store.bytes() + 2048;
    let (mut lanes, square) = (LaneTable::default(), (tree.root, tree.level));
    let drift = lanes.drift(store, &mut streams.rule, square, &slice(600));
    assert!(drift == Err(JumpPause::StoreFull) && lanes.bytes() < 8192);

    (streams.caches.lanes, streams.caches.highest_lanes_level) = (lanes, tree.level + 5);
    store.budget = 1 << 30;
    let level = tree.level;
    engine.begin_collection();
    advance(&mut engine, 128);
    assert_eq!(engine.streams.unwrap().max_lanes_level, level - 1);
}

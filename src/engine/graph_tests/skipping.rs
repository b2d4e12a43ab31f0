//! Engines skip only what a graph lets them skip, and refuse what they cannot run.

use std::time::Duration;

use super::samples::{block_rule, rule_of};
use super::*;
use crate::engine::Slice;
use crate::rule::graph::{BinaryOp, Circumstances, GraphBuilder};
use crate::sys::Task;

/// A rule that flips a live cell between states 1 and 2, or with `flips_dead` a dead one to state
/// 1, where the remainder of `source` by `modulus` is 0.
fn flipping(source: GraphNode, modulus: i64, flips_dead: bool) -> Rule {
    let mut builder = GraphBuilder::new(3);
    let [zero, modulus] = [0, modulus].map(|value| builder.constant(value));
    let source = builder.add(source.map_operands(|_| zero));
    let own = builder.add(GraphNode::Cell(Offset::CENTER));
    let table = [flips_dead.into(), 2, 1].into();
    let flipped = builder.add(GraphNode::Lookup { table, index: own });
    let remainder = builder.binary(BinaryOp::Remainder, source, modulus);
    let next = builder.select(remainder, own, flipped);
    rule_of(builder, next)
}

fn draw() -> GraphNode {
    GraphNode::Draw(GraphBuilder::new(2).constant(0))
}

fn one_cell() -> Cells {
    [(Point::ORIGIN, 1)].into_iter().collect()
}

#[test]
fn a_refusal_says_why() {
    let (rare_birth, plane) = (flipping(draw(), 1_000_000, true), &Board::INFINITE);
    for (kind, rule, reason) in [
        (HashLife, &flipping(draw(), 2, false), "uses chance"),
        (HashLife, &flipping(GraphNode::X, 3, false), "depends on place"),
        (HashLife, &flipping(GraphNode::Generation, 4, false), "depends on time"),
        (Tiles, &rare_birth, "out of nothing"),
        (Auto, &rare_birth, "no engine can run this game: the rule makes cells out of nothing"),
    ] {
        let error = open(kind, plane, rule, Resources::default()).err().unwrap();
        assert!(error.to_string().contains(reason), "{error}");
    }
    let mut engine = opened(Auto, &Board::torus(512, 512), &rare_birth);
    engine.load(&one_cell(), &Count::ZERO).unwrap();
    assert_eq!(engine.kind(), Dense);
}

#[test]
fn a_block_rule_is_refused_where_an_edge_would_tear_a_block() {
    let rule = block_rule(&mut TestRng::new(0));
    let opens = |kind, board: &str| {
        let opened = open(kind, &board.parse().unwrap(), &rule, Resources::default());
        opened.map(drop).map_err(|error| error.to_string())
    };
    for board in ["T5,4", "T4,5", "T0,3", "T4+1,4", "K4*,4", "K4,4*", "C4,4", "S4"] {
        for kind in [Auto, Dense, Tiles, Naive] {
            let error = opens(kind, board).unwrap_err();
            assert!(error.contains("2x2 blocks, which do not fit"), "{board}: {error}");
        }
    }
    for board in ["T2,4", "T0,4", "P5,3", "infinite"] {
        assert_eq!(opens(Auto, board), Ok(()), "{board}");
    }
}

/// Advances by 2^40 + `extra` generations, which only a skip can do in so few slices.
fn leap(engine: &mut dyn Engine, extra: u64) {
    let mut left = Count::from((1 << 40) + extra);
    for _ in 0..5000 {
        left -= engine.advance(&left, &Slice::new(Duration::ZERO, &Task::default())).unwrap();
        if left == Count::ZERO {
            return;
        }
    }
    panic!("{left} generations were not skipped");
}

#[test]
fn tiles_sleep_under_a_rule_with_a_short_period() {
    // In every third generation, a cell in state 1 turns to state 2 for good.
    let mut builder = GraphBuilder::new(3);
    let (generation, three) = (builder.add(GraphNode::Generation), builder.constant(3));
    let waits = builder.binary(BinaryOp::Remainder, generation, three);
    let own = builder.add(GraphNode::Cell(Offset::CENTER));
    let aged = builder.add(GraphNode::Lookup { table: [0, 2, 2].into(), index: own });
    let next = builder.select(waits, own, aged);
    let mut engine = opened(Tiles, &Board::INFINITE, &rule_of(builder, next));
    engine.load(&one_cell(), &1u8.into()).unwrap();
    leap(&mut *engine, 0);
    assert_eq!(engine.get(Point::ORIGIN), 2);
}

#[test]
fn hashlife_leaps_with_a_block_rule_from_any_place_and_time() {
    let mut builder = GraphBuilder::new(2);
    let [nw, ne, sw, se] = builder.block_cells();
    let next = builder.own_corner([se, sw, ne, nw]);
    let mut engine = opened(HashLife, &Board::INFINITE, &rule_of(builder, next));
    for (x, y, generation) in [(0, 0, 0u8), (-1, 0, 0), (0, 0, 1), (3, -5, 1), (0, 1, 2)] {
        let cells = one_cell().shifted(x, y).unwrap();
        engine.load(&cells, &generation.into()).unwrap();
        leap(&mut *engine, 3);
        // A lone cell goes on along the diagonal of its first block.
        let end = |at: i64| at + ((1 << 40) + 3) * (1 - 2 * ((at ^ i64::from(generation)) & 1));
        assert_eq!(engine.cells().live(), [(Point::new(end(x), end(y)), 1)]);
    }
}

#[test]
fn under_chance_what_follows_death_is_skipped_and_time_still_passes() {
    let (board, rule) = (Board::torus(2, 2), flipping(draw(), 2, false));
    let [mut auto, mut naive] = [Auto, Naive].map(|kind| opened(kind, &board, &rule));
    auto.load(&Cells::default(), &Count::ZERO).unwrap();
    leap(&mut *auto, 5);
    assert!(auto.set(Point::ORIGIN, 1));
    naive.load(&one_cell(), &((1u64 << 40) + 5).into()).unwrap();
    for _ in 0..40 {
        advance(&mut *auto, 1);
        advance(&mut *naive, 1);
        assert_eq!(auto.cells(), naive.cells());
    }
}

#[test]
fn a_board_is_busy_where_it_changes_or_may_by_chance() {
    let cells: Cells = [0, 64, 65].into_iter().map(|x| (Point::new(x, 0), 1)).collect();
    for (rule, share) in
        [(flipping(GraphNode::X, 128, false), 0.25), (flipping(draw(), 1 << 30, false), 0.5)]
    {
        let mut engine = opened(Dense, &Board::torus(256, 2), &rule);
        engine.load(&cells, &Count::ZERO).unwrap();
        advance(&mut *engine, 1);
        assert_eq!(engine.busy_share(), Some(share));
    }
}

#[test]
fn time_passes_on_an_empty_board() {
    let mut engine = opened(Tiles, &Board::INFINITE, &flipping(GraphNode::Generation, 7, false));
    engine.load(&Cells::default(), &Count::ZERO).unwrap();
    advance(&mut *engine, 1_000_000);
    assert!(engine.set(Point::ORIGIN, 1));
    advance(&mut *engine, 6);
    assert_eq!(engine.get(Point::ORIGIN), 1);
    advance(&mut *engine, 1);
    assert_eq!(engine.get(Point::ORIGIN), 2);
}

#[test]
fn cycles_are_skipped_in_step_with_the_rule() {
    let modulus = Circumstances::GENERATION_MODULUS as u64;
    let slice = Slice::new(Duration::from_secs(100), &Task::default());
    for end in (0..7).map(|extra| (1 << 40) + extra).chain([modulus + 4, modulus + 11]) {
        let rule = flipping(GraphNode::Generation, 7, false);
        let mut engine = opened(Auto, &Board::torus(1, 1), &rule);
        engine.load(&one_cell(), &Count::ZERO).unwrap();
        assert_eq!(engine.advance(&end.into(), &slice), Ok(end.into()));
        let flips = end.min(modulus).div_ceil(7) + end.saturating_sub(modulus).div_ceil(7);
        assert_eq!(u64::from(engine.get(Point::ORIGIN)), 1 + flips % 2, "{end}");
    }
}

#[test]
fn no_cycle_is_skipped_under_chance() {
    for seed in ["a", "b", "c"] {
        let rule = flipping(draw(), 10_000, false).seeded(seed);
        let [auto, naive] = [Auto, Naive].map(|kind| {
            let mut engine = opened(kind, &Board::torus(1, 1), &rule);
            engine.load(&one_cell(), &Count::ZERO).unwrap();
            advance(&mut *engine, 64_000);
            engine.cells()
        });
        assert_eq!(auto, naive, "{seed}");
    }
}

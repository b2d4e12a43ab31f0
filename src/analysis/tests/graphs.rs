//! Analysis under graphs that see far, or depend on place, time or chance.

use super::*;
use crate::rule::Rule;
use crate::rule::graph::BinaryOp::{And, Equal, Less, Remainder, Xor};
use crate::rule::graph::{BinaryOp, GraphBuilder, GraphNode, NodeId, Offset};

fn game(board: &str, rle: &str, next: impl FnOnce(&mut GraphBuilder) -> NodeId) -> Position {
    let mut builder = GraphBuilder::new(2);
    let next = next(&mut builder);
    Position { rule: Rule::from_graph("test", builder.finish(next)), ..on(board, &[(rle, 0, 0)]) }
}

fn cell(builder: &mut GraphBuilder, dx: i64, dy: i64) -> NodeId {
    builder.add(GraphNode::Cell(Offset::new(dx, dy).unwrap()))
}

fn with(builder: &mut GraphBuilder, op: BinaryOp, a: NodeId, b: i64) -> NodeId {
    let b = builder.constant(b);
    builder.binary(op, a, b)
}

fn is_multiple(builder: &mut GraphBuilder, node: GraphNode, of: i64) -> NodeId {
    let node = builder.add(node);
    let remainder = with(builder, Remainder, node, of);
    with(builder, Equal, remainder, 0)
}

/// Turns each block by half a turn.
fn half_turn(builder: &mut GraphBuilder) -> NodeId {
    let [nw, ne, sw, se] = builder.block_cells();
    builder.own_corner([se, sw, ne, nw])
}

/// A live cell survives with a chance of a half.
fn decay(builder: &mut GraphBuilder) -> NodeId {
    let first = builder.constant(0);
    let (draw, own) = (builder.add(GraphNode::Draw(first)), cell(builder, 0, 0));
    let survives = with(builder, Less, draw, 1 << 31);
    builder.binary(And, own, survives)
}

fn settled(position: &Position) -> Result<Option<Settled>, AnalysisError> {
    settle(position, 200, Resources::default(), &Task::default())
}

fn motion(position: &Position) -> (Kind, Option<Count>, Option<Point>) {
    let Identity { kind, period, shift, .. } = identity(position);
    (kind, period, shift)
}

#[test]
fn a_graph_that_sees_far_has_objects() {
    let position = game("infinite", "o30bo!", |builder| cell(builder, -3, 1));
    assert_eq!(motion(&position), (Kind::Spaceship, Some(1u8.into()), Some(Point::new(3, -1))));
    assert_eq!(counts(&position), "2 xq1_1");
}

#[test]
fn a_block_rule_has_ships_with_their_least_period() {
    let position = game("infinite", "o!", half_turn);
    assert_eq!(motion(&position), (Kind::Spaceship, Some(1u8.into()), Some(Point::new(1, 1))));
    assert_eq!(identity(&position).apgcode, None);
    let odd = Position { generation: 1u8.into(), ..position };
    assert_eq!(motion(&odd).2, Some(Point::new(-1, -1)));
    assert_eq!(settling(&game("torus:6x6", "o!", half_turn), 100), Some([0, 6, 1]));
    let still = game("torus:2x2", BLOCK, half_turn);
    assert_eq!(settled(&still).unwrap().unwrap().end_state, EndState::Still);
}

#[test]
fn a_pause_in_a_rule_with_a_period_is_not_stillness() {
    let every_fifth = |builder: &mut GraphBuilder| {
        let moves = is_multiple(builder, GraphNode::Generation, 5);
        let (west, own) = (cell(builder, -1, 0), cell(builder, 0, 0));
        builder.select(moves, west, own)
    };
    let position = Position { generation: 1u8.into(), ..game("infinite", "o!", every_fifth) };
    assert_eq!(motion(&position), (Kind::Spaceship, Some(5u8.into()), Some(Point::new(1, 0))));
    assert_eq!(settling(&game("torus:4x4", "o!", every_fifth), 100), Some([0, 20, 1]));
}

#[test]
fn a_board_that_passes_through_emptiness_has_not_died() {
    let position = game("torus:4x4", "o!", |builder| {
        let flips = is_multiple(builder, GraphNode::Generation, 3);
        let own = cell(builder, 0, 0);
        builder.binary(Xor, own, flips)
    });
    let empty = Position { cells: Cells::default(), ..position };
    assert_eq!(settled(&empty).unwrap().unwrap().end_state, EndState::Cycling);
    assert_eq!(motion(&empty), (Kind::Oscillator, Some(6u8.into()), Some(Point::ORIGIN)));
}

#[test]
fn what_moves_toward_a_wall_is_no_ship() {
    let position = game("infinite", "o!", |builder| {
        let (x, west) = (builder.add(GraphNode::X), cell(builder, -1, 0));
        let is_open = with(builder, Less, x, 40);
        builder.binary(And, west, is_open)
    });
    let Identity { kind, generation, .. } = identity(&position);
    assert_eq!((kind, generation), (Kind::Dies, Some(40u8.into())));
}

#[test]
fn under_chance_only_death_is_certain() {
    let position = game("infinite", PULSAR, decay);
    let Settled { position: end, end_state, .. } = settled(&position).unwrap().unwrap();
    let time = u64::try_from(end.generation).unwrap();
    assert_eq!(end_state, EndState::Died);
    assert!(later(&position, time).cells.is_empty());
    assert!(!later(&position, time - 1).cells.is_empty());

    assert_eq!(identity(&later(&position, time)).kind, Kind::Dies);

    let (resources, task) = (Resources::default(), &Task::default());
    let soups = soup::SoupSource::Seeded(soup::SeededSoups::first(1, ""));
    let errors = [
        settle(&position, time - 1, resources, task).err(),
        identify(&position, 100, resources, task).err(),
        census(&position, 100, IfUnsettled::Count, resources, task).err(),
        object_at(&position, Point::ORIGIN, resources, task).err(),
        soup::Search::new(&position.rule, soups).err(),
    ];
    for error in errors {
        assert!(error.unwrap().to_string().contains("the rule test uses chance"));
    }
}

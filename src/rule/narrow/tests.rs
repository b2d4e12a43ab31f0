//! A narrowed rule is the rule that its graph is.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::table_of_graph;
use crate::rule::graph::BinaryOp::*;
use crate::rule::graph::{Graph, GraphBuilder, GraphNode, NodeId, Offset, Sample, Weighted};
use crate::rule::{Family, Question, Rule};

fn within(range: i8, has: impl Fn(i8, i8) -> bool) -> Vec<Offset> {
    let all = (-range..=range).flat_map(|dy| (-range..=range).map(move |dx| Offset { dx, dy }));
    all.filter(|&cell| cell != Offset::CENTER && has(cell.dx, cell.dy)).collect()
}

fn moore(range: i8) -> Vec<Offset> {
    within(range, |_, _| true)
}

fn shape(cells: &[Offset]) -> std::sync::Arc<[Weighted]> {
    GraphBuilder::shape(cells.iter().map(|&offset| Weighted { offset, weight: 1 }))
}

fn with(b: &mut GraphBuilder, op: crate::rule::graph::BinaryOp, a: NodeId, value: i64) -> NodeId {
    let value = b.constant(value);
    b.binary(op, a, value)
}

fn count(b: &mut GraphBuilder, cells: &[Offset]) -> NodeId {
    let state = b.constant(1);
    b.add(GraphNode::Count { shape: shape(cells), state })
}

fn count_one_by_one(b: &mut GraphBuilder, cells: &[Offset]) -> NodeId {
    let zero = b.constant(0);
    cells.iter().fold(zero, |total, &offset| {
        let cell = b.add(GraphNode::Cell(offset));
        let (is_live, more) = (with(b, Equal, cell, 1), with(b, Add, total, 1));
        b.select(is_live, more, total)
    })
}

/// A rule whose cells age, with the least and the greatest count for birth and then for survival.
fn aging(states: u16, spans: [i64; 4], count: impl Fn(&mut GraphBuilder) -> NodeId) -> Graph {
    let b = &mut GraphBuilder::new(states);
    let (count, center) = (count(b), b.add(GraphNode::Cell(Offset::CENTER)));
    let [born, survives] = [0, 1].map(|state| {
        let too_few = with(b, Less, count, spans[2 * state]);
        let (enough, fits) = (b.not(too_few), with(b, Less, count, spans[2 * state + 1] + 1));
        let (is_within, is_state) =
            (b.binary(And, enough, fits), with(b, Equal, center, state as i64));
        b.binary(And, is_state, is_within)
    });
    let (lives, older) = (b.binary(Or, born, survives), with(b, Add, center, 1));
    let older = with(b, Remainder, older, states.into());
    let (otherwise, one) = (b.select(center, older, center), b.constant(1));
    let next = b.select(lives, one, otherwise);
    b.finish(next)
}

fn narrowed(graph: &Graph) -> Rule {
    let rule = Rule::from_graph("Test", graph.clone());
    if matches!(rule.family(), Family::Graph(_)) {
        return rule;
    }
    // Under two-state B0, a board stores what differs from the background. These are the
    // backgrounds of three generations in a row.
    let is_inverted = rule.states() == 2 && rule.reach() == 1 && rule.has_birth_from_nothing();
    let backgrounds = match is_inverted {
        true if graph.next(&[1; 9], &Default::default()) == 1 => [1, 1, 1],
        true => [0, 1, 0],
        false => [0, 0, 0],
    };
    let mut rng = Xoshiro256StarStar::seed_from_u64(1);
    for (phase, step) in rule.cell_rules().iter().enumerate() {
        for _ in 0..20 {
            let sample = Sample::random(graph.states(), &mut rng);
            let mut stored = sample.clone();
            stored.states.as_flattened_mut().iter_mut().for_each(|it| *it ^= backgrounds[phase]);
            assert_eq!(
                step.next(&stored, &sample.circumstances) ^ backgrounds[phase + 1],
                graph.next(&sample, &sample.circumstances),
                "{graph:?}"
            );
        }
    }
    rule
}

#[test]
fn a_table_that_takes_long_to_find_is_given_up() {
    let b = &mut GraphBuilder::new(256);
    let [mut x, mut y] = [0, 1].map(|dx| b.add(GraphNode::Cell(Offset { dx, dy: 0 })));
    for _ in 0..100 {
        (x, y) = (y, b.binary(Xor, x, y));
        let tripled = with(b, Multiply, y, 3);
        y = with(b, Remainder, tripled, 251);
    }
    assert!(matches!(narrowed(&b.finish(y)).family(), Family::Graph(_)));
}

#[test]
fn counting_rules_print_as_their_rulestrings_however_they_count() {
    let diamond = within(3, |dx, dy| dx.abs() + dy.abs() <= 3);
    let circle = within(4, |dx, dy| dx * dx + dy * dy <= 20);
    let cases = [
        (2, [3, 3, 2, 3], moore(1), "B3/S23"),
        (2, [0, 1, 2, 3], moore(1), "B01/S23"),
        (2, [0, 2, 5, 8], moore(1), "B012/S5678"),
        (3, [2, 2, 9, 9], moore(1), "B2/S/C3"),
        (9, [2, 2, 3, 5], moore(1), "B2/S345/C9"),
        (2, [34, 45, 33, 57], moore(5), "R5,C0,M1,S34..58,B34..45,NM"),
        (5, [4, 6, 3, 8], diamond, "R3,C5,M1,S4..9,B4..6,NN"),
        (2, [20, 30, 99, 99], circle, "R4,C0,M1,S0..0,B20..30,NC"),
        (2, [0, 3, 2, 5], moore(2), "R2,C0,M1,S3..6,B0..3,NM,literal"),
        (2, [3, 3, 2, 3], within(2, |dx, dy| (dx * dy).abs() == 2), "Test"),
    ];
    for (states, spans, cells, printed) in cases {
        let expected = printed.parse::<Rule>().map_or(printed.into(), |rule| rule.to_string());
        let in_two_parts = |b: &mut GraphBuilder, cells: &[Offset]| {
            let (first, rest) = (count(b, &cells[..3]), count(b, &cells[3..]));
            b.binary(Add, first, rest)
        };
        for count in [count, count_one_by_one, in_two_parts] {
            let rule = narrowed(&aging(states, spans, |b| count(b, &cells)));
            assert_eq!(rule.to_string(), expected);
        }
    }
}

#[test]
fn a_rule_that_differs_for_one_count_in_a_hundred_is_not_larger_than_life() {
    let graph = aging(2, [34, 45, 33, 57], |b| {
        let (count, other) = (count(b, &moore(5)), b.constant(40));
        let is_full = with(b, Equal, count, 119);
        b.select(is_full, other, count)
    });
    assert!(matches!(narrowed(&graph).family(), Family::Graph(_)));
}

#[test]
fn a_sum_of_many_states_stays_a_graph_but_has_a_table() {
    let b = &mut GraphBuilder::new(16);
    let sum = b.add(GraphNode::Sum(shape(&moore(1))));
    let next = with(b, Divide, sum, 8);
    let graph = b.finish(next);
    assert!(matches!(narrowed(&graph).family(), Family::Graph(_)));
    assert_eq!(table_of_graph(&graph).unwrap().next(&[15, 15, 15, 15, 0, 15, 15, 15, 7]), 14);
}

#[test]
fn a_count_of_a_computed_state_is_one_question() {
    let b = &mut GraphBuilder::new(200);
    let center = b.add(GraphNode::Cell(Offset::CENTER));
    let next = with(b, Add, center, 1);
    let state = with(b, Remainder, next, 200);
    let count = b.add(GraphNode::Count { shape: shape(&moore(1)), state });
    let stays = with(b, Less, count, 3);
    let next = b.select(stays, center, state);
    let rule = narrowed(&b.finish(next));
    let Family::Table(table) = rule.family() else { panic!("{rule:?}") };
    let counts = table.decisions().iter().filter(|d| matches!(d.question, Question::Count(_)));
    assert_eq!((counts.count(), table.decisions().len()), (200, 201));
}

fn random_graph(states: u16, range: i8, rng: &mut impl Rng) -> Graph {
    let mut below = |limit: usize| rng.next_u32() as usize % limit;
    let (b, cells) = (&mut GraphBuilder::new(states), moore(range));
    let mut nodes = vec![b.add(GraphNode::Cell(Offset::CENTER)), b.constant(1), count(b, &cells)];
    for _ in 0..4 + below(10) {
        let [x, y, z] = [(); 3].map(|()| nodes[nodes.len() - 1 - below(nodes.len().min(5))]);
        let some = &cells[below(cells.len())..];
        nodes.push(match below(if range == 1 { 14 } else { 10 }) {
            0 => b.constant(below(6) as i64),
            1 | 2 => b.select(x, y, z),
            3 => b.add(GraphNode::Lookup { table: [1, 0, 2, 1].into(), index: x }),
            4..=9 => {
                b.binary([Add, Subtract, Multiply, And, Or, Min, Max, Less, Equal][below(9)], x, y)
            }
            10 => b.add(GraphNode::Cell(some[0])),
            11 => b.add(GraphNode::Sum(shape(&some[..some.len().min(3)]))),
            12 => b.add(GraphNode::Count { shape: shape([some, &cells][below(2)]), state: x }),
            _ => {
                let [dx, dy] = [x, y].map(|part| with(b, Remainder, part, 2));
                b.add(GraphNode::CellAt { dx, dy })
            }
        });
    }
    let next = b.binary(Xor, nodes[nodes.len() - 1], nodes[nodes.len() - 2]);
    b.finish(next)
}

#[test]
fn random_graphs_narrow_to_rules_that_agree_with_them() {
    let (mut rng, mut tables, mut larger) = (Xoshiro256StarStar::seed_from_u64(7), 0, 0);
    for round in 0..160 {
        let (states, range) = [(3, 1), (4, 1), (2, 1), (2, 2)][round % 4];
        let graph = random_graph(states, range, &mut rng);
        match narrowed(&graph).family() {
            Family::Table(table) => {
                tables += 1;
                let by_sites = table_of_graph(&graph).unwrap();
                for _ in 0..300 {
                    let cells = [(); 9].map(|()| (rng.next_u32() % u32::from(states)) as u8);
                    let next = graph.next(&cells, &Default::default());
                    assert_eq!([table.next(&cells), by_sites.next(&cells)], [next; 2], "{graph:?}");
                }
            }
            Family::LargerThanLife(_) => larger += 1,
            family => assert!(range > 1 || !matches!(family, Family::Graph(_)), "{graph:?}"),
        }
    }
    assert!(tables > 30 && larger > 2, "{tables} tables, {larger} Larger than Life");
}

//! Seeded properties of graphs: algebra, ranges, proofs, periods and chance.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::SeedableRng;

use super::compiled::evaluate;
use super::samples::random_nodes;
use super::*;
use crate::sys::test_rng::TestRng;

fn samples(states: u16, count: usize) -> Vec<Sample> {
    let mut rng = Xoshiro256StarStar::seed_from_u64(7);
    (0..count).map(|_| Sample::random(states, &mut rng)).collect()
}

fn value(builder: &GraphBuilder, id: NodeId, sample: &Sample) -> i64 {
    *evaluate(&builder.needed_nodes(id), false, sample, &sample.circumstances).last().unwrap()
}

#[test]
fn simplifying_changes_no_value_and_every_value_lies_in_its_range() {
    for states in [2, 3, 256] {
        let samples = samples(states, 8);
        for seed in 0..300 {
            let (mut plain, mut simple) = (GraphBuilder::new(states), GraphBuilder::new(states));
            let before = random_nodes(&mut TestRng(seed), &mut plain, 2, GraphBuilder::append);
            let after = random_nodes(&mut TestRng(seed), &mut simple, 2, GraphBuilder::add);
            for ((&old, &new), sample) in
                before.iter().zip(&after).flat_map(|ids| samples.iter().map(move |s| (ids, s)))
            {
                let expected = value(&plain, old, sample);
                assert_eq!(value(&simple, new, sample), expected, "seed {seed}");
                assert!(
                    plain.range(old).contains(expected) && simple.range(new).contains(expected),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn a_proof_is_never_wrong_and_an_example_is_true() {
    let (samples, mut counts) = (samples(3, 40), [0; 2]);
    for seed in 0..150 {
        let mut builder = GraphBuilder::new(3);
        let nodes = random_nodes(&mut TestRng(seed), &mut builder, 1, GraphBuilder::add);
        let [.., a, b, c] = nodes[..] else { continue };
        let (less, same) =
            (builder.binary(BinaryOp::Less, a, b), builder.binary(BinaryOp::Equal, b, c));
        let both = builder.binary(BinaryOp::And, less, same);
        match builder.can_hold(both) {
            Possibility::Never => {
                assert!(
                    samples.iter().all(|sample| value(&builder, both, sample) == 0),
                    "seed {seed}"
                );
                counts[0] += 1;
            }
            Possibility::Example(sample) => {
                assert_eq!(value(&builder, both, &sample), 1, "seed {seed}");
                counts[1] += 1;
            }
            Possibility::Unknown => {}
        }
    }
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn a_loop_over_offsets_becomes_one_count() {
    let mut builder = GraphBuilder::new(5);
    let [mut total, one, two] = [0, 1, 2].map(|value| builder.constant(value));
    for dx in 1..=4 {
        let cell = builder.add(GraphNode::Cell(Offset { dx, dy: 0 }));
        let (is_two, more) =
            (builder.binary(BinaryOp::Equal, cell, two), builder.binary(BinaryOp::Add, total, one));
        total = builder.select(is_two, more, total);
    }
    assert_eq!(builder.finish(total).to_text(), "5 is,2 count,0,1,0,1,2,0,1,3,0,1,4,0,1");
}

#[test]
fn a_rule_repeats_after_its_periods_in_time_and_place() {
    let periods =
        |text| Graph::from_text(text).map(|graph| (graph.time_period(), graph.place_period()));
    assert_eq!(periods("3 generation is,3 rem,0,1"), Ok((Some(3), Some(1))));
    assert_eq!(periods("2 x y add,0,1 is,6 rem,2,3 is,0 eq,4,5"), Ok((Some(1), Some(6))));
    assert_eq!(periods("2 x is,2 rem,0,1 is,1 eq,2,3"), Ok((Some(1), None)));
    assert_eq!(periods("2 x generation xor,0,1 is,1 and,2,3"), Ok((Some(2), Some(2))));
    assert_eq!(periods("2 generation is,9 lt,0,1"), Ok((None, Some(1))));
}

#[test]
fn a_value_that_wraps_repeats_only_modulo_a_power_of_two() {
    let periods = |variable: &str, op: &str, operand: i64, modulus: i64| {
        let text = format!("2 {variable} is,{operand} {op},0,1 is,{modulus} rem,2,3 is,0 eq,4,5");
        let graph = Graph::from_text(&text).unwrap();
        if variable == "x" { graph.place_period() } else { graph.time_period() }
    };
    for variable in ["generation", "x"] {
        // 3 * 2^62 wraps to -2^62, which is no multiple of 3.
        assert_eq!(periods(variable, "mul", 1 << 62, 3), None);
        assert_eq!(periods(variable, "add", i64::MAX - 5, 3), None);
        assert_eq!(periods(variable, "mul", (1 << 62) + 1, 4), Some(4));
        assert_eq!(periods(variable, "mul", 2, 3), Some(3));
    }
}

#[test]
fn counts_of_different_states_share_the_cells_of_their_shape() {
    let never_both_above = |limit: i64, rows: [i8; 2]| {
        let mut builder = GraphBuilder::new(3);
        let [a, b] = [(1, rows[0]), (2, rows[1])].map(|(state, dy)| {
            let cells = (1..=8).map(|dx| Weighted { offset: Offset { dx, dy }, weight: 1 });
            let [state, limit] = [state, limit].map(|value| builder.constant(value));
            let count = builder.add(GraphNode::Count { shape: GraphBuilder::shape(cells), state });
            builder.binary(BinaryOp::Less, limit, count)
        });
        let both = builder.binary(BinaryOp::And, a, b);
        builder.never_holds(both)
    };
    assert!(never_both_above(4, [0, 0]));
    assert!(!never_both_above(3, [0, 0]));
    assert!(!never_both_above(4, [0, 1]));
}

/// Each draw is paired with its neighbor in one direction, and the pairs' top bits must be uniform.
#[test]
fn draws_are_independent_along_rows_columns_generations_and_draws() {
    let seed = Seed::of("a");
    let at = |[x, y, generation, index]: [i64; 4]| {
        draw(seed.row_key(generation, y), x as u32, index as u32) >> 29
    };
    for direction in 0..4 {
        let mut bins = [0f64; 64];
        for n in 0..64_000 {
            let mut place = [n % 40, n / 40 % 40, n / 1600, 0];
            place[direction] *= 2;
            let first = at(place);
            place[direction] += 1;
            bins[(first * 8 + at(place)) as usize] += 1.0;
        }
        let chi_squared: f64 = bins.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        assert!(chi_squared < 110.0, "{direction}: {chi_squared}");
    }
}

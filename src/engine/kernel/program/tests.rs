//! Compares programs with their graphs, cell by cell.

use super::instruction::Opcode;
use super::width::Width;
use super::*;
use crate::rule::Surroundings;
use crate::rule::graph::samples::random_graph;
use crate::rule::graph::{
    BinaryOp, Circumstances, GraphBuilder, GraphNode, NodeId, Offset, Seed, UnaryOp, Weighted,
};
use crate::sys::test_rng::TestRng;

struct InSource<'a>(&'a [u8], usize, usize);

impl Surroundings for InSource<'_> {
    fn state_at(&self, dx: i64, dy: i64) -> u8 {
        self.0[(self.1 as i64 + dy * self.2 as i64 + dx) as usize]
    }
}

/// Steps random cells on every instruction set, and checks each cell against the graph.
fn check(graph: Graph, rng: &mut TestRng, size: (usize, usize), corner: Circumstances) {
    let states = graph.states().into();
    check_states(graph, states, rng, size, corner);
}

/// The same, with cells in only the first few states.
fn check_states(
    graph: Graph,
    states: usize,
    rng: &mut TestRng,
    (width, height): (usize, usize),
    corner: Circumstances,
) {
    let (graph, gap) = (Arc::new(graph), rng.pick(&[0, 0, 3, 300]));
    let reach = graph.reach() as usize;
    let stride = width + 2 * reach + gap;
    let mostly = rng.pick(&[None, None, Some(1), Some(states - 1)]);
    let source =
        Vec::from_iter((0..stride * (height + 2 * reach) - gap).map(|_| {
            mostly.filter(|_| rng.below(16) > 0).unwrap_or_else(|| rng.below(states)) as u8
        }));
    let target_stride = width + 2;
    let mut expected = vec![77; target_stride * height];
    for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        let cell = InSource(&source, (y + reach) * stride + x + reach, stride);
        let here = Circumstances { x: corner.x + x as i64, y: corner.y + y as i64, ..corner };
        expected[y * target_stride + x] = graph.next(&cell, &here);
    }
    let stepper = GraphStepper::new(graph.clone());
    for instructions in InstructionSet::available() {
        let mut found = vec![77; expected.len()];
        let (source, source_stride, target) = (&source[..], stride, &mut found[..]);
        let patch = Patch { width, height, source, source_stride, target, target_stride, corner };
        stepper.step(instructions, patch);
        assert!(found == expected, "{instructions:?} at {corner:?} differs on {graph:#?}");
    }
}

fn random_corner(rng: &mut TestRng) -> Circumstances {
    let places = [0, 0, 5, -3, (1 << 19) - 4, -(1 << 28) - 2, 1 << 27, -(1 << 40), 1 << 60];
    Circumstances {
        size: [0; 2],
        x: rng.pick(&places),
        y: rng.pick(&places),
        generation: rng.pick(&[0, 1, 1000, (1 << 22) - 1, 1 << 22, (1 << 62) - 1]),
        seed: Seed::of(rng.pick(&["", "a"])),
        wrap: [None; 2],
    }
}

#[test]
fn random_graphs_give_the_same_cells_in_vectors() {
    let (mut rng, rounds) = TestRng::for_fuzzing(600);
    for round in 0..rounds {
        let (states, reach) = (rng.pick(&[2, 3, 14, 200, 256]), rng.pick(&[1, 2, 5, 16]));
        let graph = random_graph(&mut rng, states, reach);
        let size = if round % 50 == 0 { (150, 30) } else { (1 + rng.below(40), 1 + rng.below(3)) };
        let corner = random_corner(&mut rng);
        check(graph, &mut rng, size, corner);
    }
}

/// A node that takes many values between two ends, the ends among them.
fn spread(builder: &mut GraphBuilder, rng: &mut TestRng, dx: i8) -> NodeId {
    let ends =
        [0, 0, 1, 2, 3, 7, 14, 127, 128, 255, 256, 65_535, 65_536, 1 << 20, 1 << 32, i64::MAX];
    let [a, b] = [(); 2].map(|()| match rng.below(4) {
        0 => !rng.pick(&ends),
        _ => rng.pick(&ends),
    });
    let (min, span) = (i128::from(a.min(b)), i128::from(a.abs_diff(b)));
    if rng.below(4) == 0 {
        return builder.constant(a);
    }
    // Through a select, which keeps the two operands from being tabulated.
    let arms = [-1, 1].map(|dy| {
        let table = (0..16).map(|step| match step {
            0..3 => min + span.min(step),
            3..6 => min + span - span.min(step - 3),
            _ => min + span * rng.below(1 << 20) as i128 / (1 << 20),
        } as i64);
        let (table, index) = (table.collect(), builder.add(GraphNode::Cell(Offset { dx, dy })));
        builder.add(GraphNode::Lookup { table, index })
    });
    let condition = builder.add(GraphNode::Cell(Offset { dx, dy: 0 }));
    builder.select(condition, arms[0], arms[1])
}

#[test]
fn every_integer_operation_is_exact_at_the_ends_of_every_width() {
    use BinaryOp::*;
    let (mut rng, rounds) = TestRng::for_fuzzing(2500);
    for _ in 0..rounds {
        let mut builder = GraphBuilder::new(256);
        let [a, b] = [-1, 1].map(|dx| spread(&mut builder, &mut rng, dx));
        let op = rng.pick(&[
            Add, Subtract, Multiply, Divide, Divide, Remainder, Remainder, Min, Max, And, Or, Xor,
            ShiftLeft, ShiftRight, Equal, Less, Scale,
        ]);
        // Every bit of the value counts toward the state.
        let mut folded = builder.binary(op, a, b);
        for bits in &[32, 16, 8][rng.pick(&[0, 0, 2, 3])..] {
            let bits = builder.constant(*bits);
            let high = builder.binary(ShiftRight, folded, bits);
            folded = builder.binary(Xor, folded, high);
        }
        let mask = builder.constant(255);
        let state = builder.binary(And, folded, mask);
        let graph = builder.finish(state);
        // Cells below 16 read every entry of the tables.
        check_states(graph, 16, &mut rng, (70, 1), Circumstances::default());
    }
}

#[test]
fn floats_divide_exactly_up_to_their_limit() {
    let limit = instruction::MAX_QUICK_DIVIDEND as u32;
    for divisor in (1..2000).chain((2000..=limit).step_by(997)).chain([limit]) {
        let last_multiple = limit / divisor * divisor;
        for dividend in [0, divisor - 1, divisor, last_multiple - 1, last_multiple, limit] {
            assert_eq!(loops::quotient(dividend, divisor), dividend / divisor);
        }
    }
    assert_eq!(loops::quotient(5, 0), 0);
}

fn shape(reach: i8, weight: impl Fn(i32, i32) -> i32) -> Arc<[Weighted]> {
    let offsets = (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| Offset { dx, dy }));
    GraphBuilder::shape(
        offsets
            .map(|offset| Weighted { offset, weight: weight(offset.dx.into(), offset.dy.into()) }),
    )
}

fn modulo_states(builder: &mut GraphBuilder, value: NodeId, states: u16) -> Graph {
    let [lift, states] = [1 << 19, states.into()].map(|value| builder.constant(value));
    let lifted = builder.binary(BinaryOp::Add, value, lift);
    let state = builder.binary(BinaryOp::Remainder, lifted, states);
    builder.finish(state)
}

#[test]
fn large_shapes_are_summed_by_columns_and_exactly() {
    let (mut rng, _) = TestRng::for_fuzzing(1);
    let shapes = [
        shape(16, |x, y| i32::from((x, y) != (0, 0))),
        shape(7, |x, y| i32::from(x.abs() + y.abs() <= 7)),
        shape(9, |x, y| i32::from((x - y).abs() <= 9)),
        shape(12, |x, y| if x * x + y * y <= 30 { 3 } else { -i32::from(x * x + y * y <= 144) }),
    ];
    for (shape, states) in shapes.iter().flat_map(|shape| [(shape, 2), (shape, 251)]) {
        for counted in [None, Some(GraphNode::Constant(1)), Some(GraphNode::Cell(Offset::CENTER))] {
            let mut builder = GraphBuilder::new(states);
            let is_separable = !matches!(counted, Some(GraphNode::Cell(_)));
            let node = match counted {
                Some(state) => GraphNode::Count { shape: shape.clone(), state: builder.add(state) },
                None => GraphNode::Sum(shape.clone()),
            };
            let total = builder.add(node);
            let graph = modulo_states(&mut builder, total, states);
            let stepper = GraphStepper::new(Arc::new(graph.clone()));
            let mut operations = stepper.program(0).steps.iter().map(|step| &step.0.opcode);
            assert_eq!(operations.any(|op| matches!(op, Opcode::TotalByColumns(_))), is_separable);
            check(graph, &mut rng, (45, 3), Circumstances::default());
        }
    }
}

#[test]
fn byte_tables_of_every_length_are_read_rightly() {
    let (mut rng, _) = TestRng::for_fuzzing(1);
    for length in [2, 8, 9, 16, 17, 40, 64, 65, 255, 256, 300] {
        let mut builder = GraphBuilder::new(256);
        let table = (0..length).map(|_| rng.below(256) as i64).collect();
        let index = builder.add(GraphNode::Cell(Offset::CENTER));
        let entry = builder.add(GraphNode::Lookup { table, index });
        check(builder.finish(entry), &mut rng, (101, 9), Circumstances::default());
    }
}

#[test]
fn a_block_shares_its_draws_even_across_a_wrapped_edge() {
    let (mut rng, _) = TestRng::for_fuzzing(1);
    for (generation, wrap, x) in [(0, Some(20), 0), (1, Some(20), 0), (1, None, 0), (3, None, -7)] {
        let mut builder = GraphBuilder::new(7);
        let [earlier, ..] = builder.block_cells();
        let first = builder.constant(0);
        let [a, b] = [first, earlier].map(|index| builder.add(GraphNode::Draw(index)));
        let mixed = builder.binary(BinaryOp::Xor, a, b);
        let corner = Circumstances { x, generation, wrap: [wrap; 2], ..Default::default() };
        check(modulo_states(&mut builder, mixed, 7), &mut rng, (20, 20), corner);
    }
}

#[test]
fn a_checkerboard_and_floats_of_one_sum_need_no_wide_lanes() {
    let mut builder = GraphBuilder::new(256);
    let [x, y, time] = [GraphNode::X, GraphNode::Y, GraphNode::Generation].map(|n| builder.add(n));
    let place = builder.binary(BinaryOp::Add, x, y);
    let (turn, two) = (builder.binary(BinaryOp::Add, place, time), builder.constant(2));
    let has_turn = builder.binary(BinaryOp::Remainder, turn, two);
    let sum = builder.add(GraphNode::Sum(shape(1, |_, _| 1)));
    let (float, factor) = (builder.unary(UnaryOp::ToFloat, sum), builder.float(0.11));
    let scaled = builder.binary(BinaryOp::FloatMultiply, float, factor);
    let (whole, own) =
        (builder.unary(UnaryOp::ToInt, scaled), builder.add(GraphNode::Cell(Offset::CENTER)));
    let next = builder.select(has_turn, whole, own);
    let graph = builder.finish(next);
    let stepper = GraphStepper::new(Arc::new(graph.clone()));
    assert!(stepper.program(0).steps.iter().all(|(step, _)| step.width < Width::U64));
    check(graph, &mut TestRng::for_fuzzing(1).0, (50, 4), Circumstances::default());
}

#[test]
fn a_shape_that_many_sums_use_is_not_copied_for_each() {
    let cells = shape(2, |x, y| 13 + x + 5 * y);
    let cells = cells.iter().map(|c| format!(",{},{},{}", c.offset.dx, c.offset.dy, c.weight));
    let mut text = format!("256 is,255 sum{}", String::from_iter(cells));
    for dx in 1..=10 {
        let last = 3 * dx - 2;
        text += &format!(" cell,{dx},3 add,1,{} xor,{last},{}", last + 1, last + 2);
    }
    let graph = Graph::from_text(&(text + " and,31,0")).unwrap();
    let specialized = specialize::specialized(&graph, Vicinity::ALL[0]);
    assert_eq!(specialized.nodes().iter().map(GraphNode::entries).sum::<usize>(), 25);
    check(graph, &mut TestRng::for_fuzzing(1).0, (20, 2), Circumstances::default());
}

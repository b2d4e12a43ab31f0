//! Turns a block rule's closure into a look-up table, by calling it for every block.

use rhai::Dynamic;

use super::cell::MAX_CALL_STEPS;
use super::prober::ProbeFailure;
use super::purity::Captures;
use super::trial::RuleTrial;
use crate::rule::Rule;
use crate::rule::graph::{BinaryOp, Graph, GraphBuilder, GraphNode, Sample};

/// So many states make 65,536 blocks.
const MAX_STATES: u16 = 16;
/// The most steps of Rhai for all the blocks together.
const MAX_TOTAL_STEPS: u64 = 10_000_000;

/// Finds a block rule that has few states, uses no chance and changes no captured variable.
pub fn probe_blocks(trial: RuleTrial) -> Result<Rule, ProbeFailure> {
    let RuleTrial { interpreter, purity, name, source, .. } = trial;
    if source.states > MAX_STATES {
        return Err(ProbeFailure::GaveUp);
    }
    purity.has_given_up.set(false);
    let (states, mut captures) = (i64::from(source.states), Captures::of(source.closure.curried()));
    let (mut table, mut total_steps) = (Vec::new(), 0);
    for index in 0..states.pow(4) {
        let block = [3, 2, 1, 0].map(|digit| index / states.pow(digit) % states);
        let argument = Dynamic::from_array(block.map(Dynamic::from).into());
        let call = || purity.watch(|| source.closure.call(interpreter, &mut [argument]));
        let (result, steps) = interpreter.watchdog.counting_own_steps(MAX_CALL_STEPS, call);
        total_steps += steps;
        captures.compare_if_cheap();
        if purity.has_given_up.take() || steps >= MAX_CALL_STEPS || total_steps > MAX_TOTAL_STEPS {
            return Err(ProbeFailure::GaveUp);
        }
        let situation = || {
            let [nw, ne, sw, se] = block.map(|state| state as u8);
            purity
                .failing_sample
                .set(Some(Sample::of_neighborhood([0, 0, 0, 0, nw, ne, 0, sw, se])));
            format!("\nThis is where the block is {block:?}.")
        };
        let next = result.map_err(|error| error.with_detail(&situation())).and_then(|value| {
            source.block_of(&value).map_err(|complaint| {
                source.closure.error(format!("the rule \"{name}\" {complaint}{}", situation()))
            })
        });
        table.push(next.map_err(ProbeFailure::Faulty)?);
    }
    if captures.compare() {
        captures.restore(None);
        return Err(ProbeFailure::GaveUp);
    }
    Ok(Rule::from_graph(name, graph_of(source.states, &table)))
}

/// `table` has the next block for each block, whose states are the digits of its index.
fn graph_of(states: u16, table: &[[u8; 4]]) -> Graph {
    let mut builder = GraphBuilder::new(states);
    let (base, [first, others @ ..]) = (builder.constant(states.into()), builder.block_cells());
    let index = others.into_iter().fold(first, |index, digit| {
        let shifted = builder.binary(BinaryOp::Multiply, index, base);
        builder.binary(BinaryOp::Add, shifted, digit)
    });
    let corners = [0, 1, 2, 3].map(|corner| {
        let table = table.iter().map(|block| block[corner].into()).collect();
        builder.add(GraphNode::Lookup { table, index })
    });
    let next = builder.own_corner(corners);
    builder.finish(next)
}

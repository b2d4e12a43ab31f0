//! Reads a closure as a graph, and trusts the graph only once it has been checked.
//!
//! Each error that Rhai could raise for some cell is proved impossible or shown with an example,
//! if either can be done. Then the graph must agree with the interpreter on random cells.

use super::purity::Captures;
use super::reader::{self, ClosureReading, Hazard, ReadFailure};
use super::trial::RuleTrial;
use crate::rule::graph::{
    BinaryOp, Graph, GraphBuilder, GraphNode, MAX_ENTRIES, MAX_NODES, MAX_SHAPE_ENTRIES, NodeId,
    Offset, Possibility,
};
use crate::script::embedding::exception::Exception;

/// So many hazards are settled one at a time, and any others all together.
const MAX_SEPARATE_HAZARDS: usize = 48;
/// In a large graph there are fewer, so that their number times its nodes stays below this.
const MAX_SETTLING_NODES: usize = 100_000;

/// A graph that does what its closure does.
pub struct CheckedGraph {
    pub graph: Graph,
    /// The first error that was neither ruled out nor found. A cell that meets one keeps its state.
    pub unsettled: Option<Exception>,
}

/// Why a closure has no graph.
pub enum GraphFailure {
    /// The interpreter fails for some cell, with this error.
    Faulty(Exception),
    /// The closure may be right, but it could not be read.
    Unread(ReadFailure),
}

/// Reads and checks a closure. It prints nothing, and leaves captured variables as they were.
pub fn checked_graph(trial: RuleTrial) -> Result<CheckedGraph, GraphFailure> {
    let mut captures = Captures::of(trial.source.closure.curried());
    trial.purity.is_checking.set(true);
    let result = read(trial).and_then(|reading| {
        captures.compare();
        let checked = settle_hazards(trial, reading)?;
        compare_with_interpreter(trial, &checked.graph).map(|()| checked)
    });
    trial.purity.is_checking.set(false);
    if !captures.compare() {
        return result;
    }
    captures.restore(None);
    Err(cannot_follow(trial, "must not change a captured variable; use a variable of its own"))
}

fn cannot_follow(trial: RuleTrial, complaint: &str) -> GraphFailure {
    let error = trial.source.closure.error(format!("the rule \"{}\" {complaint}", trial.name));
    GraphFailure::Unread(ReadFailure::CannotFollow(error))
}

fn read(trial: RuleTrial) -> Result<ClosureReading, GraphFailure> {
    let mut outcome = None;
    let watched = trial.purity.watch(|| {
        outcome = Some(reader::read(trial.interpreter, trial.bases, trial.source));
        Ok(())
    });
    match (outcome, watched) {
        (Some(Err(failure)), _) => Err(GraphFailure::Unread(failure)),
        (_, Err(violation)) => Err(GraphFailure::Unread(ReadFailure::Script(violation))),
        (Some(Ok(reading)), _) if !trial.purity.is_seeded() => Ok(reading),
        _ => Err(cannot_follow(trial, "cannot call seedRandom; choose a seed with setGameSeed")),
    }
}

/// Finishes the graph, unless some cell is found for which the closure fails.
fn settle_hazards(trial: RuleTrial, reading: ClosureReading) -> Result<CheckedGraph, GraphFailure> {
    let ClosureReading { mut builder, next, mut hazards, warning } = reading;
    trial.purity.warning.set(trial.purity.warning.take().or(warning));
    finish(trial, &mut builder, next)?;
    hazards.retain(|hazard| builder.range(hazard.condition).single() != Some(0));
    let separate = MAX_SEPARATE_HAZARDS.min(MAX_SETTLING_NODES / builder.len().max(1));
    let (separate, others) = hazards.split_at(hazards.len().min(separate));
    let mut unsettled = Vec::new();
    for group in separate.chunks(1).chain([others]) {
        let Some(first) = group.first() else { continue };
        let condition = any_of(&mut builder, group);
        match builder.can_hold(condition) {
            Possibility::Never => {}
            Possibility::Unknown => unsettled.extend(group),
            Possibility::Example(sample) => {
                let holding = builder.first_holding(group.iter().map(|it| it.condition), &sample);
                let hazard = holding.map_or(first, |index| &group[index]);
                if let Some(error) = trial.run(sample).err().filter(|error| !error.is_stop()) {
                    return Err(GraphFailure::Faulty(error));
                }
                // The hazard is not one of Rhai's errors, but a limit such as that on a loop.
                let error = hazard.location.error(&hazard.message);
                return Err(GraphFailure::Unread(ReadFailure::CannotFollow(error)));
            }
        }
    }
    let fails = any_of(&mut builder, unsettled.iter().copied());
    let state = builder.add(GraphNode::Cell(Offset::CENTER));
    let next = builder.select(fails, state, next);
    let unsettled = unsettled.first().map(|hazard| hazard.location.error(&hazard.message));
    Ok(CheckedGraph { graph: finish(trial, &mut builder, next)?, unsettled })
}

/// The graph whose result is `next`, unless it is too large for a session to hold.
fn finish(
    trial: RuleTrial,
    builder: &mut GraphBuilder,
    next: NodeId,
) -> Result<Graph, GraphFailure> {
    let graph = builder.finish(next);
    let nodes = graph.nodes().len();
    let entries: usize = graph.nodes().iter().map(GraphNode::entries).sum();
    let shape_entries: usize = graph.nodes().iter().map(GraphNode::shape_entries).sum();
    let cause = if nodes > MAX_NODES {
        format!(
            "it takes {nodes} operations for a cell, and the limit is {MAX_NODES}. Use shorter \
             loops, or count and sum over a shape"
        )
    } else if shape_entries > MAX_SHAPE_ENTRIES {
        format!(
            "its shapes have {shape_entries} cells in all, and the limit is {MAX_SHAPE_ENTRIES}. \
             Count and sum over fewer or smaller ones"
        )
    } else if entries > MAX_ENTRIES {
        format!(
            "its look-up tables and shapes have {entries} entries in all, and the limit is \
             {MAX_ENTRIES}. Use fewer or smaller ones"
        )
    } else {
        return Ok(graph);
    };
    let message = format!("the rule \"{}\" is too large: {cause}", trial.name);
    Err(GraphFailure::Unread(ReadFailure::PastLimit(trial.source.closure.error(message))))
}

/// A node that is not 0 where any of the hazards holds.
fn any_of<'a>(builder: &mut GraphBuilder, hazards: impl IntoIterator<Item = &'a Hazard>) -> NodeId {
    let conditions = hazards.into_iter().map(|hazard| hazard.condition);
    let any = conditions.reduce(|any, condition| builder.binary(BinaryOp::Or, any, condition));
    any.unwrap_or_else(|| builder.constant(0))
}

fn compare_with_interpreter(trial: RuleTrial, graph: &Graph) -> Result<(), GraphFailure> {
    let Some(tried) = trial.find_disagreement(graph).map_err(GraphFailure::Faulty)? else {
        return Ok(());
    };
    let complaint = format!(
        "is refused, since foxlife's compiled form of it does not give {} as the closure does. \
         That is a fault in foxlife; try writing the closure another way{}",
        tried.next,
        tried.cell.situation(trial.source.form)
    );
    Err(cannot_follow(trial, &complaint))
}

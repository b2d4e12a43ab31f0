//! Reads a rule's closure into an expression graph, by partial evaluation of its syntax tree.
//!
//! What does not depend on the cell is computed at once, by Rhai. What does becomes a node: both
//! arms of an `if` are read and their effects merged, loops are unrolled, and calls are inlined.
//! A function with no node of its own is called on each possible argument, to make a table.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

mod arithmetic;
mod arrays;
mod callbacks;
mod calls;
mod cell;
mod chains;
mod chance;
mod control;
mod expressions;
mod floats;
mod indexing;
mod loops;
mod merging;
mod natives;
mod outcome;
mod sorting;
mod state;
mod statements;
mod statistics;
mod switch;
mod tabulation;
mod value;

pub use self::outcome::{ClosureReading, Hazard, ReadFailure};
use self::state::{ClosureReader, Evaluated, reached};
use self::value::Partial;
use super::base_rules::BaseRules;
use super::closure::{ClosureForm, RuleClosure};
use crate::rule::graph::{BinaryOp, GraphNode, NodeId, Offset};
use crate::script::embedding::interpreter::Interpreter;

/// Reads a closure. Call it in the phase of compiling a rule.
pub fn read(
    interpreter: &Interpreter,
    bases: &BaseRules,
    source: &RuleClosure,
) -> Result<ClosureReading, ReadFailure> {
    let Some(unit) = source.closure.owner() else {
        let error = source.closure.error("write this rule as a closure".into());
        return Err(ReadFailure::CannotFollow(error));
    };
    let mut reader = ClosureReader::new(interpreter, bases, source, unit);
    let next = reached(reader.next_state())?.unwrap_or(reader.no);
    let ClosureReader { builder, hazards, warning, .. } = reader;
    Ok(ClosureReading { builder, next, hazards, warning })
}

impl ClosureReader<'_> {
    fn next_state(&mut self) -> Evaluated<NodeId> {
        let arguments = match self.source.form {
            ClosureForm::Cell => vec![Partial::Cell],
            ClosureForm::Counted => {
                let alive = self.builder.add(GraphNode::Cell(Offset::CENTER));
                vec![Partial::Bool(alive), self.cell_property("neighbors")?]
            }
            ClosureForm::Block => {
                vec![Partial::array(self.builder.block_cells().map(Partial::Int))]
            }
        };
        let closure = self.partial(self.source.closure.function().clone().into());
        let result = self.call_value(&closure, None, arguments)?.value;
        self.place = self.definition();
        if self.source.form != ClosureForm::Block {
            return self.state_of(&result);
        }
        let block = self.each_option(&result, &mut |reader, block| {
            const MISTAKE: &str = "the rule must give an array of four states";
            let Partial::Array(items) = block else { return reader.raise(MISTAKE) };
            let (length, four) = (reader.length(items), reader.builder.constant(4));
            let is_four = reader.builder.binary(BinaryOp::Equal, length, four);
            reader.require(is_four, MISTAKE)?;
            let corners = (0..4).map(|corner| reader.index(block, &Partial::known(corner)));
            Ok(Partial::array(corners.collect::<Evaluated<Vec<_>>>()?))
        })?;
        let mut corners = [self.no; 4];
        for (index, corner) in (0..).zip(&mut corners) {
            let value = self.index(&block, &Partial::known(index))?;
            *corner = self.state_of(&value)?;
        }
        Ok(self.builder.own_corner(corners))
    }

    /// What the closure gave, which must be a state.
    fn state_of(&mut self, result: &Partial) -> Evaluated<NodeId> {
        let states = i64::from(self.source.states);
        let mistake = format!("the rule {}", self.source.must_give_state());
        let state = self.each_option(result, &mut |reader, value| {
            let truth = reader.as_bool(value).filter(|_| states == 2);
            match truth.or_else(|| reader.as_int(value)) {
                Some(state) => Ok(reader.int(state)),
                None => reader.raise(&mistake),
            }
        })?;
        let state = self.integer(&state)?;
        let is_state = self.is_within(state, 0, states - 1);
        self.require(is_state, &mistake)?;
        Ok(state)
    }
}

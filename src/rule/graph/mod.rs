//! A rule as an expression graph: the form into which any script's rule is compiled.
//!
//! A graph is a list of [`GraphNode`]s, each of which computes a number from earlier ones. The last is
//! the cell's next state. There are no branches or loops: both arms of an `if` are computed, and
//! [`GraphNode::Select`] takes one. So an engine can apply each node to a whole row of cells at once.
//!
//! Every operation gives a value for every input, so no graph can fail as it runs. What would be
//! an error in Rhai, such as a division by zero, is found when the rule is compiled.

mod builder;
mod chance;
mod circumstances;
mod classes;
mod compiled;
mod coverage;
mod float_bounds;
mod inference;
mod node;
mod operator;
mod periods;
mod proof;
mod range;
mod rewriting;
mod sample;
#[cfg(test)]
pub mod samples;
mod simplify;
#[cfg(test)]
mod tests;
mod text;
#[cfg(test)]
mod text_tests;

pub use builder::GraphBuilder;
pub use chance::{Seed, draw};
pub use circumstances::{BoardFact, Circumstances};
pub use compiled::Graph;
pub use coverage::BranchCoverage;
pub use node::{
    GraphNode, MAX_ENTRIES, MAX_NODES, MAX_REACH, MAX_SHAPE_ENTRIES, NodeId, Offset, Weighted,
};
pub use operator::{BinaryOp, UnaryOp};
pub use proof::Possibility;
pub use range::ValueRange;
pub use sample::Sample;

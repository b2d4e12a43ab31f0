//! Runs a rule's expression graph on many cells at once.
//!
//! The graph becomes a program for a small vector machine. A register of that machine holds one
//! value, called a lane, for each of a batch of about two thousand cells. An instruction is one
//! plain loop over a batch, which the compiler vectorizes. So the cost of deciding what to do next
//! is shared by the whole batch, and the registers stay in the processor's fastest cache.
//!
//! What an instruction costs follows from the width of its lanes, which is 8, 16, 32 or 64 bits.
//! Most of the work here goes into keeping them narrow:
//!
//! 1. `specialize` rewrites the graph for the place and time at hand, and replaces what is slow.
//! 2. `width` finds how many bits of each node matter.
//! 3. `lowering` and `arithmetic` turn nodes into instructions, and `shape` plans the sums.
//! 4. `allocation` lets instructions share registers.
//! 5. `execute` runs them, with the loops in `loops`.

mod allocation;
mod arithmetic;
mod batch;
mod execute;
mod instruction;
mod loops;
mod lowering;
mod shape;
mod specialize;
#[cfg(test)]
mod tests;
mod width;

use std::sync::{Arc, OnceLock};

use self::execute::Execution;
use self::instruction::Program;
use self::specialize::Vicinity;
use super::{InstructionSet, Patch};
use crate::rule::graph::Graph;

/// A graph, with the programs that have been made of it so far.
#[derive(Debug)]
pub struct GraphStepper {
    graph: Arc<Graph>,
    reach: usize,
    /// One for each of [`Vicinity::ALL`].
    programs: [OnceLock<Program>; Vicinity::ALL.len()],
}

impl GraphStepper {
    pub fn new(graph: Arc<Graph>) -> Self {
        Self { reach: graph.reach() as usize, graph, programs: Default::default() }
    }

    /// How far a cell sees.
    pub fn reach(&self) -> usize {
        self.reach
    }

    /// Roughly how many processor cycles a cell takes.
    pub fn cost(&self) -> usize {
        self.program(0).cycles_for_a_cell()
    }

    /// Writes the patch's next generation to its target.
    pub fn step(&self, instructions: InstructionSet, patch: Patch) {
        let program = self.program(Vicinity::index_for(&patch));
        let is_block = self.graph.is_block();
        instructions.run(Execution { program, reach: self.reach, is_block, patch });
    }

    fn program(&self, vicinity: usize) -> &Program {
        self.programs[vicinity].get_or_init(|| {
            let graph = specialize::specialized(&self.graph, Vicinity::ALL[vicinity]);
            let (instructions, result) = lowering::lower(&graph);
            allocation::allocate(instructions, result)
        })
    }
}

//! Notes which arms of a graph's choices have decided a result, as a test's branch coverage does.

use super::compiled::{Graph, evaluate};
use super::node::GraphNode;
use super::sample::Sample;

/// The arms of a graph that some samples have taken.
pub struct BranchCoverage<'a> {
    graph: &'a Graph,
    /// For each node that is a choice, whether `then` has been taken, and whether `otherwise` has.
    taken: Vec<[bool; 2]>,
}

impl<'a> BranchCoverage<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, taken: vec![[false; 2]; graph.nodes().len()] }
    }

    /// Adds a sample, and returns whether it takes a new arm. A choice does not count if it lies
    /// within an arm that the sample does not take.
    pub fn add(&mut self, sample: &Sample) -> bool {
        let nodes = self.graph.nodes();
        let values = evaluate(nodes, self.graph.is_block(), sample, &sample.circumstances);
        let (mut is_used, mut is_new) = (vec![false; nodes.len()], false);
        is_used[self.graph.result().index()] = true;
        for (index, node) in nodes.iter().enumerate().rev() {
            match *node {
                _ if !is_used[index] => {}
                GraphNode::Select { condition, then, otherwise } => {
                    let arm = usize::from(values[condition.index()] == 0);
                    is_new |= !std::mem::replace(&mut self.taken[index][arm], true);
                    is_used[condition.index()] = true;
                    is_used[[then, otherwise][arm].index()] = true;
                }
                _ => node.operands().for_each(|operand| is_used[operand.index()] = true),
            }
        }
        is_new
    }
}

#[cfg(test)]
mod tests {
    use super::super::{GraphBuilder, Offset};
    use super::*;

    #[test]
    fn a_choice_counts_only_within_an_arm_that_is_taken() {
        let mut builder = GraphBuilder::new(9);
        let [west, own, east] =
            [-1, 0, 1].map(|dx| builder.add(GraphNode::Cell(Offset { dx, dy: 0 })));
        let [five, seven] = [5, 7].map(|state| builder.constant(state));
        let inner = builder.select(east, west, five);
        let next = builder.select(own, inner, seven);
        let graph = builder.finish(next);
        let mut coverage = BranchCoverage::new(&graph);
        let are_new = [(0, 0), (0, 1), (1, 1), (2, 2), (1, 0)].map(|(own, east)| {
            coverage.add(&Sample::of_neighborhood([0, 0, 0, 0, own, east, 0, 0, 0]))
        });
        assert_eq!(are_new, [true, false, true, false, true]);
    }
}

//! Sorts the states of each site into classes that a graph cannot tell apart.
//!
//! A rule with many states seldom cares exactly which one a neighbor is in: it asks whether that is
//! alive, say, or points this way. The nodes that depend on one site alone are those questions.
//! Only some of their answers go on to meet other sites, and states that give the same such answers
//! form a class. Neighborhoods whose sites are in the same classes have the same next state.

use rustc_hash::FxHashMap;

use super::circumstances::Circumstances;
use super::compiled::{Graph, evaluate};
use super::node::{GraphNode, NodeId, Offset};
use crate::rule::Site;

/// The set of all sites, as the sum of their [`Site::bit`]s.
const ALL_SITES: u16 = (1 << 9) - 1;

/// Something that a graph learns about a site.
#[derive(Clone, Copy)]
enum Observation {
    State,
    IsState(i64),
    /// The value of a node that depends on no other site.
    Value(NodeId),
}

fn site_of(Offset { dx, dy }: Offset) -> Site {
    Site::ALL[(dy.clamp(-1, 1) * 3 + dx.clamp(-1, 1) + 4) as usize]
}

impl Graph {
    /// For each site, the class of each state. Classes are numbered from 0, without gaps. The graph
    /// must depend on nothing but the states of the 3x3 neighborhood.
    pub fn state_classes(&self) -> [Vec<u8>; 9] {
        let values_among =
            |state| evaluate(self.nodes(), false, &[state as u8; 9], &Circumstances::default());
        let observations = self.observations();
        let mut class_of_answers: [FxHashMap<Vec<i64>, u8>; 9] = Default::default();
        let mut classes: [Vec<u8>; 9] = Default::default();
        for state in 0..i64::from(self.states()) {
            let values = values_among(state);
            for (site, known) in class_of_answers.iter_mut().enumerate() {
                let answers = observations[site].iter().map(|observation| match *observation {
                    Observation::State => state,
                    Observation::IsState(counted) => (state == counted).into(),
                    Observation::Value(id) => values[id.index()],
                });
                let new_class = known.len() as u8;
                classes[site].push(*known.entry(answers.collect()).or_insert(new_class));
            }
        }
        classes
    }

    /// For each site, all that the result can learn about it.
    fn observations(&self) -> [Vec<Observation>; 9] {
        let mut observations: [Vec<Observation>; 9] = Default::default();
        let mut observe = |sites: u16, observation| {
            let chosen = Site::ALL.into_iter().filter(|site| sites & site.bit() != 0);
            chosen.for_each(|site| observations[site as usize].push(observation));
        };
        // The sites on which each node depends.
        let mut inputs: Vec<u16> = Vec::with_capacity(self.nodes().len());
        for node in self.nodes() {
            let sites = match node {
                GraphNode::Cell(offset) => site_of(*offset).bit(),
                GraphNode::CellAt { .. } => {
                    observe(ALL_SITES, Observation::State);
                    ALL_SITES
                }
                GraphNode::Sum(shape) | GraphNode::Count { shape, .. } => {
                    let counted = node.operands().find_map(|state| self.range(state).single());
                    let observation = counted.map_or(Observation::State, Observation::IsState);
                    shape.iter().for_each(|cell| observe(site_of(cell.offset).bit(), observation));
                    ALL_SITES
                }
                _ => node.operands().fold(0, |sites, operand| sites | inputs[operand.index()]),
            };
            for operand in node.operands().filter(|_| sites.count_ones() > 1) {
                if inputs[operand.index()].count_ones() == 1 {
                    observe(inputs[operand.index()], Observation::Value(operand));
                }
            }
            inputs.push(sites);
        }
        if inputs[self.result().index()].count_ones() == 1 {
            observe(inputs[self.result().index()], Observation::Value(self.result()));
        }
        observations
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples::random_graph;
    use super::super::{BinaryOp, GraphBuilder};
    use super::*;
    use crate::sys::test_rng::TestRng;

    #[test]
    fn a_site_has_a_class_for_each_answer_that_the_graph_gets_from_it() {
        let mut builder = GraphBuilder::new(6);
        let [own, east] = [0, 1].map(|dx| builder.add(GraphNode::Cell(Offset { dx, dy: 0 })));
        let four = builder.constant(4);
        let is_four = builder.binary(BinaryOp::Equal, east, four);
        let next = builder.binary(BinaryOp::Xor, own, is_four);
        let classes = builder.finish(next).state_classes();
        assert_eq!(classes[Site::Center as usize], [0, 1, 2, 3, 4, 5]);
        assert_eq!(classes[Site::East as usize], [0, 0, 0, 0, 1, 0]);
        assert_eq!(classes[Site::West as usize], [0; 6]);
    }

    #[test]
    fn states_of_one_class_give_the_same_next_state() {
        let mut exchanges = 0;
        for seed in 0..600 {
            let mut rng = TestRng(seed);
            let states = rng.pick(&[3, 9, 256]);
            let graph = random_graph(&mut rng, states, 1);
            if !graph.sees_only_neighborhood() {
                continue;
            }
            let classes = graph.state_classes();
            for _ in 0..20 {
                let cells = [(); 9].map(|()| rng.below(states.into()) as u8);
                let alike: [u8; 9] = std::array::from_fn(|site| {
                    let class = classes[site][usize::from(cells[site])];
                    classes[site].iter().position(|&other| other == class).unwrap() as u8
                });
                exchanges += usize::from(alike != cells);
                let next = |cells| graph.next(cells, &Circumstances::default());
                assert_eq!(next(&cells), next(&alike), "seed {seed}");
            }
        }
        assert!(exchanges > 1000, "{exchanges}");
    }
}

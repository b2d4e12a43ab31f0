//! A graph's table, filled in as its neighborhoods turn up.
//!
//! A machine in 29 states could show twenty million neighborhoods, so its whole table would take
//! far longer to build than most runs do. But it shows only a few thousand, and fewer still once
//! each state is replaced by its class. Each of those is computed once, from the graph.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::rule::Neighborhood;
use crate::rule::graph::{Circumstances, Graph};

/// A graph that tells more neighborhoods apart than this may never show the same one twice.
const MAX_CASES: u32 = 1 << 26;
/// All is forgotten at so many entries, which take about a megabyte.
const MAX_ENTRIES: usize = 100_000;

/// A graph, and the next states that it has given. A clone goes on to learn by itself.
#[derive(Clone)]
pub struct LazyTable {
    graph: Arc<Graph>,
    /// For each site and state, its share of a key. A key has a digit for the class of each site.
    digits: Arc<[[u32; 256]; 9]>,
    known: FxHashMap<u32, u8>,
}

impl LazyTable {
    /// `None` if the graph sees more than the nine states, or tells too many cases apart.
    pub fn new(graph: &Arc<Graph>) -> Option<Self> {
        let classes = graph.sees_only_neighborhood().then(|| graph.state_classes())?;
        let (mut digits, mut cases) = ([[0; 256]; 9], 1u32);
        for (digits, classes) in digits.iter_mut().zip(classes) {
            let (place_value, count) = (cases, u32::from(*classes.iter().max()?) + 1);
            cases = cases.checked_mul(count).filter(|&cases| cases <= MAX_CASES)?;
            for (digit, class) in digits.iter_mut().zip(classes) {
                *digit = u32::from(class) * place_value;
            }
        }
        Some(Self { graph: graph.clone(), digits: digits.into(), known: FxHashMap::default() })
    }

    /// The center's next state.
    #[inline(always)]
    pub fn next(&mut self, cells: &Neighborhood) -> u8 {
        let digits = self.digits.iter().zip(cells);
        let key = digits.map(|(digits, &state)| digits[usize::from(state)]).sum();
        match self.known.get(&key) {
            Some(&next) => next,
            None => self.learn(key, *cells),
        }
    }

    #[cold]
    fn learn(&mut self, key: u32, cells: Neighborhood) -> u8 {
        if self.known.len() == MAX_ENTRIES {
            self.known.clear();
        }
        let next = self.graph.next(&cells, &Circumstances::default());
        self.known.insert(key, next);
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::graph::samples::random_graph;
    use crate::sys::test_rng::TestRng;

    #[test]
    fn what_is_remembered_is_what_the_graph_gives() {
        let (mut asked, mut learned) = (0, 0);
        for seed in 0..300 {
            let mut rng = TestRng(seed);
            let states = rng.pick(&[3, 6, 40, 256]);
            let graph = Arc::new(random_graph(&mut rng, states, 1));
            let Some(mut table) = LazyTable::new(&graph) else { continue };
            for _ in 0..200 {
                let cells = [(); 9].map(|()| rng.below(states.into()) as u8);
                let expected = graph.next(&cells, &Circumstances::default());
                assert_eq!(table.next(&cells), expected, "seed {seed}");
            }
            (asked, learned) = (asked + 200, learned + table.known.len());
        }
        assert!(learned > 1000 && asked > learned + 1000, "{learned} of {asked}");
    }
}

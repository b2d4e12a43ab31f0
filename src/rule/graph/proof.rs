//! Decides whether a condition in a graph can ever hold, such as a divisor's being zero.

use rand_xoshiro::Xoshiro256StarStar;
use rand_xoshiro::rand_core::SeedableRng;

use super::builder::GraphBuilder;
use super::node::NodeId;
use super::sample::Sample;

/// How many random samples are tried.
const SAMPLES: usize = 200;

/// Whether a condition can hold.
pub enum Possibility {
    Never,
    /// It holds for this cell.
    Example(Sample),
    /// Neither a proof nor an example was found.
    Unknown,
}

impl GraphBuilder {
    /// Whether there is a cell for which a node is not 0.
    pub fn can_hold(&mut self, condition: NodeId) -> Possibility {
        if self.range(condition).single() == Some(0) {
            return Possibility::Never;
        }
        let is_zero = self.not(condition);
        let (graph, mut rng) = (self.finish(is_zero), Xoshiro256StarStar::seed_from_u64(0));
        let mut samples = (0..SAMPLES).map(|_| Sample::random(graph.states(), &mut rng));
        let example = samples.find(|sample| graph.next(sample, &sample.circumstances) == 0);
        example.map_or(Possibility::Unknown, Possibility::Example)
    }
}

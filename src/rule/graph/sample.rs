//! Made-up surroundings of one cell, on which a rule can be tried.

use rand_xoshiro::rand_core::Rng;

use super::chance::Seed;
use super::circumstances::Circumstances;
use super::node::MAX_REACH;
use crate::rule::{Neighborhood, Surroundings};

const SIDE: usize = 2 * MAX_REACH as usize + 1;

/// Everything that any rule can ask about one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The states in reading order, with the cell itself in the middle.
    pub states: Box<[[u8; SIDE]; SIDE]>,
    pub circumstances: Circumstances,
}

impl Sample {
    /// The sample whose state at each offset from the cell is `state_at(dx, dy)`.
    pub fn with_states(circumstances: Circumstances, state_at: impl Fn(i64, i64) -> u8) -> Self {
        let offset = |index: usize| index as i64 - MAX_REACH;
        let row = |row| std::array::from_fn(|column| state_at(offset(column), offset(row)));
        Self { states: Box::new(std::array::from_fn(row)), circumstances }
    }

    /// A cell at the origin in generation 0, with nothing alive beyond its neighbors.
    pub fn of_neighborhood(cells: Neighborhood) -> Self {
        Self::with_states(Circumstances::default(), |dx, dy| match dx.abs().max(dy.abs()) {
            ..=1 => cells[(3 * dy + dx + 4) as usize],
            _ => 0,
        })
    }

    /// A random sample for a rule with so many states. Two states are favored, in a random
    /// proportion, so that high and low counts both turn up.
    pub fn random(states: u16, rng: &mut impl Rng) -> Self {
        let empty = Box::new([[0; SIDE]; SIDE]);
        let mut sample = Self { states: empty, circumstances: Circumstances::default() };
        sample.redraw(states, MAX_REACH as u32, rng);
        sample
    }

    /// Draws the circumstances afresh, and the states within `reach` of the cell, as
    /// [`Sample::random`] does.
    pub fn redraw(&mut self, states: u16, reach: u32, rng: &mut impl Rng) {
        let mut below = |limit: u64| (u64::from(rng.next_u32()) * limit) >> 32;
        let states = u64::from(states);
        let favored = [(); 2].map(|()| [0, 1, states - 1, below(states)][below(4) as usize]);
        let (first_share, mixed_share) = (below(17), [0, 0, 4, 16][below(4) as usize]);
        let mut state = || match below(16) < mixed_share {
            true => below(states) as u8,
            false => favored[usize::from(below(16) >= first_share)] as u8,
        };
        let margin = (MAX_REACH as usize).saturating_sub(reach as usize);
        for row in &mut self.states[margin..SIDE - margin] {
            row[margin..SIDE - margin].fill_with(&mut state);
        }
        let span = [4, 100, 100_000][below(3) as usize];
        let [x, y] = [(); 2].map(|()| below(2 * span) as i64 - span as i64);
        let generation = below(span) as i64;
        let seed = Seed::of(&below(1 << 32).to_string());
        // The board reaches a little beyond the cell. A side with a negative coordinate is endless,
        // and one that wraps is even, as blocks need.
        let size = [x, y].map(|at| u32::try_from(at).map_or(0, |at| (at + 2 + at % 5) & !1));
        let wraps = (x ^ y) & 2 != 0;
        let wrap = size.map(|side| (wraps && side > 0).then_some(side.into()));
        self.circumstances = Circumstances { x, y, generation, seed, wrap, size };
    }
}

impl Surroundings for Sample {
    fn state_at(&self, dx: i64, dy: i64) -> u8 {
        self.states[(dy + MAX_REACH) as usize][(dx + MAX_REACH) as usize]
    }
}

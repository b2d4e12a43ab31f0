//! Steps 32x32 windows of cells: the base case of HashLife, and a visit to a tile.
//!
//! A window knows nothing of what lies around it, so each generation spoils one more ring of its
//! cells, and the caller keeps only the middle. One bit plane of a window is four vectors: row y
//! is lane y / 4 of vector y % 4. The rows above and below a vector are then simply the vectors
//! before and after it, and only the first and last need a shuffle.
//!
//! ```text
//!             lane 0   lane 1   ...   lane 7      A lane is one row of 32 cells,
//! vector 0    row 0    row 4          row 28      with its leftmost cell in the
//! vector 1    row 1    row 5          row 29      lowest bit.
//! vector 2    row 2    row 6          row 30
//! vector 3    row 3    row 7          row 31
//! ```

mod by_bytes;
mod memo;
mod sliced;
mod sparse;
mod two_state;

use std::sync::Arc;

pub use by_bytes::refusal_of_graph;
pub use memo::{Memo, mix};
use sliced::{ConwayKernel, SlicedKernel};
pub use two_state::{ByShuffles, TwoStateStep};

use super::kernel::{
    ByteRule, CompiledRule, InstructionSet, Lanes, Registers, Stepper, Vector, planes_for,
};
use super::{EngineError, EngineKind};
use crate::pattern::Point;
use crate::rule::graph::Circumstances;
use crate::rule::{Family, Rule, Table};

/// The width and height of a window, in cells.
pub const SIDE: usize = 32;
/// The bit planes that hold the most states a rule can have, which is 256.
pub const MAX_PLANES: usize = 8;

/// Past this cost of a table's circuit, it is quicker to look up only the cells that may change.
const MAX_CIRCUIT_COST: usize = 250;

/// One bit plane of a 32x32 window, in memory. Row y is lane y / 4 of vector y % 4.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Square(pub [Lanes; 4]);

impl Square {
    pub fn row(&self, y: usize) -> u32 {
        self.0[y % 4].u32_at(y / 4)
    }

    /// Flips the cells of row `y` that `bits` marks.
    pub fn flip(&mut self, y: usize, bits: u32) {
        self.0[y % 4].0[y / 8] ^= u64::from(bits) << ((y & 4) * 8);
    }

    #[inline(always)]
    pub fn load<V: Vector>(&self) -> [V; 4] {
        [V::load(&self.0[0]), V::load(&self.0[1]), V::load(&self.0[2]), V::load(&self.0[3])]
    }

    #[inline(always)]
    pub fn of<V: Vector>(rows: [V; 4]) -> Self {
        Self([rows[0].lanes(), rows[1].lanes(), rows[2].lanes(), rows[3].lanes()])
    }
}

/// Where windows come from, and where they go once stepped. Mark the methods `#[inline(always)]`.
pub trait Windows {
    fn count(&self) -> usize;
    /// One bit plane of window `index`, with its margin filled in.
    fn gather<V: Vector>(&self, index: usize, plane: usize) -> [V; 4];
    /// Receives one bit plane of window `index`, after the step.
    fn accept<V: Vector>(&mut self, index: usize, plane: usize, rows: [V; 4]);
}

/// How the cells of a window are computed.
enum WindowMethod {
    /// All at once, by the steppers for even generations and for odd ones.
    Sliced([Stepper; 2]),
    /// One at a time, and only next to a change.
    Sparse(Table),
    /// At a byte a cell, for a graph.
    Bytes(ByteRule),
}

/// A rule, ready to step windows. A clone shares the rule, and has working space of its own.
#[derive(Clone)]
pub struct WindowRule {
    source: Rule,
    method: Arc<WindowMethod>,
    instructions: InstructionSet,
    planes: usize,
    alternates: bool,
    /// The parity of the coordinates of every window's top left cell, if the rule asks for it.
    parity: Point,
    registers: Registers,
}

impl WindowRule {
    /// Fails, with an error that names `engine`, if the rule cannot be stepped in windows.
    pub fn new(rule: &Rule, engine: EngineKind) -> Result<Self, EngineError> {
        let unsuited = |reason: &str| Err(EngineError::Unsuited { engine, reason: reason.into() });
        let method = match rule.family() {
            Family::LargerThanLife(_) => return unsuited(SEES_FAR),
            Family::Graph(_) if let Some(reason) = refusal_of_graph(rule) => {
                return unsuited(reason);
            }
            Family::Graph(_) => match CompiledRule::new(rule) {
                CompiledRule::Sliced(phases) => WindowMethod::Sliced(phases),
                CompiledRule::Bytes([rule, _]) => WindowMethod::Bytes(rule),
            },
            Family::Table(table) if table.next(&[0; 9]) != 0 => return unsuited(FROM_NOTHING),
            Family::Table(table) => match Stepper::phases_of_table(table, MAX_CIRCUIT_COST) {
                Some(phases) => WindowMethod::Sliced(phases),
                None => WindowMethod::Sparse(table.clone()),
            },
            Family::Generations { transitions, states } => {
                WindowMethod::Sliced(Stepper::phases(transitions, *states))
            }
        };
        Ok(Self {
            source: rule.clone(),
            method: Arc::new(method),
            instructions: InstructionSet::best(),
            planes: planes_for(rule.states()),
            alternates: rule.alternates() || rule.time_period() == Some(2),
            parity: Point::ORIGIN,
            registers: Registers::default(),
        })
    }

    #[cfg(test)]
    pub fn using(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    pub fn instructions(&self) -> InstructionSet {
        self.instructions
    }

    pub fn source(&self) -> &Rule {
        &self.source
    }

    /// Whether it computes all the cells of a window at once.
    pub fn is_sliced(&self) -> bool {
        matches!(*self.method, WindowMethod::Sliced(_))
    }

    /// Whether a step takes much longer than finding it in a [`Memo`].
    pub fn is_costly(&self) -> bool {
        !matches!(*self.method, WindowMethod::Sliced([Stepper::Life | Stepper::Counts(_), _]))
    }

    pub fn planes(&self) -> usize {
        self.planes
    }

    /// Whether odd generations obey another rule than even ones.
    pub fn alternates(&self) -> bool {
        self.alternates
    }

    /// Notes that windows start an even distance from `point`. Returns whether that changes their
    /// futures, so that any that were remembered are wrong.
    pub fn align_with(&mut self, point: Point) -> bool {
        let parity = Point::new(point.x & 1, point.y & 1);
        self.source.uses_place() && std::mem::replace(&mut self.parity, parity) != parity
    }

    /// Advances all the windows. `phase` is 1 if the first of the generations is odd.
    #[inline(always)]
    pub fn step(&mut self, windows: impl Windows, generations: u32, phase: usize) {
        let (instructions, planes) = (self.instructions, self.planes);
        match &*self.method {
            WindowMethod::Sliced([Stepper::Life, Stepper::Life]) => {
                instructions.run(ConwayKernel { windows, generations });
            }
            WindowMethod::Sliced(phases) => {
                let registers = &mut self.registers;
                let span = phase..phase + generations as usize;
                instructions.run(SlicedKernel {
                    windows,
                    phases,
                    span,
                    planes,
                    instructions,
                    registers,
                });
            }
            WindowMethod::Sparse(table) => {
                let step = &|planes: &mut [Square], count| sparse::step(table, planes, count);
                instructions.run(sparse::OneByOne { windows, step, generations, planes });
            }
            WindowMethod::Bytes(rule) => {
                let corner = Circumstances::default().at(self.parity).later(phase as u64);
                let step = &|planes: &mut [Square], count| {
                    by_bytes::step(rule, instructions, corner, planes, count);
                };
                instructions.run(sparse::OneByOne { windows, step, generations, planes });
            }
        }
    }
}

const SEES_FAR: &str = "the rule sees beyond the nearest neighbors";

/// The reason for refusing a rule that gives birth in empty space, which windows never look at.
pub const FROM_NOTHING: &str = "the rule makes cells out of nothing, so it needs the dense engine, on a finite board of ordinary size";

/// The indices of the set bits, the lowest first.
#[inline(always)]
pub fn set_bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

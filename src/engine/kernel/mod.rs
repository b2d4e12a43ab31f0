//! The inner loops that the engines share, free of any board's layout.
//!
//! Cells are bit-sliced: a [`Vector`] holds one bit of each of 256 cells, and a rule is boolean
//! logic on the vectors that hold those cells' neighbors. An engine decides which cell goes in
//! which bit. It writes its loop once, as a [`Kernel`], and [`InstructionSet::run`] runs the copy
//! that was compiled for this processor. [`Stepper::phases`] turns a rule into its fastest form.

mod bytes;
mod circuit;
mod dispatch;
mod fitting;
mod gates;
mod portable;
mod running_sums;
mod synthesis;
#[cfg(test)]
mod tests;
mod totalistic;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use bytes::{ByteRule, Patch};
pub use circuit::{BATCH, Circuit, Registers};
pub use dispatch::{InstructionSet, Kernel};
pub use totalistic::{CountMasks, Life, Pair, Sum, Totalistic};
pub use vector::{Bits, Lanes, Vector};

use crate::rule::{Counts, Family, Rule, Transitions};

/// A rule in the form that computes it fastest.
#[derive(Clone, Debug)]
pub enum Stepper {
    /// Conway's rule, which [`Life`] computes.
    Life,
    /// Any other two-state rule that only counts neighbors.
    Counts(Box<CountMasks>),
    /// Any other rule on the 3x3 neighborhood whose logic is small enough to bit-slice.
    Circuit(Circuit),
    /// Large tables and Larger than Life, at a byte a cell.
    Bytes(ByteRule),
}

impl Stepper {
    /// The step from an even generation, and from an odd one. They differ only under B0.
    pub fn phases(rule: &Rule) -> [Stepper; 2] {
        let both = |stepper: Stepper| [stepper.clone(), stepper];
        match rule.family() {
            Family::Generations { transitions, states } => match transitions.phases() {
                [even, odd] if even == odd => both(Self::binary(&even, *states)),
                phases => phases.map(|phase| Self::binary(&phase, *states)),
            },
            Family::Table(table) => both(
                synthesis::from_table(table)
                    .map_or_else(|| Self::Bytes(ByteRule::from_table(table)), Self::Circuit),
            ),
            Family::LargerThanLife(rule) => {
                rule.phases().map(|phase| Self::Bytes(ByteRule::from_larger(phase)))
            }
        }
    }

    fn binary(transitions: &Transitions, states: u16) -> Self {
        match (transitions.counts(), states) {
            (Some(Counts::LIFE), 2) => Self::Life,
            (Some(counts), 2) => Self::Counts(Box::new(CountMasks::new(counts))),
            _ => Self::Circuit(synthesis::from_transitions(transitions, states)),
        }
    }
}

/// How many bit planes are needed for a cell that has this many states.
pub fn planes_for(states: u16) -> usize {
    (states.max(2) - 1).ilog2() as usize + 1
}

//! The bottom of the recursion: the future of four leaves, computed from their cells.
//!
//! How large the leaves should be follows from the rule. Bit-sliced logic steps a 32x32 window in
//! less time than it takes to look up its parts. Where each cell is a look-up in a table, it pays
//! to go on remembering squares far below that.

use super::id::Id;
use super::lazy_table::LazyTable;
use super::leaf::{Leaf, LeafLayout};
use super::middles::Middles;
use super::quad_table::QuadTable;
use super::quads::QuadStepper;
use super::store::Store;
use crate::engine::window::WindowRule;
use crate::engine::{EngineError, EngineKind};
use crate::pattern::Point;
use crate::rule::{Family, Rule};

/// A rule, ready to step groups of four leaves. A clone has working space of its own.
#[derive(Clone)]
pub enum BaseCase {
    /// 32x32 cells at once, in leaves of [`LeafLayout::Planes`].
    Windows(WindowRule),
    /// 8x8 cells, by remembered 4x4 squares, in leaves of [`LeafLayout::Bytes`].
    Quads(QuadStepper),
}

impl From<WindowRule> for BaseCase {
    fn from(rule: WindowRule) -> Self {
        Self::Windows(rule)
    }
}

impl BaseCase {
    /// The one that suits the rule. Fails, with an error that names `engine`, if none can run it.
    pub fn new(rule: &Rule, engine: EngineKind) -> Result<Self, EngineError> {
        let table = match rule.family() {
            _ if rule.has_birth_from_nothing() => None,
            Family::Table(table) => Some(QuadTable::new(table)),
            Family::Graph(graph) => LazyTable::new(graph).map(QuadTable::Lazy),
            Family::Generations { .. } | Family::LargerThanLife(_) => None,
        };
        match table {
            Some(table) => Ok(Self::Quads(QuadStepper::new(table))),
            None => WindowRule::new(rule, engine).map(Self::Windows),
        }
    }

    /// Whether it looks cells up in a table, and so remembers even small squares.
    pub fn is_table(&self) -> bool {
        matches!(self, Self::Quads(_))
    }

    pub fn layout(&self) -> LeafLayout {
        match self {
            Self::Windows(rule) => LeafLayout::Planes(rule.planes()),
            Self::Quads(_) => LeafLayout::Bytes,
        }
    }

    /// Whether odd generations obey another rule than even ones.
    pub fn alternates(&self) -> bool {
        match self {
            Self::Windows(rule) => rule.alternates(),
            Self::Quads(_) => false,
        }
    }

    /// See [`WindowRule::align_with`].
    pub fn align_with(&mut self, point: Point) -> bool {
        match self {
            Self::Windows(rule) => rule.align_with(point),
            Self::Quads(_) => false,
        }
    }

    /// Writes the middle of each group of leaves to `results`, after at most half as many
    /// generations as a leaf is wide. `phase` is 1 if the first of them is odd.
    #[inline(always)]
    pub fn step(
        &mut self,
        store: &Store,
        groups: &[[Id; 4]],
        results: &mut [Leaf],
        generations: u32,
        phase: usize,
    ) {
        match self {
            Self::Windows(rule) => {
                rule.step(Middles { store, groups, results }, generations, phase);
            }
            Self::Quads(stepper) => {
                stepper.fit(store.budget);
                for (group, result) in groups.iter().zip(results) {
                    let leaves = group.map(|id| store.leaf(id)[0].bytes());
                    *result = Leaf::from_bytes(stepper.middle(leaves, generations));
                }
            }
        }
    }
}

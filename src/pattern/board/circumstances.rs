//! What a rule is told about a cell's place and time on a board.

use super::{Board, Edges};
use crate::pattern::{Count, Point};
use crate::rule::Rule;
use crate::rule::graph::Circumstances;

impl Board {
    /// The circumstances of the cell at the origin, when a seeded rule leaves `generation`.
    pub fn circumstances(&self, rule: &Rule, generation: &Count) -> Circumstances {
        let joined = |side: Option<u32>| side.filter(|_| self.edges != Edges::Dead).map(i64::from);
        let wrap = [joined(self.width), joined(self.height)];
        let size = [self.width, self.height].map(Option::unwrap_or_default);
        let start = Circumstances { seed: rule.seed(), wrap, size, ..Circumstances::default() };
        start.later(generation.iter_u64_digits().next().unwrap_or(0))
    }
}

impl Circumstances {
    /// Those of another cell in the same generation.
    pub fn at(self, Point { x, y }: Point) -> Self {
        Self { x, y, ..self }
    }

    /// Those of the same cell, so many generations on.
    pub fn later(self, generations: u64) -> Self {
        let generation = self.generation.wrapping_add_unsigned(generations);
        Self { generation: generation.rem_euclid(Self::GENERATION_MODULUS), ..self }
    }
}

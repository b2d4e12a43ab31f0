//! The board and the rule, as the historic algorithms see them.

use crate::pattern::{Board, Count, Edges, Point};
use crate::rule::graph::Circumstances;
use crate::rule::{Counts, Family, Rule, Transitions};

/// A cell's column and row.
pub type CellPosition = (usize, usize);

/// The way to each of the eight neighbors.
pub const DIRECTIONS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The board and the rule that a historic algorithm runs.
pub struct Simulation {
    pub width: usize,
    pub height: usize,
    pub rule: Rule,
    /// Those of the top left cell.
    pub circumstances: Circumstances,
    board: Board,
    transitions: Option<[Transitions; 2]>,
    counts: Option<[Counts; 2]>,
}

impl Simulation {
    /// `None` on an endless board.
    pub fn new(board: &Board, rule: &Rule) -> Option<Self> {
        let (width, height) = board.size()?;
        let transitions = match rule.family() {
            Family::Generations { transitions, .. } => Some(transitions.phases()),
            _ => None,
        };
        let counts = transitions.and_then(|[even, odd]| Some([even.counts()?, odd.counts()?]));
        Some(Self {
            width: width as usize,
            height: height as usize,
            rule: rule.clone(),
            circumstances: board.circumstances(rule, &Count::ZERO),
            board: *board,
            transitions,
            counts: counts.filter(|_| rule.states() == 2),
        })
    }

    pub fn set_generation(&mut self, generation: &Count) {
        self.circumstances = self.board.circumstances(&self.rule, generation);
    }

    /// The parity of the generation, on which a B0 rule's step depends.
    #[inline]
    pub fn phase(&self) -> usize {
        (self.circumstances.generation & 1) as usize
    }

    pub fn area(&self) -> usize {
        self.width.saturating_mul(self.height)
    }

    /// A cell's place in reading order.
    pub fn index(&self, (x, y): CellPosition) -> usize {
        y * self.width + x
    }

    pub fn position(&self, index: usize) -> CellPosition {
        (index % self.width, index / self.width)
    }

    /// The cell so far from this one, or `None` past a dead edge.
    #[inline]
    pub fn beside(&self, (x, y): CellPosition, (dx, dy): (i64, i64)) -> Option<CellPosition> {
        let (x, y) = (x as i64 + dx, y as i64 + dy);
        let (width, height) = (self.width as i64, self.height as i64);
        let cell = if (0..width).contains(&x) && (0..height).contains(&y) {
            Point::new(x, y)
        } else if self.board.edges == Edges::TORUS {
            Point::new(x.rem_euclid(width), y.rem_euclid(height))
        } else {
            self.board.resolve(Point::new(x, y))?
        };
        Some((cell.x as usize, cell.y as usize))
    }

    #[inline]
    pub fn neighbors(&self, cell: CellPosition) -> impl Iterator<Item = CellPosition> {
        DIRECTIONS.iter().filter_map(move |&direction| self.beside(cell, direction))
    }

    /// Whether [`Simulation::lives`] can speak for the rule.
    pub fn only_counts(&self) -> bool {
        self.counts.is_some()
    }

    /// Whether a cell with so many live neighbors is alive in the next generation.
    #[inline]
    pub fn lives(&self, is_alive: bool, neighbors: u8) -> bool {
        self.counts.is_some_and(|phases| {
            let Counts { birth, survival } = phases[self.phase()];
            (if is_alive { survival } else { birth }) >> neighbors & 1 == 1
        })
    }

    /// Whether the center of an arrangement of live cells is alive in the next generation.
    #[inline]
    pub fn lives_among(&self, arrangement: u16) -> bool {
        self.transitions.as_ref().is_some_and(|phases| phases[self.phase()].lives(arrangement))
    }
}

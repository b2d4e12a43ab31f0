//! The neighbor counts of the visible cells, and what will become of each.

use crate::pattern::{Picture, Point, Position, Viewport};
use crate::rule::{Question, Rule, Surroundings};

#[derive(Clone, Debug)]
pub struct Forecast {
    /// How many neighbors are in state 1.
    pub counts: Picture,
    /// The states in the next generation.
    pub next: Picture,
}

impl Forecast {
    /// `None` unless a pixel is one cell, and for a rule that counts or sees more than the eight
    /// neighbors.
    pub fn of(position: &Position, viewport: Viewport) -> Option<Forecast> {
        let Position { board, rule, generation, .. } = position;
        if viewport.scale > 0 || rule.counted_range().is_some() || rule.reach() > 1 {
            return None;
        }
        let cell_rule = &rule.cell_rules()[usize::from(generation.bit(0))];
        let circumstances = board.circumstances(&position.seeded_rule(), generation);
        let (mut counts, mut next) = (Vec::new(), Vec::new());
        for (x, y) in (0..viewport.height).flat_map(|y| (0..viewport.width).map(move |x| (x, y))) {
            let cell = CellOnBoard { position, center: viewport.origin.offset(x.into(), y.into()) };
            let nearest = cell.neighborhood();
            counts.push(Question::Count(1).answer(&nearest) as u8);
            let place = board.resolve(cell.center).unwrap_or(cell.center);
            next.push(cell_rule.next(&nearest, &circumstances.at(place)));
        }
        Some(Forecast {
            counts: Picture { viewport, pixels: counts },
            next: Picture { viewport, pixels: next },
        })
    }

    /// Why the cell at `point`, now in `state`, will do what it does.
    pub fn explain(&self, point: Point, state: u8, rule: &Rule) -> String {
        let (count, next) = (self.counts.get(point), self.next.get(point));
        let neighbors = format!("{count} neighbor{}", if count == 1 { "" } else { "s" });
        let counts = rule.life_like_counts().filter(|_| !rule.has_birth_from_nothing());
        let Some(counts) = counts else {
            return format!("State {state} with {neighbors} alive: {rule} makes it state {next}.");
        };
        counts.reason(state != 0, count)
    }
}

/// A cell of a game, whose neighbors may lie across the board's edges.
pub(super) struct CellOnBoard<'a> {
    pub position: &'a Position,
    pub center: Point,
}

impl Surroundings for CellOnBoard<'_> {
    fn state_at(&self, dx: i64, dy: i64) -> u8 {
        let Position { board, cells, .. } = self.position;
        board.resolve(self.center.offset(dx, dy)).map_or(0, |point| cells.get(point))
    }
}

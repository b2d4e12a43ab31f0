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
        let (birth, survival) = (listed(counts.birth), listed(counts.survival));
        match (state, next) {
            (0, 0) => format!("Dead with {neighbors}: stays dead, since a birth takes {birth}."),
            (0, _) => format!("Dead with {neighbors}: will be born, since a birth takes {birth}."),
            (_, 0) => {
                let cause = match (counts.survival >> count, counts.survival & ((1 << count) - 1)) {
                    (1.., 0) => " of loneliness",
                    (0, 1..) => " of overcrowding",
                    _ => "",
                };
                format!("Alive with {neighbors}: will die{cause}, since survival takes {survival}.")
            }
            _ => format!("Alive with {neighbors}: survives, since survival takes {survival}."),
        }
    }
}

/// A cell of a game, whose neighbors may lie across the board's edges.
struct CellOnBoard<'a> {
    position: &'a Position,
    center: Point,
}

impl Surroundings for CellOnBoard<'_> {
    fn state_at(&self, dx: i64, dy: i64) -> u8 {
        let Position { board, cells, .. } = self.position;
        board.resolve(self.center.offset(dx, dy)).map_or(0, |point| cells.get(point))
    }
}

/// Like "2 or 3".
fn listed(mask: u16) -> String {
    let counts: Vec<String> =
        (0..=8).filter(|count| mask >> count & 1 == 1).map(|count| count.to_string()).collect();
    match counts.split_last() {
        None => "what no count gives".into(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
    }
}

//! The neighbor counts of the visible cells, and what will become of each.

use crate::pattern::{Picture, Point, Position, Viewport};
use crate::rule::{Family, Neighborhood, Question, Rule, Site};

#[derive(Clone, Debug)]
pub struct Forecast {
    /// How many neighbors are in state 1.
    pub counts: Picture,
    /// The states in the next generation.
    pub next: Picture,
}

impl Forecast {
    /// `None` unless a pixel is one cell, and the rule looks no further than its neighbors.
    pub fn of(position: &Position, viewport: Viewport) -> Option<Forecast> {
        let Position { board, rule, cells, generation, .. } = position;
        if viewport.scale > 0 {
            return None;
        }
        let next_state = stepper(rule, generation.bit(0))?;
        let state_at = |point: Point| board.resolve(point).map_or(0, |point| cells.get(point));
        let (mut counts, mut next) = (Vec::new(), Vec::new());
        for (x, y) in (0..viewport.height).flat_map(|y| (0..viewport.width).map(move |x| (x, y))) {
            let center = viewport.origin.offset(x.into(), y.into());
            let around: Neighborhood = std::array::from_fn(|site| {
                state_at(center.offset(site as i64 % 3 - 1, site as i64 / 3 - 1))
            });
            counts.push(Question::Count(1).answer(&around) as u8);
            next.push(next_state(&around));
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
        let counts = match rule.family() {
            Family::Generations { transitions, states: 2 } if !transitions.lives(0) => {
                transitions.counts()
            }
            _ => None,
        };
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

type Stepper<'a> = Box<dyn Fn(&Neighborhood) -> u8 + 'a>;

fn stepper(rule: &Rule, is_odd_generation: bool) -> Option<Stepper<'_>> {
    match rule.family() {
        Family::Table(table) => Some(Box::new(|around| table.next(around))),
        Family::Generations { transitions, .. } => {
            let transitions = transitions.phases()[usize::from(is_odd_generation)];
            Some(Box::new(move |around| {
                let lives = transitions
                    .lives(around.iter().fold(0, |live, &state| live << 1 | u16::from(state == 1)));
                rule.aged(around[Site::Center as usize], lives)
            }))
        }
        Family::LargerThanLife(_) => None,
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

//! The named rules that need neither a script nor a file.

use super::builder::TableBuilder;
use super::{Branch, Question, Rule, Site};

pub(super) fn builtin(name: &str) -> Option<Rule> {
    match name.to_ascii_lowercase().as_str() {
        "lifehistory" => Some(life_history()),
        "wireworld" => Some(wireworld()),
        _ => None,
    }
}

/// An electron's head becomes its tail, the tail wire, and wire a head beside one or two heads.
fn wireworld() -> Rule {
    let [empty, head, tail, wire] = [0, 1, 2, 3].map(Branch::State);
    let mut builder = TableBuilder::default();
    let conducts = (0..=8).map(|heads| if heads == 1 || heads == 2 { head } else { wire });
    let conducts = builder.ask(Question::Count(1), conducts);
    let root = builder.ask(Question::State(Site::Center), [empty, tail, wire, conducts]);
    let colors = vec![(1, [80, 160, 255]), (2, [235, 235, 255]), (3, [230, 130, 30])];
    Rule::from_stored_table("WireWorld", &builder.finish(4, root), colors)
}

/// Life in which the odd states are alive. State 2 was once alive; 3 and 5 are marked cells,
/// which leave 4 when they die; and 6 is a wall, beside which nothing survives.
fn life_history() -> Rule {
    const WALL: u8 = 6;
    const BIRTH: &[u8] = &[3];
    const SURVIVAL: &[u8] = &[2, 3];
    let mut builder = TableBuilder::default();
    let mut next_state = |needs: &[u8], alive: u8, dead: u8| {
        let mut by_count: Vec<Branch> = (0..=32)
            .map(|n| Branch::State(if needs.contains(&n) { alive } else { dead }))
            .collect();
        for state in [5, 3, 1] {
            let ask = |from: &[Branch]| builder.ask(Question::Count(state), from.iter().copied());
            by_count = by_count.windows(9).map(ask).collect();
        }
        if needs == BIRTH {
            return by_count[0];
        }
        let walls = (0..=8).map(|walls| if walls == 0 { by_count[0] } else { Branch::State(dead) });
        builder.ask(Question::Count(WALL), walls)
    };
    let next_states = [
        next_state(BIRTH, 1, 0),
        next_state(SURVIVAL, 1, 2),
        next_state(BIRTH, 1, 2),
        next_state(SURVIVAL, 3, 4),
        next_state(BIRTH, 3, 4),
        next_state(SURVIVAL, 5, 4),
        Branch::State(WALL),
    ];
    let root = builder.ask(Question::State(Site::Center), next_states);
    let colors =
        [[70, 230, 70], [30, 50, 150], [225, 255, 225], [220, 50, 50], [240, 220, 60], [120; 3]];
    Rule::from_stored_table("LifeHistory", &builder.finish(7, root), (1..).zip(colors).collect())
}

//! The range of rules in which a pattern evolves just as it does in its own.
//!
//! A *transition* is a set of arrangements of the nine cells that a rulestring names as one, such
//! as `B3a`, or `S2` in a hexagonal rule. A pattern fixes the transitions that occur in it, and
//! leaves the others free. The least rule has none of the free ones, and the greatest has all.

use super::rulestring::{self, Neighbors};
use super::{Family, Rule, Site, Transitions, hensel};

const ALL_ALIVE: u16 = 511;

/// Collects the arrangements that occur in a pattern.
pub struct RuleRange {
    transitions: Transitions,
    states: u16,
    occurs: [bool; 512],
}

impl RuleRange {
    /// `None` unless the rule sees only which of the nine cells are in state 1.
    pub fn of(rule: &Rule) -> Option<Self> {
        let Family::Generations { transitions, states } = *rule.family() else { return None };
        // B0, and with it S8, decide what the background does, so they are never free.
        let mut occurs = [false; 512];
        occurs[0] = true;
        occurs[usize::from(ALL_ALIVE)] = transitions.lives(0);
        Some(Self { transitions, states, occurs })
    }

    /// Notes what some cell sees in an odd or an even generation. In `stored`, [`Site::bit`] marks
    /// the cells that are stored as state 1, which under B0 are those that differ from the
    /// background.
    pub fn add(&mut self, stored: u16, is_odd_generation: bool) {
        let is_background_alive =
            self.transitions.lives(0) && (is_odd_generation || self.transitions.lives(ALL_ALIVE));
        let arrangement = if is_background_alive { stored ^ ALL_ALIVE } else { stored };
        self.occurs[usize::from(arrangement)] = true;
    }

    /// The rulestrings of the least rule and of the greatest.
    pub fn ends(&self) -> [String; 2] {
        let neighbors = rulestring::listed_neighbors(&self.transitions);
        let occurring = (0..512).filter(|&arrangement| self.occurs[usize::from(arrangement)]);
        let fixed: Vec<_> = occurring.map(|one| transition_of(one, neighbors)).collect();
        [false, true].map(|if_free| {
            let transitions = Transitions::from_fn(|arrangement| {
                match fixed.contains(&transition_of(arrangement, neighbors)) {
                    true => self.transitions.lives(arrangement),
                    false => if_free,
                }
            });
            rulestring::print(&transitions, self.states)
        })
    }
}

/// What the arrangements of one transition have in common: the center, the number of neighbors and
/// Hensel's letter. In a rule that no list can spell, each arrangement stands alone.
fn transition_of(arrangement: u16, neighbors: Option<Neighbors>) -> (u16, u32, char) {
    let Some(neighbors) = neighbors else { return (arrangement, 0, ' ') };
    let letter = if neighbors == Neighbors::Moore { hensel::letter(arrangement) } else { ' ' };
    (arrangement & Site::Center.bit(), (arrangement & neighbors.mask()).count_ones(), letter)
}

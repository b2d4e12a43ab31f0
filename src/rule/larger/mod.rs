//! Larger than Life and HROT: rules that count the live cells within a range.
//!
//! HROT (higher-range outer-totalistic) is the general form, with lists of counts and any
//! neighborhood. Larger than Life proper has one span of counts for birth and one for survival, in
//! a square, a diamond or a circle.

mod counts;
mod parse;
mod print;
mod shape;
#[cfg(test)]
mod tests;

pub use counts::CountSet;
pub use shape::{CellGrid, RangeShape};

use super::{Rgb, Surroundings};

/// Ends the rulestring of a rule that [`LargerThanLife::is_literal`].
pub(super) const LITERAL: &str = ",literal";

/// A rule whose births and survivals depend on a weighted count of the cells within a range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LargerThanLife {
    pub range: u32,
    /// At least 2. With more, cells age as they do under a Generations rule.
    pub states: u16,
    /// Whether a live cell adds 1 to its own count. Only a [classic](RangeShape::is_classic) shape
    /// has the choice.
    pub counts_center: bool,
    pub survival: CountSet,
    pub birth: CountSet,
    pub shape: RangeShape,
    /// Whether birth on 0 neighbors fills the board, as in Golly 3.3, where it would otherwise
    /// invert the background. Only a two-state rule with such a birth has the choice.
    pub is_literal: bool,
}

impl LargerThanLife {
    /// How far a cell sees, along either axis.
    pub fn reach(&self) -> u32 {
        self.shape.reach(self.range)
    }

    /// The weight of the cell at this offset, as a cell whose x + y is even sees it.
    #[inline]
    pub fn weight(&self, dx: i64, dy: i64) -> i32 {
        self.shape.weight(self.range.into(), dx, dy)
    }

    /// The same for a cell in any place.
    #[inline]
    pub fn weight_from(&self, (x, y): (i64, i64), dx: i64, dy: i64) -> i32 {
        let is_upside_down = (x ^ y) & 1 == 1 && self.shape.is_triangular();
        self.weight(dx, if is_upside_down { -dy } else { dy })
    }

    /// Every offset within reach, in reading order.
    pub fn offsets(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let reach = i64::from(self.reach());
        (-reach..=reach).flat_map(move |dy| (-reach..=reach).map(move |dx| (dx, dy)))
    }

    /// Whether a cell's neighborhood depends on the parity of its x + y.
    pub fn uses_place(&self) -> bool {
        match &self.shape {
            RangeShape::Triangle => true,
            shape => {
                shape.is_triangular()
                    && self.offsets().any(|(dx, dy)| self.weight(dx, dy) != self.weight(dx, -dy))
            }
        }
    }

    /// What each state multiplies a cell's weight by, unless only state 1 is counted.
    pub fn state_weights(&self) -> Option<&[u8]> {
        match &self.shape {
            RangeShape::Weighted(table) => table.state_weights.as_deref(),
            _ => None,
        }
    }

    /// What a cell in this state multiplies its weight by.
    #[inline]
    pub fn state_weight(&self, state: u8) -> u8 {
        self.state_weights().map_or((state == 1).into(), |weights| weights[usize::from(state)])
    }

    /// The count of the cell at `place`.
    pub fn count(&self, cell: &impl Surroundings, place: (i64, i64)) -> i64 {
        let term = |(dx, dy)| match self.weight_from(place, dx, dy) {
            0 => 0,
            weight => i64::from(weight) * i64::from(self.state_weight(cell.state_at(dx, dy))),
        };
        let own = self.counts_center && cell.state_at(0, 0) == 1;
        self.offsets().map(term).sum::<i64>() + i64::from(own)
    }

    /// Whether a cell in state 0 is born with this count, or any other survives.
    pub fn lives(&self, state: u8, count: i64) -> bool {
        let counts = if state == 0 { &self.birth } else { &self.survival };
        u32::try_from(count).is_ok_and(|count| counts.contains(count))
    }

    /// The greatest weight of any state.
    pub fn max_state_weight(&self) -> u32 {
        self.state_weights().and_then(|weights| weights.iter().max()).map_or(1, |&max| max.into())
    }

    /// The highest count that a cell can have.
    pub fn max_count(&self) -> u32 {
        self.shape.positive_total(self.range) * self.max_state_weight()
            + u32::from(self.counts_center)
    }

    /// How far below 0 a count can be.
    pub fn max_deficit(&self) -> u32 {
        self.shape.negative_total() * self.max_state_weight()
    }

    /// Whether the lists, taken as they stand, give birth to a cell that sees only state 0.
    pub fn fills_empty_space(&self) -> bool {
        let total = i64::from(self.shape.positive_total(self.range))
            - i64::from(self.shape.negative_total());
        self.lives(0, total * i64::from(self.state_weight(0)))
    }

    /// Whether the board stores only the cells that differ from a background that comes alive.
    pub fn inverts_background(&self) -> bool {
        self.birth.contains(0) && self.states == 2 && !self.is_literal
    }

    /// Whether the background is alive in odd generations only.
    pub fn alternates(&self) -> bool {
        self.inverts_background() && !self.survival.contains(self.max_count())
    }

    /// The step from an even generation, and from an odd one, each to be taken as it stands. Both
    /// are the rule itself, unless it inverts the background.
    pub fn phases(&self) -> [Self; 2] {
        if !self.inverts_background() {
            return [self.clone(), self.clone()];
        }
        let max = self.max_count();
        let with = |birth, survival| Self { birth, survival, ..self.clone() };
        // When the next background is alive, the cells to store are those that will be dead.
        let negated = |rule: &Self| with(rule.birth.complement(max), rule.survival.complement(max));
        // Against a live background, the stored cells are the dead ones.
        let inverted = with(self.survival.reversed(max), self.birth.reversed(max));
        match self.alternates() {
            true => [negated(self), inverted],
            false => [negated(&inverted), negated(&inverted)],
        }
    }

    /// Whether Golly 3.3 has the rule: one span in each list, and a classic shape.
    pub fn is_classic(&self) -> bool {
        self.shape.is_classic() && self.survival.spans().len() == 1 && self.birth.spans().len() == 1
    }

    /// Golly's color for a live or aging cell under HROT, from yellow to red. Rules with two
    /// states and classic rules leave their colors to the theme.
    pub fn usual_color(&self, state: u8) -> Option<Rgb> {
        let (age, oldest) = (u16::from(state).checked_sub(1)?, self.states - 2);
        let faded = (255 * age.min(oldest)).checked_div(oldest)?;
        (!self.is_classic()).then_some([255, 255 - faded as u8, 0])
    }

    /// Why Golly refuses the rule, if it does.
    pub fn refusal_by_golly(&self) -> Option<String> {
        let max = self.max_count();
        Some(if self.survival.max().max(self.birth.max()) > Some(max) {
            format!("no count can be higher than {max}")
        } else if self.is_literal {
            format!("only foxlife knows \"{LITERAL}\"")
        } else if self.birth.contains(0) && self.states > 2 {
            "from version 4 on, B0 needs two states".into()
        } else if self.counts_center && self.survival.contains(0) {
            "from version 4 on, S starts at 1 or more under M1".into()
        } else {
            return None;
        })
    }
}

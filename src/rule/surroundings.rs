//! The cells around one cell, as a rule sees them.

use super::{Neighborhood, Site};

/// Everything that a rule may ask about the cell whose next state it decides.
pub trait Surroundings {
    /// The state of the cell at this offset. Neither part is greater than the rule's reach.
    fn state_at(&self, dx: i64, dy: i64) -> u8;

    /// The states of the cell and its eight neighbors.
    #[inline]
    fn neighborhood(&self) -> Neighborhood {
        Site::ALL.map(|site| {
            let (dx, dy) = site.offset();
            self.state_at(dx, dy)
        })
    }
}

/// Enough for a rule whose reach is 1.
impl Surroundings for Neighborhood {
    #[inline]
    fn state_at(&self, dx: i64, dy: i64) -> u8 {
        self[(dy * 3 + dx + 4) as usize]
    }

    #[inline]
    fn neighborhood(&self) -> Neighborhood {
        *self
    }
}

//! How a periodic pattern comes back, and the check that one does just that.

use rlifesrc_lib::Symmetry as Group;

use super::error::SearchError;
use super::symmetry::SymmetricBox;
use crate::engine::{EngineKind, Resources, Runner};
use crate::pattern::{Board, Cells, Position};
use crate::rule::Rule;
use crate::sys::Task;

/// After `period` generations, and no sooner, the pattern is back, `dx` right and `dy` down.
#[derive(Clone, Copy, Debug)]
pub struct Recurrence {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

impl Recurrence {
    pub fn is_stationary(self) -> bool {
        (self.dx, self.dy) == (0, 0)
    }

    /// The quicker motions that would bring a pattern back in the same place at the same time.
    pub fn fractions(self) -> impl Iterator<Item = Recurrence> {
        let Self { period, dx, dy } = self;
        (2..=period as i64)
            .filter(move |parts| [period as i64, dx, dy].iter().all(|whole| whole % parts == 0))
            .map(move |parts| Self {
                period: period / parts as u64,
                dx: dx / parts,
                dy: dy / parts,
            })
    }

    /// Whether a pattern can keep this symmetry as it moves.
    pub(super) fn keeps(self, group: Group) -> bool {
        match group {
            Group::C1 => true,
            Group::D2Row => self.dy == 0,
            Group::D2Col => self.dx == 0,
            Group::D2Diag => self.dx == self.dy,
            Group::D2Antidiag => Some(self.dx) == self.dy.checked_neg(),
            _ => self.is_stationary(),
        }
    }

    /// Whether an engine agrees that the cells move in just this way, with every phase in the box.
    pub(super) fn describes(
        self,
        cells: &Cells,
        rule: &Rule,
        area: SymmetricBox,
        resources: Resources,
    ) -> Result<bool, SearchError> {
        let start = Position {
            rule: rule.clone(),
            cells: cells.clone(),
            ..Position::empty(Board::INFINITE)
        };
        let mut runner = Runner::new(EngineKind::Auto, &start, resources, "Checking")?;
        let mut phase = cells.clone();
        for time in 0..self.period {
            let is_back = |it: Recurrence| {
                it.period == time && cells.shifted(it.dx, it.dy).as_ref() == Some(&phase)
            };
            if phase.is_empty() || !area.holds(&phase) || self.fractions().any(is_back) {
                return Ok(false);
            }
            runner.advance(&1u8.into(), &Task::default())?;
            phase = runner.engine.cells();
        }
        Ok(cells.shifted(self.dx, self.dy) == Some(phase))
    }
}

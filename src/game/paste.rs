//! Edits that depend on the cells already there. Each is worked out first, and logged as its result.

use std::str::FromStr;

use super::action::check_state;
use super::placement::{clear, fold};
use super::{Action, Game, GameError};
use crate::pattern::{Cells, Combination, Position, Rect};
use crate::rule::Rule;
use crate::sys::excerpt;

/// How pasted cells meet those on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    /// The pasted live cells replace what is under them.
    #[default]
    Or,
    /// A pasted live cell kills a live cell under it, and is otherwise added.
    Xor,
    /// Within the pasted rectangle, only the cells under pasted live ones stay.
    And,
    /// The pasted rectangle replaces what is under it.
    Copy,
}

impl PasteMode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::Xor => "xor",
            Self::And => "and",
            Self::Copy => "copy",
        }
    }

    /// The position's cells after `added` is pasted. `area` is the pasted rectangle, if it has one.
    pub fn pasted(
        self,
        position: &Position,
        added: Cells,
        area: Option<Rect>,
    ) -> Result<Cells, GameError> {
        let (old, new) = (&position.cells, &landed(position, added)?);
        let live = |cells: &Cells| without_dead_marks(cells, &position.rule);
        let outside = || area.map_or_else(|| old.clone(), |area| clear(old, area, &position.board));
        Ok(match self {
            Self::Or => old.overlaid(new),
            Self::Xor => {
                let both = live(old).combined(&live(new), Combination::Intersection);
                laid_over(old, new, &position.rule).combined(&both, Combination::Difference)
            }
            Self::And => outside().overlaid(&old.combined(&live(new), Combination::Intersection)),
            Self::Copy => outside().overlaid(new),
        })
    }
}

/// Where cells land on the position's board, if they suit it and its rule.
pub fn landed(position: &Position, cells: Cells) -> Result<Cells, GameError> {
    check_state(cells.max_state(), &position.rule)?;
    fold(&cells, &position.board)
}

/// Some cells over others, except that a dead mark, such as History's trail, covers no live cell.
pub fn laid_over(under: &Cells, over: &Cells, rule: &Rule) -> Cells {
    let all = under.overlaid(over);
    if rule.marks().is_none() {
        return all;
    }
    let [under, over] = [under, over].map(|cells| without_dead_marks(cells, rule));
    all.overlaid(&under.combined(&over, Combination::Difference))
}

/// The cells that are alive, or that change what lives.
fn without_dead_marks(cells: &Cells, rule: &Rule) -> Cells {
    let Some(marks) = rule.marks().map(|marks| &marks.states) else { return cells.clone() };
    let counts = |state: &u8| marks.alive.contains(state) || marks.active.contains(state);
    cells.mapped(&Vec::from_iter(rule.all_states().map(|it| if counts(&it) { it } else { 0 })))
}

impl FromStr for PasteMode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let all = [Self::Or, Self::Xor, Self::And, Self::Copy];
        all.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            format!("there is no paste mode \"{}\"; there are or, xor, and and copy", excerpt(name))
        })
    }
}

impl Game {
    /// Gives the game these cells, as one step that clears and refills the rectangle in which they
    /// differ. They must suit the board and the rule.
    pub fn change_cells(&mut self, cells: &Cells) -> Result<(), GameError> {
        let differences = self.position().cells.combined(cells, Combination::Mismatch);
        if differences.is_empty() {
            return Ok(());
        }
        let area = differences.rect();
        let within = area.map_or_else(|| cells.clone(), |area| cells.cropped(area));
        self.begin_step();
        let mut result = self.apply(Action::Clear(area));
        if result.is_ok() && !within.is_empty() {
            result = self.apply(Action::Place(within));
        }
        self.end_step();
        result
    }
}

//! The changes that can be made to a game, and what each does to a position.

use super::layout::{clear, fit, fold};
use super::{GameError, History, Soup};
use crate::pattern::{Board, Cells, Notes, Point, Position, Rect};
use crate::rule::Rule;

/// What to do with cells that a new board or rule has no room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Refuse,
    Drop,
}

/// A change. Points and areas wrap where the board does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    SetCell {
        point: Point,
        state: u8,
    },
    /// Many cells at once, such as a stroke of the mouse.
    SetCells {
        points: Vec<Point>,
        state: u8,
    },
    /// Clears an area, or the whole board.
    Clear(Option<Rect>),
    /// Replaces an area, or what [`Soup::cells`] takes for the whole board, with a soup.
    RandomFill {
        soup: Soup,
        area: Option<Rect>,
    },
    /// Adds live cells, at their own coordinates. They must all fit.
    Place(Cells),
    SetRule(Rule, Excess),
    SetBoard(Board, Excess),
    SetNotes(Box<Notes>),
    /// Starts another game. A session also tells how it got to the present from its start.
    Load {
        present: Box<Position>,
        start: Option<Box<History>>,
    },
}

impl Action {
    /// Starts another game, which has no history.
    pub fn load(position: &Position) -> Self {
        Action::Load { present: Box::new(position.clone()), start: None }
    }

    /// After an error, `position` is as it was.
    pub fn apply(&self, position: &mut Position) -> Result<(), GameError> {
        let Position { board, rule, cells, notes, .. } = position;
        let on_board =
            |point: Point| board.resolve(point).ok_or(GameError::OffBoard { point, board: *board });
        match self {
            Action::SetCell { point, state } => {
                check_state(*state, rule)?;
                cells.set(on_board(*point)?, *state);
            }
            Action::SetCells { points, state } => {
                check_state(*state, rule)?;
                let points: Vec<Point> =
                    points.iter().copied().map(on_board).collect::<Result<_, _>>()?;
                points.into_iter().for_each(|point| cells.set(point, *state));
            }
            Action::Clear(None) => *cells = Cells::default(),
            Action::Clear(Some(area)) => *cells = clear(cells, *area, board),
            Action::RandomFill { soup, area: None } => *cells = soup.cells(board)?,
            Action::RandomFill { soup, area: Some(area) } => {
                *cells = clear(cells, *area, board).overlaid(&soup.cells_within(*area, board)?);
            }
            Action::Place(added) => {
                check_state(added.max_state(), rule)?;
                *cells = cells.overlaid(&fold(added, board)?);
            }
            Action::SetRule(new, excess) => {
                match excess {
                    Excess::Refuse => check_state(cells.max_state(), new)?,
                    Excess::Drop => *cells = cells.without_states_from(new.states()),
                }
                *rule = new.clone();
            }
            Action::SetBoard(new, excess) => {
                *cells = fit(cells, new, *excess)?;
                *board = *new;
            }
            Action::SetNotes(new) => notes.clone_from(new),
            Action::Load { present, start } => {
                for loaded in start.iter().map(|history| &history.current.start).chain([&**present])
                {
                    check_state(loaded.cells.max_state(), &loaded.rule)?;
                    if !loaded.board.holds(&loaded.cells) {
                        return Err(GameError::Overhang { board: loaded.board });
                    }
                }
                position.clone_from(present);
            }
        }
        Ok(())
    }

    /// About how much memory the log needs to keep this.
    pub(super) fn bytes(&self) -> usize {
        let of = |cells: &Cells| cells.bytes_beyond(&Cells::default());
        match self {
            Action::SetCells { points, .. } => size_of_val(points.as_slice()),
            Action::Place(cells) => of(cells),
            Action::Load { present, .. } => of(&present.cells),
            _ => 0,
        }
    }
}

fn check_state(state: u8, rule: &Rule) -> Result<(), GameError> {
    if u16::from(state) < rule.states() {
        return Ok(());
    }
    Err(GameError::NoSuchState { state, rule: rule.to_string(), states: rule.states() })
}

//! The changes that can be made to a game, and what each does to a position.
//!
//! A load can bring a [`History`], which is made of actions in turn, so both are defined here.

use super::placement::{Excess, clear, covered, fit, fold};
use super::{GameError, Soup};
use crate::pattern::{Board, Cells, Count, Notes, Point, Position, Rect};
use crate::rule::Rule;

/// A stamp or a cleared area of more cells than this is not worth doing a cell at a time.
const MAX_SMALL_EDIT: u64 = 4096;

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
    /// Unless it drops cells, it converts them as [`Rule::conversion_to`] says.
    SetRule(Rule, Excess),
    SetBoard(Board, Excess),
    SetNotes(Box<Notes>),
    /// Changes what the rule's random numbers depend on.
    SetSeed(String),
    /// Starts another game. A session also tells how it got to the present from its start.
    Load {
        present: Box<Position>,
        start: Option<Box<History>>,
    },
}

/// An action as a session keeps it, with the generation at which it was made.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub generation: Count,
    /// A load replaces the whole position, and stands for edits that were not kept.
    pub action: Action,
    /// Whether edits at earlier generations were left out before this one, so that those
    /// generations may be out of reach.
    pub follows_gap: bool,
}

/// One course of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// Where Rewind goes.
    pub start: Position,
    /// In order, and all after the generation of the start.
    pub edits: Vec<Edit>,
    /// The generation that it had got to, which no edit is after.
    pub end: Count,
}

/// The part of a game's log that a session carries.
#[derive(Clone, Debug, PartialEq)]
pub struct History {
    /// The course that the present is on. After going back, it has edits beyond the present.
    pub current: Timeline,
    /// Courses with unsaved edits that were given up by going back and on again, oldest first.
    pub abandoned: Vec<Timeline>,
}

impl History {
    /// The history of a game of which only the start and the present generation are known.
    pub fn without_edits(start: Position, end: Count) -> Self {
        Self { current: Timeline { start, edits: Vec::new(), end }, abandoned: Vec::new() }
    }

    pub fn has_edits(&self) -> bool {
        !self.current.edits.is_empty() || !self.abandoned.is_empty()
    }
}

impl Action {
    /// Starts another game, which has no history.
    pub fn load(position: &Position) -> Self {
        Action::Load { present: Box::new(position.clone()), start: None }
    }

    /// After an error, `position` is as it was.
    pub fn apply(&self, position: &mut Position) -> Result<(), GameError> {
        let Position { board, rule, cells, notes, seed, .. } = position;
        match self {
            Action::SetCell { point, state } => {
                cells.set(checked(*point, *state, board, rule)?, *state)
            }
            Action::SetCells { points, state } => {
                for (point, state) in all_checked(points, *state, board, rule)? {
                    cells.set(point, state);
                }
            }
            Action::Clear(None) => *cells = Cells::default(),
            Action::Clear(Some(area)) => *cells = clear(cells, *area, board),
            Action::RandomFill { soup, area } => {
                soup.check_weights(rule)?;
                *cells = match *area {
                    None => soup.cells(board)?,
                    Some(area) => {
                        clear(cells, area, board).overlaid(&soup.cells_within(area, board)?)
                    }
                };
            }
            Action::Place(added) => {
                check_state(added.max_state(), rule)?;
                *cells = cells.overlaid(&fold(added, board)?);
            }
            Action::SetRule(new, excess) => {
                match excess {
                    Excess::Refuse => {
                        let converted = cells.mapped(&rule.conversion_to(new).unwrap_or_default());
                        check_state(converted.max_state(), new)?;
                        *cells = converted;
                    }
                    Excess::Drop => *cells = cells.without_states_from(new.states()),
                }
                *rule = new.clone();
            }
            Action::SetBoard(new, excess) => {
                *cells = fit(cells, new, *excess)?;
                *board = *new;
            }
            Action::SetSeed(new) => *seed = new.as_str().into(),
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

    /// The cells of the board that this sets, with their new states, if it is an edit that an
    /// engine can take in place. `None` for any other action, and for one that would fail.
    pub(super) fn cell_edits(&self, board: &Board, rule: &Rule) -> Option<Vec<(Point, u8)>> {
        match self {
            Action::SetCell { point, state } => all_checked(&[*point], *state, board, rule).ok(),
            Action::SetCells { points, state } => all_checked(points, *state, board, rule).ok(),
            Action::Place(added) if added.population() <= MAX_SMALL_EDIT.into() => {
                check_state(added.max_state(), rule).ok()?;
                // Cells beyond 64-bit coordinates cannot be listed.
                added.rect()?;
                Some(fold(added, board).ok()?.live())
            }
            Action::Clear(Some(area))
                if area.width().saturating_mul(area.height()) <= MAX_SMALL_EDIT =>
            {
                let dead = |Rect { min, max }: Rect| {
                    (min.y..=max.y)
                        .flat_map(move |y| (min.x..=max.x).map(move |x| (Point::new(x, y), 0)))
                };
                Some(covered(*area, board).into_iter().flat_map(dead).collect())
            }
            _ => None,
        }
    }

    /// About how much memory the log needs to keep this.
    pub(super) fn bytes(&self) -> usize {
        let of = |cells: &Cells| cells.bytes_beyond(&Cells::default());
        match self {
            Action::SetCells { points, .. } => size_of_val(points.as_slice()),
            Action::RandomFill { soup, .. } => size_of_val(soup.weights()),
            Action::SetSeed(seed) => seed.len(),
            Action::Place(cells) => of(cells),
            Action::Load { present, .. } => of(&present.cells),
            _ => 0,
        }
    }
}

/// Where a point lies on the board, if it can be given `state`.
fn checked(point: Point, state: u8, board: &Board, rule: &Rule) -> Result<Point, GameError> {
    check_state(state, rule)?;
    board.resolve(point).ok_or(GameError::OffBoard { point, board: *board })
}

/// Where each point lies on the board, paired with `state`, if all can be given it.
fn all_checked(
    points: &[Point],
    state: u8,
    board: &Board,
    rule: &Rule,
) -> Result<Vec<(Point, u8)>, GameError> {
    check_state(state, rule)?;
    points.iter().map(|&point| Ok((checked(point, state, board, rule)?, state))).collect()
}

pub(super) fn check_state(state: u8, rule: &Rule) -> Result<(), GameError> {
    if u16::from(state) < rule.states() {
        return Ok(());
    }
    Err(GameError::NoSuchState { state, rule: rule.to_string(), states: rule.states() })
}

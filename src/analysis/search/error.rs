//! Why a search cannot be made, and the limits that those reasons quote.

use crate::engine::{EngineError, RunError};
use crate::sys::Interrupted;

/// The most cells that a search decides, counting each generation anew.
pub const MAX_UNKNOWNS: u64 = 20_000;
/// The longest period, the most generations back, and the widest margin.
pub const MAX_SPAN: u64 = 100;
/// The longest side of the box of an oscillator or a ship.
pub const MAX_SIDE: u64 = 128;
/// The most states of a rule that tells them all apart in its neighbors.
pub const MAX_TABLE_STATES: u16 = 5;

/// Tells of progress when that is due, and fails once the search must stop.
pub type StopCheck<'a> = &'a dyn Fn() -> Result<(), Interrupted>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(
        "the rule {rule} {cause}, so it cannot be searched. A search takes a rule without B0 that \
         sees only the eight nearest neighbors: with two states, of the Generations family, or \
         with up to {MAX_TABLE_STATES} states"
    )]
    UnfitRule { rule: String, cause: String },
    #[error("the {what} must be from {least} to {most}")]
    OutOfRange { what: &'static str, least: u64, most: u64 },
    #[error(
        "the search is too large: it has {0} cells over all its generations, and the limit is \
         {MAX_UNKNOWNS}. Take a smaller area or fewer generations"
    )]
    TooManyUnknowns(u128),
    #[error(
        "under this rule the search needs about {0} MB, which is more than --memory allows. Take \
         a smaller area or fewer generations"
    )]
    OutOfMemory(u64),
    #[error("the pattern is empty, so there is no parent to search for")]
    EmptyTarget,
    #[error("the pattern is too far from (0, 0) to search for its parent; move it nearer")]
    FarTarget,
    #[error("the pattern has cells in state {0}, which the rule lacks")]
    ForeignState(u8),
    #[error("a ship moves, so dx and dy cannot both be 0; search for an oscillator instead")]
    MotionlessShip,
    #[error(
        "no ship with the symmetry {0} moves that way. A ship keeps only a mirror along its path: \
         D2_+1, D2_+2, D2- (across) or D2| (up or down) if it moves straight, and D2_x if diagonally"
    )]
    SymmetryAgainstMotion(&'static str),
    #[error(
        "the symmetry {0} has its center on another kind of point than the pattern has. Leave its \
         ending off, as in C2 or D8, and the right one is chosen"
    )]
    SymmetryOffCenter(&'static str),
    #[error("foxlife has a bug: the solver's answer failed its check. Please report this search")]
    WrongAnswer,
}

impl From<RunError> for SearchError {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Interrupted(error) => error.into(),
            RunError::Engine(error) => error.into(),
        }
    }
}

pub fn check_range(
    what: &'static str,
    value: u64,
    least: u64,
    most: u64,
) -> Result<(), SearchError> {
    match (least..=most).contains(&value) {
        true => Ok(()),
        false => Err(SearchError::OutOfRange { what, least, most }),
    }
}

pub fn check_unknowns(count: u128) -> Result<(), SearchError> {
    if count > MAX_UNKNOWNS.into() { Err(SearchError::TooManyUnknowns(count)) } else { Ok(()) }
}

//! Why a change to a game was refused.

use crate::engine::EngineError;
use crate::pattern::{Board, BoardError, Count, Point};
use crate::sys::Interrupted;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GameError {
    #[error("({}, {}) is off the board, {board}", point.x, point.y)]
    OffBoard { point: Point, board: Board },
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("the pattern does not fit there: it reaches past the edge of {board}")]
    Overhang { board: Board },
    #[error("{rule} has no state {state}: its states are 0 to {}", states - 1)]
    NoSuchState { state: u8, rule: String, states: u16 },
    #[error("{0} is not a percentage from 0 to 100")]
    BadPercentage(f64),
    #[error("the weight of state {state} is {weight}, but a weight is a number from 0 up")]
    BadWeight { state: usize, weight: f64 },
    #[error("the weights must add up to more than 0, and to less than 1e308")]
    BadTotalWeight,
    #[error("there are {weights} weights, but {rule} has only {states} states")]
    TooManyWeights { weights: usize, rule: String, states: u16 },
    #[error("{width}x{height} is too large to fill at random: the limit is {limit} cells")]
    SoupTooLarge { width: u64, height: u64, limit: u64 },
    #[error("the game starts at generation {0}, and cannot go back before that")]
    BeforeStart(Count),
    #[error(
        "the edits made before generation {0} were not kept, so only the start can be reached from there"
    )]
    Forgotten(Count),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

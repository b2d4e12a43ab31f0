//! What a pattern is, what it settles into, and what random soups leave behind.
//!
//! Engines run whole patterns. Single objects are small, and are followed as lists of cells
//! (`shape`) until they come back (`catalog`, `orbit`).

mod ash;
mod assumptions;
mod catalog;
mod cell_periods;
mod census;
mod clusters;
mod compression;
mod congruence;
mod cycle;
mod description;
mod emitter;
mod extinction;
mod figures;
mod find;
mod growth;
mod identify;
mod identity;
mod inventory;
mod lane;
mod least_period;
mod lookahead;
mod names;
mod orbit;
mod pick;
pub mod search;
mod separate;
mod settle;
mod shape;
pub mod soup;
mod species;
mod survey;
#[cfg(test)]
mod tests;
mod union_find;
mod unmarked;

pub use census::{Census, IfUnsettled, Row, census};
pub use description::{Description, describe};
pub use find::{FindOptions, Match, Matches, find};
pub use identify::identify;
#[cfg(test)]
use identity::Identity;
pub use identity::Kind;
pub use lane::{Meeting, ShipLane, lane};
pub use names::common_name;
pub use pick::object_at;
pub use settle::{EndState, Settled, settle};

use crate::engine::{EngineError, RunError};
use crate::sys::Interrupted;

/// How many generations a pattern is given to settle, unless the user says otherwise.
pub const DEFAULT_LIMIT: u64 = 100_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnalysisError {
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(
        "the pattern has not settled within {limit} generations; census --allow-unsettled and \
         surveyObjects() count what is there"
    )]
    Unsettled { limit: u64 },
    #[error(
        "the pattern is too large to take apart: the limit is {} cells",
        shape::MAX_LISTED_CELLS
    )]
    TooLarge,
    #[error(
        "the rule {rule} explodes: {unsettled} of the first {tried} soups never settled, so there \
         is nothing to count"
    )]
    Explodes { rule: String, unsettled: u64, tried: u64 },
    #[error("the rule {rule} {cause}, so no pattern under it can be shown to repeat")]
    Unrepeating { rule: String, cause: &'static str },
    #[error("the rule {rule} {cause}, so a shape alone does not say what object it is")]
    NoObjects { rule: String, cause: &'static str },
}

impl From<RunError> for AnalysisError {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Interrupted(error) => error.into(),
            RunError::Engine(error) => error.into(),
        }
    }
}

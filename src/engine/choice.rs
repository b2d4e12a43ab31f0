//! Names the engines, and opens the one that suits a game.

use std::fmt;

use super::historic::Naive;
use super::{Engine, EngineError, Resources};
use crate::pattern::Board;
use crate::rule::Rule;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    #[default]
    Auto,
    Naive,
}

impl EngineKind {
    pub const ALL: &[EngineKind] = &[Self::Auto, Self::Naive];

    /// The name that `--engine` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Naive => "naive",
        }
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// An engine with an empty board, or the reason why it cannot run this one.
pub fn open(
    kind: EngineKind,
    board: &Board,
    rule: &Rule,
    _resources: Resources,
) -> Result<Box<dyn Engine>, EngineError> {
    match kind {
        EngineKind::Auto | EngineKind::Naive => Ok(Box::new(Naive::new(board, rule)?)),
    }
}

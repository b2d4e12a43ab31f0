//! Names the engines, and opens the one that suits a game.

use std::fmt;

use super::dense::Dense;
use super::historic::{Flat, Historic, LiveList, Naive, PackedByte, Scatter};
use super::{Engine, EngineError, Resources, auto, hashlife, tiles};
use crate::pattern::Board;
use crate::rule::Rule;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    #[default]
    Auto,
    Dense,
    Tiles,
    HashLife,
    Naive,
    Scatter,
    Flat,
    LiveList,
    PackedByte,
}

impl EngineKind {
    pub const ALL: &[EngineKind] = &[
        Self::Auto,
        Self::Dense,
        Self::Tiles,
        Self::HashLife,
        Self::Naive,
        Self::Scatter,
        Self::Flat,
        Self::LiveList,
        Self::PackedByte,
    ];

    /// The name that `--engine` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
            Self::Naive => "naive",
            Self::Scatter => "scatter",
            Self::Flat => "flat",
            Self::LiveList => "live-list",
            Self::PackedByte => "packed-byte",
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
    resources: Resources,
) -> Result<Box<dyn Engine>, EngineError> {
    Ok(match kind {
        EngineKind::Auto => auto::open(board, rule, resources)?,
        EngineKind::Tiles => tiles::open(board, rule, resources)?,
        EngineKind::HashLife => hashlife::open(board, rule, resources)?,
        EngineKind::Dense => Box::new(Dense::new(board, rule, resources)?),
        EngineKind::Naive => Box::new(Historic::<Naive>::new(board, rule, resources)?),
        EngineKind::Scatter => Box::new(Historic::<Scatter>::new(board, rule, resources)?),
        EngineKind::Flat => Box::new(Historic::<Flat>::new(board, rule, resources)?),
        EngineKind::LiveList => Box::new(Historic::<LiveList>::new(board, rule, resources)?),
        EngineKind::PackedByte => Box::new(Historic::<PackedByte>::new(board, rule, resources)?),
    })
}

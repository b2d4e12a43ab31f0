//! The names of the engines.

use std::fmt;

/// An engine, as `--engine` chooses one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineKind {
    #[default]
    Auto,
    Dense,
    Tiles,
    HashLife,
    StreamLife,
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
        Self::StreamLife,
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
            Self::StreamLife => "streamlife",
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

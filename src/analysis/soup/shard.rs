//! The part of a soup search that one machine does.

use std::str::FromStr;

/// The most shards that a search can be cut into.
const MAX_SHARDS: u64 = 1_000_000;

/// The soups whose number leaves `index` when it is divided by `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// How many of the soups are this shard's.
    pub fn share_of(self, total: u64) -> u64 {
        total.saturating_sub(self.index).div_ceil(self.count)
    }
}

/// Why some text does not name a shard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShardError {
    #[error("{0:?} is not a shard; write I/N, such as 0/8")]
    Syntax(String),
    #[error("a search has from 1 to {MAX_SHARDS} shards, not {0}")]
    Count(u64),
    #[error("there is no shard {index}/{count}: they count from 0/{count} to {}/{count}", count - 1)]
    Index { index: u64, count: u64 },
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            Some((index.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        match numbers {
            None => Err(ShardError::Syntax(text.into())),
            Some((_, count)) if !(1..=MAX_SHARDS).contains(&count) => Err(ShardError::Count(count)),
            Some((index, count)) if index >= count => Err(ShardError::Index { index, count }),
            Some((index, count)) => Ok(Self { index, count }),
        }
    }
}

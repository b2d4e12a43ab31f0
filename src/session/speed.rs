//! How fast a game runs on screen.

use std::fmt;

use crate::pattern::{Board, Count};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    /// 2^n generations a second.
    Doublings(u16),
    FlatOut,
}

impl Speed {
    const MAX_DOUBLINGS: u16 = 1000;
    const MAX_ON_FINITE_BOARDS: u16 = 14;

    /// The fastest that is no more than `rate` generations a second, and at least one.
    pub fn at_most(rate: &Count) -> Speed {
        Speed::Doublings(rate.bits().saturating_sub(1).min(Self::MAX_DOUBLINGS.into()) as u16)
    }

    pub fn rate(self) -> Option<Count> {
        match self {
            Speed::Doublings(doublings) => Some(Count::from(1u8) << doublings),
            Speed::FlatOut => None,
        }
    }

    /// On an endless board HashLife can keep up with any rate, so the doubling goes on.
    pub fn faster(self, board: &Board) -> Speed {
        let most =
            if board.size().is_some() { Self::MAX_ON_FINITE_BOARDS } else { Self::MAX_DOUBLINGS };
        match self {
            Speed::Doublings(doublings) if doublings < most => Speed::Doublings(doublings + 1),
            _ => Speed::FlatOut,
        }
    }

    pub fn slower(self) -> Speed {
        match self {
            Speed::Doublings(doublings) => Speed::Doublings(doublings.saturating_sub(1)),
            Speed::FlatOut => Speed::Doublings(Self::MAX_ON_FINITE_BOARDS),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Speed::Doublings(doublings @ ..=16) => write!(formatter, "{}/s", 1u32 << doublings),
            Speed::Doublings(doublings) => write!(formatter, "2^{doublings}/s"),
            Speed::FlatOut => formatter.write_str("Flat out"),
        }
    }
}

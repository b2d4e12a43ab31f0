//! The seed of a game, which a rule's random numbers depend on.

use std::ops::Deref;

/// Any text. It is empty in a game that was never given one.
#[derive(Clone, Debug, Default, Eq)]
pub struct GameSeed {
    text: String,
    is_incidental: bool,
}

impl GameSeed {
    /// The seed of a random start, which serves for chance too. A file keeps it only where a rule
    /// may need it.
    pub fn incidental(text: &str) -> Self {
        Self { text: text.into(), is_incidental: true }
    }

    pub fn is_incidental(&self) -> bool {
        self.is_incidental
    }
}

impl From<&str> for GameSeed {
    fn from(text: &str) -> Self {
        Self { text: text.into(), is_incidental: false }
    }
}

impl Deref for GameSeed {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

/// Seeds with the same text give the same game.
impl PartialEq for GameSeed {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

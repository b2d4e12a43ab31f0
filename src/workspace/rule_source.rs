//! Ties a game's rule to the file in which it is written, where the rule itself does not say.
//!
//! An autosave keeps the tie, so that a rule is still live after a restart. No other session has it
//! or is believed, since a change to the file then runs it.

use super::Preferences;
use crate::game::Game;
use crate::rule::{Origin, Rule};
use crate::sys::{path_from_text, path_to_text};

/// Holds a script's name for the rule, which is empty for a `.rule` file, and the files' paths.
const PREFERENCE: &str = "rule-source";

pub struct RuleSource {
    /// The identity of the game.
    game: u64,
    rule: Rule,
    origin: Origin,
}

impl RuleSource {
    pub fn new(game: &Game, origin: Origin) -> Self {
        Self { game: game.identity(), rule: game.rule().clone(), origin }
    }

    /// `None` for any other game or rule.
    pub fn origin_for(&self, game: &Game) -> Option<&Origin> {
        (self.game == game.identity() && self.rule == *game.rule()).then_some(&self.origin)
    }

    /// What an autosave keeps of a rule's origin.
    pub fn preference(origin: &Origin) -> Option<(String, String)> {
        let name = match origin {
            Origin::Script { name, .. } => name,
            Origin::File(_) => "",
            _ => return None,
        };
        let files = Vec::from_iter(origin.files().iter().map(path_to_text));
        Some((PREFERENCE.into(), serde_json::to_string(&(name, files)).ok()?))
    }

    pub fn from_preferences(game: &Game, preferences: &Preferences) -> Option<Self> {
        let (name, files): (String, Vec<String>) =
            serde_json::from_str(preferences.get(PREFERENCE)?).ok()?;
        let files = Vec::from_iter(files.iter().map(|file| path_from_text(file)));
        let first = files.first()?.clone();
        let origin =
            if name.is_empty() { Origin::File(first) } else { Origin::Script { name, files } };
        Some(Self::new(game, origin))
    }
}

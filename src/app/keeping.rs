//! What an autosave holds beside the game, and which file each game belongs to.

use std::path::{Path, PathBuf};

use super::keeper::Occasion;
use super::messages::Update;
use super::rescue;
use super::screen_host::ScreenHost;
use super::slots::{FILE, UNSAVED};
use crate::game::Game;
use crate::script::{Host, Preferences};
use crate::sys::{fingerprint, path_from_text, path_to_text};

/// The preference in which an autosave holds the fingerprint of its game's file.
const FINGERPRINT: &str = "fingerprint";

impl ScreenHost {
    /// Lets the autosave have a copy of the game, and tells the user if saves have begun to fail.
    pub(super) fn keep(&self, game: &mut Game, occasion: Occasion) {
        if !self.has_game() {
            return;
        }
        let preferences = self.autosave_preferences(game);
        self.keeper.borrow_mut().keep(game, preferences, occasion);
        if let Some(cause) = self.shared.autosave.take_failure() {
            self.send(Update::Notice(format!(
                "The game is not being kept: {cause}\nSave it somewhere else."
            )));
        }
    }

    pub(super) fn autosave_preferences(&self, game: &Game) -> Preferences {
        let mut preferences = self.preferences();
        preferences.extend(self.file_of(game).map(|path| (FILE.into(), path_to_text(path))));
        preferences.extend(game.file_fingerprint().map(|text| (FINGERPRINT.into(), text.clone())));
        preferences.insert(UNSAVED.into(), game.has_unsaved_edits().to_string());
        preferences
    }

    pub(super) fn file_of(&self, game: &Game) -> Option<PathBuf> {
        self.files
            .borrow()
            .iter()
            .rfind(|(identity, _)| *identity == game.identity())
            .map(|(_, path)| path.clone())
    }

    pub(super) fn adopt_file(&self, path: &Path) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        self.recent.add(&path_to_text(&path));
        self.game.borrow_mut().set_file_fingerprint(fingerprint(&path));
        self.files.borrow_mut().push((self.game.borrow().identity(), path));
    }

    /// An autosave stands for the file that its game came from, and is not that file itself.
    pub(super) fn note_opened(&self, path: Option<&Path>, preferences: &Preferences) {
        let folder = self.shared.folders.sessions();
        let rescued = path.filter(|path| rescue::is_rescued(&folder, path));
        if let Some(file) = rescued {
            self.shared.autosave.note_rescued_from(self.game.borrow().identity(), file);
        }
        let is_autosave = rescued.is_some() || path.and_then(Path::parent) == Some(&folder);
        if is_autosave && preferences.contains_key(UNSAVED) {
            preferences.get(FILE).inspect(|file| self.adopt_file(&path_from_text(file)));
            // The file may have changed while foxlife was not running.
            self.game.borrow_mut().set_file_fingerprint(preferences.get(FINGERPRINT).cloned());
        } else {
            path.inspect(|file| self.adopt_file(file));
        }
        if is_autosave && preferences.get(UNSAVED).is_some_and(|unsaved| unsaved == "true") {
            self.game.borrow_mut().mark_unsaved();
        }
    }
}

//! What an autosave holds beside the game, and which file each game belongs to.

use std::path::{Path, PathBuf};

use super::front::Front;
use super::messages::Update;
use super::slots::Label;
use crate::game::Game;
use crate::script::{Host, Preferences};
use crate::session::Session;
use crate::sys::{fingerprint, path_from_text, path_to_text, visible};

/// Preferences that only an autosave has, and that are believed only from one.
const FILE: &str = "file";
const FINGERPRINT: &str = "fingerprint";
const UNSAVED: &str = "unsaved";

impl Front {
    pub(super) fn keep_if_due(&self, game: &mut Game) {
        if !self.has_game() {
            return;
        }
        let preferences = self.autosave_preferences(game);
        self.autosave.borrow_mut().keep_if_due(game, preferences, Self::pack);
        let failure = self.autosave.borrow_mut().take_failure();
        if let Some(cause) = failure {
            self.send(Update::Notice(format!(
                "The game is not being kept: {cause}\nSave it somewhere else."
            )));
        }
    }

    pub fn keep_for_good(&self, game: &mut Game) -> Result<(), String> {
        if !self.has_game() {
            return Ok(());
        }
        let preferences = self.autosave_preferences(game);
        let kept = self.autosave.borrow_mut().keep_and_wait(game, preferences, Self::pack);
        kept.map_err(|cause| format!("the game could not be kept for next time: {cause}"))
    }

    fn autosave_preferences(&self, game: &Game) -> Preferences {
        let mut preferences = self.preferences();
        preferences.extend(self.file_of(game).map(|path| (FILE.into(), path_to_text(path))));
        preferences.extend(game.file_fingerprint().map(|text| (FINGERPRINT.into(), text.clone())));
        preferences.insert(UNSAVED.into(), game.has_unsaved_edits().to_string());
        preferences
    }

    fn pack(game: &mut Game, preferences: Preferences) -> (Session, Label) {
        let file = preferences
            .get(FILE)
            .and_then(|file| Path::new(file).file_name())
            .map(|name| visible(&name.to_string_lossy()));
        let name: String =
            file.or_else(|| game.notes().name.clone()).unwrap_or_else(|| "Untitled".into());
        let text = format!("{name}: Gen {}, Pop {}", game.generation().clone(), game.population());
        let label = Label { text, is_unsaved: game.has_unsaved_edits() };
        (Session::of(game, preferences), label)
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
        let is_autosave = path
            .and_then(Path::parent)
            .is_some_and(|folder| folder == self.shared.folders.sessions());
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

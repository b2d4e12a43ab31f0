//! Replaces a document's game with another, and saves it.

use std::path::{Path, PathBuf};

use super::Preferences;
use super::autosave::slots::game_name;
use super::document::{Document, HOOKS};
use super::error::DocumentError;
use crate::game::{Action, Game};
use crate::pattern::{Count, Format, Position};
use crate::rule::{RuleFiles, RuleResolver};
use crate::session::{self, FileKind, Opened, Session};
use crate::sys::counted;

impl Document {
    /// Replaces the game with a pattern or a session, as a step that can be undone.
    pub fn load(&self, opened: &Opened, rules: &dyn RuleResolver) -> Result<(), DocumentError> {
        self.replace_game(opened.action())?;
        self.awaited_rule.take();
        self.announce_opened(opened);
        opened.rule_notice(rules).inspect(|notice| self.observer.warn(notice));
        Ok(())
    }

    /// Replaces the game with one that has no file, as a step that can be undone.
    pub fn new_game(&self, position: Position) -> Result<(), DocumentError> {
        self.replace_game(Action::Load { present: Box::new(position), start: None })?;
        self.announce(None, &Preferences::new());
        Ok(())
    }

    /// Gives the present another generation's number. Its history starts anew, as after a load.
    pub fn renumber(&self, generation: Count) -> Result<(), DocumentError> {
        let position = Position { generation, ..self.present()? };
        let origin = self.storage.as_ref().map(|storage| storage.rule_origin(&self.game()));
        self.replace_game(Action::load(&position))?;
        let mut game = self.game();
        game.mark_unsaved();
        if let Some((storage, origin)) = self.storage.as_ref().zip(origin) {
            storage.set_rule_origin(&game, origin);
        }
        Ok(())
    }

    /// The game and its view, as a session file holds them.
    pub fn session(&self) -> Session {
        let preferences = self.preferences();
        Session::of(&mut self.game(), preferences)
    }

    /// Saves the game as `kind`, or else as the extension says, and returns the file's full name.
    pub fn save(&self, path: &Path, kind: Option<FileKind>) -> Result<PathBuf, DocumentError> {
        self.require_rule()?;
        let preferences = self.preferences();
        let mut game = self.game();
        let mut session = Session::of(&mut game, preferences);
        // Saving settles on the present course. Only an autosave keeps abandoned edits.
        session.history.abandoned.clear();
        let saved = session::save(&session, path, kind, &RuleFiles::new(&self.handle.folders))?;
        let kind = kind.or(FileKind::from_path(&saved.path));
        let is_session = kind == Some(FileKind::Session);
        let is_cells_only = kind.and_then(FileKind::format).is_some_and(Format::is_cells_only);
        let is_rule_lost = is_cells_only && !game.rule().is_life();
        if is_session {
            game.mark_saved()
        } else {
            game.mark_present_saved()
        }
        self.storage.as_ref().inspect(|storage| storage.adopt_file(&mut game, &saved.path));
        drop((session, game));
        if is_session && self.storage.is_some() && self.hooks.count().temporary > 0 {
            self.observer.warn("Hooks are not kept in a session.");
        } else if is_rule_lost && self.storage.is_some() {
            self.observer.warn("That file holds only the cells. A session keeps the rule too.");
        }
        saved.warnings.iter().for_each(|warning| self.observer.warn(warning));
        Ok(saved.path)
    }

    /// Stops all work for good, before the game's window is closed. The game stays among the kept
    /// ones, unless it is blank or the user has agreed to lose its edits.
    pub fn prepare_to_close(&self) {
        self.storage.as_ref().inspect(|storage| storage.before_closing(&mut self.game()));
        self.handle.begin_closing();
    }

    /// Brings the game's title up to date with its file and its notes.
    pub fn update_title(&self, game: &Game) {
        if let Some(storage) = &self.storage {
            let name = game_name(storage.file_of(game).as_deref(), game.notes());
            self.handle.games.rename(self.handle.id, &name);
        }
    }

    /// Applies a load, once the autosave has had its chance to keep the game that it replaces.
    fn replace_game(&self, load: Action) -> Result<(), DocumentError> {
        if let Some(storage) = &self.storage {
            storage.before_replacing(&mut self.game(), self.preferences());
        }
        Ok(self.game().apply(load)?)
    }

    pub(super) fn announce_opened(&self, opened: &Opened) {
        if let Some(folder) = opened.path.as_deref().and_then(Path::parent) {
            self.pattern_folder.replace(folder.into());
        }
        self.announce(opened.path.as_deref(), &opened.session.preferences);
        opened.warnings.iter().for_each(|warning| self.observer.warn(warning));
    }

    /// Brings the view, the file and the observer up to date with a game that has just been opened.
    pub(super) fn announce(&self, path: Option<&Path>, preferences: &Preferences) {
        self.observer.game_replaced();
        let Some(storage) = &self.storage else {
            self.opened_preferences.replace(preferences.clone());
            return;
        };
        let board = self.game().board();
        {
            let mut view_state = self.handle.view_state();
            view_state.meet(board);
            view_state.prefer(preferences);
            (view_state.is_running, view_state.stamp) = (false, None);
        }
        storage.opened(&mut self.game(), path, preferences);
        if let Some(count) = preferences.get(HOOKS).and_then(|count| count.parse().ok()) {
            self.observer.warn(&format!(
                "This game had {}. Hooks are not kept: run their script again.",
                counted(count, "hook")
            ));
        }
    }
}

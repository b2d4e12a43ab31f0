//! Saves the game, and tells the front end where.

use std::path::{Path, PathBuf};

use super::embedding::error::{ScriptError, ScriptResult};
use super::runtime::Runtime;
use crate::rule::RuleFiles;
use crate::session::{self, FileKind, Session};

impl Runtime {
    /// Saves the game as `kind`, or else as the extension says, and gives the file's full name.
    pub fn save(&self, path: &Path, kind: Option<FileKind>) -> Result<PathBuf, ScriptError> {
        self.enter(|| self.save_game(path, kind))
    }

    pub(super) fn save_game(&self, path: &Path, kind: Option<FileKind>) -> ScriptResult<PathBuf> {
        self.require_rule()?;
        let preferences = self.host().preferences();
        let saved = {
            let mut game = self.game()?;
            let mut session = Session::of(&mut game, preferences);
            // To save is to settle on this course. Only an autosave keeps the others.
            session.history.abandoned.clear();
            let saved = session::save(&session, path, kind, &RuleFiles::new(self.folders()))?;
            match kind.or(FileKind::from_path(&saved.path)) {
                Some(FileKind::Session) => game.mark_saved(),
                _ => game.mark_present_saved(),
            }
            saved
        };
        self.host().saved(&saved.path);
        saved.warnings.iter().for_each(|warning| self.host().warn(warning));
        Ok(saved.path)
    }
}

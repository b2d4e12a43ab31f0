//! The worker's part in live rules, and what it tells editors.

use super::messages::{Update, Voice};
use super::worker::Worker;
use crate::script::ScriptError;
use crate::sys::real_path;
use crate::ui_model::Problem;
use crate::workspace::Observer;

const OLD_RULE_RUNS_ON: &str = "The old rule runs on.";
const OLD_SCRIPTS_STAY: &str = "The scripts stay as they were.";

impl Worker {
    /// Takes up the game's rule anew if its file has been saved. An error opens no dialog, since
    /// the user is in the middle of writing, and may be in another program.
    pub(super) fn follow_rule_file(&self) {
        let change = self.live_rule.borrow_mut().check(&self.runtime);
        match change {
            None => {}
            Some(Ok(rule)) => self.run_script(|| self.runtime.take_up_rule(rule)),
            Some(Err(error)) => self.mention(&error, OLD_RULE_RUNS_ON),
        }
    }

    /// Tells of a reload that has failed. An error gets no dialog if it is among the `known` ones,
    /// or in a file that the user is in the middle of writing.
    pub(super) fn show_reload_errors(&self, mut errors: Vec<ScriptError>, known: &[ScriptError]) {
        let saved = self.saved_in_editor.take();
        let is_being_written = |error: &ScriptError| {
            self.runtime.is_in_rule_file(error) || saved.iter().any(|file| error.is_in(file))
        };
        // The last notice is the one that stays.
        errors.sort_by_cached_key(is_being_written);
        let (quiet, others): (Vec<_>, Vec<_>) =
            errors.into_iter().partition(|error| known.contains(error) || is_being_written(error));
        for error in quiet {
            let is_in_rule = self.runtime.is_in_rule_file(&error);
            self.mention(&error, if is_in_rule { OLD_RULE_RUNS_ON } else { OLD_SCRIPTS_STAY });
        }
        self.show_script_errors(&others, OLD_SCRIPTS_STAY);
    }

    /// Tells of an error without a dialog.
    fn mention(&self, error: &ScriptError, consequence: &str) {
        self.mark_in_editor(error);
        self.host.send(Update::Output(Voice::Error, error.to_string()));
        let place = error.location.as_ref().map(|at| format!("{}:{}: ", at.file, at.line));
        let cause = error.message.lines().next().unwrap_or_default();
        self.host.say(&format!("{consequence} {}{cause}", place.unwrap_or_default()));
    }

    /// Marks an error in the editor that has its file, if there is one.
    pub(super) fn mark_in_editor(&self, error: &ScriptError) {
        if let Some(at) = error.location.as_ref().filter(|_| !error.is_interruption)
            && let Some(path) = &at.path
        {
            // Later lines may be a picture of a neighborhood, which a foot line cannot show.
            let parts = [error.message.lines().next(), error.hint.as_deref()];
            let message = Vec::from_iter(parts.into_iter().flatten()).join(". ").replace('\n', " ");
            let problem = Problem { line: at.line, column: at.column, message };
            self.host.send(Update::FileProblem(real_path(path), problem));
        }
    }
}

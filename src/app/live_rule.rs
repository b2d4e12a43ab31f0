//! The worker's part in live rules, and what it tells editors.

use super::messages::{Update, Voice};
use super::worker::Worker;
use crate::script::ScriptError;
use crate::sys::real_path;
use crate::ui_model::Problem;
use crate::workspace::Observer;

impl Worker {
    /// Takes up the game's rule anew if its file has been saved. An error opens no dialog, since
    /// the user is in the middle of writing, and may be in another program.
    pub(super) fn follow_rule_file(&self) {
        let change = self.live_rule.borrow_mut().check(&self.runtime);
        match change {
            None => {}
            Some(Ok(rule)) => self.run_script(|| self.runtime.take_up_rule(rule)),
            Some(Err(error)) => {
                self.mark_in_editor(&error);
                self.host.send(Update::Output(Voice::Error, error.to_string()));
                let place = error.location.map(|at| format!("{}:{}: ", at.file, at.line));
                let cause = error.message.lines().next().unwrap_or_default();
                let place = place.unwrap_or_default();
                self.host.say(&format!("The old rule runs on. {place}{cause}"));
            }
        }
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

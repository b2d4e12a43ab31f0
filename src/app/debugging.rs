//! The worker's side of the Trace, Debug and Why windows, and the dialog for an error in a script.
//!
//! A suspended script waits within the worker's loop, as one that waits for the user to play does.
//! So the menus, the autosave and the signals all go on working.

use std::path::PathBuf;
use std::sync::Arc;

use super::explanation::CellExplanation;
use super::messages::Update;
use super::screen_host::EventLoop;
use super::worker::Worker;
use crate::script::{RestartPoint, Resumption, Screen, ScriptError, TraceState};
use crate::session::Switch;
use crate::sys::{real_path, with_value};
use crate::workspace::Observer;

const CANCEL: &str = "&Cancel";
const SUSPEND: &str = "&Suspend";
const EDIT: &str = "&Edit";

impl Worker {
    /// Serves the user until they say how a suspended script goes on. The game pauses meanwhile.
    pub(super) fn serve_suspended(&self) -> Resumption {
        let was_running = std::mem::take(&mut self.document.handle.view_state().is_running);
        let serve = || self.play_until(&mut || self.resumption.get().is_some());
        with_value(&self.suspensions, self.suspensions.get() + 1, serve);
        let resumption = self.resumption.take().unwrap_or(Resumption::Cancel);
        if resumption != Resumption::Cancel {
            self.document.handle.view_state().is_running |= was_running;
        }
        if resumption == Resumption::Resume {
            self.host.send(Update::TraceResumed);
        }
        resumption
    }

    /// Lets a suspended script go on. One that has failed has nowhere to go, and is put away.
    pub(super) fn resume_script(&self, resumption: Resumption) {
        if !self.runtime.dismiss_failure() && self.runtime.trace_state() == TraceState::Suspended {
            self.resumption.set(Some(resumption));
        }
    }

    pub(super) fn send_trace_view(&self, may_game_differ: bool) {
        if let Some(view) = self.runtime.new_trace_view(may_game_differ) {
            self.host.send(Update::Trace(Arc::new(view), self.runtime.interrupt().clone()));
        }
    }

    /// Explains the cell under the cursor, if the Why window is open.
    pub(super) fn send_explanation(&self) {
        let view_state = self.document.handle.view_state();
        let (cell, is_wanted) = (view_state.cursor, view_state.is_on(Switch::Why));
        drop(view_state);
        if is_wanted && !self.runtime.interrupt().is_raised() {
            // If the closure cannot be run, the compiled rule still gives the answer.
            let decision = || self.runtime.decide_cell(cell).ok().flatten();
            let explain = |position| CellExplanation::of(&position, cell, decision());
            self.host.send(Update::Explanation(self.document.present().ok().map(explain)));
        }
    }

    pub(super) fn show_error(&self, error: &ScriptError) {
        self.show_failure(error, None);
    }

    /// Tells the user of a script's failure. `start` is that of the command that failed.
    pub(super) fn show_failure(&self, error: &ScriptError, start: Option<RestartPoint>) {
        self.mark_in_editor(error);
        // Where a bundled menu was when it met a bad file is of no use to anybody.
        let is_ours = error.location.as_ref().is_none_or(|at| at.is_bundled());
        match error.is_interruption {
            true => self.host.say("Stopped"),
            false if is_ours => self.host.alert(&sentence(&error.message)),
            false => {
                let button = self.ask_about(error, &error.to_string(), start.as_ref());
                self.follow_up(error, button, start);
            }
        }
    }

    pub(super) fn show_script_errors(&self, errors: &[ScriptError], consequence: &str) {
        if let Some(first) = errors.first() {
            errors.iter().for_each(|error| self.mark_in_editor(error));
            let texts: Vec<String> = errors.iter().map(ScriptError::to_string).collect();
            let button =
                self.ask_about(first, &format!("{}\n\n{consequence}", texts.join("\n\n")), None);
            // A reload can notice a save before the editor's command to run the file arrives.
            place_of(first).inspect(|(path, _)| self.skip_waiting_runs(path));
            self.follow_up(first, button, None);
        }
    }

    /// Shows `text`, and offers to go to the error's line if that is in a file.
    fn ask_about(
        &self,
        error: &ScriptError,
        text: &str,
        start: Option<&RestartPoint>,
    ) -> Option<&'static str> {
        if place_of(error).is_none() {
            self.host.alert(text);
            return None;
        }
        let buttons: &[&str] = match self.runtime.can_suspend_at(error, start) {
            true => &[CANCEL, SUSPEND, EDIT],
            false => &[CANCEL, EDIT],
        };
        self.host.choose(text, buttons, None).map(|index| buttons[index])
    }

    /// Does what the user has chosen in an error's dialog.
    fn follow_up(&self, error: &ScriptError, button: Option<&str>, start: Option<RestartPoint>) {
        match (button, place_of(error)) {
            (Some(SUSPEND), _) => self.run_script(|| self.runtime.suspend_at(error, start)),
            (Some(EDIT), Some((path, line))) => self.host.open_editor(path, Some(line)),
            _ => {}
        }
    }
}

/// The real path of an error's file, and its line.
fn place_of(error: &ScriptError) -> Option<(PathBuf, usize)> {
    let at = error.location.as_deref()?;
    Some((real_path(at.path.as_ref()?), at.line))
}

/// A message with a capital letter, unless it starts with the name of a file or a function.
fn sentence(message: &str) -> String {
    match message.split_once(' ') {
        Some((word, _))
            if !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase()) =>
        {
            message[..1].to_uppercase() + &message[1..]
        }
        _ => message.into(),
    }
}

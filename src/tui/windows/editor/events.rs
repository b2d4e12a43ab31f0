//! What an editor does when it hears from its file's threads.

use std::path::PathBuf;
use std::sync::Arc;

use super::questions::{FileQuestion, alert};
use super::{AfterSave, EditorWindow};
use crate::app::Command;
use crate::app::text_files::{FileCommand, FileEvent};
use crate::tui::desktop::WindowRequest;
use crate::tui::text_editor::{Language, TextEditor};

impl EditorWindow {
    /// Handles the user's answers and the file's events. `others` are the other editors' files.
    /// If this turns out to be one of those, it closes, and gives the line that it was to show.
    pub fn receive(
        &mut self,
        others: &[PathBuf],
        requests: &mut Vec<WindowRequest>,
    ) -> Option<Option<usize>> {
        self.take_answers(others, requests);
        while let Some(event) = self.file.next_event() {
            if let FileEvent::Opened { path, .. } = &event
                && others.contains(path)
            {
                self.path = path.clone();
                requests.push(WindowRequest::Close);
                return self.opening;
            }
            self.handle(event, requests);
        }
        let may_follow = !self.is_modified && !self.awaits_disk();
        if let Some(text) = self.changed_text.take_if(|_| may_follow) {
            self.file.send(FileCommand::AcceptChange);
            self.show_file(text);
            self.editor.say("Read again, since another program changed it");
        }
        None
    }

    fn handle(&mut self, event: FileEvent, requests: &mut Vec<WindowRequest>) {
        use FileEvent::{Changed, Checked, DraftFailure, Warning};
        let is_answer = !matches!(event, Changed(_) | Checked(..) | DraftFailure(_) | Warning(_));
        self.unanswered = self.unanswered.saturating_sub(is_answer.into());
        match event {
            FileEvent::Opened { path, text, draft } => {
                self.path = path;
                self.show_opened(text);
                if let Some(draft) = draft {
                    self.edit(|editor| editor.set_text(&draft));
                    self.ask(FileQuestion::Recovered, requests);
                }
            }
            FileEvent::Refused(cause) => requests.extend([WindowRequest::Close, alert(&cause)]),
            FileEvent::Saved { path, text } => {
                self.changed_text = None;
                (self.is_modified, self.saved) = (self.text.0 != text, text);
                if std::mem::replace(&mut self.path, path) != self.path {
                    self.set_language();
                }
                self.file.check(&self.path, self.text.0.clone());
                self.finish_save(requests);
            }
            FileEvent::NotSaved(request, failure) => {
                self.ask(FileQuestion::NotSaved(request, failure), requests)
            }
            Changed(text) => {
                self.changed_text = Some(text);
                if self.is_modified {
                    let news =
                        format!("Another program has changed {}. Saving will ask.", self.name());
                    requests.push(WindowRequest::Notice(news));
                }
            }
            FileEvent::Reverted(Ok(text)) => self.show_file(text),
            FileEvent::Reverted(Err(cause)) => requests.push(alert(&cause)),
            Checked(text, error) if text == self.text.0 => {
                self.editor.set_problem(error.or(self.failure.clone()))
            }
            Checked(..) => {}
            DraftFailure(cause) => {
                self.has_draft_failed = cause.is_some();
                let warning = cause.map(|cause| format!("Unsaved text is not being kept: {cause}"));
                requests.extend(warning.map(WindowRequest::Notice));
            }
            Warning(text) => requests.push(WindowRequest::Notice(text)),
        }
    }

    fn show_opened(&mut self, text: Arc<str>) {
        self.editor = TextEditor::new(&text, Language::Plain);
        self.set_language();
        self.editor.set_problem(self.failure.clone());
        self.file.check(&self.path, text.clone());
        (self.text, self.saved) = ((text.clone(), self.editor.revision()), text);
        self.opening.take().flatten().into_iter().for_each(|line| self.go_to(line));
    }

    /// Shows what the file now holds. Undo brings back what was there before.
    fn show_file(&mut self, text: Arc<str>) {
        (self.saved, self.changed_text) = (text.clone(), None);
        self.edit(|editor| editor.set_text(&text));
        self.is_modified = self.text.0 != self.saved;
    }

    fn finish_save(&mut self, requests: &mut Vec<WindowRequest>) {
        // The script may have defined functions for all to use.
        requests.push(WindowRequest::Post(Command::ListVocabulary));
        // A worker may have read the file already, and what it says of it must not be hidden.
        let news = Some(format!("Saved {}", self.name())).filter(|_| self.failure.is_none());
        news.iter().for_each(|news| self.editor.say(news));
        match self.after_save.take() {
            Some(AfterSave::Close) if !self.is_modified => {
                requests.extend(news.map(WindowRequest::Notice));
                requests.push(WindowRequest::Close);
            }
            Some(after @ (AfterSave::Run | AfterSave::Trace)) => {
                if self.failure.take().is_some() {
                    self.editor.set_problem(None);
                }
                let command = match after {
                    AfterSave::Trace => Command::TraceFile,
                    _ => Command::RunFile,
                };
                requests.push(WindowRequest::Send(command(self.path.clone())))
            }
            Some(AfterSave::Close) | None => {}
        }
    }
}

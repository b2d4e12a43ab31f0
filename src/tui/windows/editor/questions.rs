//! What an editor asks before any text could be lost, and what it does with the answers.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::{AfterSave, EditorWindow};
use crate::app::text_files::{FileCommand, SaveFailure, SaveRequest};
use crate::tui::desktop::WindowRequest;
use crate::tui::modals::{Detached, DialogBox};
use crate::ui_model::{Answers, Dialog, Field, FilePurpose, FileRequest, Tone};

pub enum FileQuestion {
    Closing,
    Recovered,
    NotSaved(SaveRequest, SaveFailure),
}

/// What a button of a [`FileQuestion`] does.
enum FileChoice {
    Nothing,
    Save(SaveRequest, Option<AfterSave>),
    ChoosePath,
    /// Shows the file in place of the unsaved text.
    Revert,
    /// Closes without saving.
    Abandon,
}

impl EditorWindow {
    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.new_path.is_some()
    }

    pub(super) fn ask(&mut self, question: FileQuestion, requests: &mut Vec<WindowRequest>) {
        let (text, choices) = self.wording(&question);
        let (request, answer) = dialog(&text, choices.iter().map(|(label, _)| *label));
        requests.push(request);
        self.question = Some((question, answer));
    }

    pub(super) fn ask_for_path(
        &mut self,
        then: Option<AfterSave>,
        requests: &mut Vec<WindowRequest>,
    ) {
        let request = FileRequest {
            purpose: FilePurpose::Save,
            prompt: format!("Save {} as:", self.name()),
            start: Some(self.path.clone()),
            extensions: Vec::from_iter(self.path.extension().map(|it| it.to_string_lossy().into())),
        };
        let (reply, answer) = channel();
        requests.push(WindowRequest::PickFile(request, reply));
        (self.new_path, self.after_save) = (Some(answer), then);
    }

    pub(super) fn take_answers(&mut self, others: &[PathBuf], requests: &mut Vec<WindowRequest>) {
        if let Some(path) = self.new_path.as_ref().and_then(outcome) {
            self.new_path = None;
            if path.is_some() {
                let request = SaveRequest { path, taken: others.into(), ..SaveRequest::default() };
                self.save(request, self.after_save);
            }
        }
        let Some(answers) = self.question.as_ref().and_then(|(_, it)| outcome(it)) else { return };
        let Some(((question, _), answers)) = self.question.take().zip(answers) else { return };
        match self.wording(&question).1.into_iter().nth(answers.button).map(|(_, choice)| choice) {
            Some(FileChoice::Save(request, then)) => self.save(request, then),
            Some(FileChoice::ChoosePath) => self.ask_for_path(self.after_save, requests),
            Some(FileChoice::Revert) => {
                self.unanswered += 1;
                self.file.send(FileCommand::Revert);
            }
            Some(FileChoice::Abandon) => {
                self.file.send(FileCommand::Discard);
                requests.push(WindowRequest::Close);
            }
            Some(FileChoice::Nothing) | None => {}
        }
    }

    /// The question's text and its buttons. The first is the default, and loses nothing.
    fn wording(&self, question: &FileQuestion) -> (String, Vec<(&'static str, FileChoice)>) {
        use FileChoice::{Abandon, ChoosePath, Nothing, Revert, Save};
        let (name, cancel) = (self.name(), ("&Cancel", Nothing));
        let (request, failure) = match question {
            FileQuestion::Closing => {
                let save = Save(SaveRequest::default(), Some(AfterSave::Close));
                let buttons = vec![("&Yes", save), ("&No", Abandon), cancel];
                return (format!("Save the changes to {name}?"), buttons);
            }
            FileQuestion::Recovered => {
                let text = format!("{name} had changes that were not saved. They are back.");
                return (text, vec![("&Keep them", Nothing), ("&Discard them", Revert)]);
            }
            FileQuestion::NotSaved(request, failure) => (request.clone(), failure),
        };
        let again = |request| Save(request, self.after_save);
        let overwrite = ("&Overwrite", again(SaveRequest { overwrites: true, ..request.clone() }));
        let elsewhere = ("&Another name", ChoosePath);
        match failure {
            SaveFailure::ChangedOnDisk => (
                format!("Another program has changed {name} since it was opened here."),
                vec![cancel, overwrite, ("&Read it again", Revert), elsewhere],
            ),
            SaveFailure::Exists => {
                ("There is a file of that name already.".into(), vec![cancel, overwrite, elsewhere])
            }
            SaveFailure::Unencodable(cause) => (
                format!("{name} is not saved: {cause}."),
                vec![cancel, ("Use &UTF-8", again(SaveRequest { converts: true, ..request }))],
            ),
            SaveFailure::Other(cause) => {
                (format!("{cause}\n\nYour text is still here."), vec![cancel, elsewhere])
            }
        }
    }
}

pub fn alert(text: &str) -> WindowRequest {
    dialog(text, ["OK"].into_iter()).0
}

fn dialog<'a>(
    text: &str,
    buttons: impl Iterator<Item = &'a str>,
) -> (WindowRequest, Receiver<Answers>) {
    let dialog = Dialog {
        title: String::new(),
        tone: Tone::Alert,
        fields: vec![Field::Note(text.into())],
        buttons: buttons.map(String::from).collect(),
        cancel: None,
        escape: None,
    };
    let (reply, answer) = channel();
    (WindowRequest::Modal(Box::new(Detached(DialogBox::new(dialog, reply)))), answer)
}

/// `None` while a dialog is open, and `Some(None)` if it was cancelled.
fn outcome<T>(answer: &Receiver<T>) -> Option<Option<T>> {
    match answer.try_recv() {
        Err(TryRecvError::Empty) => None,
        received => Some(received.ok()),
    }
}

//! A window in which one file is edited. `TextEditor` has the text, and `app::text_files` the disk.

mod events;
mod questions;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use crate::app::Command;
use crate::app::text_files::{FileCommand, SaveRequest, TextFile, UnsavedText};
use crate::script::is_script_file;
use crate::sys::{path_to_text, visible};
use crate::tui::desktop::{WindowContent, WindowRequest};
use crate::tui::input::Mouse;
use crate::tui::modals::HelpSubject;
use crate::tui::surface::{Area, Surface};
use crate::tui::text_editor::{EditorResponse, Language, TextEditor};
use crate::tui::widgets::Focus;
use crate::ui_model::{
    Answers, EditorAction, Key, Page, Problem, ScreenAction, VocabularyEntry, WindowKind,
};
use questions::FileQuestion;

pub struct EditorWindow {
    path: PathBuf,
    file: TextFile,
    editor: TextEditor,
    vocabulary: Arc<[VocabularyEntry]>,
    /// The editor's text, and its revision there.
    text: (Arc<str>, u64),
    /// The file's text when it was last read or saved.
    saved: Arc<str>,
    is_modified: bool,
    /// Another program's version, which is shown once the editor has no unsaved text.
    changed_text: Option<Arc<str>>,
    has_draft_failed: bool,
    /// Until the file has been read, the line to go to then.
    opening: Option<Option<usize>>,
    /// What follows the save that is under way, or that the user is being asked about.
    after_save: Option<AfterSave>,
    /// How many saves and reads the file's thread has yet to answer.
    unanswered: usize,
    question: Option<(FileQuestion, Receiver<Answers>)>,
    new_path: Option<Receiver<PathBuf>>,
    /// The error of the last run, which stays marked until the text changes.
    failure: Option<Problem>,
}

#[derive(Clone, Copy)]
enum AfterSave {
    Close,
    Run,
    Trace,
}

impl EditorWindow {
    pub fn new(path: PathBuf, file: TextFile, line: Option<usize>) -> Self {
        Self {
            path,
            file,
            editor: TextEditor::new("", Language::Plain),
            vocabulary: Arc::default(),
            text: Default::default(),
            saved: Arc::default(),
            is_modified: false,
            changed_text: None,
            has_draft_failed: false,
            opening: Some(line),
            after_save: None,
            unanswered: 1,
            question: None,
            new_path: None,
            failure: None,
        }
    }

    /// It is the file's real path once the file has been read.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether input should wait, since what the disk answers may change where it goes.
    pub fn awaits_disk(&self) -> bool {
        self.unanswered > 0
    }

    /// Whether it has text that neither its file nor a draft would keep through a quit.
    pub fn would_lose_text(&self) -> bool {
        self.is_modified && self.has_draft_failed
    }

    pub fn unsaved_text(&self) -> Option<UnsavedText<'_>> {
        let Self { file, path, text: (text, _), .. } = self;
        self.is_modified.then_some(UnsavedText { file, path, text })
    }

    pub fn go_to(&mut self, line: usize) {
        let marked = self.failure.as_ref().filter(|failure| failure.line == line);
        match &mut self.opening {
            Some(wanted) => *wanted = Some(line),
            None => self.editor.go_to(line, marked.map_or(1, |failure| failure.column)),
        }
    }

    pub fn set_vocabulary(&mut self, vocabulary: Arc<[VocabularyEntry]>) {
        self.vocabulary = vocabulary;
        self.set_language();
    }

    /// Marks an error in the file as it was saved, unless the text has changed since.
    pub fn mark_failure(&mut self, problem: Problem) {
        // A worker can read the file before the save is reported.
        if !self.is_modified || self.awaits_disk() {
            self.editor.set_problem(Some(problem.clone()));
            self.failure = Some(problem);
        }
    }

    fn name(&self) -> String {
        visible(&path_to_text(self.path.file_name().unwrap_or(self.path.as_os_str())))
    }

    fn set_language(&mut self) {
        let (language, vocabulary) = match is_script_file(&self.path) {
            true => (Language::Rhai, self.vocabulary.clone()),
            false => (Language::Plain, Arc::default()),
        };
        self.editor.set_language(language);
        self.editor.set_vocabulary(vocabulary);
    }

    /// Gives the editor some input, and tells the file's threads if that changed the text.
    fn edit<T: Default>(&mut self, input: impl FnOnce(&mut TextEditor) -> T) -> T {
        if self.opening.is_some() {
            return T::default();
        }
        let result = input(&mut self.editor);
        if self.editor.revision() != self.text.1 {
            self.text = (self.editor.text().into(), self.editor.revision());
            (self.is_modified, self.failure) = (self.text.0 != self.saved, None);
            self.file.send(FileCommand::Edited(self.text.0.clone()));
            self.file.check(&self.path, self.text.0.clone());
        }
        result
    }

    fn save(&mut self, request: SaveRequest, then: Option<AfterSave>) {
        self.after_save = then;
        self.unanswered += 1;
        self.file.send(FileCommand::Save(request));
    }

    fn save_to_run(&mut self, then: AfterSave, requests: &mut Vec<WindowRequest>) {
        requests.push(WindowRequest::Post(Command::ExpectRun));
        self.save(SaveRequest::default(), Some(then));
    }

    /// What the vocabulary says of the word at the cursor.
    fn help_on_word(&self) -> Option<Page> {
        let word = self.editor.word_at_cursor();
        let entries = self.vocabulary.iter().filter(|entry| entry.name == word);
        let texts = entries.map(|entry| format!("# {}\n{}", entry.signature, entry.summary));
        let text = texts.reduce(|all, next| format!("{all}\n\n{next}"))?;
        is_script_file(&self.path).then_some(Page { title: word, text })
    }
}

impl WindowContent for EditorWindow {
    fn kind(&self) -> WindowKind {
        WindowKind::Editor
    }

    fn title(&self) -> String {
        self.name() + if self.is_modified { " *" } else { "" }
    }

    fn draw(&mut self, surface: &mut Surface, inside: Area, focus: Focus) {
        if self.opening.is_some() {
            self.editor.say("Reading the file");
        }
        self.editor.draw(surface, inside, focus);
    }

    fn key(&mut self, key: Key, _: &mut Vec<WindowRequest>) -> bool {
        // A letter that is typed too early must not act on the board.
        self.edit(|editor| editor.key(key)) || self.opening.is_some() && key.typed().is_some()
    }

    fn mouse(&mut self, mouse: Mouse, _: &mut Vec<WindowRequest>) {
        self.edit(|editor| editor.mouse(mouse));
    }

    fn paste(&mut self, text: &str, _: &mut Vec<WindowRequest>) -> bool {
        self.edit(|editor| editor.paste(text));
        true
    }

    fn perform(&mut self, action: ScreenAction, requests: &mut Vec<WindowRequest>) -> bool {
        let ScreenAction::Editor(action) = action else { return false };
        let request = SaveRequest::default();
        match action {
            _ if self.opening.is_some() => {}
            EditorAction::Save => {
                requests.push(WindowRequest::Post(Command::NoteSave(self.path.clone())));
                self.save(request, None)
            }
            EditorAction::SaveAndClose => self.save(request, Some(AfterSave::Close)),
            EditorAction::Run => self.save_to_run(AfterSave::Run, requests),
            EditorAction::Trace => self.save_to_run(AfterSave::Trace, requests),
            EditorAction::SaveAs => self.ask_for_path(None, requests),
            _ => match self.edit(|editor| Some(editor.perform(action))) {
                Some(EditorResponse::Copied(text)) => requests.push(WindowRequest::Copy(text)),
                Some(EditorResponse::Unhandled) => return false,
                Some(EditorResponse::Done) | None => {}
            },
        }
        true
    }

    fn may_close(&mut self, requests: &mut Vec<WindowRequest>) -> bool {
        if self.is_modified {
            self.ask(FileQuestion::Closing, requests);
        }
        !self.is_modified
    }

    fn help_subject(&mut self, _: &mut Vec<WindowRequest>) -> Option<HelpSubject> {
        let general = || HelpSubject::Context(self.kind().name().into());
        Some(self.help_on_word().map_or_else(general, HelpSubject::Page))
    }
}

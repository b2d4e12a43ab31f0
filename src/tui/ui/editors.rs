//! Opens editor windows, and passes them what the workers and their files' threads have to say.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Ui;
use crate::app::Command;
use crate::app::text_files::TextFiles;
use crate::tui::desktop::WindowId;
use crate::tui::windows::EditorWindow;
use crate::ui_model::{Problem, VocabularyEntry};

/// How long input waits for a file to be read or saved.
const MAX_DISK_DELAY: Duration = Duration::from_secs(2);

/// What the editors share.
pub struct Editors {
    pub files: TextFiles,
    vocabulary: Arc<[VocabularyEntry]>,
    /// The last error in a file, which is marked if the file is then opened at its line.
    last_failure: Option<(PathBuf, Problem)>,
    awaiting_disk_since: Option<Instant>,
}

impl Editors {
    pub fn new(files: TextFiles) -> Self {
        Self { files, vocabulary: Arc::default(), last_failure: None, awaiting_disk_since: None }
    }

    /// How much longer input waits for the disk, if it must.
    pub fn input_delay(&self) -> Option<Duration> {
        MAX_DISK_DELAY.checked_sub(self.awaiting_disk_since?.elapsed())
    }
}

impl Ui {
    /// Opens a file in an editor, or raises the one that has it.
    pub(super) fn open_editor(&mut self, path: PathBuf, line: Option<usize>) {
        if let Some((id, editor)) = self.editor_of(&path) {
            line.into_iter().for_each(|line| editor.go_to(line));
            return self.desktop.raise(id);
        }
        let file = match self.editors.files.open(&path) {
            Ok(file) => file,
            Err(error) => return self.notice = Some(format!("Cannot open an editor: {error}")),
        };
        let failure =
            self.editors.last_failure.take_if(|it| it.0 == path && Some(it.1.line) == line);
        let mut editor = EditorWindow::new(path, file, line);
        editor.set_vocabulary(self.editors.vocabulary.clone());
        failure.into_iter().for_each(|(_, problem)| editor.mark_failure(problem));
        self.desktop.open(Box::new(editor));
        self.link.send(Command::ListVocabulary);
        self.editors.awaiting_disk_since = Some(Instant::now());
    }

    pub(super) fn mark_failure(&mut self, path: PathBuf, problem: Problem) {
        match self.editor_of(&path) {
            Some((_, editor)) => editor.mark_failure(problem),
            None => self.editors.last_failure = Some((path, problem)),
        }
    }

    pub(super) fn set_vocabulary(&mut self, vocabulary: Arc<[VocabularyEntry]>) {
        for (_, editor) in self.desktop.contents::<EditorWindow>() {
            editor.set_vocabulary(vocabulary.clone());
        }
        self.editors.vocabulary = vocabulary;
    }

    /// Lets every editor act on its file's events and on the user's answers, and opens the files
    /// whose unsaved text was recovered.
    pub(super) fn serve_editors(&mut self) {
        while self.snapshot().is_some()
            && let Some(path) = self.editors.files.next_recovered()
        {
            self.open_editor(path, None);
        }
        let editors = self.desktop.contents::<EditorWindow>();
        let open = Vec::from_iter(editors.map(|(id, editor)| (id, editor.path().to_owned())));
        for &(id, _) in &open {
            let others = open.iter().filter(|(other, _)| *other != id);
            let others = Vec::from_iter(others.map(|(_, path)| path.clone()));
            let Some(editor) = self.desktop.content::<EditorWindow>(id) else { continue };
            let mut requests = Vec::new();
            let duplicate = editor.receive(&others, &mut requests);
            let path = editor.path().to_owned();
            self.grant(id, requests);
            duplicate.into_iter().for_each(|line| self.open_editor(path.clone(), line));
        }
        let awaits_disk = self.desktop.contents::<EditorWindow>().any(|(_, it)| it.awaits_disk());
        let since = &mut self.editors.awaiting_disk_since;
        *since = awaits_disk.then(|| since.unwrap_or_else(Instant::now));
    }

    /// Asks about the first text that a quit would lose, and says whether there was one.
    pub(super) fn ask_about_unkept_text(&mut self) -> bool {
        let unkept = self.desktop.contents::<EditorWindow>().find(|(_, it)| it.would_lose_text());
        let Some((id, editor)) = unkept else { return false };
        if !editor.is_asking() {
            self.desktop.raise(id);
            self.ask_to_close(id);
        }
        true
    }

    fn editor_of(&mut self, path: &Path) -> Option<(WindowId, &mut EditorWindow)> {
        self.desktop.contents::<EditorWindow>().find(|(_, editor)| editor.path() == path)
    }
}

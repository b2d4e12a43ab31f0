//! A text editor for scripts and pattern files. It is a widget, and knows nothing of files.
//!
//! The text is in `buffer`, made of `lines`, a selection and the `undo` history. `movement`,
//! `editing`, `brackets`, `search` and `words` work on that alone. `keys`, `pointer` and `actions`
//! take the user's input, and `draw` shows the result. What a key costs depends on the size of the
//! window and of the cursor's line. Only searching reads the whole text, and a jump colors the
//! lines that it passes.
//!
//! The text is a `ropey` rope and not a ready-made widget, because `ratatui-textarea` can neither
//! color tokens nor group edits into one undo step, and `edtui` copies the whole text for each undo
//! step and keeps only 100 of them.

mod actions;
mod bar;
mod brackets;
mod buffer;
mod code_box;
mod completion;
mod draw;
mod editing;
mod finding;
mod glyphs;
mod highlight;
mod keys;
mod lines;
mod movement;
mod pointer;
mod position;
mod search;
#[cfg(test)]
mod tests;
mod undo;
mod view;
mod words;

use std::sync::Arc;

pub use actions::EditorResponse;
pub use code_box::CodeBox;
pub use glyphs::draw_line;
pub use highlight::{Language, SyntaxState, highlight};

use super::surface::Area;
use crate::ui_model::{Problem, VocabularyEntry};
use bar::{BarEvent, EditorBar};
use buffer::TextBuffer;
use completion::CompletionList;
use pointer::PointerState;
use position::{TextPoint, TextSelection};
use search::TextSearch;
use undo::Grouping;
use view::TextView;

pub struct TextEditor {
    buffer: TextBuffer,
    vocabulary: Arc<[VocabularyEntry]>,
    /// The message of the problem whose place is the buffer's mark.
    problem_message: String,
    /// Shown until the next input.
    message: Option<String>,
    /// While the bar is open, it takes the keys.
    bar: Option<EditorBar>,
    completion: Option<CompletionList>,
    search: TextSearch,
    /// Where the search starts again as the text to find is typed.
    search_start: TextPoint,
    /// Whether the last input was a search without the bar.
    shows_matches: bool,
    /// The screen column that the cursor keeps to while it moves up and down.
    goal_column: Option<usize>,
    pointer: PointerState,
    view: TextView,
    problem_area: Area,
}

impl TextEditor {
    /// The lines of `text` end with `\n`.
    pub fn new(text: &str, language: Language) -> Self {
        Self {
            buffer: TextBuffer::new(text, language),
            vocabulary: Arc::default(),
            problem_message: String::new(),
            message: None,
            bar: None,
            completion: None,
            search: TextSearch::default(),
            search_start: TextPoint::default(),
            shows_matches: false,
            goal_column: None,
            pointer: PointerState::default(),
            view: TextView::default(),
            problem_area: Area::default(),
        }
    }

    pub fn text(&self) -> String {
        self.buffer.lines().slice(&self.buffer.lines().whole())
    }

    /// Replaces the whole text, as one step that can be undone.
    pub fn set_text(&mut self, text: &str) {
        let (line, column) = self.cursor();
        self.buffer.replace(self.buffer.lines().whole(), text, Grouping::Separate);
        self.go_to(line, column);
    }

    /// A number that stands for the present text. It is 0 at first, every change gives a new one,
    /// and Undo and Redo bring back the one that the text had before.
    pub fn revision(&self) -> u64 {
        self.buffer.revision()
    }

    /// The cursor's line and column, which count from 1.
    pub fn cursor(&self) -> (usize, usize) {
        let cursor = self.buffer.cursor();
        (cursor.line + 1, self.buffer.lines().column_of(cursor))
    }

    /// Puts the cursor as near as it can be to a line and a column, which count from 1.
    pub fn go_to(&mut self, line: usize, column: usize) {
        self.begin_input();
        self.select(TextSelection::at(self.buffer.lines().point_at(line, column)));
    }

    pub fn set_language(&mut self, language: Language) {
        self.buffer.set_language(language);
    }

    /// Marks a problem. The mark moves with the text until it is set again.
    pub fn set_problem(&mut self, problem: Option<Problem>) {
        let place = |problem: &Problem| self.buffer.lines().point_at(problem.line, problem.column);
        self.buffer.set_mark(problem.as_ref().map(place));
        self.message.take_if(|_| problem.is_some());
        self.problem_message = problem.map(|problem| problem.message).unwrap_or_default();
    }

    pub fn set_vocabulary(&mut self, vocabulary: Arc<[VocabularyEntry]>) {
        self.vocabulary = vocabulary;
    }

    /// Shows a message at the editor's foot until the next input.
    pub fn say(&mut self, message: &str) {
        self.message = Some(message.into());
    }

    /// The word that the cursor touches, which is empty if there is none.
    pub fn word_at_cursor(&self) -> String {
        let cursor = self.buffer.cursor();
        let line = self.buffer.lines().line(cursor.line);
        line[movement::word_around(&line, cursor.byte)].into()
    }

    /// Puts `text` in the place of the selection exactly as it is, as one undo step.
    pub fn paste(&mut self, text: &str) {
        self.begin_input();
        self.completion = None;
        match &mut self.bar {
            Some(bar) => {
                bar.paste(text);
                self.follow_bar(BarEvent::Edited);
            }
            None => self.buffer.replace(self.buffer.selection().range(), text, Grouping::Separate),
        }
    }

    /// Moves the selection, and gives the keys back to the text.
    fn select(&mut self, selection: TextSelection) {
        (self.bar, self.completion) = (None, None);
        self.buffer.select(selection);
    }

    /// Drops what lasts only until the next input, and gives the goal column that was.
    fn begin_input(&mut self) -> Option<usize> {
        (self.message, self.shows_matches, self.view.follows_cursor) = (None, false, true);
        self.pointer.release();
        self.goal_column.take()
    }
}

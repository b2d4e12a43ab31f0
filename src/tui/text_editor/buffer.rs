//! A text with its selection and its undo history. Every change to the text goes through here.

use std::ops::Range;

use super::highlight::Language;
use super::lines::TextLines;
use super::position::{TextPoint, TextSelection};
use super::undo::{Grouping, TextChange, UndoHistory};

pub struct TextBuffer {
    lines: TextLines,
    selection: TextSelection,
    history: UndoHistory,
}

impl TextBuffer {
    pub fn new(text: &str, language: Language) -> Self {
        let lines = TextLines::new(text, language);
        Self { lines, selection: TextSelection::default(), history: UndoHistory::default() }
    }

    pub fn lines(&self) -> &TextLines {
        &self.lines
    }

    pub fn selection(&self) -> TextSelection {
        self.selection
    }

    pub fn cursor(&self) -> TextPoint {
        self.selection.cursor
    }

    pub fn revision(&self) -> u64 {
        self.history.revision()
    }

    pub fn set_language(&mut self, language: Language) {
        self.lines.set_language(language);
    }

    pub fn set_mark(&mut self, mark: Option<TextPoint>) {
        self.lines.mark = mark;
    }

    /// Moves the selection, which ends the undo step.
    pub fn select(&mut self, selection: TextSelection) {
        self.history.end_step();
        self.selection = selection;
    }

    /// Moves the selection as the last part of a change.
    pub fn select_after_change(&mut self, selection: TextSelection) {
        self.history.set_selection_after(selection);
        self.selection = selection;
    }

    /// Puts `text` in the place of `range`, and the cursor after it.
    pub fn replace(&mut self, range: Range<TextPoint>, text: &str, grouping: Grouping) {
        let (start, removed) = (range.start, self.lines.slice(&range));
        if removed == text {
            return self.select(TextSelection::at(range.end));
        }
        self.lines.splice(range, text);
        let change = TextChange { start, removed, inserted: text.into() };
        self.history.record(change, grouping, self.selection);
        self.select_after_change(TextSelection::at(start.after(text)));
    }

    /// Makes replacements as one undo step, and keeps the selection on the text that it was on.
    /// The ranges are in order, and do not overlap.
    pub fn replace_each(&mut self, replacements: Vec<(Range<TextPoint>, &str)>) {
        self.history.end_step();
        for (range, text) in replacements.into_iter().rev() {
            let TextSelection { anchor, cursor } = self.selection;
            let moved = |point: TextPoint| point.moved_by(&range, range.start.after(text));
            let selection = TextSelection { anchor: moved(anchor), cursor: moved(cursor) };
            if self.lines.slice(&range) != text {
                self.replace(range, text, Grouping::Continued);
                self.select_after_change(selection);
            }
        }
    }

    /// Returns false if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        let Some(step) = self.history.undo() else { return false };
        for TextChange { start, removed, inserted } in step.changes.iter().rev() {
            self.lines.splice(*start..start.after(inserted), removed);
        }
        self.selection = step.before;
        true
    }

    /// Returns false if there is nothing to redo.
    pub fn redo(&mut self) -> bool {
        let Some(step) = self.history.redo() else { return false };
        for TextChange { start, removed, inserted } in &step.changes {
            self.lines.splice(*start..start.after(removed), inserted);
        }
        self.selection = step.after;
        true
    }
}

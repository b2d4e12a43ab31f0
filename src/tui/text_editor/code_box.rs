//! An editor as a field of a dialog. It keeps the keys that every field has: Tab goes on to the
//! next, Ctrl+U and Ctrl+K cut, Ctrl+Y brings that back, and Ctrl+A and Ctrl+E go to a line's ends.

use std::cell::RefCell;
use std::ops::Range;

use super::actions::CLIPBOARD;
use super::movement::{self, Stride};
use super::position::{TextPoint, TextSelection};
use super::undo::Grouping;
use super::{EditorResponse, Language, TextEditor};
use crate::ui_model::{Code, CodeField, EditorAction, Key};

thread_local! {
    /// The editor of the last box that closed, by that box's name. A script shows its dialog
    /// afresh after every button, and what was typed before can then still be undone.
    static LAST_CLOSED: RefCell<Option<(String, TextEditor)>> = const { RefCell::new(None) };
}

pub struct CodeBox {
    name: String,
    pub editor: TextEditor,
    /// The revision and the cursor that Ctrl+U or Ctrl+K left. From there, the next adds to the cut.
    after_cut: Option<(u64, TextPoint)>,
}

impl CodeBox {
    /// A box with the `name` of the last one goes on with its undo history.
    pub fn new(name: String, field: &CodeField) -> Self {
        let last = LAST_CLOSED.take().filter(|(last, _)| *last == name);
        let mut editor =
            last.map_or_else(|| TextEditor::new(&field.value, Language::Rhai), |it| it.1);
        if editor.text() != field.value {
            editor.set_text(&field.value);
        }
        match &field.error {
            Some(error) => editor.go_to(error.line, error.column),
            None => editor.go_to(field.line.unwrap_or(usize::MAX), usize::MAX),
        }
        editor.set_problem(field.error.clone());
        editor.set_vocabulary(field.vocabulary.clone());
        Self { name, editor, after_cut: None }
    }

    /// The rows that show all of it, with one for a new line.
    pub fn height(&self, width: u16) -> u16 {
        let rows = self.editor.buffer.lines().count() + self.editor.problem_rows(width).len();
        rows.min(999) as u16 + 2
    }

    /// `bound` is what the key does in an editor window. `None` leaves the key to the dialog.
    pub fn key(&mut self, key: Key, bound: Option<EditorAction>) -> Option<EditorResponse> {
        if self.editor.bar.is_none() && self.field_key(key) {
            return Some(EditorResponse::Done);
        }
        if self.leaves(key, bound) {
            return None;
        }
        if self.editor.key(key) {
            return Some(EditorResponse::Done);
        }
        Some(self.editor.perform(bound?)).filter(|response| *response != EditorResponse::Unhandled)
    }

    /// Whether a key has its usual meaning in a dialog, as it does with nothing else to act on.
    fn leaves(&self, key: Key, bound: Option<EditorAction>) -> bool {
        let TextEditor { buffer, bar, completion, .. } = &self.editor;
        let (line, is_plain) = (buffer.cursor().line, key == Key::plain(key.code));
        let is_idle = bar.is_none() && completion.is_none() && buffer.selection().is_empty();
        is_idle
            && match key.code {
                Code::Tab => true,
                Code::Up => is_plain && line == 0,
                Code::Down => is_plain && line + 1 == buffer.lines().count(),
                _ => bound == Some(EditorAction::Copy),
            }
    }

    /// Returns false if the key is not one of those that every field has.
    fn field_key(&mut self, key: Key) -> bool {
        let Code::Char(letter) = key.code else { return false };
        let (lines, cursor) = (self.editor.buffer.lines(), self.editor.buffer.cursor());
        let (start, end) = (TextPoint::new(cursor.line, 0), lines.end_of(cursor.line));
        let next_line = movement::after(lines, end, Stride::Character);
        match letter {
            _ if key != Key::ctrl(letter) => return false,
            'a' => self.editor.go_to(cursor.line + 1, 1),
            'e' => self.editor.go_to(cursor.line + 1, usize::MAX),
            // At the end of the text, an empty line stands for the one above.
            'u' if start == next_line => {
                self.cut(TextPoint::new(cursor.line.saturating_sub(1), 0)..end)
            }
            'u' => self.cut(start..next_line),
            'k' => self.cut(cursor..if cursor == end { next_line } else { end }),
            'y' => {
                self.editor.begin_input();
                self.editor.completion = None;
                if !self.editor.buffer.redo() {
                    self.editor.paste(&CLIPBOARD.with_borrow(String::clone));
                }
            }
            _ => return false,
        }
        true
    }

    fn cut(&mut self, range: Range<TextPoint>) {
        if range.is_empty() {
            return;
        }
        let editor = &mut self.editor;
        let adds = self.after_cut == Some((editor.revision(), editor.buffer.cursor()));
        let (text, is_upward) =
            (editor.buffer.lines().slice(&range), range.start < editor.buffer.cursor());
        CLIPBOARD.with_borrow_mut(|cut| {
            if !adds {
                cut.clear();
            }
            cut.insert_str(if is_upward { 0 } else { cut.len() }, &text);
        });
        editor.begin_input();
        editor.select(TextSelection::at(editor.buffer.cursor()));
        editor.buffer.replace(range, "", Grouping::Separate);
        self.after_cut = Some((editor.revision(), editor.buffer.cursor()));
    }
}

impl Drop for CodeBox {
    fn drop(&mut self) {
        let editor = std::mem::replace(&mut self.editor, TextEditor::new("", Language::Plain));
        LAST_CLOSED.set(Some((std::mem::take(&mut self.name), editor)));
    }
}

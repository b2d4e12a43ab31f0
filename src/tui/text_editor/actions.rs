//! Performs what menu items and bound keys ask of an editor.

use std::cell::RefCell;

use super::TextEditor;
use super::bar::BarPurpose;
use super::brackets::pair_at;
use super::movement::{self, Stride};
use super::position::{TextPoint, TextSelection};
use super::undo::Grouping;
use crate::ui_model::EditorAction;

thread_local! {
    /// What was last cut or copied, in any editor. A terminal does not tell what its own
    /// clipboard holds, but sends it as a paste.
    pub(super) static CLIPBOARD: RefCell<String> = const { RefCell::new(String::new()) };
}

/// What is left for the owner of an editor to do about an action.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum EditorResponse {
    Done,
    /// This text is to go to the system's clipboard.
    Copied(String),
    /// The action is about a file, of which the editor knows nothing.
    Unhandled,
}

impl TextEditor {
    pub fn perform(&mut self, action: EditorAction) -> EditorResponse {
        use EditorAction as Action;
        self.begin_input();
        self.completion = None;
        match action {
            Action::Undo if !self.buffer.undo() => self.say("There is nothing to undo"),
            Action::Redo if !self.buffer.redo() => self.say("There is nothing to redo"),
            Action::Undo | Action::Redo => {}
            Action::Cut | Action::Copy => return self.copy(action),
            Action::Paste => match CLIPBOARD.with_borrow(String::clone).as_str() {
                "" => self.say("Nothing was copied here. Try the terminal's own Paste"),
                text => self.paste(text),
            },
            Action::SelectAll => self.select(TextSelection::of(self.buffer.lines().whole())),
            Action::Find => self.open_bar(BarPurpose::Find),
            Action::FindNext => self.find_next(),
            Action::FindPrevious => self.find_previous(),
            Action::Replace => self.open_bar(BarPurpose::Replace),
            Action::ReplaceAll => self.replace_all(),
            Action::GoToLine => self.open_bar(BarPurpose::GoToLine),
            Action::GoToBracket => self.go_to_bracket(),
            Action::GoToProblem => self.go_to_problem(),
            Action::Indent => self.buffer.indent(),
            Action::Outdent => self.buffer.outdent(),
            Action::Comment => self.buffer.toggle_comment(),
            Action::Complete => {
                self.select(TextSelection::at(self.buffer.cursor()));
                if !self.complete() {
                    self.say("No word starts like that");
                }
            }
            _ => return EditorResponse::Unhandled,
        }
        // The text may have changed under an open bar.
        self.search_start = self.buffer.selection().range().start;
        EditorResponse::Done
    }

    pub(super) fn go_to_problem(&mut self) {
        match self.buffer.lines().mark {
            Some(mark) => self.select(TextSelection::at(mark)),
            None => self.say("No problem is marked"),
        }
    }

    fn go_to_bracket(&mut self) {
        let lines = self.buffer.lines();
        match pair_at(lines, self.buffer.cursor(), 0..lines.count()) {
            Some([_, partner]) => self.select(TextSelection::at(partner)),
            None => self.say("The cursor is not at a bracket that has a partner"),
        }
    }

    /// Cuts or copies the selection, or else the cursor's line.
    fn copy(&mut self, action: EditorAction) -> EditorResponse {
        let (lines, line) = (self.buffer.lines(), self.buffer.cursor().line);
        let mut range = self.buffer.selection().range();
        if range.is_empty() {
            let end = movement::after(lines, lines.end_of(line), Stride::Character);
            range = TextPoint::new(line, 0)..end;
        }
        let text = lines.slice(&range);
        if text.is_empty() {
            return EditorResponse::Done;
        }
        if action == EditorAction::Cut {
            self.bar = None;
            self.buffer.replace(range, "", Grouping::Separate);
        } else {
            self.say("Copied");
        }
        CLIPBOARD.set(text.clone());
        EditorResponse::Copied(text)
    }
}

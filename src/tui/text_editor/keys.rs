//! The keys that are an editor's own: typing, erasing and moving. All others are bound by scripts.

use super::TextEditor;
use super::glyphs::{byte_at, column_at};
use super::highlight::Language;
use super::movement::{self, Stride};
use super::position::{TextPoint, TextSelection};
use crate::ui_model::{Code, Key};

impl TextEditor {
    /// Returns false if the key is not the editor's own, so that it goes on to the bindings.
    pub fn key(&mut self, key: Key) -> bool {
        let followed = self.view.follows_cursor;
        let is_taken = self.take_key(key);
        // A key that is for the menus or another window leaves the text scrolled as it was.
        self.view.follows_cursor &= is_taken || followed;
        is_taken
    }

    fn take_key(&mut self, key: Key) -> bool {
        let goal_column = self.begin_input();
        if let Some(bar) = &mut self.bar {
            let event = bar.key(key).inspect(|&event| self.follow_bar(event));
            // A key such as Delete must not go on to the board just because the bar has no use for it.
            return event.is_some()
                || !(key.ctrl || key.alt || matches!(key.code, Code::Function(_)));
        }
        if self.completion_key(key) {
            return true;
        }
        let stride = if key.ctrl || key.alt { Stride::Word } else { Stride::Character };
        match key.code {
            Code::Backspace => self.buffer.erase_before(stride),
            Code::Delete if !key.shift => self.buffer.erase_after(stride),
            Code::Char(_) | Code::Enter | Code::Tab if key.ctrl || key.alt => return false,
            Code::Char(character) => self.buffer.type_character(character),
            Code::Enter => self.buffer.break_line(),
            Code::Tab if key.shift => self.buffer.outdent(),
            Code::Up | Code::Down if key.ctrl => {
                self.view
                    .scroll(if key.code == Code::Up { -1 } else { 1 }, self.buffer.lines().count());
                self.view.follows_cursor = false;
            }
            Code::Tab => {
                self.tab();
                return true;
            }
            _ => {
                let Some(cursor) = self.destination(key, stride, goal_column) else { return false };
                let anchor = if key.shift { self.buffer.selection().anchor } else { cursor };
                self.buffer.select(TextSelection { anchor, cursor });
            }
        }
        self.update_completion(key);
        true
    }

    /// Indents the selection, or finishes a script's word, or else goes to the next tab stop.
    fn tab(&mut self) {
        let is_code = self.buffer.lines().language() == Language::Rhai;
        if !self.buffer.selection().is_empty() {
            self.buffer.indent();
        } else if !(is_code && self.is_after_word() && self.complete()) {
            self.buffer.type_tab();
        }
    }

    /// Where a key takes the cursor, if it is a key that moves it.
    fn destination(&mut self, key: Key, stride: Stride, goal: Option<usize>) -> Option<TextPoint> {
        let (lines, selection) = (self.buffer.lines(), self.buffer.selection());
        let cursor = selection.cursor;
        let deselects = !selection.is_empty() && key == Key::plain(key.code);
        let page = self.view.page();
        Some(match key.code {
            Code::Left if deselects => selection.range().start,
            Code::Right if deselects => selection.range().end,
            Code::Left => movement::before(lines, cursor, stride),
            Code::Right => movement::after(lines, cursor, stride),
            Code::Home if key.ctrl => lines.whole().start,
            Code::End if key.ctrl => lines.whole().end,
            Code::Home => movement::home(lines, cursor),
            Code::End => lines.end_of(cursor.line),
            _ if key.ctrl || key.alt => return None,
            Code::Up => self.lines_away(-1, goal),
            Code::Down => self.lines_away(1, goal),
            Code::PageUp | Code::PageDown => {
                let distance = if key.code == Code::PageUp { -page } else { page };
                self.view.scroll(distance, lines.count());
                self.lines_away(distance, goal)
            }
            _ => return None,
        })
    }

    /// The place so many lines below the cursor. It keeps the column in which moving up and down
    /// began, however short the lines on the way.
    fn lines_away(&mut self, distance: isize, goal: Option<usize>) -> TextPoint {
        let (lines, cursor) = (self.buffer.lines(), self.buffer.cursor());
        let column = goal.unwrap_or_else(|| column_at(&lines.line(cursor.line), cursor.byte));
        self.goal_column = Some(column);
        match cursor.line.saturating_add_signed(distance).min(lines.count() - 1) {
            line if line != cursor.line => TextPoint::new(line, byte_at(&lines.line(line), column)),
            _ if distance < 0 => lines.whole().start,
            _ => lines.whole().end,
        }
    }
}

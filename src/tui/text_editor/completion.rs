//! The list of words that opens at the cursor, and what keys do while it is open.

use super::TextEditor;
use super::highlight::{Language, is_word_character};
use super::movement::word_around;
use super::position::on_line;
use super::undo::Grouping;
use super::words::{CELL_PREFIX, candidates, is_after_cell};
use crate::theme::Part;
use crate::tui::surface::{Area, ScreenPoint, Surface};
use crate::tui::text::width_of;
use crate::tui::widgets::{ListBox, Scheme};
use crate::ui_model::{Code, Key, VocabularyEntry};

const MAX_ROWS: usize = 8;
const MAX_COLUMNS: u16 = 44;

pub struct CompletionList {
    entries: Vec<VocabularyEntry>,
    pub list: ListBox,
    pub area: Area,
    /// Whether the user asked for the list or has moved in it. Until then, Enter starts a line.
    is_wanted: bool,
}

impl CompletionList {
    fn new(entries: Vec<VocabularyEntry>, is_wanted: bool) -> Option<Self> {
        let row = |entry: &VocabularyEntry| entry.signature.trim_start_matches(CELL_PREFIX).into();
        let list = ListBox::new(entries.iter().map(row).collect(), Some(0));
        (!entries.is_empty()).then(|| Self { entries, list, area: Area::default(), is_wanted })
    }

    pub fn chosen(&self) -> Option<&VocabularyEntry> {
        self.entries.get(self.list.chosen?)
    }

    /// Draws the list under the word that starts at `word`, or over it if `room` has more there.
    pub fn draw(&mut self, surface: &mut Surface, room: Area, word: ScreenPoint) {
        let widest = self.list.rows.iter().map(|row| width_of(row)).max().unwrap_or(0);
        let width = (widest.min(MAX_COLUMNS) + 3).min(room.width);
        let (above, below) = (word.y - room.y, room.bottom() - word.y - 1);
        let wanted = self.entries.len().min(MAX_ROWS) as u16;
        let (y, height) = if below >= wanted.min(above) {
            (word.y + 1, wanted.min(below))
        } else {
            (word.y - wanted.min(above), wanted.min(above))
        };
        let x = word.x.saturating_sub(1).clamp(room.x, room.right() - width);
        self.area = Area::new(x, y, width, height);
        let (menu, selected) = (surface.ink(Part::Menu), surface.ink(Part::MenuSelected));
        let scheme = Scheme { text: menu, field: menu, selected, accent: Part::MenuKey };
        self.list.draw(surface, self.area, scheme);
    }
}

impl TextEditor {
    /// Finishes the word if there is only one way to, and otherwise lists the ways. Returns false
    /// if there is none.
    pub(super) fn complete(&mut self) -> bool {
        let entries = self.candidates();
        let is_certain = entries.iter().all(|entry| entry.name == entries[0].name);
        self.completion = CompletionList::new(entries, true);
        let has_any = self.completion.is_some();
        if is_certain {
            self.accept_completion();
        }
        has_any
    }

    pub(super) fn accept_completion(&mut self) {
        let Some(completion) = self.completion.take() else { return };
        let Some(entry) = completion.chosen() else { return };
        let cursor = self.buffer.cursor();
        let start = word_around(&self.buffer.lines().line(cursor.line), cursor.byte).start;
        let typed = on_line(cursor.line, start..cursor.byte);
        self.buffer.replace(typed, &entry.name, Grouping::Separate);
        self.message = Some(describe(entry)).filter(|_| entry.signature != entry.name);
    }

    /// Returns false if no list is open, or if the key is not for it.
    pub(super) fn completion_key(&mut self, key: Key) -> bool {
        let Some(completion) = &mut self.completion else { return false };
        match key.code {
            _ if key != Key::plain(key.code) => return false,
            Code::Esc => self.completion = None,
            Code::Tab => self.accept_completion(),
            Code::Enter if completion.is_wanted => self.accept_completion(),
            Code::Up | Code::Down | Code::PageUp | Code::PageDown => {
                completion.is_wanted = completion.list.key(key);
            }
            _ => return false,
        }
        true
    }

    /// Narrows the list, closes it, or opens it after `cell.`, once `key` has acted on the text.
    pub(super) fn update_completion(&mut self, key: Key) {
        let open = self.completion.take();
        let is_wanted = match (key.code, open) {
            (Code::Char(letter), Some(open)) if is_word_character(letter) => open.is_wanted,
            (Code::Backspace, Some(open)) if self.is_after_word() => open.is_wanted,
            (Code::Char('.'), _) if self.is_after_cell() => false,
            _ => return,
        };
        let (entries, word) = (self.candidates(), self.word_at_cursor());
        if entries.iter().any(|entry| entry.name != word) {
            self.completion = CompletionList::new(entries, is_wanted);
        }
    }

    /// Whether the cursor follows the start of a word, or `cell.`.
    pub(super) fn is_after_word(&self) -> bool {
        let cursor = self.buffer.cursor();
        let word = word_around(&self.buffer.lines().line(cursor.line), cursor.byte);
        word.start < cursor.byte || self.is_after_cell()
    }

    fn is_after_cell(&self) -> bool {
        let (lines, cursor) = (self.buffer.lines(), self.buffer.cursor());
        lines.language() == Language::Rhai
            && is_after_cell(&lines.line(cursor.line)[..cursor.byte])
            && !lines.is_in_prose(cursor)
    }

    fn candidates(&self) -> Vec<VocabularyEntry> {
        candidates(self.buffer.lines(), self.buffer.cursor(), &self.vocabulary)
    }
}

/// A word's signature and what it does, for the line of messages.
pub fn describe(entry: &VocabularyEntry) -> String {
    format!("{}  {}", entry.signature, entry.summary.replace('`', "").replace('\n', " "))
}

//! A field of text, of one line or several.

use std::cell::RefCell;
use std::ops::Range;

use tui_input::{Input, InputRequest};

use super::{Focus, Scheme};
use crate::tui::surface::{Area, ScreenPoint, Surface, cut_top};
use crate::tui::text::width_of;
use crate::ui_model::{Code, Key};

/// Pasting stops here, since every key and every frame goes through all of a field's text.
const MAX_FIELD_CHARACTERS: usize = 50_000;

/// What to tell the user when a field could not hold all that was pasted.
pub fn cut_paste_notice() -> String {
    format!("The pasted text was cut: a field holds {MAX_FIELD_CHARACTERS} characters")
}

thread_local! {
    /// What Ctrl+U or Ctrl+K took last, in any field, so that it outlasts its dialog.
    static KILLED: RefCell<String> = const { RefCell::new(String::new()) };
}

#[derive(Default)]
pub struct TextField {
    input: Input,
    /// A suggested value is replaced by whatever is typed first, as if it were selected.
    is_suggestion: bool,
    /// Whether the last key was Ctrl+U or Ctrl+K, so that the next adds to what it took.
    is_killing: bool,
    /// Whether Enter starts a line here, so that Ctrl+Y may bring back several.
    is_multiline: bool,
    area: Area,
    /// The first line shown, and the characters hidden at the left of the caret's line.
    scroll: (usize, usize),
}

impl TextField {
    pub fn holding(text: &str) -> Self {
        Self { input: Input::new(text.into()), is_multiline: true, ..Self::default() }
    }

    pub fn suggesting(text: &str) -> Self {
        Self { is_suggestion: !text.is_empty(), is_multiline: false, ..Self::holding(text) }
    }

    /// Puts the caret at the end of `line`, if the text has that line.
    pub fn at_line(mut self, line: Option<usize>) -> Self {
        if let Some(line) = line.filter(|&line| line < self.line_count()) {
            self.input.handle(self.go_to(line, usize::MAX));
        }
        self
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn before_caret(&self) -> &str {
        let end = self.text().char_indices().nth(self.input.cursor());
        &self.text()[..end.map_or(self.text().len(), |(index, _)| index)]
    }

    pub fn line_count(&self) -> usize {
        self.text().split('\n').count()
    }

    /// Returns false if the text was cut to fit. One character always fits.
    pub fn insert(&mut self, whole: &str) -> bool {
        self.is_killing = false;
        if std::mem::take(&mut self.is_suggestion) {
            self.input.reset();
        }
        let room = MAX_FIELD_CHARACTERS.saturating_sub(self.text().chars().count()).max(1);
        let text = &whole[..whole.char_indices().nth(room).map_or(whole.len(), |(end, _)| end)];
        let before = self.before_caret();
        let joined = [before, text, &self.text()[before.len()..]].concat();
        self.input = Input::new(joined).with_cursor(self.input.cursor() + text.chars().count());
        text.len() == whole.len()
    }

    /// Says whether the key was one that a field takes. Up and Down are, except at the ends.
    pub fn key(&mut self, key: Key) -> bool {
        if let Some(character) = key.typed() {
            self.insert(character.encode_utf8(&mut [0; 4]));
            return true;
        }
        if key == Key::ctrl('u') || key == Key::ctrl('k') {
            self.kill(if key == Key::ctrl('u') { self.caret_line() } else { self.rest_of_line() });
            return true;
        } else if key == Key::ctrl('y') {
            self.yank();
            return true;
        }
        self.is_killing = false;
        let (line, column) = self.caret();
        let request = match (key.code, key.ctrl || key.alt) {
            (Code::Backspace | Code::Delete, _) if self.is_suggestion => InputRequest::DeleteLine,
            (Code::Backspace, false) => InputRequest::DeletePrevChar,
            (Code::Backspace, true) => InputRequest::DeletePrevWord,
            (Code::Delete, _) => InputRequest::DeleteNextChar,
            (Code::Left, false) => InputRequest::GoToPrevChar,
            (Code::Left, true) => InputRequest::GoToPrevWord,
            (Code::Right, false) => InputRequest::GoToNextChar,
            (Code::Right, true) => InputRequest::GoToNextWord,
            (Code::Up, _) if line > 0 => self.go_to(line - 1, column),
            (Code::Down, _) if line + 1 < self.line_count() => self.go_to(line + 1, column),
            _ if key.code == Code::Home || key == Key::ctrl('a') => self.go_to(line, 0),
            _ if key.code == Code::End || key == Key::ctrl('e') => self.go_to(line, usize::MAX),
            _ => return false,
        };
        self.is_suggestion = false;
        self.input.handle(request);
        true
    }

    /// Moves the caret to a click, and says whether that was in the field.
    pub fn click(&mut self, place: ScreenPoint) -> bool {
        if self.area.contains(place) {
            let (line, column) =
                (usize::from(place.y - self.area.y), usize::from(place.x - self.area.x));
            self.input.handle(self.go_to(self.scroll.0 + line, self.scroll.1 + column));
            (self.is_suggestion, self.is_killing) = (false, false);
        }
        self.area.contains(place)
    }

    pub fn draw(&mut self, surface: &mut Surface, area: Area, scheme: Scheme, focus: Focus) {
        self.area = area;
        surface.fill(area, scheme.field);
        let (line, column) = self.caret();
        let before = self.before_caret().rsplit('\n').next().unwrap_or_default();
        let from = |text: &str, hidden: usize| {
            text.chars().skip(hidden).take(area.width.into()).collect::<String>()
        };
        let mut hidden = (column + 1).saturating_sub(area.width.into()).min(column);
        while hidden < column && width_of(&from(before, hidden)) >= area.width {
            hidden += 1;
        }
        let caret_x = area.x.saturating_add(width_of(&from(before, hidden)));
        self.scroll = ((line + 1).saturating_sub(area.height.max(1).into()), hidden);
        let ink =
            if self.is_suggestion && focus == Focus::Here { scheme.selected } else { scheme.field };
        let mut rest = area;
        for (index, text) in
            self.text().split('\n').enumerate().skip(self.scroll.0).take(area.height.into())
        {
            let row = cut_top(&mut rest, 1);
            surface.write(row, &from(text, if index == line { hidden } else { 0 }), ink);
            if index == line && focus == Focus::Here {
                surface.caret = Some(ScreenPoint::new(caret_x, row.y));
            }
        }
    }

    /// The bytes of the caret's line with its line end. At the end of the text, an empty line
    /// stands for the one above, so that Ctrl+U goes on upward.
    fn caret_line(&self) -> Range<usize> {
        let (text, before) = (self.text(), self.before_caret());
        let end =
            text[before.len()..].find('\n').map_or(text.len(), |index| before.len() + index + 1);
        let before = before.strip_suffix('\n').filter(|_| end == before.len()).unwrap_or(before);
        before.rfind('\n').map_or(0, |index| index + 1)..end
    }

    /// The bytes from the caret to the end of its line, or the line end if it is there already.
    fn rest_of_line(&self) -> Range<usize> {
        let start = self.before_caret().len();
        start
            ..self.text()[start..]
                .find('\n')
                .map_or(self.text().len(), |index| start + index.max(1))
    }

    fn kill(&mut self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        let mut text = self.text().to_owned();
        let is_upward = range.start < self.before_caret().len();
        KILLED.with_borrow_mut(|killed| {
            if !self.is_killing {
                killed.clear();
            }
            killed.insert_str(if is_upward { 0 } else { killed.len() }, &text[range.clone()]);
        });
        let caret = text[..range.start].chars().count();
        text.replace_range(range, "");
        self.input = Input::new(text).with_cursor(caret);
        (self.is_suggestion, self.is_killing) = (false, true);
    }

    fn yank(&mut self) {
        let killed = KILLED.with_borrow(String::clone);
        let first_line = killed.lines().next().unwrap_or_default();
        if !killed.is_empty() {
            self.insert(if self.is_multiline { &killed } else { first_line });
        }
    }

    /// The caret's line, and the characters before it on that line.
    fn caret(&self) -> (usize, usize) {
        let before = self.before_caret();
        (
            before.matches('\n').count(),
            before.chars().rev().take_while(|&character| character != '\n').count(),
        )
    }

    fn go_to(&self, line: usize, column: usize) -> InputRequest {
        let lengths = || self.text().split('\n').map(|line| line.chars().count());
        let start: usize = lengths().take(line).map(|length| length + 1).sum();
        InputRequest::SetCursor(start + column.min(lengths().nth(line).unwrap_or(0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(field: &mut TextField, letters: &str) -> String {
        letters.chars().for_each(|letter| assert!(field.key(Key::ctrl(letter))));
        field.text().into()
    }

    #[test]
    fn ctrl_u_and_ctrl_k_stay_within_a_line_and_ctrl_y_brings_it_back() {
        let mut field = TextField::holding("one\ntwö\nthree").at_line(Some(1));
        assert_eq!(press(&mut field, "u"), "one\nthree");
        assert_eq!(press(&mut field, "y"), "one\ntwö\nthree");
        let mut field = field.at_line(Some(1));
        assert_eq!(press(&mut field, "ak"), "one\n\nthree");
        assert_eq!(press(&mut field, "yuuuu"), "");
        assert_eq!(press(&mut TextField::holding(""), "y"), "one\ntwö\nthree");
        assert_eq!(press(&mut TextField::suggesting(""), "y"), "one");
    }

    #[test]
    fn a_huge_paste_is_cut_and_typing_goes_on() {
        let mut field = TextField::default();
        assert!(!field.insert(&"é".repeat(1_000_000)));
        assert!(field.insert("x"));
        assert_eq!(field.text().chars().count(), MAX_FIELD_CHARACTERS + 1);
    }
}

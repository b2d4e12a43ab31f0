//! A field of text, of one line or several.

use tui_input::{Input, InputRequest};

use super::{Focus, Scheme};
use crate::script::{Code, Key};
use crate::tui::surface::{Area, Place, Surface, cut_top, width_of};

#[derive(Default)]
pub struct TextField {
    input: Input,
    /// A suggested value is replaced by whatever is typed first, as if it were selected.
    is_suggestion: bool,
    area: Area,
    /// The first line shown, and the characters hidden at the left of the caret's line.
    scroll: (usize, usize),
}

impl TextField {
    pub fn holding(text: &str) -> Self {
        Self { input: Input::new(text.into()), ..Self::default() }
    }

    pub fn suggesting(text: &str) -> Self {
        Self { is_suggestion: !text.is_empty(), ..Self::holding(text) }
    }

    /// With the caret at the end of a line, if it has that one.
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

    pub fn insert(&mut self, text: &str) {
        if std::mem::take(&mut self.is_suggestion) {
            self.input.reset();
        }
        let before = self.before_caret();
        let joined = [before, text, &self.text()[before.len()..]].concat();
        self.input = Input::new(joined).with_cursor(self.input.cursor() + text.chars().count());
    }

    /// Says whether the key was one that a field takes. Up and Down are, except at the ends.
    pub fn key(&mut self, key: Key) -> bool {
        if let Some(character) = key.typed() {
            self.insert(character.encode_utf8(&mut [0; 4]));
            return true;
        }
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
            _ if key == Key::ctrl('u') => InputRequest::DeleteLine,
            _ if key == Key::ctrl('k') => InputRequest::DeleteTillEnd,
            _ => return false,
        };
        self.is_suggestion = false;
        self.input.handle(request);
        true
    }

    /// Moves the caret to a click, and says whether that was in the field.
    pub fn click(&mut self, place: Place) -> bool {
        if self.area.contains(place) {
            let (line, column) =
                (usize::from(place.y - self.area.y), usize::from(place.x - self.area.x));
            self.input.handle(self.go_to(self.scroll.0 + line, self.scroll.1 + column));
            self.is_suggestion = false;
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
                surface.caret = Some(Place::new(caret_x, row.y));
            }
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

//! A text as lines with their colors. It is kept in a rope, and colored only as far as it has been
//! looked at, so a change costs the same however long the text is.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use ropey::Rope;

use super::highlight::{ColoredSpan, Language, SyntaxState, highlight};
use super::position::TextPoint;
use crate::theme::Part;

pub struct TextLines {
    rope: Rope,
    language: Language,
    /// The state at the start of each line, as far as it is known. It is never empty.
    states: RefCell<Vec<SyntaxState>>,
    /// A place that moves with the text around it.
    pub mark: Option<TextPoint>,
    /// How many times a line has been read, by which tests measure work.
    #[cfg(test)]
    pub reads: std::cell::Cell<usize>,
}

impl TextLines {
    pub fn new(text: &str, language: Language) -> Self {
        Self {
            rope: Rope::from_str(text),
            language,
            states: vec![SyntaxState::default()].into(),
            mark: None,
            #[cfg(test)]
            reads: 0.into(),
        }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn set_language(&mut self, language: Language) {
        self.language = language;
    }

    /// The number of lines. A text that ends with a line end has an empty last line.
    pub fn count(&self) -> usize {
        self.rope.len_lines()
    }

    /// A line without its line end. Lines past the last are empty.
    pub fn line(&self, index: usize) -> Cow<'_, str> {
        #[cfg(test)]
        self.reads.update(|reads| reads + 1);
        let Some(line) = self.rope.get_line(index) else { return "".into() };
        line.slice(..line.len_chars() - usize::from(index + 1 < self.count())).into()
    }

    pub fn end_of(&self, line: usize) -> TextPoint {
        TextPoint::new(line, self.line(line).len())
    }

    pub fn whole(&self) -> Range<TextPoint> {
        TextPoint::default()..self.end_of(self.count() - 1)
    }

    /// The place nearest to a line and a column of characters, which both count from 1.
    pub fn point_at(&self, line: usize, column: usize) -> TextPoint {
        let line = line.clamp(1, self.count()) - 1;
        let text = self.line(line);
        let found = text.char_indices().nth(column.saturating_sub(1));
        TextPoint::new(line, found.map_or(text.len(), |(byte, _)| byte))
    }

    /// The column of a place, in characters and counting from 1.
    pub fn column_of(&self, point: TextPoint) -> usize {
        self.character_index(point) - self.rope.line_to_char(point.line) + 1
    }

    /// The lines within `reach` of a line.
    pub fn around(&self, line: usize, reach: usize) -> Range<usize> {
        line.saturating_sub(reach)..(line + reach + 1).min(self.count())
    }

    pub fn slice(&self, range: &Range<TextPoint>) -> String {
        self.rope.slice(self.character_index(range.start)..self.character_index(range.end)).into()
    }

    pub fn splice(&mut self, range: Range<TextPoint>, text: &str) {
        let start = self.character_index(range.start);
        self.rope.remove(start..self.character_index(range.end));
        self.rope.insert(start, text);
        self.states.get_mut().truncate(range.start.line + 1);
        self.mark = self.mark.map(|mark| mark.moved_by(&range, range.start.after(text)));
    }

    /// The colors of a line, which cover all of it.
    pub fn spans(&self, index: usize) -> Vec<ColoredSpan> {
        let text = self.line(index);
        if self.language == Language::Plain {
            return vec![ColoredSpan { bytes: 0..text.len(), part: Part::Code }];
        }
        let mut states = self.states.borrow_mut();
        for line in states.len() - 1..index {
            let mut state = states[line].clone();
            highlight(&self.line(line), &mut state);
            states.push(state);
        }
        highlight(&text, &mut states[index].clone())
    }

    /// Whether the character before a place is in a string or a comment.
    pub fn is_in_prose(&self, point: TextPoint) -> bool {
        let spans = self.spans(point.line);
        let span = spans.iter().find(|span| point.byte <= span.bytes.end);
        span.is_some_and(|span| matches!(span.part, Part::CodeString | Part::CodeComment))
    }

    fn character_index(&self, point: TextPoint) -> usize {
        self.rope.byte_to_char(self.rope.line_to_byte(point.line) + point.byte)
    }
}

//! Places and ranges in a text.

use std::ops::Range;

/// A place between two characters. Both numbers count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextPoint {
    pub line: usize,
    /// The bytes before it on its line.
    pub byte: usize,
}

impl TextPoint {
    pub fn new(line: usize, byte: usize) -> Self {
        Self { line, byte }
    }

    /// Where `text` ends if it starts here.
    pub fn after(self, text: &str) -> Self {
        match text.rsplit_once('\n') {
            Some((_, last)) => Self::new(self.line + text.matches('\n').count(), last.len()),
            None => Self::new(self.line, self.byte + text.len()),
        }
    }

    /// Where this place is once `old` has been replaced by a text that ends at `new_end`.
    pub fn moved_by(self, old: &Range<TextPoint>, new_end: TextPoint) -> Self {
        if self <= old.start {
            self
        } else if self < old.end {
            old.start
        } else if self.line == old.end.line {
            Self::new(new_end.line, new_end.byte + self.byte - old.end.byte)
        } else {
            Self::new(new_end.line + self.line - old.end.line, self.byte)
        }
    }
}

/// The cursor, and the place where selecting began. They are the same if nothing is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextSelection {
    pub anchor: TextPoint,
    pub cursor: TextPoint,
}

impl TextSelection {
    pub fn at(point: TextPoint) -> Self {
        Self { anchor: point, cursor: point }
    }

    pub fn of(range: Range<TextPoint>) -> Self {
        Self { anchor: range.start, cursor: range.end }
    }

    pub fn is_empty(self) -> bool {
        self.anchor == self.cursor
    }

    pub fn range(self) -> Range<TextPoint> {
        self.anchor.min(self.cursor)..self.anchor.max(self.cursor)
    }

    /// The lines that it touches, except one at whose very start it ends.
    pub fn lines(self) -> Range<usize> {
        let Range { start, end } = self.range();
        start.line..end.line + usize::from(end.byte > 0 || end.line == start.line)
    }
}

/// The range of `bytes` on a line.
pub fn on_line(line: usize, bytes: Range<usize>) -> Range<TextPoint> {
    TextPoint::new(line, bytes.start)..TextPoint::new(line, bytes.end)
}

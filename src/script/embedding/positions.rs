//! Maps positions in the text that Rhai parsed back to the text that the user wrote. They differ by
//! the blank lines that `linker` adds, and by what `switches` inserts within lines.

use rhai::Position;

#[derive(Clone, Default)]
pub struct PositionMap {
    /// From each of these parsed lines on, so many blank lines in all were added. It is in order.
    shifts: Vec<(usize, usize)>,
    /// In order.
    insertions: Vec<Insertion>,
}

/// Text that was put before a column of a parsed line. The column is the user's.
#[derive(Clone, Copy)]
pub struct Insertion {
    pub line: usize,
    pub column: usize,
    pub length: usize,
}

impl PositionMap {
    /// Notes that more blank lines come after the user's first `lines`, and gives the number of
    /// parsed lines before the user's next.
    pub fn add_blank_lines(&mut self, lines: usize, blank_lines: usize) -> usize {
        let total = self.shifts.last().map_or(0, |shift| shift.1) + blank_lines;
        self.shifts.extend((blank_lines > 0).then_some((lines + total + 1, total)));
        lines + total
    }

    pub fn add_insertions(&mut self, insertions: Vec<Insertion>) {
        self.insertions.extend(insertions);
    }

    /// The user's line and column, from 1.
    pub fn original(&self, position: Position) -> (usize, usize) {
        let (line, mut column) = (position.line().unwrap_or(1), position.position().unwrap_or(1));
        for insertion in self.insertions.iter().filter(|insertion| insertion.line == line) {
            column -= column.saturating_sub(insertion.column).min(insertion.length);
        }
        let shift = self.shifts.iter().rfind(|(first, _)| *first <= line);
        (line - shift.map_or(0, |shift| shift.1), column.max(1))
    }
}

//! The changes that keys make: typing, erasing, indenting and commenting.

use super::brackets::{brackets_on, closer_of, open_at, opener_of};
use super::buffer::TextBuffer;
use super::glyphs::{INDENT, column_at};
use super::highlight::Language;
use super::movement::{self, Stride, indentation};
use super::position::{TextPoint, TextSelection, on_line};
use super::undo::Grouping;

/// A closing bracket looks this many lines up for the indentation of its partner.
const MAX_BLOCK_LINES: usize = 500;

impl TextBuffer {
    /// Types over the selection. A closing bracket that starts a line moves under the line that
    /// opened it.
    pub fn type_character(&mut self, character: char) {
        let mut range = self.selection().range();
        let (lines, start) = (self.lines(), range.start);
        let mut text = String::new();
        if opener_of(character).is_some()
            && lines.language() == Language::Rhai
            && start.byte <= indentation(&lines.line(start.line)).len()
            && !lines.is_in_prose(start)
            && let Some((opener, _)) =
                open_at(lines, start, start.line.saturating_sub(MAX_BLOCK_LINES)).next()
        {
            text += indentation(&lines.line(opener.line));
            range.start.byte = 0;
        }
        text.push(character);
        self.replace(range, &text, Grouping::Typing);
    }

    /// Starts a line with the indentation of this one, and a level more if this one leaves a
    /// bracket open. Between two brackets, the closing one gets a line of its own.
    pub fn break_line(&mut self) {
        let mut range = self.selection().range();
        let (lines, start) = (self.lines(), range.start);
        let line = lines.line(start.line);
        let outer = format!("\n{}", indentation(&line[..start.byte]));
        let is_code = lines.language() == Language::Rhai;
        let opener = open_at(lines, start, start.line).next().filter(|_| is_code);
        let inner = outer.clone() + opener.map_or("", |_| self.indent_unit(start.line));
        if is_code && start.byte < outer.len() {
            // The line that is left behind would hold nothing but indentation.
            range.start.byte = 0;
        } else if is_code {
            range.end.byte += indentation(&lines.line(range.end.line)[range.end.byte..]).len();
        }
        let closer = opener.and_then(|(_, opener)| closer_of(opener));
        let splits_pair = closer.is_some_and(|closer| {
            brackets_on(lines, range.end.line).contains(&(range.end, closer))
        });
        let cursor = range.start.after(&inner);
        self.replace(
            range,
            &if splits_pair { inner + outer.as_str() } else { inner },
            Grouping::Separate,
        );
        self.select_after_change(TextSelection::at(cursor));
    }

    /// Erases the selection, or else what is before the cursor. In a script's indentation, that
    /// is one level.
    pub fn erase_before(&mut self, stride: Stride) {
        let (lines, cursor) = (self.lines(), self.cursor());
        let is_in_indentation = lines.language() == Language::Rhai
            && lines.line(cursor.line)[..cursor.byte].bytes().all(|byte| byte == b' ');
        self.erase_to(match cursor.byte.checked_sub(1) {
            Some(last) if is_in_indentation && stride == Stride::Character => {
                TextPoint::new(cursor.line, last - last % INDENT.len())
            }
            _ => movement::before(lines, cursor, stride),
        });
    }

    /// Erases the selection, or else what is after the cursor.
    pub fn erase_after(&mut self, stride: Stride) {
        self.erase_to(movement::after(self.lines(), self.cursor(), stride));
    }

    fn erase_to(&mut self, anchor: TextPoint) {
        match self.selection() {
            selection if selection.is_empty() => {
                self.replace(TextSelection { anchor, ..selection }.range(), "", Grouping::Erasing)
            }
            selection => self.replace(selection.range(), "", Grouping::Separate),
        }
    }

    /// Types spaces up to the next tab stop, or a tab on a line that is indented with tabs.
    pub fn type_tab(&mut self) {
        let cursor = self.cursor();
        let column = column_at(&self.lines().line(cursor.line), cursor.byte);
        let unit = self.indent_unit(cursor.line);
        self.replace(cursor..cursor, &unit[column % unit.len()..], Grouping::Typing);
    }

    /// Adds a level to the selected lines, except the empty ones among several.
    pub fn indent(&mut self) {
        let selected = self.selection().lines();
        let is_wanted = |&line: &usize| selected.len() == 1 || !self.lines().line(line).is_empty();
        let lines = selected.clone().filter(is_wanted);
        self.replace_each(
            lines.map(|line| (on_line(line, 0..0), self.indent_unit(line))).collect(),
        );
    }

    pub fn outdent(&mut self) {
        let level = |line: usize| {
            let text = self.lines().line(line);
            let spaces = text.bytes().take(INDENT.len()).take_while(|&byte| byte == b' ').count();
            (on_line(line, 0..spaces.max(text.starts_with('\t').into())), "")
        };
        self.replace_each(self.selection().lines().map(level).collect());
    }

    /// Makes comments of the selected lines, or code again if they all are comments.
    pub fn toggle_comment(&mut self) {
        let [mark, spaced] = match self.lines().language() {
            Language::Rhai => ["//", "// "],
            Language::Plain => ["#", "# "],
        };
        let selected = self.selection().lines().map(|line| (line, self.lines().line(line)));
        let written: Vec<_> = selected.filter(|(_, text)| !text.trim().is_empty()).collect();
        let margin = written.iter().map(|(_, text)| indentation(text).len()).min().unwrap_or(0);
        let removal = |line: usize, text: &str| {
            let start = indentation(text).len();
            let found = [spaced, mark].into_iter().find(|mark| text[start..].starts_with(mark))?;
            Some((on_line(line, start..start + found.len()), ""))
        };
        let removals: Option<Vec<_>> =
            written.iter().map(|(line, text)| removal(*line, text)).collect();
        let insertions = written.iter().map(|(line, _)| (on_line(*line, margin..margin), spaced));
        self.replace_each(removals.unwrap_or_else(|| insertions.collect()));
    }

    /// A tab where this line or the next is indented with tabs, and otherwise spaces.
    fn indent_unit(&self, line: usize) -> &'static str {
        let has_tab = |line: usize| self.lines().line(line).starts_with('\t');
        if has_tab(line) || has_tab(line + 1) { "\t" } else { INDENT }
    }
}

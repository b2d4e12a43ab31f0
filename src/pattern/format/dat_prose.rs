//! Tells words from cells in a .DAT, where any character can be a cell.

use std::ops::RangeInclusive;

use super::numbers::parse_size;

/// How other formats and languages start a comment.
const MARKS: [&str; 11] = ["//", "/*", "--", "&&", "#", "!", ";", "%", "*", "'", "REM "];

/// What a line that has no `*` in its first column is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DatLine {
    Row,
    /// Words above or below a picture that is drawn in one symbol.
    Title,
    /// Words that must be taken for cells.
    DoubtfulRow,
}

pub(super) struct Prose {
    /// The one symbol in which the picture is drawn, and where its first and last rows start.
    picture: Option<(char, RangeInclusive<*const u8>)>,
}

impl Prose {
    pub fn of(text: &str) -> Self {
        let lines = text.lines().filter(|line| !line.starts_with('*') && !line.trim().is_empty());
        let rows = lines.filter(|line| !has_words(line));
        let mut symbols =
            rows.clone().flat_map(str::chars).filter(|c| !c.is_whitespace() && *c != '.');
        let symbol = symbols.next().filter(|&first| symbols.all(|symbol| symbol == first));
        let span =
            rows.clone().next().zip(rows.clone().next_back()).map(|(a, b)| a.as_ptr()..=b.as_ptr());
        Self { picture: symbol.zip(span) }
    }

    pub fn kind_of(&self, line: &str) -> DatLine {
        if !has_words(line) {
            return DatLine::Row;
        }
        let Some((symbol, span)) = &self.picture else {
            return if is_marked(line) { DatLine::DoubtfulRow } else { DatLine::Row };
        };
        if line.chars().all(|c| c == *symbol || c == ' ') {
            return DatLine::Row;
        }
        // A row may have a remark after its cells.
        let first = line.split_whitespace().next().unwrap_or_default();
        let starts_with_cells = first.chars().all(|c| c == *symbol) && !MARKS.contains(&first);
        if starts_with_cells || span.contains(&line.as_ptr()) {
            DatLine::DoubtfulRow
        } else {
            DatLine::Title
        }
    }
}

/// Whether a line has a word with at least `letters` different letters, one of them a vowel.
fn has_word(line: &str, letters: u32) -> bool {
    line.split(|c: char| !c.is_ascii_alphabetic()).any(|word| {
        let used = word.bytes().fold(0u32, |used, letter| used | 1 << (letter & 31));
        used.count_ones() >= letters && word.contains(|c| "aeiouyAEIOUY".contains(c))
    })
}

fn is_marked(line: &str) -> bool {
    MARKS.iter().any(|mark| line.trim_start().starts_with(mark)) && has_word(line, 3)
}

fn has_words(line: &str) -> bool {
    has_word(line, 4)
        || is_marked(line)
        || parse_size(line).is_some_and(|[a, b]| a > 1 && b > 1) && !is_drawn(line)
}

/// Whether a line has blanks and digits as a picture would have them, and not as a size would.
fn is_drawn(line: &str) -> bool {
    line.starts_with(' ') || line.trim_end().contains("  ")
}

//! Cuts the lines of a table into fields. Each field is a slice of its line, so that an error can
//! point at it.

use std::collections::VecDeque;

use super::field::{bare, characters, is_word, number};
use crate::pattern::format::error::ReadError;
use crate::pattern::format::extent::{MAX_GRID_SIDE, too_wide};
use crate::pattern::format::lines::strip_mark;
use crate::pattern::format::picture::is_row;

/// How many lines are looked at to tell how a table is written.
pub const SAMPLE_LINES: usize = 40;

/// What stands between the fields of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    Mark(u8),
    /// One or more spaces or tabs.
    Blanks,
    /// Each digit is a cell.
    Nothing,
    /// Each character is a cell: `1`, or a dot or a space for a dead one. Rows may be short.
    Drawn,
}

impl Delimiter {
    /// The delimiter that a first line `sep=;` names, or else the one that most lines have.
    pub fn of(text: &str) -> Self {
        let sample: Vec<&str> = filled_lines(text).take(SAMPLE_LINES).collect();
        if let Some(mark) = text.trim_start().lines().next().and_then(named_delimiter) {
            return Self::Mark(mark);
        }
        // Titles have spaces and commas of their own, and a first row may be the size.
        let is_title = |line: &&str| line.split([' ', '\t', ',', ';']).map(bare).all(is_title_word);
        let mut rows: Vec<&str> = sample.iter().copied().filter(|line| !is_title(line)).collect();
        if rows.is_empty() {
            rows = sample;
        }
        let rows = &rows[rows.len() / 2..];
        let most = |test: &dyn Fn(&str) -> bool| {
            2 * rows.iter().filter(|row| test(row)).count() >= rows.len().max(1)
        };
        let has_inner = |row: &str, mark| row.trim_matches([' ', '\t', mark]).contains(mark);
        let is_marked = |row: &str| row.contains([',', ';', '|']);
        if most(&|row| has_inner(row, ';') || row.contains(';') && !row.contains([',', ' '])) {
            Self::Mark(b';')
        } else if most(&|row| has_inner(row, '\t') && !row.contains(",\t") && !has_inner(row, '|'))
        {
            Self::Mark(b'\t')
        } else if most(&|row| row.contains(',') && !has_spaced_decimal_commas(row)) {
            Self::Mark(b',')
        } else if most(&|row| row.contains('|')) {
            Self::Mark(b'|')
        } else if most(&|row| row.contains('\t') && row.trim().len() <= 1 && !is_marked(row)) {
            Self::Mark(b'\t')
        } else if is_drawn(text) {
            Self::Drawn
        } else if most(&|row| bare(row).bytes().all(|byte| byte.is_ascii_alphanumeric()))
            && most(&|row| row.contains(|c: char| c.is_ascii_digit()))
        {
            Self::Nothing
        } else {
            Self::Blanks
        }
    }
}

fn is_title_word(word: &str) -> bool {
    word.is_empty() || is_word(word) && word.starts_with(char::is_alphabetic)
}

/// Whether a row is such as `0,00 1,00`.
fn has_spaced_decimal_commas(row: &str) -> bool {
    let is_decimal = |word: &str| word.contains(",0") && number(word).is_some();
    row.trim().contains(' ') && row.split_ascii_whitespace().all(is_decimal)
}

/// Whether a text is a picture in the digit 1, rather than ones with spaces between them.
fn is_drawn(text: &str) -> bool {
    let shows_it = |row: &str| row.contains("11") || row.contains("..") || row.starts_with('.');
    filled_lines(text).all(|row| row.bytes().all(|byte| b"1. ".contains(&byte)))
        && filled_lines(text).any(shows_it)
        && filled_lines(text).any(|row| row.trim_end().contains([' ', '.']))
}

/// The mark in Excel's line `sep=;`.
fn named_delimiter(line: &str) -> Option<u8> {
    let mark = *strip_mark(line.trim_start_matches('"'), "sep=")?.as_bytes().first()?;
    (mark.is_ascii_punctuation() || mark == b'\t').then_some(mark)
}

/// Whether a line is a comment, `sep=;`, or the line of dashes under a Markdown table's header.
pub fn is_remark(line: &str) -> bool {
    let line = line.trim_ascii_start();
    match line.as_bytes().first() {
        // A spreadsheet may have an error in its first column, or # for a live cell.
        Some(b'#') if starts_with_formula_error(line) => false,
        Some(b'#') => line == "#" || !line.split([',', ';', '\t']).all(is_row),
        Some(b'|' | b'-' | b':') => {
            line.contains("--") && line.bytes().all(|byte| b"|-: ".contains(&byte))
        }
        _ => line.starts_with("//") || line.starts_with('%') || named_delimiter(line).is_some(),
    }
}

/// Whether the first field is such as `#DIV/0!`, `#NAME?` or `#N/A`.
fn starts_with_formula_error(line: &str) -> bool {
    let field = line.split([',', ';', '\t', ' ']).next().unwrap_or_default();
    let is_code = field.len() > 3 && !field.contains(char::is_lowercase);
    is_code && (field.ends_with(['!', '?']) || field.contains('/'))
}

/// The lines that hold more than blanks or a remark.
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().filter(|line| !line.trim_ascii().is_empty() && !is_remark(line))
}

/// Cuts lines into fields at one delimiter.
pub struct FieldSplitter {
    pub delimiter: Delimiter,
    /// Reads the lines that have quotes, which are fed to it one at a time.
    quoted: Option<csv::Reader<VecDeque<u8>>>,
}

impl FieldSplitter {
    pub fn new(delimiter: Delimiter) -> Self {
        Self { delimiter, quoted: None }
    }

    /// The fields of a line, without their quotes and the blanks around them.
    pub fn split<'a>(&mut self, line: &'a str) -> Result<Vec<&'a str>, ReadError> {
        let limit = MAX_GRID_SIDE as usize + 1;
        let line = line.split_once(" # ").filter(|(_, note)| is_note(note)).map_or(line, |l| l.0);
        let fields: Vec<&str> = match self.delimiter {
            Delimiter::Mark(mark) if line.contains('"') => self.split_quoted(line, mark)?,
            Delimiter::Mark(b'|') => {
                let inner = line.trim().strip_prefix('|').and_then(|line| line.strip_suffix('|'));
                split_at(inner.unwrap_or(line), b'|', limit)
            }
            Delimiter::Mark(b',') => split_at(line.trim_end_matches([';', ' ']), b',', limit),
            Delimiter::Mark(mark) => split_at(line, mark, limit),
            Delimiter::Blanks => {
                line.trim_end_matches(';').split_ascii_whitespace().map(bare).take(limit).collect()
            }
            Delimiter::Nothing => characters(bare(line)).take(limit).collect(),
            Delimiter::Drawn => characters(line).take(limit).collect(),
        };
        if fields.len() >= limit { Err(ReadError::at(line, too_wide())) } else { Ok(fields) }
    }

    fn split_quoted<'a>(&mut self, line: &'a str, mark: u8) -> Result<Vec<&'a str>, ReadError> {
        let reader = self.quoted.get_or_insert_with(|| {
            let mut settings = csv::ReaderBuilder::new();
            settings.has_headers(false).flexible(true).delimiter(mark).from_reader(VecDeque::new())
        });
        if line.bytes().filter(|&byte| byte == mark).count() >= MAX_GRID_SIDE as usize {
            return Err(ReadError::at(line, too_wide()));
        }
        reader.get_mut().extend(line.as_bytes());
        reader.get_mut().push_back(b'\n');
        let mut record = csv::StringRecord::new();
        if !reader.read_record(&mut record).unwrap_or(false) || record.as_slice().contains('\n') {
            self.quoted = None;
            let quote = &line[line.rfind('"').unwrap_or(0)..];
            return Err(ReadError::at(quote, "this quote is not closed on its line"));
        }
        let mut rest = line;
        let in_line = |field: &str| {
            // Only a field with a quote in it is not in the line as it stands, and that is no cell.
            let field = bare(field).split('"').next().unwrap_or_default();
            let (found, after) = rest[rest.find(field).unwrap_or(0)..].split_at(field.len());
            rest = after;
            found
        };
        Ok(record.iter().map(in_line).collect())
    }
}

/// Whether what follows a `#` within a line is words, and not more cells.
fn is_note(text: &str) -> bool {
    text.split_ascii_whitespace()
        .any(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
}

/// At most `limit` fields. For fields this short, a loop over the bytes beats `str::split`.
fn split_at(line: &str, mark: u8, limit: usize) -> Vec<&str> {
    let (mut fields, mut start) = (Vec::with_capacity((line.len() / 2 + 1).min(1 << 14)), 0);
    for (at, byte) in line.bytes().enumerate() {
        if byte == mark {
            fields.push(bare(&line[start..at]));
            start = at + 1;
            if fields.len() == limit {
                return fields;
            }
        }
    }
    fields.push(bare(&line[start..]));
    fields
}

//! Tells a table's cells from what stands around them: titles, a size, a header and an index.

use super::field::{bare, is_gap, is_word, number};
use super::table::{Delimiter, FieldSplitter, SAMPLE_LINES, filled_lines, is_remark};
use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::ReadError;
use crate::pattern::format::lines::is_prose;

/// More rows than there are states, so a first column that counts this far cannot be cells.
const COUNTED_ROWS: usize = 258;
/// What people call a column that numbers the rows.
const INDEX_NAMES: [&str; 5] = ["index", "unnamed: 0", "row", "id", "y"];

/// What the first column of a table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstColumn {
    Cells,
    /// The rows' labels, as the header shows.
    Labels,
    /// The rows' numbers from this one on, as nothing but their order shows.
    Numbers(u64),
}

/// How a table is written.
pub struct TableLayout<'a> {
    pub splitter: FieldSplitter,
    /// The text from the first row of cells on.
    pub body: &'a str,
    /// The size that is given above the rows, in either order, and its line.
    pub size: Option<([u64; 2], &'a str)>,
    pub has_header: bool,
    pub first_column: FirstColumn,
    /// Whether dead cells are written out. Blanks at the edges of the table are then not cells.
    pub spells_dead_cells: bool,
}

impl<'a> TableLayout<'a> {
    pub fn of(text: &'a str, draft: &mut Draft) -> Result<Self, ReadError> {
        let mut layout = Self {
            splitter: FieldSplitter::new(Delimiter::of(text)),
            body: text,
            size: None,
            has_header: false,
            first_column: FirstColumn::Cells,
            spells_dead_cells: false,
        };
        let comments = text.trim_start().lines().take_while(|line| is_remark(line));
        comments.filter_map(|line| line.strip_prefix('#')).for_each(|line| draft.add_comment(line));
        if layout.splitter.delimiter == Delimiter::Nothing && is_column(filled_lines(text), draft) {
            layout.splitter = FieldSplitter::new(Delimiter::Blanks);
            draft.warn(text, "each line was read as one state. For more, put commas between them");
        }
        if layout.splitter.delimiter != Delimiter::Drawn {
            layout.pass_titles(draft)?;
            layout.pass_size(draft)?;
            layout.pass_header(draft)?;
            layout.find_row_numbers(draft)?;
            layout.spells_dead_cells = layout.has_zero()?;
        }
        Ok(layout)
    }

    /// The lines of the body that have a field that is not blank.
    fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        filled_lines(self.body).filter(|line| !line.bytes().all(|byte| b",;\t \"".contains(&byte)))
    }

    /// One of [`Self::lines`], and its fields up to the last that is not blank.
    fn row(&mut self, index: usize) -> Result<Option<(&'a str, Vec<&'a str>)>, ReadError> {
        let Some(line) = self.lines().nth(index) else { return Ok(None) };
        let mut fields = self.splitter.split(line)?;
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Ok(Some((line, fields)))
    }

    /// How many fields a row well into the table has, blank or not.
    fn usual_width(&mut self) -> Result<usize, ReadError> {
        let line = self.lines().take(SAMPLE_LINES).last().unwrap_or_default();
        Ok(self.splitter.split(line)?.len())
    }

    fn pass(&mut self, line: &str) {
        let end = line.as_ptr().addr() - self.body.as_ptr().addr() + line.len();
        self.body = &self.body[end..];
    }

    fn pass_titles(&mut self, draft: &mut Draft) -> Result<(), ReadError> {
        let width = self.usual_width()?;
        for _ in 0..SAMPLE_LINES {
            let Some((line, fields)) = self.row(0)? else { break };
            let words = bare(line).split([' ', '\t', ',', ';', '"']).next().unwrap_or_default();
            let starts_with_word = is_word(words)
                && !is_gap(words)
                && words.starts_with(char::is_alphabetic)
                && (words.chars().count() > 1 || is_prose(line));
            let next = self.row(1)?.map(|(_, next)| next).unwrap_or_default();
            let fits = [width, next.len()].contains(&fields.len())
                || fields.len() + 1 == width && self.has_row_labels()?;
            let is_table = self.splitter.delimiter != Delimiter::Nothing
                && fields.len() > 1
                && fits
                && (self.splitter.delimiter != Delimiter::Blanks || !is_names(&next));
            if !starts_with_word || is_table || self.lines().nth(1).is_none() {
                break;
            }
            draft.add_stray_words(line);
            self.pass(line);
        }
        Ok(())
    }

    /// A size is `3 4` or `3x4`, one number for a square, or a line for each of the two numbers.
    fn pass_size(&mut self, draft: &Draft) -> Result<(), ReadError> {
        let width = self.usual_width()?;
        let lines: Vec<&str> = self.lines().take(3).collect();
        let [first, second, ..] = lines[..] else { return Ok(()) };
        let (size, last) = match (&whole_numbers(first)[..], &whole_numbers(second)[..]) {
            (&[a], &[b]) if lines.len() == 3 && self.splitter.split(second)?.len() != width => {
                ([a, b], second)
            }
            (&[side], _) => ([side, side], first),
            (&[a, b], _) => ([a, b], first),
            _ => return Ok(()),
        };
        let are_states = size.iter().all(|&side| side < draft.position.rule.states().into());
        let fields = self.splitter.split(first)?;
        let is_packed = self.splitter.delimiter == Delimiter::Nothing;
        let is_row = match is_packed {
            true => !first.contains([' ', '\t', ',', ';', 'x', '×']) && size[0] != width as u64,
            false if fields.len() == width => are_states || !size.contains(&(width as u64)),
            false => size.iter().any(|&side| side < 2) && !size.contains(&(width as u64)),
        };
        if !is_row && width > 1 && !(is_packed && first.trim().starts_with('0')) {
            self.size = Some((size, first));
            self.pass(last);
        }
        Ok(())
    }

    fn pass_header(&mut self, draft: &mut Draft) -> Result<(), ReadError> {
        let (Some((line, header)), Some((_, next))) = (self.row(0)?, self.row(1)?) else {
            return Ok(());
        };
        let Some((&corner, rest)) = header.split_first() else { return Ok(()) };
        let states = u64::from(draft.position.rule.states());
        let is_index_name = INDEX_NAMES.iter().any(|name| corner.eq_ignore_ascii_case(name));
        let has_label = next.first().is_some_and(|label| !label.is_empty());
        let has_corner = (corner.is_empty() || is_index_name) && has_label;
        let names = if has_corner { rest } else { &header };
        let is_shorter = header.len() + 1 == next.len() && self.has_row_labels()?;
        let is_header = match counted_from(names.iter().copied()) {
            _ if self.splitter.delimiter == Delimiter::Nothing => false,
            None => is_names(names),
            Some(2..) => false,
            Some(first) if first + names.len() as u64 > states => names.len() > 1,
            Some(first) if has_corner || is_shorter => {
                // Over two rows that start with 0 and 1, a short row is more likely a slip.
                let is_index = |(first, rows)| first == 0 && (has_corner || rows > 2);
                first == 0 && names.len() > 1 && self.row_numbers(1)?.is_some_and(is_index)
            }
            Some(first) => {
                if first == 0 && names.len() > 2 {
                    draft.warn(line, "this row was read as cells. If it is a header, remove it");
                }
                false
            }
        };
        if !is_header {
            return Ok(());
        } else if !has_corner && !is_shorter && names.len() <= 3 && number(corner).is_some() {
            draft.warn(line, "this row counts the columns, so it was read as a header");
        }
        let has_word = next.first().is_some_and(|label| is_word(label) && !is_gap(label));
        if has_corner || is_shorter || has_word {
            self.first_column = FirstColumn::Labels;
        }
        self.has_header = true;
        self.pass(line);
        Ok(())
    }

    /// Whether the rows below the first line start with a word, or with their numbers.
    fn has_row_labels(&mut self) -> Result<bool, ReadError> {
        let label = self.row(1)?.and_then(|(_, fields)| fields.first().copied());
        Ok(label.is_some_and(|label| is_word(label) && !is_gap(label))
            || self.row_numbers(1)?.is_some_and(|(_, rows)| rows > 1))
    }

    /// The first number and the count of the rows, if their first fields count up by one.
    fn row_numbers(&mut self, skipped: usize) -> Result<Option<(u64, u64)>, ReadError> {
        let mut labels = Vec::new();
        for line in self.lines().skip(skipped).take(COUNTED_ROWS) {
            labels.extend(self.splitter.split(line)?.first().copied());
            if counted_from(labels.iter().rev().take(2).rev().copied()).is_none() {
                return Ok(None);
            }
        }
        Ok(counted_from(labels.iter().copied()).map(|first| (first, labels.len() as u64)))
    }

    fn find_row_numbers(&mut self, draft: &mut Draft) -> Result<(), ReadError> {
        let is_packed = self.splitter.delimiter == Delimiter::Nothing;
        let width = self.usual_width()?;
        if self.first_column != FirstColumn::Cells || is_packed || width < 2 {
            return Ok(());
        }
        let Some((first @ (0 | 1), rows @ 3..)) = self.row_numbers(0)? else { return Ok(()) };
        let line = self.lines().next().unwrap_or_default();
        if first + rows <= draft.position.rule.states().into() {
            draft.warn(line, "this column was read as cells. If it numbers the rows, remove it");
        } else if width <= 3 && !self.has_header && draft.is_format_guessed {
            let cause = "this is ambiguous: it may be a list of points, or a grid with numbered \
                rows. Say which with --from points or --from grid";
            return Err(ReadError::at(line, cause));
        } else {
            if rows == 3 && !self.has_header {
                draft.warn(line, "this column counts the rows, so it was not read as cells");
            }
            self.first_column = FirstColumn::Numbers(first);
        }
        Ok(())
    }

    fn has_zero(&mut self) -> Result<bool, ReadError> {
        let skipped = usize::from(self.first_column != FirstColumn::Cells);
        for line in self.lines().take(SAMPLE_LINES) {
            let mut cells = self.splitter.split(line)?.into_iter().skip(skipped);
            if cells.any(|cell| cell == "." || number(cell) == Some(0.0)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether some fields are the names of columns. A few, such as O and X, may look like cells.
fn is_names(fields: &[&str]) -> bool {
    let words = fields.iter().filter(|field| is_word(field) && !is_gap(field)).count();
    2 * words >= fields.len().max(1) && fields.iter().all(|field| number(field).is_none())
}

/// The first of some fields, if they are whole numbers that count up by one.
fn counted_from<'a>(fields: impl Iterator<Item = &'a str>) -> Option<u64> {
    let is_count = |value: &f64| f64::from(*value as u32) == *value;
    let mut numbers = fields.map(|field| number(field).filter(is_count).map(|value| value as u64));
    let first = numbers.next()??;
    numbers.zip(first + 1..).all(|(number, due)| number == Some(due)).then_some(first)
}

/// The first three numbers of a line, or none if one is not whole.
fn whole_numbers(line: &str) -> Vec<u64> {
    let words = line.split([' ', '\t', ',', ';', 'x', '×', '"']).filter(|word| !word.is_empty());
    words.take(3).map(|word| word.parse().ok()).collect::<Option<_>>().unwrap_or_default()
}

/// Whether lines of digits are one column of states, some above 9, and not a cell for each digit.
fn is_column<'a>(lines: impl Iterator<Item = &'a str> + Clone, draft: &Draft) -> bool {
    let is_state = |line: &str| {
        line.parse().is_ok_and(|state: u16| state < draft.position.rule.states())
            && (line == "0" || !line.starts_with('0'))
    };
    let mut lines = lines.map(bare);
    lines.clone().all(is_state) && lines.any(|line| line.len() > 1)
}

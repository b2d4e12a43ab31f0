//! Cuts lists in brackets into rows of fields: JSON, the literals of Python, C and MATLAB, and
//! arrays as NumPy prints them.

use super::field::{bare, characters, end_of, is_gap, number, refusal};
use super::table::{SAMPLE_LINES, filled_lines};
use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::ReadError;
use crate::pattern::format::extent::{MAX_GRID_SIDE, too_wide};

const OPENERS: [char; 3] = ['[', '(', '{'];
/// How many brackets may be open at once, with those of calls such as `array(`.
const MAX_NESTING: usize = 8;

/// The text from the first bracket of an array on, if the text is an array. Words may come before
/// it, as in `grid = np.array(`, and it may be a value of a JSON object.
pub fn find(text: &str) -> Option<&str> {
    let from = |part: &str| &text[part.as_ptr().addr() - text.as_ptr().addr()..];
    for line in filled_lines(text).take(SAMPLE_LINES).map(str::trim) {
        let after = |mark| line.split_once(mark).map(|(_, value)| value.trim_start());
        let is_words = line.starts_with(|c: char| c.is_alphabetic() || c == '>');
        let starts = [Some(line), after("=").filter(|_| is_words), after(":").filter(|_| is_words)];
        let mut starts = starts.into_iter().flatten().map(from);
        if let Some(array) = starts.find_map(|start| in_object(start).or_else(|| opening(start))) {
            return Some(array);
        } else if !is_words {
            break;
        }
    }
    None
}

/// `text`, if it opens a list whose first item could be a cell or a point's `x`.
fn opening(text: &str) -> Option<&str> {
    let mut rest = text;
    for depth in 0..MAX_NESTING {
        rest = skip_blanks(rest);
        let (word, after) = split_word(rest);
        if after.starts_with('(') || word.is_empty() && after.starts_with(OPENERS) {
            rest = &after[1..];
        } else {
            let word = bare(word);
            let is_cell = number(word).is_some() || is_gap(word) || after.starts_with(']');
            return (depth > 0 && (is_cell || ["x", "y"].contains(&word))).then_some(text);
        }
    }
    None
}

/// The first list of lists among the values of a JSON object.
fn in_object(text: &str) -> Option<&str> {
    let inner = text.strip_prefix('{')?.trim_start();
    let mut lists = inner.starts_with(['"', '\'']).then(|| inner.match_indices('['))?;
    lists.find_map(|(at, _)| {
        opening(&inner[at..]).filter(|list| list[1..].trim_start().starts_with(['[', '{']))
    })
}

/// Passes blanks and comments.
fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        if !text.starts_with(['#', '%']) && !text.starts_with("//") {
            return text;
        }
        text = &text[text.find('\n').unwrap_or(text.len())..];
    }
}

/// The text up to the next blank or mark, and the rest.
#[inline]
fn split_word(text: &str) -> (&str, &str) {
    let is_end = |byte| {
        matches!(byte, b',' | b' ' | b'\n' | b'\t' | b';' | b':')
            || matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}')
    };
    text.split_at(text.bytes().position(is_end).unwrap_or(text.len()))
}

/// A bracket that is still open.
struct OpenBracket<'a> {
    /// The text from the bracket on.
    at: &'a str,
    /// Whether it is a call's, as in `array(`, and not a list's.
    is_call: bool,
}

/// Calls `add_row` with the fields and the text of each row of `array`, which [`find`] has found in
/// `text`. The colon after a key is a field of its own.
pub fn for_each_row<'a>(
    text: &'a str,
    array: &'a str,
    draft: &mut Draft,
    add_row: impl FnMut(&[&'a str], &'a str) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut scanner =
        ListScanner { open: Vec::new(), fields: Vec::new(), add_row, has_rows: false };
    let mut rest = scanner.scan(array)?;
    // A loop that prints each row leaves out the outer brackets.
    while !scanner.has_rows && opening(rest).is_some() {
        rest = scanner.scan(rest)?;
    }
    if text.trim_start().starts_with('{') && array.starts_with('[') {
        draft.warn(array, "only this array was read, and not the rest of the object");
    } else if find(rest).is_some() {
        draft.warn_of_second_pattern(rest);
    } else if rest.starts_with([']', ')', '}']) || number(split_word(rest).0).is_some() {
        return Err(ReadError::at(rest, "the array has already ended, so a bracket is misplaced"));
    } else if !rest.is_empty() {
        draft.warn(rest, "what follows the array was not read");
    }
    Ok(())
}

struct ListScanner<'a, F> {
    open: Vec<OpenBracket<'a>>,
    /// The fields of the row that is being read.
    fields: Vec<&'a str>,
    add_row: F,
    /// Whether a list has had lists in it.
    has_rows: bool,
}

impl<'a, F: FnMut(&[&'a str], &'a str) -> Result<(), ReadError>> ListScanner<'a, F> {
    /// Reads one list with all that is in it, and gives the text that follows.
    fn scan(&mut self, mut rest: &'a str) -> Result<&'a str, ReadError> {
        while let Some(&byte) = rest.as_bytes().first() {
            match byte {
                b' ' | b'\t' | b',' => {}
                b'\n' | b';' if self.depth() == 1 => self.end_row(rest)?,
                b'\n' | b';' => {}
                b':' => self.add_field(&rest[..1])?,
                b'[' | b'(' | b'{' => self.open(rest, false)?,
                b']' | b')' | b'}' => {
                    rest = self.close(rest)?;
                    if self.open.is_empty() {
                        return Ok(skip_blanks(rest.trim_start_matches([',', ';', ' '])));
                    }
                    continue;
                }
                b'#' | b'%' | b'/' if skip_blanks(rest).len() < rest.len() => {
                    rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
                    continue;
                }
                _ => {
                    rest = self.read_word(rest)?;
                    continue;
                }
            }
            rest = &rest[1..];
        }
        let cause = "the array is cut off here, before its closing bracket";
        Err(ReadError::at(rest, cause))
    }

    /// How many lists are open.
    fn depth(&self) -> usize {
        self.open.iter().filter(|bracket| !bracket.is_call).count()
    }

    #[inline]
    fn read_word(&mut self, text: &'a str) -> Result<&'a str, ReadError> {
        let (word, rest) = split_word(text);
        if let Some(arguments) = rest.strip_prefix('(') {
            self.open(rest, true)?;
            return Ok(arguments);
        } else if word.starts_with(['"', '\'']) && self.depth() == 1 && bare(word).len() > 1 {
            // A row may be a string of digits.
            self.end_row(text)?;
            characters(bare(word)).try_for_each(|digit| self.add_field(digit))?;
            self.end_row(end_of(word))?;
        } else {
            self.add_field(bare(word))?;
        }
        Ok(rest)
    }

    #[inline]
    fn add_field(&mut self, field: &'a str) -> Result<(), ReadError> {
        if self.fields.is_empty() && self.has_rows && self.depth() == 1 {
            return Err(outside_rows(field));
        } else if self.fields.len() as u64 >= MAX_GRID_SIDE {
            return Err(ReadError::at(field, too_wide()));
        }
        self.fields.push(field);
        Ok(())
    }

    fn open(&mut self, at: &'a str, is_call: bool) -> Result<(), ReadError> {
        let depth = self.depth();
        if !is_call && depth == 2 || self.open.len() == MAX_NESTING {
            let cause = "a list is inside a row here, but a grid has only two dimensions";
            return Err(ReadError::at(at, cause));
        } else if let Some(field) = self.fields.first().filter(|_| !is_call) {
            return Err(outside_rows(field));
        }
        self.has_rows |= !is_call && depth == 1;
        self.open.push(OpenBracket { at, is_call });
        Ok(())
    }

    /// Closes the bracket at the start of `text`, and gives the text that follows.
    fn close(&mut self, text: &'a str) -> Result<&'a str, ReadError> {
        let is_row = self.depth() == 2;
        let matches = |bracket: &mut OpenBracket| {
            ["[]", "()", "{}"]
                .iter()
                .any(|pair| pair[..1] == bracket.at[..1] && pair[1..] == text[..1])
        };
        let Some(bracket) = self.open.pop_if(matches) else {
            return Err(ReadError::at(text, "this bracket does not match the one that is open"));
        };
        if bracket.is_call {
            return Ok(&text[1..]);
        } else if is_row && self.fields.is_empty() {
            return Err(ReadError::at(bracket.at, "this row is empty"));
        }
        self.end_row(text)?;
        let rest = &text[1..];
        let is_argument = self.open.last().is_some_and(|outer| outer.is_call);
        Ok(if is_argument { skip_arguments(rest) } else { rest })
    }

    /// Hands on the fields so far, if there are any. They end where `after` starts.
    fn end_row(&mut self, after: &'a str) -> Result<(), ReadError> {
        if !self.fields.is_empty() {
            (self.add_row)(&self.fields, &after[..0])?;
            self.fields.clear();
        }
        Ok(())
    }
}

/// The text from the bracket that ends a call on, past arguments such as `dtype=uint8`.
fn skip_arguments(text: &str) -> &str {
    let mut depth = 0;
    let end = text.bytes().position(|byte| {
        depth += i64::from(byte == b'(') - i64::from(byte == b')');
        depth < 0
    });
    &text[end.unwrap_or(text.len())..]
}

fn outside_rows(field: &str) -> ReadError {
    match is_gap(field) {
        true => ReadError::at(field, refusal(field, "a row")),
        false => ReadError::at(field, "this stands between the rows, and not in one"),
    }
}

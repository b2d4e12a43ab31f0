//! Reads CSV as spreadsheets save it and people type it.

use std::collections::HashSet;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord};

use super::TableValue;
use super::number::{DecimalMark, parse_number};
use super::text::unescape;
use crate::pattern::FileError;
use crate::sys::{counted, excerpt};

/// A line that is put after the text. The `csv` crate lets an open quote swallow the rest of a file
/// without complaint, and then this is swallowed too.
const LAST_LINE: &str = "end";
/// The separator is chosen by so many lines from the start.
const SAMPLE_LINES: usize = 200;

/// What is worked out from the file if it is `None`.
#[derive(Clone, Copy, Debug, Default)]
pub struct TableOptions {
    pub has_header: Option<bool>,
    pub decimal_mark: Option<DecimalMark>,
}

#[derive(Debug, PartialEq)]
pub struct CsvTable {
    /// If there is one, its names differ, and each row has a value for each.
    pub header: Option<Vec<String>>,
    pub rows: Vec<Vec<TableValue>>,
}

struct TableRow {
    /// Where it starts, counted from 1.
    line: usize,
    fields: StringRecord,
}

impl TableRow {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(|field| !field.trim().is_empty())
    }

    fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    fn has_number(&self) -> bool {
        let is_number = |field: &str| readings(field.trim()).iter().any(Option::is_some);
        self.filled().any(|field| is_number(field) || truth(field.trim()).is_some())
    }

    fn error(&self, path: &Path, cause: String) -> FileError {
        FileError { place: Some((self.line, 1)), ..FileError::new(path, cause) }
    }
}

/// The table in `text`, whose lines end with `\n`. `path` is for errors.
pub fn read(path: &Path, text: &str, options: TableOptions) -> Result<CsvTable, FileError> {
    if text.contains('\0') {
        return Err(FileError::new(path, "this is not text; save the sheet as CSV"));
    }
    let (separator, rows) = split(path, text)?;
    let header = match options.has_header {
        Some(false) => None,
        Some(true) => find_header(&rows).or(rows.iter().position(|row| !row.is_blank())),
        None => find_header(&rows),
    };
    let body = &rows[header.map_or(0, |header| header + 1)..];
    let mark = match options.decimal_mark {
        Some(mark) => mark,
        None => find_decimal_mark(path, body, separator)?,
    };
    let Some(header) = header.map(|header| &rows[header]) else {
        let values = |row: &TableRow| row.fields.iter().map(|field| value(field, mark)).collect();
        return Ok(CsvTable { header: None, rows: body.iter().map(values).collect() });
    };
    let (columns, names): (Vec<_>, _) = named_columns(path, header, body)?.into_iter().unzip();
    let values = |row: &TableRow| columns.iter().map(|&at| value(&row.fields[at], mark)).collect();
    let rows = body.iter().filter(|row| !row.is_blank()).map(values).collect();
    Ok(CsvTable { header: Some(names), rows })
}

/// The separator, and the rows that it makes.
fn split(path: &Path, text: &str) -> Result<(u8, Vec<TableRow>), FileError> {
    // Excel takes a first line such as `sep=;` to name the separator.
    let (separator, body, mut line) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', separator, b'\n', ..] => (*separator, &text[6..], 2),
        _ => (find_separator(text), text, 1),
    };
    let body = format!("{body}\n{LAST_LINE}");
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut rows, mut counted_to) = (Vec::new(), 0);
    for fields in builder.from_reader(body.as_bytes()).into_records() {
        let fields = fields.map_err(|error| FileError::new(path, error))?;
        // A record's position is that of any empty lines before it.
        let after = fields.position().map_or(counted_to, |position| position.byte() as usize);
        let start = after + body.bytes().skip(after).take_while(|&byte| byte == b'\n').count();
        line += body[counted_to..start].matches('\n').count();
        counted_to = start;
        let is_only_spaces =
            body[start..].lines().next().is_some_and(|text| text.trim_matches(' ').is_empty());
        rows.extend((!is_only_spaces).then_some(TableRow { line, fields }));
    }
    match rows.pop() {
        Some(last) if counted_to != body.len() - LAST_LINE.len() => {
            Err(last.error(path, "a quote in this row is never closed".into()))
        }
        _ => Ok((separator, rows)),
    }
}

/// The separator that the most lines have outside quotes. A comma loses a tie, since it may be a
/// decimal mark.
fn find_separator(text: &str) -> u8 {
    let sample: String = text.split_inclusive('\n').take(SAMPLE_LINES).collect();
    let unquoted: String = sample.split('"').step_by(2).collect();
    let lines_with = |separator: &u8| {
        unquoted.lines().filter(|line| line.as_bytes().contains(separator)).count()
    };
    b",;\t".iter().copied().filter(|it| lines_with(it) > 0).max_by_key(lines_with).unwrap_or(b',')
}

/// The index of the header: the first row, if that has no number and others follow it. Lines of a
/// title above it, with only their first field filled, are passed over.
fn find_header(rows: &[TableRow]) -> Option<usize> {
    let first = rows.iter().position(|row| !row.is_blank())?;
    let first_number = rows.iter().position(TableRow::has_number);
    if let Some(numbers) = first_number {
        let has_later_field =
            |row: &TableRow| row.fields.iter().skip(1).any(|field| !field.trim().is_empty());
        let names = rows[..numbers].iter().position(has_later_field);
        return names.or((first < numbers).then_some(first));
    }
    // In a table that is all text, only a row of plain and different names counts.
    let mut seen = HashSet::new();
    let is_name = |field| unescape(field).is_none() && seen.insert(field);
    let has_rows = rows[first + 1..].iter().any(|row| !row.is_blank());
    (has_rows && rows[first].filled().all(is_name)).then_some(first)
}

/// The index and the name of each column that is not wholly blank.
fn named_columns(
    path: &Path,
    header: &TableRow,
    body: &[TableRow],
) -> Result<Vec<(usize, String)>, FileError> {
    const ADVICE: &str = "If that is no header, give the option #{ header: false }";
    let is_blank_at = |row: &TableRow, at| row.fields.get(at).is_none_or(|it| it.trim().is_empty());
    let mut columns: Vec<_> = header.fields.iter().map(text_of).enumerate().collect();
    columns.retain(|(at, name)| !name.is_empty() || !body.iter().all(|row| is_blank_at(row, *at)));
    let width = columns.last().map_or(0, |(at, _)| at + 1);
    let is_ragged = |row: &&TableRow| {
        row.fields.len() < width || (width..row.fields.len()).any(|at| !is_blank_at(row, at))
    };
    if let Some(row) = body.iter().filter(|row| !row.is_blank()).find(is_ragged) {
        let (fields, line) = (counted(row.fields.len() as u64, "field"), header.line);
        let cause = format!("this row has {fields}, and the header on line {line} has {width}");
        return Err(row.error(path, format!("{cause}. {ADVICE}")));
    }
    let mut seen = HashSet::new();
    if let Some((_, name)) = columns.iter().find(|(_, name)| !seen.insert(name.clone())) {
        let cause = format!("two columns of the header are named \"{}\"", excerpt(name));
        return Err(header.error(path, format!("{cause}. {ADVICE}")));
    }
    Ok(columns)
}

/// The mark that the numbers show, as `0,5` does, or else the one that goes with the separator.
fn find_decimal_mark(
    path: &Path,
    rows: &[TableRow],
    separator: u8,
) -> Result<DecimalMark, FileError> {
    let (mut has_point, mut has_comma, mut doubtful) = (false, false, None);
    for row in rows {
        for field in row.filled().map(str::trim).filter(|field| field.contains(['.', ','])) {
            match readings(field) {
                [Some(_), None] => has_point = true,
                [None, Some(_)] => has_comma = true,
                [Some(_), Some(_)] if separator == b';' || field.contains(',') => {
                    doubtful.get_or_insert((row, field));
                }
                _ => {}
            }
        }
    }
    match doubtful {
        Some((row, field)) if has_point == has_comma => {
            let cause = format!(
                "{field} may have a fraction or thousands; say which is the decimal mark, with the \
                 option #{{ decimal: \",\" }} or #{{ decimal: \".\" }}"
            );
            Err(row.error(path, cause))
        }
        _ if has_comma && !has_point => Ok(DecimalMark::Comma),
        _ => Ok(DecimalMark::Point),
    }
}

/// The field as a number with a decimal point, and with a decimal comma.
fn readings(field: &str) -> [Option<TableValue>; 2] {
    [DecimalMark::Point, DecimalMark::Comma].map(|mark| parse_number(field, mark))
}

fn truth(field: &str) -> Option<TableValue> {
    field.to_ascii_lowercase().parse().ok().map(TableValue::Bool)
}

fn text_of(field: &str) -> String {
    unescape(field).unwrap_or(field.trim()).into()
}

fn value(field: &str, mark: DecimalMark) -> TableValue {
    let typed = parse_number(field.trim(), mark).or_else(|| truth(field.trim()));
    typed.unwrap_or_else(|| TableValue::Text(text_of(field)))
}

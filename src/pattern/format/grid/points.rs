//! A list of points: `x,y` or `x,y,state` in each row, perhaps under a header that names them.

use std::io::Write;

use super::builder::state_of_number;
use super::field::{bare, end_of, is_word, number, refusal};
use super::lists;
use super::table::{Delimiter, FieldSplitter, SAMPLE_LINES, filled_lines};
use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::ReadError;
use crate::pattern::format::output::{PatternWriter, WriteError};
use crate::pattern::format::painter::{CellPainter, MAX_COORDINATE, TOO_FAR};
use crate::pattern::{Point, Position};
use crate::rule::Rule;
use crate::sys::{counted, excerpt};

const X_NAMES: &[&str] = &["x", "col", "column"];
const Y_NAMES: &[&str] = &["y", "row"];
const STATE_NAMES: &[&str] = &["state", "value", "alive"];

/// Which fields of a row hold what.
#[derive(Clone, Copy)]
struct PointColumns {
    x: usize,
    y: usize,
    state: Option<usize>,
    count: usize,
}

impl PointColumns {
    fn named(names: &[&str]) -> Option<Self> {
        let find = |wanted: &[&str]| {
            names.iter().position(|name| wanted.iter().any(|w| name.eq_ignore_ascii_case(w)))
        };
        let (x, y) = (find(X_NAMES)?, find(Y_NAMES)?);
        let count = names.iter().rposition(|name| !name.is_empty())? + 1;
        Some(Self { x, y, state: find(STATE_NAMES), count })
    }
}

/// The line that names the columns, and their names. NumPy writes it as a comment.
pub fn header(text: &str) -> Option<(&str, Vec<&str>)> {
    let starts_with_number = |line: &str| bare(line).starts_with(|c: char| c.is_ascii_digit());
    let lines = text.lines().take(SAMPLE_LINES).take_while(|line| !starts_with_number(line));
    lines.filter(|line| line.len() < 1000).find_map(|line| {
        let names = line.trim_start_matches(['#', ' ']);
        let mark = b",;\t|".iter().find(|&&mark| names.contains(char::from(mark)));
        let delimiter = mark.map_or(Delimiter::Blanks, |&mark| Delimiter::Mark(mark));
        let names = FieldSplitter::new(delimiter).split(names).ok()?;
        let columns = PointColumns::named(&names)?;
        // A spreadsheet's columns A to Z have an X and a Y too, as may a sentence.
        let limit = if delimiter == Delimiter::Blanks { 3 } else { 8 };
        let is_word = |name: &&str| number(name).is_none();
        (columns.count <= limit && names.iter().all(is_word)).then_some((line, names))
    })
}

/// Whether a header puts the row before the column, which Life 1.06 never does.
pub fn names_y_first(text: &str) -> bool {
    let columns = header(text).and_then(|(_, names)| PointColumns::named(&names));
    columns.is_some_and(|columns| (columns.y, columns.x, columns.count) == (0, 1, 2))
}

pub fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let rule = draft.position.rule.clone();
    let mut list = PointList { painter: CellPainter::new(text.len()), rule, columns: None };
    let mut body = text;
    if let Some((line, names)) = header(text) {
        let (above, rest) = text.split_at(line.as_ptr().addr() - text.as_ptr().addr());
        let titles = filled_lines(above).filter(|line| line.contains(char::is_alphanumeric));
        titles.for_each(|title| draft.add_stray_words(title));
        body = &rest[line.len()..];
        list.columns = PointColumns::named(&names);
        warn_of_unused_columns(&names, draft);
    }
    if let Some(array) = lists::find(body) {
        lists::for_each_row(body, array, draft, |fields, row| list.add_entry(fields, row))?;
    } else {
        let delimiter = match Delimiter::of(text) {
            Delimiter::Nothing | Delimiter::Drawn => Delimiter::Blanks,
            delimiter => delimiter,
        };
        let mut splitter = FieldSplitter::new(delimiter);
        for line in filled_lines(body) {
            list.add_row(&splitter.split(line)?, line)?;
        }
    }
    draft.position.cells = list.painter.finish();
    if let Some(board) = draft.chosen_board().filter(|board| !board.holds(&draft.position.cells)) {
        draft.warn("", format!("some points lay off the edge of {board}, so all were centered"));
    }
    Ok(())
}

/// Warns of the first column that has a name, but is not read. The first may be an index.
fn warn_of_unused_columns(names: &[&str], draft: &mut Draft) {
    let Some(PointColumns { x, y, state, .. }) = PointColumns::named(names) else { return };
    let is_used = |index| [Some(x), Some(y), state].contains(&Some(index));
    let mut unused = names.iter().enumerate().filter(|&(index, _)| !is_used(index));
    if let Some((_, name)) = unused.find(|(_, name)| is_word(name)) {
        let cause = "was left out. Only x, y and state are read";
        draft.warn(name, format!("the column \"{}\" {cause}", excerpt(name)));
    }
}

struct PointList {
    painter: CellPainter,
    rule: Rule,
    /// Without a header, the first row settles these.
    columns: Option<PointColumns>,
}

impl PointList {
    /// Adds an item of a list: `[1, 2]`, `[1, 2, 3]` or `{"x": 1, "y": 2}`.
    fn add_entry(&mut self, fields: &[&str], row: &str) -> Result<(), ReadError> {
        if fields.get(1) != Some(&":") {
            let columns = self.columns.filter(|columns| columns.count == fields.len());
            return self.add(fields, columns.map_or_else(|| unnamed(fields, row), Ok)?, row);
        }
        let nth = |first| fields.iter().copied().skip(first).step_by(3).collect::<Vec<_>>();
        let columns = PointColumns::named(&nth(0));
        let columns = columns.ok_or_else(|| ReadError::at(fields[0], "a point needs x and y"))?;
        self.add(&nth(2), columns, row)
    }

    fn add_row(&mut self, fields: &[&str], line: &str) -> Result<(), ReadError> {
        let Some(last) = fields.iter().rposition(|field| !field.is_empty()) else { return Ok(()) };
        let columns = self.columns.map_or_else(|| unnamed(&fields[..=last], line), Ok)?;
        self.columns = Some(columns);
        self.add(&fields[..fields.len().min(columns.count.max(last + 1))], columns, line)
    }

    fn add(&mut self, fields: &[&str], columns: PointColumns, row: &str) -> Result<(), ReadError> {
        if fields.len() != columns.count {
            let (found, count) = (counted(fields.len() as u64, "field"), columns.count);
            let at = fields.get(count).copied().unwrap_or(end_of(row));
            return Err(ReadError::at(
                at,
                format!("this row has {found}, and should have {count}"),
            ));
        }
        let point = Point::new(coordinate(fields[columns.x])?, coordinate(fields[columns.y])?);
        let state = columns.state.map_or(Ok(1), |column| {
            let field = fields[column];
            let value = number(field).ok_or_else(|| refusal(field, "a state"));
            let state = value.and_then(|value| state_of_number(value, &self.rule));
            state.map_err(|cause| ReadError::at(field, cause))
        })?;
        match self.painter.cell(point, state).map_err(|cause| ReadError::at(fields[0], cause))? {
            earlier if earlier == 0 || earlier == state => Ok(()),
            earlier => {
                let cause = format!("this cell was given state {earlier} above, and now {state}");
                Err(ReadError::at(fields[0], cause))
            }
        }
    }
}

/// The columns of a row that has no header to go by.
fn unnamed(fields: &[&str], row: &str) -> Result<PointColumns, ReadError> {
    match fields.len() {
        count @ (2 | 3) => Ok(PointColumns { x: 0, y: 1, state: (count == 3).then_some(2), count }),
        _ => {
            let at = fields.get(3).copied().unwrap_or(end_of(row));
            Err(ReadError::at(at, "a point is x and y, and perhaps a state"))
        }
    }
}

fn coordinate(field: &str) -> Result<i64, ReadError> {
    /// Beyond this, a float does not tell one whole number from the next.
    const MAX_EXACT: f64 = (1u64 << 53) as f64;
    let whole = || number(field).filter(|value| value.fract() == 0.0 && value.abs() < MAX_EXACT);
    match field.parse::<i128>().ok().or_else(|| whole().map(|value| value as i128)) {
        Some(value) if value.unsigned_abs() <= MAX_COORDINATE as u128 => Ok(value as i64),
        Some(_) => Err(ReadError::at(field, TOO_FAR)),
        None => Err(ReadError::at(field, refusal(field, "a coordinate"))),
    }
}

pub fn write(position: &Position, out: &mut PatternWriter) -> Result<(), WriteError> {
    out.listable_rect(position)?;
    let population = position.cells.population().try_into().unwrap_or(u64::MAX);
    out.require_room(position, population.saturating_mul("0,0,1\n".len() as u64))?;
    writeln!(out, "x,y,state")?;
    Ok(position.cells.try_for_each_run(|run| {
        let Point { x, y } = run.start;
        (x..x + run.length as i64).try_for_each(|x| writeln!(out, "{x},{y},{}", run.state))
    })?)
}

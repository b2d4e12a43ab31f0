//! Makes cells of a grid's rows, and checks that they are states and form a rectangle.

use super::field::{end_of, number, refusal, symbol};
use crate::pattern::format::draft::{Draft, state_too_high};
use crate::pattern::format::error::ReadError;
use crate::pattern::format::extent::grid_extent;
use crate::pattern::format::painter::CellPainter;
use crate::rule::Rule;
use crate::sys::counted;

/// Takes a grid row by row. It keeps none of the text, which may so be read in pieces.
pub struct GridBuilder {
    painter: CellPainter,
    rule: Rule,
    /// The states of the latest row.
    states: Vec<u8>,
    pub height: u64,
    /// The columns up to the last field that is not blank, in the row where that is furthest.
    filled_width: usize,
    /// The fewest and the most fields in a row, blank or not.
    field_counts: Option<(usize, usize)>,
    /// Whether blanks after the last column are only trailing delimiters.
    pub ignores_trailing_blanks: bool,
    /// Whether a row may leave out the dead cells at its end.
    pub allows_short_rows: bool,
    /// The first symbol such as X, and the error to give for it if there are live numbers too.
    first_symbol: Option<(String, ReadError)>,
    has_live_number: bool,
}

impl GridBuilder {
    /// A builder for a grid that takes so many bytes of text.
    pub fn new(bytes: usize, draft: &Draft) -> Self {
        Self {
            painter: CellPainter::new(bytes),
            rule: draft.position.rule.clone(),
            states: Vec::new(),
            height: 0,
            filled_width: 0,
            field_counts: None,
            ignores_trailing_blanks: false,
            allows_short_rows: false,
            first_symbol: None,
            has_live_number: false,
        }
    }

    pub fn width(&self) -> u64 {
        let most = self.field_counts.map_or(0, |(_, most)| most);
        (if self.ignores_trailing_blanks { self.filled_width } else { most }) as u64
    }

    /// Adds the row of `fields`, which `row` is the text of.
    pub fn add_row(&mut self, fields: &[&str], row: &str) -> Result<(), ReadError> {
        self.states.clear();
        let limit = self.rule.states();
        for field in fields {
            let state = match *field.as_bytes() {
                [digit @ b'0'..=b'9'] if u16::from(digit - b'0') < limit => {
                    self.has_live_number |= digit != b'0';
                    digit - b'0'
                }
                [] => 0,
                _ => self.state_of(field).map_err(|fault| advise_points(fault, fields))?,
            };
            self.states.push(state);
        }
        self.check_length(fields, row)?;
        self.height += 1;
        grid_extent(self.width().max(1), self.height).map_err(|cause| ReadError::at(row, cause))?;
        let y = self.height as i64 - 1;
        self.painter.row(y, &self.states).map_err(|cause| ReadError::at(row, cause))
    }

    fn state_of(&mut self, field: &str) -> Result<u8, ReadError> {
        let Some(value) = number(field) else {
            let fault = || ReadError::at(field, refusal(field, "a state"));
            let state = symbol(field).ok_or_else(fault)?;
            if state != 0 {
                let (first, _) = self.first_symbol.get_or_insert_with(|| (field.into(), fault()));
                if !first.eq_ignore_ascii_case(field) {
                    let advice = "and only one can mean a live cell. Write 1 and 0 for them";
                    let cause = format!("the grid has both {first} and {field}, {advice}");
                    return Err(ReadError::at(field, cause));
                }
            }
            return Ok(state);
        };
        self.has_live_number |= value != 0.0;
        state_of_number(value, &self.rule).map_err(|cause| ReadError::at(field, cause))
    }

    fn check_length(&mut self, fields: &[&str], row: &str) -> Result<(), ReadError> {
        let count = fields.len();
        let filled = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let (fewest, most) = self.field_counts.unwrap_or((count, count));
        let ragged = |at: &str, count: usize, usual: usize| {
            let cells = counted(count as u64, "cell");
            let above = if self.height == 1 { "row above has" } else { "rows above have" };
            Err(ReadError::at(at, format!("this row has {cells}, but the {above} {usual}")))
        };
        let needed = if self.ignores_trailing_blanks { self.filled_width } else { fewest };
        if !self.allows_short_rows && filled > fewest {
            return ragged(fields[fewest], filled, fewest);
        } else if !self.allows_short_rows && count < needed {
            return ragged(end_of(row), count, needed);
        }
        self.filled_width = self.filled_width.max(filled);
        let most = if self.allows_short_rows { most.max(count) } else { fewest.min(count) };
        self.field_counts = Some((fewest.min(count), most));
        Ok(())
    }

    /// Gives the cells and their extent to the draft.
    pub fn finish(self, draft: &mut Draft) -> Result<(), ReadError> {
        if self.width() == 0 {
            return Err(ReadError::anywhere("there is no row of cells in it"));
        }
        draft.extent = Some(grid_extent(self.width(), self.height).map_err(ReadError::anywhere)?);
        draft.position.cells = self.painter.finish();
        self.first_symbol.filter(|_| self.has_live_number).map_or(Ok(()), |(_, fault)| Err(fault))
    }
}

/// The state that a number stands for, or why the rule has none such.
#[inline]
pub fn state_of_number(value: f64, rule: &Rule) -> Result<u8, String> {
    let state = value as u8;
    if f64::from(state) == value && u16::from(state) < rule.states() {
        Ok(state)
    } else if f64::from(state) == value {
        Err(state_too_high(state.into(), rule))
    } else {
        Err(format!("{value:?} is not a state, which is a whole number from 0 to 255"))
    }
}

/// Adds to an error in a row that could be a point's how to read it as one.
fn advise_points(fault: ReadError, fields: &[&str]) -> ReadError {
    let is_whole = |field: &&str| number(field).is_some_and(|value| value.fract() == 0.0);
    match (2..=3).contains(&fields.len()) && fields.iter().all(is_whole) {
        true => fault.adding("If these are points, give --from points, or put x,y above them"),
        false => fault,
    }
}

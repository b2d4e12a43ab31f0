//! Reads an apgcode.

use std::collections::BTreeMap;

use crate::pattern::Point;
use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::ReadError;
use crate::pattern::format::lines::nonblank_lines;
use crate::pattern::format::painter::CellPainter;

/// The longest multistate apgcode that is read. Its layers are joined cell by cell, which takes
/// much memory.
const MAX_LAYERED_BYTES: usize = 100_000;

/// The kind's letter, its number and the rest, from a code or from its address on Catagolue.
fn split(code: &str) -> Option<(char, u64, &str)> {
    let in_address = code.split_once("/object/").filter(|_| code.starts_with("http"));
    let code = in_address.map_or(code, |(_, code)| code);
    let (head, body) = code.strip_prefix('x')?.split_once('_')?;
    let kind = head.chars().next().filter(|kind| "spq".contains(*kind))?;
    Some((kind, head[1..].parse().ok()?, body))
}

/// Whether it is what a census prints for an object that is too large to spell, such as `ov_p24`.
fn is_oversized(line: &str) -> bool {
    let number = line.strip_prefix("ov_").and_then(|class| class.strip_prefix(['s', 'p', 'q']));
    number.is_some_and(|number| number.parse::<u64>().is_ok())
}

pub fn is_apgcode(line: &str) -> bool {
    split(line).is_some() || is_oversized(line)
}

pub fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let mut lines = nonblank_lines(text).filter(|line| !line.starts_with(['#', '!']));
    let line = lines.next().unwrap_or(text);
    if is_oversized(line) {
        let cause =
            "this code stands for any object that is too large to spell, and holds no cells";
        return Err(ReadError::at(line, cause));
    }
    let usage = "expected an apgcode that starts with xs, xp or xq, such as xq4_153";
    let (kind, number, body) = split(line).ok_or(ReadError::at(line, usage))?;
    // Catagolue's addresses put the rule after a slash.
    let (body, rule) = body.split_once('/').unwrap_or((body, ""));
    draft.set_rule(rule.trim_end_matches('/'))?;
    // With more than two states, each bit of the state is spelled in turn, the lowest first.
    let mut states: BTreeMap<(i64, i64), u8> = BTreeMap::new();
    let mut painter = CellPainter::new(text.len());
    let is_layered = body.contains('_');
    if is_layered && body.len() > MAX_LAYERED_BYTES {
        let cause =
            format!("a code with many states is at most {MAX_LAYERED_BYTES} characters long");
        return Err(ReadError::at(line, cause));
    }
    let mut paint = |cell, state| painter.run(cell, 1, state).map_err(|e| ReadError::at(line, e));
    for (bit, layer) in body.split('_').enumerate() {
        if bit >= 8 {
            return Err(ReadError::at(layer, "a code has at most 8 layers, for 256 states"));
        }
        for_each_cell(layer, |cell| {
            if !is_layered {
                return paint(cell, 1);
            }
            *states.entry((cell.y, cell.x)).or_default() |= 1 << bit;
            Ok(())
        })?;
    }
    states.into_iter().try_for_each(|((y, x), state)| paint(Point::new(x, y), state))?;
    let cells = painter.finish();
    if kind == 's' && cells.population() != number.into() {
        let cause = format!("the code promises {number} cells, but has {}", cells.population());
        return Err(ReadError::at(line, cause));
    } else if kind != 's' && cells.is_empty() {
        return Err(ReadError::at(line, "the code is cut off before its first cell"));
    } else if let Some(more) = lines.next() {
        draft.leave_out(more, "only the first line was read");
    }
    draft.set_golly_cells(cells)
}

/// Visits the cells of one picture in extended Wechsler form.
fn for_each_cell(
    layer: &str,
    mut visit: impl FnMut(Point) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut column = Point::ORIGIN;
    let mut digits = layer.char_indices().map(|(at, digit)| {
        let wrong =
            || ReadError::at(&layer[at..], format!("{digit:?} is not a digit of an apgcode"));
        digit.to_digit(36).map(i64::from).ok_or_else(wrong)
    });
    while let Some(digit) = digits.next().transpose()? {
        match digit {
            ..32 => {
                for row in (0..5).filter(|row| digit >> row & 1 == 1) {
                    visit(column.offset(0, row))?;
                }
                column.x += 1;
            }
            32 | 33 => column.x += digit - 30,
            34 => {
                column.x +=
                    4 + digits.next().ok_or(ReadError::at(layer, "the code is cut off"))??
            }
            _ => column = Point::new(0, column.y + 5),
        }
    }
    Ok(())
}

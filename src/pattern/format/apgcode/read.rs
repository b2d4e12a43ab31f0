//! Reads an apgcode.

use crate::pattern::Point;
use crate::pattern::format::detect::filled_lines;
use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::Fault;
use crate::pattern::format::painter::Painter;

/// The kind's letter, its number and the rest, from a code or from its address on Catagolue.
fn split(code: &str) -> Option<(char, u64, &str)> {
    let in_address = code.split_once("/object/").filter(|_| code.starts_with("http"));
    let code = in_address.map_or(code, |(_, code)| code);
    let (head, body) = code.strip_prefix('x')?.split_once('_')?;
    let kind = head.chars().next().filter(|kind| "spq".contains(*kind))?;
    Some((kind, head[1..].parse().ok()?, body))
}

pub fn is_apgcode(line: &str) -> bool {
    split(line).is_some()
}

pub fn read(text: &str, draft: &mut Draft) -> Result<(), Fault> {
    let mut lines = filled_lines(text).filter(|line| !line.starts_with(['#', '!']));
    let line = lines.next().unwrap_or(text);
    let usage = "expected an apgcode that starts with xs, xp or xq, such as xq4_153";
    let (kind, number, body) = split(line).ok_or(Fault::at(line, usage))?;
    // Catagolue's addresses put the rule after a slash.
    let (body, rule) = body.split_once('/').unwrap_or((body, ""));
    draft.set_rule(rule.trim_end_matches('/'))?;
    let mut painter = Painter::new(text.len());
    let mut column = Point::ORIGIN;
    let mut digits = body.char_indices().map(|(at, digit)| {
        let wrong = || Fault::at(&body[at..], format!("{digit:?} is not a digit of an apgcode"));
        digit.to_digit(36).map(i64::from).ok_or_else(wrong)
    });
    while let Some(digit) = digits.next().transpose()? {
        match digit {
            ..32 => {
                for row in (0..5).filter(|row| digit >> row & 1 == 1) {
                    painter.run(column.offset(0, row), 1, 1).map_err(|e| Fault::at(line, e))?;
                }
                column.x += 1;
            }
            32 | 33 => column.x += digit - 30,
            34 => column.x += 4 + digits.next().ok_or(Fault::at(line, "the code is cut off"))??,
            _ => column = Point::new(0, column.y + 5),
        }
    }
    let cells = painter.finish();
    if kind == 's' && cells.population() != number.into() {
        let cause = format!("the code promises {number} cells, but has {}", cells.population());
        return Err(Fault::at(line, cause));
    } else if let Some(more) = lines.next() {
        draft.warn(more, "only the first line was read");
    }
    draft.set_golly_cells(cells)
}

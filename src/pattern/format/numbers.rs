//! Numbers that could pass for cells: a picture's size, and grids of 0 and 1.

use super::draft::Draft;
use super::error::ReadError;
use super::lines::data_lines;
use super::painter::parse_point;
use super::picture::is_row;
use crate::pattern::Point;

pub(super) const GRID: &str = "this seems to be numbers, but it is unclear what they stand for. \
    Say which with --from grid or --from points";

/// The two numbers of a line such as `3 3` or `3x3`.
pub(super) fn parse_size(line: &str) -> Option<[u64; 2]> {
    let mut words = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|word| !word.is_empty());
    let size = [words.next()?.parse().ok()?, words.next()?.parse().ok()?];
    words.next().is_none().then_some(size)
}

/// The line that gives a size, if a picture comes right below it.
pub(super) fn size_line(text: &str) -> Option<&str> {
    let mut lines = data_lines(text);
    lines.next().filter(|line| parse_size(line).is_some() && lines.next().is_some_and(is_row))
}

/// The first line of a text that is only numbers, in rows or in lists. A picture that is drawn
/// in one digit and blanks is not such a text.
pub(super) fn grid_line(text: &str) -> Option<&str> {
    let is_mark = |c: char| ",;\t[](){}\"".contains(c);
    let characters = || data_lines(text).filter(|line| !line.starts_with('*')).flat_map(str::chars);
    let is_numbers = characters().all(|c| c.is_ascii_digit() || is_mark(c) || " -.".contains(c));
    let has = |digit: char| characters().any(|c| c == digit);
    let is_binary = || has('0') && has('1') && characters().all(|c| !('2'..='9').contains(&c));
    let is_listed = || characters().any(|c| c.is_ascii_digit()) && characters().any(is_mark);
    data_lines(text)
        .find(|line| !line.starts_with('*'))
        .filter(|_| is_numbers && (is_binary() || is_listed()))
}

/// Refuses a list of points that could as well be a grid, two cells wide. One that could, but
/// hardly is, gets a warning.
pub(super) fn check_list(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let Some(first) = data_lines(text).next() else { return Ok(()) };
    let states = 0..i64::from(draft.position.rule.states());
    let is_row = |point: &Point| states.contains(&point.x) && states.contains(&point.y);
    let row = |line: &str| parse_point(line).ok().filter(is_row);
    let below = || data_lines(text).skip(1);
    if !below().all(|line| row(line).is_some()) {
        return Ok(());
    }
    let height = below().count() as u64;
    let has_size =
        height > 1 && parse_size(first).is_some_and(|s| s == [2, height] || s == [height, 2]);
    if !has_size && row(first).is_none() {
        return Ok(());
    }
    let rows: Vec<Point> = data_lines(text).filter_map(row).take(5).collect();
    let repeats = rows.iter().enumerate().any(|(index, row)| rows[..index].contains(row));
    let cause = "this is ambiguous: it may be a list of points, or a grid two cells wide";
    let is_binary = rows.iter().all(|row| row.x < 2 && row.y < 2);
    if is_binary && (repeats || rows.len() == 2) {
        let advice = "Say which with --from points or --from grid, or put x,y above a list";
        return Err(ReadError::at(first, format!("{cause}. {advice}")));
    }
    draft.warn(first, format!("{cause}. It was read as points; give --from grid for a grid"));
    Ok(())
}

//! Tells grids and lists of points from the other formats, by their first lines.

use super::field::{bare, is_gap, number, symbol};
use super::table::{Delimiter, FieldSplitter, SAMPLE_LINES, filled_lines};
use super::{lists, points};
use crate::pattern::format::Format;
use crate::pattern::format::lines::{data_lines, is_prose, split_tag};
use crate::pattern::format::painter::parse_point;
use crate::pattern::format::picture::{is_alive, is_row};
use crate::pattern::{Board, Point};

/// `Grid` or `Points`, if the text is one. Bare pairs of whole numbers are left to Life 1.06.
pub fn recognize(text: &str) -> Option<Format> {
    let head = text.lines().take(SAMPLE_LINES);
    let has_blocks = head.filter_map(split_tag).any(|(tag, _)| tag == "P");
    let is_life_106 = || is_bare_pairs(text) && !points::names_y_first(text);
    if has_blocks || text.trim_start().starts_with(['!', '*']) || is_life_106() {
        None
    } else if points::header(text).is_some_and(|(line, _)| is_above_numbers(line, text)) {
        Some(Format::Points)
    } else if let Some(array) = lists::find(text).filter(|array| !is_title_of_pattern(array)) {
        Some(if is_list_of_points(array) { Format::Points } else { Format::Grid })
    } else {
        is_table(text).then_some(Format::Grid)
    }
}

/// Whether brackets only belong to a title, such as `Speed: (1,1)c/4`, above a picture or RLE.
fn is_title_of_pattern(array: &str) -> bool {
    let is_pattern = |line: &str| {
        let is_runs = line.contains('$') || line.trim_end().ends_with("o!");
        is_row(line) && line.contains(is_alive) || is_runs && !is_prose(line)
    };
    filled_lines(array).skip(1).take(SAMPLE_LINES).any(is_pattern)
}

fn is_bare_pairs(text: &str) -> bool {
    // With blanks for dead cells, two live ones in each row look like the point (1, 1).
    let has_blank_cell = |line: &str| line.starts_with([',', ';']) || line.contains(",,");
    let is_ones = |line: &str| parse_point(line).is_ok_and(|point| point == Point::new(1, 1));
    let lines = || data_lines(text);
    lines().next().is_some()
        && lines().all(|line| parse_point(line).is_ok())
        && !(lines().all(is_ones)
            && text.lines().any(|line| has_blank_cell(line) || line.starts_with('\t')))
}

/// Whether a header has numbers below it, or else nothing at all and is no comment.
fn is_above_numbers(header: &str, text: &str) -> bool {
    let below = &text[header.as_ptr().addr() - text.as_ptr().addr() + header.len()..];
    match filled_lines(below).find(|line| line.contains(|c: char| !",; \t".contains(c))) {
        Some(line) if header.starts_with('#') => is_table(line),
        Some(line) => !is_row(line) && !line.contains('$'),
        None => !header.starts_with('#'),
    }
}

/// Whether a list's items have the keys x and y, or are pairs in round brackets that are no grid.
fn is_list_of_points(array: &str) -> bool {
    let head = &array[..array.floor_char_boundary(4096)];
    let first = head.split([']', ')', '}']).next().unwrap_or_default();
    let (opening, item) = first.split_at(first.rfind(['[', '(', '{']).map_or(0, |at| at + 1));
    let is_pair = opening.ends_with('(') && item.split(',').count() == 2;
    let is_coordinates =
        || head.contains(|c| matches!(c, '2'..='9' | '-')) || head.starts_with('{');
    item.contains(':') || is_pair && is_coordinates()
}

/// Whether most of the first lines are rows of cells, and none belongs to a picture or to RLE.
fn is_table(text: &str) -> bool {
    const TESTED_LINES: usize = 12;
    let is_plausible = |line: &str| {
        line.starts_with('#') || line.bytes().take(200).all(|byte| !b"$!".contains(&byte))
    };
    let lines = filled_lines(text).take(TESTED_LINES);
    let mut splitter = FieldSplitter::new(Delimiter::of(text));
    let is_marked = matches!(splitter.delimiter, Delimiter::Mark(_));
    let (mut rows, mut others, mut has_inner_mark) = (0, 0, false);
    for line in lines {
        let fields = splitter.split(line).unwrap_or_default();
        let filled = || fields.iter().filter(|field| !field.is_empty());
        let numbers = filled().filter(|field| number(field).is_some() || is_gap(field)).count();
        let is_symbols = is_marked && fields.len() > 1 && filled().all(|f| symbol(f).is_some());
        // Plaintext may have tabs between its dots.
        if is_symbols && !(line.contains('\t') && line.contains('.')) {
            has_inner_mark |= line.trim().contains([',', ';', '\t']);
            rows += 1;
        } else if is_row(line) && (line.contains(is_alive) || rows < 2 && !line.contains('1'))
            || !is_plausible(line) && !is_prose(line)
        {
            return false;
        } else if numbers > 0 && (2 * numbers > filled().count() || is_drawn(&splitter)) {
            (rows, has_inner_mark) = (rows + 1, true);
        } else if rows > 0 || !bare(line).contains(char::is_alphabetic) {
            others += 1;
        }
    }
    rows > others && has_inner_mark
}

fn is_drawn(splitter: &FieldSplitter) -> bool {
    splitter.delimiter == Delimiter::Drawn
}

/// Whether a grid has what a picture that is drawn in digits would not: delimiters, truth values,
/// or mostly 0 and 1.
pub fn is_unlike_a_picture(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(1 << 16)];
    let (zeros, ones) = (head.matches('0').count(), head.matches('1').count());
    let digits = head.bytes().filter(u8::is_ascii_digit).count();
    digits > 0 && head.contains([',', ';', '['])
        || zeros > 0 && head.contains('|')
        || zeros > 0 && ones > 0 && 2 * (zeros + ones) > digits
        || head.split(|c: char| !c.is_alphabetic()).any(|word| number(word).is_some())
}

/// Whether a text is pairs of states that are no list of points: two are equal, or they have just
/// the size of `board`.
pub fn is_narrow_grid(text: &str, states: u16, board: Option<Board>) -> bool {
    let mut seen = vec![false; usize::from(states).pow(2)];
    let mut repeats = false;
    for line in data_lines(text) {
        let state = |value: i64| u16::try_from(value).ok().filter(|&state| state < states);
        let pair = parse_point(line).ok().and_then(|Point { x, y }| state(x).zip(state(y)));
        let Some((x, y)) = pair else { return false };
        let index = usize::from(x) * usize::from(states) + usize::from(y);
        repeats |= std::mem::replace(&mut seen[index], true);
    }
    let height = data_lines(text).count().try_into().ok();
    repeats || board.is_some_and(|board| (board.width, board.height) == (Some(2), height))
}

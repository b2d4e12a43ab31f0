//! Pairs brackets, passing over those in strings and comments.

use std::ops::Range;

use super::lines::TextLines;
use super::position::TextPoint;
use crate::theme::Part;

const PAIRS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

pub fn closer_of(opener: char) -> Option<char> {
    PAIRS.iter().find(|pair| pair.0 == opener).map(|pair| pair.1)
}

pub fn opener_of(closer: char) -> Option<char> {
    PAIRS.iter().find(|pair| pair.1 == closer).map(|pair| pair.0)
}

/// The brackets of a line that are code, from left to right.
pub fn brackets_on(lines: &TextLines, line: usize) -> Vec<(TextPoint, char)> {
    let text = lines.line(line);
    let mut brackets = Vec::new();
    for span in lines.spans(line).into_iter().filter(|span| span.part == Part::Code) {
        for (offset, character) in text[span.bytes.clone()].char_indices() {
            if matches!(character, '(' | ')' | '[' | ']' | '{' | '}') {
                brackets.push((TextPoint::new(line, span.bytes.start + offset), character));
            }
        }
    }
    brackets
}

/// The brackets that are still open at `point`, innermost first, back to the line `first`.
pub fn open_at(
    lines: &TextLines,
    point: TextPoint,
    first: usize,
) -> impl Iterator<Item = (TextPoint, char)> {
    let backward =
        (first..=point.line).rev().flat_map(|line| brackets_on(lines, line).into_iter().rev());
    unpaired(backward.filter(move |(at, _)| *at < point), opener_of)
}

/// The bracket at the cursor or just before it, and its partner if that is `within` these lines.
pub fn pair_at(
    lines: &TextLines,
    cursor: TextPoint,
    within: Range<usize>,
) -> Option<[TextPoint; 2]> {
    let touches =
        |(at, _): &(TextPoint, char)| at.byte == cursor.byte || at.byte + 1 == cursor.byte;
    let (start, bracket) = brackets_on(lines, cursor.line).into_iter().rfind(touches)?;
    let (end, partner) = if opener_of(bracket).is_some() {
        open_at(lines, start, within.start).next()?
    } else {
        let forward = (start.line..within.end).flat_map(|line| brackets_on(lines, line));
        unpaired(forward.filter(|(at, _)| *at > start), closer_of).next()?
    };
    closer_of(bracket).or(opener_of(bracket)).filter(|&fit| fit == partner).map(|_| [start, end])
}

/// Leaves out whole pairs. `partner_of` has an answer for the half of a pair that comes first.
fn unpaired(
    brackets: impl Iterator<Item = (TextPoint, char)>,
    partner_of: fn(char) -> Option<char>,
) -> impl Iterator<Item = (TextPoint, char)> {
    let mut depth = 0usize;
    brackets.filter(move |&(_, bracket)| {
        let starts_pair = partner_of(bracket).is_some();
        let is_unpaired = !starts_pair && depth == 0;
        depth = if starts_pair { depth + 1 } else { depth.saturating_sub(1) };
        is_unpaired
    })
}

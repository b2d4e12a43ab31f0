//! Finds the places that the cursor moves to: by a character, by a word, to a line's start.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::highlight::is_word_character;
use super::lines::TextLines;
use super::position::TextPoint;

/// How far one key moves or erases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Character,
    Word,
}

/// The place one stride before `from`. From the start of a line, that is the end of the one above.
pub fn before(lines: &TextLines, from: TextPoint, stride: Stride) -> TextPoint {
    if from.byte == 0 {
        return from.line.checked_sub(1).map_or(from, |above| lines.end_of(above));
    }
    let line = lines.line(from.line);
    let length = stride_length(line[..from.byte].graphemes(true).rev(), stride);
    TextPoint::new(from.line, from.byte - length)
}

/// The place one stride after `from`. From the end of a line, that is the start of the next.
pub fn after(lines: &TextLines, from: TextPoint, stride: Stride) -> TextPoint {
    let line = lines.line(from.line);
    match stride_length(line[from.byte..].graphemes(true), stride) {
        0 if from.line + 1 < lines.count() => TextPoint::new(from.line + 1, 0),
        length => TextPoint::new(from.line, from.byte + length),
    }
}

/// A word's stride passes spaces, and then either letters or punctuation.
fn stride_length<'a>(graphemes: impl Iterator<Item = &'a str>, stride: Stride) -> usize {
    let mut graphemes = graphemes.peekable();
    if stride == Stride::Character {
        return graphemes.next().map_or(0, str::len);
    }
    let is_space = |grapheme: &&str| grapheme.starts_with(char::is_whitespace);
    let spaces: usize = std::iter::from_fn(|| graphemes.next_if(is_space)).map(str::len).sum();
    let is_word = graphemes.peek().is_some_and(is_in_word);
    let run = graphemes.take_while(|next| !is_space(next) && is_in_word(next) == is_word);
    spaces + run.map(str::len).sum::<usize>()
}

fn is_in_word(grapheme: &&str) -> bool {
    grapheme.starts_with(is_word_character)
}

/// The end of the line's indentation, or from there the line's very start.
pub fn home(lines: &TextLines, from: TextPoint) -> TextPoint {
    let indented = indentation(&lines.line(from.line)).len();
    TextPoint::new(from.line, if from.byte == indented { 0 } else { indented })
}

pub fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// The bytes of the word that touches `byte`. The range is empty if none does.
pub fn word_around(line: &str, byte: usize) -> Range<usize> {
    let (left, right) = line.split_at(byte);
    let left: usize = left.graphemes(true).rev().take_while(is_in_word).map(str::len).sum();
    let right: usize = right.graphemes(true).take_while(is_in_word).map(str::len).sum();
    byte - left..byte + right
}

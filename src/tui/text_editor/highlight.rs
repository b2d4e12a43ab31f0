//! Colors Rhai, a line at a time. Unlike Rhai's own tokenizer, it goes on after a mistake, which
//! is the usual state of a script that is being typed.

use std::ops::Range;

use crate::theme::Part;

pub const KEYWORDS: [&str; 26] = [
    "as", "break", "catch", "const", "continue", "do", "else", "export", "false", "fn", "for",
    "global", "if", "import", "in", "let", "loop", "private", "return", "switch", "this", "throw",
    "true", "try", "until", "while",
];
/// A longer line is data rather than code, and is left without colors.
const MAX_COLORED_BYTES: usize = 20_000;
/// Strings within strings are followed this deep, which bounds the size of a line's state.
const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rhai,
    Plain,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColoredSpan {
    pub bytes: Range<usize>,
    pub part: Part,
}

/// The comments and strings that are open at some place, innermost last. The default is the
/// state at the start of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SyntaxState(Vec<OpenConstruct>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum OpenConstruct {
    /// A block comment, within so many others.
    Comment(usize),
    /// A string or character that this quote ends.
    Quoted(char),
    /// A string like `#"..."#`, with so many `#`.
    Raw(usize),
    /// A string between backticks.
    Template,
    /// The code of a `${...}`, with so many braces open in it.
    Interpolation(usize),
}

/// Gives spans that cover `line`, and moves `state` on to the start of the next line.
pub fn highlight(line: &str, state: &mut SyntaxState) -> Vec<ColoredSpan> {
    if line.len() > MAX_COLORED_BYTES {
        return vec![ColoredSpan { bytes: 0..line.len(), part: Part::Code }];
    }
    let (mut spans, mut start) = (Vec::<ColoredSpan>::new(), 0);
    while let Some(first) = line[start..].chars().next() {
        let (length, part) = state.take_token(&line[start..], first);
        let end = start + length;
        match spans.last_mut() {
            Some(last) if last.part == part => last.bytes.end = end,
            _ => spans.push(ColoredSpan { bytes: start..end, part }),
        }
        start = end;
    }
    // Only a backslash carries a quoted string on to the next line.
    state.0.pop_if(|open| matches!(open, OpenConstruct::Quoted(_)) && !line.ends_with('\\'));
    spans
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl SyntaxState {
    /// The length and the color of what `rest` starts with. Its first character is `first`.
    fn take_token(&mut self, rest: &str, first: char) -> (usize, Part) {
        use OpenConstruct::{Comment, Interpolation, Quoted, Raw, Template};
        let (one, has_room) = (first.len_utf8(), self.0.len() < MAX_NESTING);
        let hashes = || rest.len() - rest.trim_start_matches('#').len();
        match (self.0.last_mut(), first) {
            (Some(Comment(0)), '*') if rest.starts_with("*/") => self.close(2, Part::CodeComment),
            (Some(Comment(depth)), '*' | '/')
                if rest.starts_with("*/") || rest.starts_with("/*") =>
            {
                *depth = if first == '/' { *depth + 1 } else { *depth - 1 };
                (2, Part::CodeComment)
            }
            (Some(Comment(_)), _) => (one, Part::CodeComment),

            (Some(Quoted(_)), '\\') => {
                (1 + rest[1..].chars().next().map_or(0, char::len_utf8), Part::CodeString)
            }
            (Some(Quoted(quote)), _) if *quote == first => self.close(1, Part::CodeString),
            (Some(&mut Raw(count)), '"')
                if rest[1..].bytes().take_while(|&byte| byte == b'#').count() >= count =>
            {
                self.close(1 + count, Part::CodeString)
            }
            (Some(Template), '`') => self.close(1, Part::CodeString),
            (Some(Template), '\\') if rest.starts_with("\\${") => (3, Part::CodeString),
            (Some(Template), '$') if rest.starts_with("${") && has_room => {
                self.open(Interpolation(0), 2, Part::CodeKeyword)
            }
            (Some(Quoted(_) | Raw(_) | Template), _) => (one, Part::CodeString),

            (Some(Interpolation(0)), '}') => self.close(1, Part::CodeKeyword),
            (Some(Interpolation(depth)), '{' | '}') => {
                *depth = if first == '{' { *depth + 1 } else { *depth - 1 };
                (1, Part::Code)
            }
            (_, '/') if rest.starts_with("//") => (rest.len(), Part::CodeComment),
            (_, '/') if rest.starts_with("/*") => self.open(Comment(0), 2, Part::CodeComment),
            (_, '#') if rest.starts_with("#!") => (rest.len(), Part::CodeComment),
            (_, '#') if rest[hashes()..].starts_with('"') => {
                self.open(Raw(hashes()), hashes() + 1, Part::CodeString)
            }
            (_, '#') => (hashes(), Part::Code),
            (_, '"' | '\'') => self.open(Quoted(first), 1, Part::CodeString),
            (_, '`') => self.open(Template, 1, Part::CodeString),
            (_, '0'..='9') => (number_length(rest), Part::CodeNumber),
            _ if is_word_character(first) => word_token(rest),
            _ => (one, Part::Code),
        }
    }

    fn open(&mut self, construct: OpenConstruct, length: usize, part: Part) -> (usize, Part) {
        self.0.push(construct);
        (length, part)
    }

    fn close(&mut self, length: usize, part: Part) -> (usize, Part) {
        self.0.pop();
        (length, part)
    }
}

fn word_token(text: &str) -> (usize, Part) {
    let rest = text.trim_start_matches(is_word_character);
    let word = &text[..text.len() - rest.len()];
    let part = match word {
        _ if KEYWORDS.contains(&word) => Part::CodeKeyword,
        _ if rest.starts_with('(') => Part::CodeFunction,
        _ => Part::Code,
    };
    (word.len(), part)
}

/// A point or a sign belongs to a number only before a digit, so `0..8` is two numbers.
fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let belongs = |index: usize| {
        let is_before_digit = bytes.get(index + 1).is_some_and(u8::is_ascii_digit);
        match bytes[index] {
            b'.' => is_before_digit,
            b'+' | b'-' => is_before_digit && bytes[index - 1] == b'e' && !text.starts_with("0x"),
            byte => byte.is_ascii_alphanumeric() || byte == b'_',
        }
    };
    (1..bytes.len()).find(|&index| !belongs(index)).unwrap_or(bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line is followed by its colors: a letter for each byte, and a dot for plain code.
    #[track_caller]
    fn assert_colors(lines: &[[&str; 2]]) {
        let mut state = SyntaxState::default();
        for [line, expected] in lines {
            let letters = |span: &ColoredSpan| match span.part {
                Part::CodeKeyword => "k".repeat(span.bytes.len()),
                Part::CodeString => "s".repeat(span.bytes.len()),
                Part::CodeNumber => "n".repeat(span.bytes.len()),
                Part::CodeComment => "c".repeat(span.bytes.len()),
                Part::CodeFunction => "f".repeat(span.bytes.len()),
                _ => ".".repeat(span.bytes.len()),
            };
            let colors: String = highlight(line, &mut state).iter().map(letters).collect();
            assert_eq!(colors, *expected, "{line}");
        }
        assert_eq!(state, SyntaxState::default());
    }

    #[test]
    #[rustfmt::skip]
    fn keywords_numbers_and_calls_have_their_colors() {
        assert_colors(&[
            ["for n1 in 0..8 { go(1.5e-3, 0xfe-1, 2.abs()) } // if",
             "kkk....kk.n..n...ff.nnnnnn..nnnn.n..n.fff......ccccc"],
        ]);
    }

    #[test]
    #[rustfmt::skip]
    fn block_comments_nest_over_several_lines() {
        assert_colors(&[
            ["a /* b /* c", "..ccccccccc"],
            ["*/ \"if */ if", "ccccccccc.kk"],
        ]);
    }

    #[test]
    #[rustfmt::skip]
    fn strings_end_where_rhai_ends_them() {
        assert_colors(&[
            [r#""a\"//" + '"' + 1"#,
              "sssssss...sss...n"],
            ["\"never closed", "sssssssssssss"],
            ["\"goes on\\", "sssssssss"],
            ["here\" 1", "sssss.n"],
            ["##\"raw\"#", "ssssssss"],
            ["\"## #{}", "sss...."],
            ["`a ${if b { `${1}` }",
             "ssskkkk.....skknks.."],
            ["} c` 1", "ksss.n"],
        ]);
    }
}

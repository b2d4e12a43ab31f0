//! Takes off what forums, mail and web pages put around a pattern. Line numbers stay the same.

use std::borrow::Cow;

use super::detect;

/// The marks that open and close a block of code.
const FENCES: [(&str, &str); 6] = [
    ("[code", "[/code]"),
    ("[CODE", "[/CODE]"),
    ("```", "```"),
    ("~~~", "~~~"),
    ("<pre", "</pre>"),
    ("<code", "</code>"),
];
/// How many lines of talk may come before a block.
const MAX_PREAMBLE: usize = 200;

pub(super) struct Unwrapped<'a> {
    pub text: Cow<'a, str>,
    pub warning: Option<&'static str>,
}

pub(super) fn unwrap(text: &str) -> Unwrapped<'_> {
    // DOS ends a file with Ctrl+Z, and may pad it further to fill a sector.
    let mut text = Cow::Borrowed(text.trim_end_matches(['\x1a', '\0', '\n']));
    if !text.is_ascii() {
        let is_shown = |c: &char| !matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}');
        let plain = |c: char| match c {
            '\u{2212}' => '-',
            '\u{2028}' | '\u{2029}' => '\n',
            _ if c.is_whitespace() && !c.is_ascii() => ' ',
            _ => c,
        };
        text = text.chars().filter(is_shown).map(plain).collect::<String>().into();
    }
    if let Some(quoted) = quoted_part(&text) {
        text = quoted.into();
    }
    let mut warning = None;
    // Twice, for <pre><code>.
    for _ in 0..2 {
        if let Some((block, has_more)) = first_block(&text) {
            text = block.into();
            warning = warning.or(has_more.then_some("only the first block of code was read"));
        }
    }
    Unwrapped { text, warning }
}

/// The lines that a mail quotes with `>`, unless there is a pattern outside them.
fn quoted_part(text: &str) -> Option<String> {
    let is_quoted = |line: &str| line.trim_start().starts_with('>');
    if !text.lines().take(MAX_PREAMBLE).any(is_quoted) {
        return None;
    }
    let (mut quoted, mut own) = (String::new(), String::new());
    for line in text.split_inclusive('\n') {
        if is_quoted(line) {
            let marks = line.len() - line.trim_start_matches(['>', ' ']).len();
            let rest = &line[line[..marks].rfind('>').map_or(0, |last| last + 1)..];
            quoted += rest.strip_prefix(' ').unwrap_or(rest);
        } else {
            quoted.push('\n');
            own += line;
        }
    }
    let is_talk = |line: &str| line.trim().is_empty() || line.contains(' ') && !line.contains('$');
    (detect::by_content(&own).is_none() && own.lines().all(is_talk)).then_some(quoted)
}

/// The first block of code, unless a pattern comes before it, and whether another follows.
fn first_block(text: &str) -> Option<(String, bool)> {
    let lines = text.lines().take(MAX_PREAMBLE);
    let (line, at, (open, close)) =
        lines.filter(|line| !line.trim_start().starts_with(['#', '!', '*'])).find_map(|line| {
            let found = FENCES.into_iter().filter_map(|fence| Some((line.find(fence.0)?, fence)));
            found.min().map(|(at, fence)| (line, at, fence))
        })?;
    let line_start = line.as_ptr().addr() - text.as_ptr().addr();
    let before = &text[..line_start + at];
    if detect::by_content(before).is_some() {
        return None;
    }
    let after_mark = &line[at + open.len()..];
    let mark_end = match after_mark.find([']', '>']) {
        Some(end) if open != close => end + 1,
        // What follows a Markdown fence is the name of a language, or else the pattern itself.
        _ if after_mark.trim().chars().all(char::is_alphabetic) => after_mark.len(),
        _ => 0,
    };
    let rest = &text[before.len() + open.len() + mark_end..];
    let (block, after) = rest.split_once(close).unwrap_or((rest, ""));
    Some(("\n".repeat(before.matches('\n').count()) + block, after.contains(open)))
}

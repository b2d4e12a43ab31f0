//! Takes off what forums, mail and web pages put around a pattern. Lines keep their numbers.

use std::borrow::Cow;
use std::ops::Range;

use super::{detect, grid, rle};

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
        text = restore_ascii(&text).into();
    }
    if let Some(plain) = without_markup(&text) {
        text = plain.into();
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
    if let Some(lead_in) = words_before_header(&text) {
        text.to_mut().replace_range(lead_in, "");
    }
    Unwrapped { text, warning }
}

/// Where words such as a forum's "Code: Select all" have run into the line of an RLE header.
fn words_before_header(text: &str) -> Option<Range<usize>> {
    let lines = text.lines().take(MAX_PREAMBLE).map(str::trim_start);
    if lines.clone().any(rle::is_header) {
        return None;
    }
    lines.filter(|line| !line.starts_with(['#', '!', '*'])).find_map(|line| {
        let at = line.find("x = ").or_else(|| line.find("x="))?;
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        (rle::is_header(&line[at..]) && line[at..].contains("rule")).then_some(start..start + at)
    })
}

/// Undoes what typesetting and input methods do to ASCII. An author's words stay as they are.
fn restore_ascii(text: &str) -> String {
    let is_shown =
        |c: &char| !matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let plain = |c: char| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => c,
    };
    let mut typed = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\u{85}', '\u{2028}', '\u{2029}']) {
        let is_note = ["#C ", "#D ", "#N ", "#O ", "!"].iter().any(|mark| line.starts_with(mark));
        let last = line.floor_char_boundary(line.len() - 1);
        let (kept, rest) = line.split_at(if is_note && line.ends_with('\n') { last } else { 0 });
        typed += kept;
        typed.extend(rest.chars().filter(is_shown).map(plain));
    }
    typed
}

/// The text of a string from a program, of code from a chat, or of a web page's source.
fn without_markup(text: &str) -> Option<String> {
    let quoted = |mark| text.trim().strip_prefix(mark)?.strip_suffix(mark);
    let inside = ['"', '\'', '`']
        .into_iter()
        .find_map(|mark| quoted(mark).filter(|inside| !inside.contains(mark)));
    if let Some(inside) = inside {
        return Some(inside.replace("\\r", "").replace("\\n", "\n"));
    }
    let breaks_a_line = |line: &str| line.trim_end().ends_with('>') && line.contains("<br");
    let mut data = text.lines().take(MAX_PREAMBLE).filter(|line| !line.starts_with(['#', '!']));
    if data.clone().any(|line| line.contains("\\$")) {
        return Some(text.replace("\\$", "$"));
    }
    data.any(breaks_a_line).then(|| {
        let breaks = ["<br>", "<br/>", "<br />"].into_iter();
        breaks.fold(text.replace("&nbsp;", " "), |text, tag| {
            text.replace(&format!("{tag}\n"), "\n").replace(tag, "\n")
        })
    })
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
    let has_pattern = detect::by_content(&own).or_else(|| grid::recognize(&own)).is_some();
    (!has_pattern && own.lines().all(is_talk)).then_some(quoted)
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

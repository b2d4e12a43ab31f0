//! Helpers for the lines of a pattern file, shared by the readers and by format detection.

use super::error::ReadError;
use crate::rule::Rule;

/// Checks what follows a format's signature on its line, where cells would go unread.
pub(super) fn refuse_joined_lines(rest: &str) -> Result<(), ReadError> {
    let is_number = |word: &&str| word.parse::<i64>().is_ok();
    if rest.contains(['$', '*', '#']) || rest.split(' ').filter(is_number).count() >= 2 {
        return Err(ReadError::at(rest, "the file has lost its line breaks. Copy it again"));
    }
    Ok(())
}

/// What follows `mark`, if `line` starts with it in any letter case.
pub(super) fn strip_mark<'a>(line: &'a str, mark: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(mark.len())?;
    start.eq_ignore_ascii_case(mark).then_some(rest)
}

/// A `#` line as its tag and the rest: `#r 23/3` gives `R` and ` 23/3`.
pub(super) fn split_tag(line: &str) -> Option<(&str, &str)> {
    let line = line.strip_prefix('#')?;
    // The blank after the tag of a rule is easily left out.
    let joined_rule = strip_mark(line, "R").filter(|rule| rule.parse::<Rule>().is_ok());
    if let Some(rule) = joined_rule {
        return Some(("R", rule));
    }
    let end = line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len());
    let (tag, rest) = line.split_at(end);
    let capitals = ["C", "CXRLE", "D", "G", "N", "O", "P", "R"];
    Some((capitals.into_iter().find(|known| known.eq_ignore_ascii_case(tag)).unwrap_or(tag), rest))
}

/// The lines that are not blank, without their indentation.
pub(super) fn nonblank_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// Whether a line is prose, and not cells with a slip in them: it has letters that no format uses.
pub(super) fn is_prose(line: &str) -> bool {
    let letters = line.matches(|c| matches!(c, 'a' | 'c'..='n'));
    letters.count() >= 2 && !line.contains('$') && !line.starts_with(['.', '*'])
}

/// The lines that are neither blank nor comments.
pub(super) fn data_lines(text: &str) -> impl Iterator<Item = &str> {
    nonblank_lines(text).filter(|line| !line.starts_with(['#', '!']))
}

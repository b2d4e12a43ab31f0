//! The line `x = 3, y = 3, rule = B3/S23`, however it was spaced, wrapped or joined.

use super::body::starts_body;
use crate::pattern::format::error::ReadError;
use crate::pattern::split_rule;
use crate::rule::Rule;
use crate::sys::excerpt;

/// The longest word before `=` that can be a key. A MAP rule, whose padding is `=`, is longer.
const MAX_KEY: usize = 8;
const USAGE: &str = "A header reads: x = 3, y = 3, rule = B3/S23";
/// A header line shorter than this is taken not to have been wrapped.
const MIN_WRAP_WIDTH: usize = 60;
/// An upper bound on the length of a rulestring, with its board and its line breaks.
const MAX_RULE_LENGTH: usize = 1000;

#[derive(Default)]
pub(super) struct Header<'a> {
    /// The width and height, each 0 if it is not given.
    pub size: [u64; 2],
    pub rule: Option<&'a str>,
}

pub fn is_header(line: &str) -> bool {
    let Some((key, value)) =
        line.get(..line.floor_char_boundary(32)).and_then(|l| l.split_once('='))
    else {
        return false;
    };
    match key.trim_end() {
        "x" | "X" | "y" | "Y" => {
            value.trim_start().starts_with(|c: char| c.is_ascii_digit())
                || is_size_unknown(value) && line.contains("y")
        }
        key => key.eq_ignore_ascii_case("rule"),
    }
}

/// Whether a value starts as someone writes a size that they have not counted.
fn is_size_unknown(value: &str) -> bool {
    value.trim_start().starts_with(['?', '-', ','])
}

/// Each `key = value` in a line. A value runs up to the next key, so it may hold commas.
pub(super) fn pairs(line: &str) -> Vec<(&str, &str)> {
    let keys = line.match_indices('=').filter_map(|(sign, _)| {
        let before = line[..sign].trim_end();
        let start = before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
        let stands_alone = start == 0 || before[..start].ends_with([' ', '\t', ',', ';']);
        (stands_alone && (1..=MAX_KEY).contains(&(before.len() - start))).then_some((start, sign))
    });
    let keys: Vec<(usize, usize)> = keys.take(16).collect();
    let ends = keys.iter().skip(1).map(|&(start, _)| start).chain([line.len()]);
    let pair = |(&(start, sign), end): (&(usize, usize), usize)| {
        (line[start..sign].trim_end(), line[sign + 1..end].trim_matches([' ', '\t', ',', ';']))
    };
    keys.iter().zip(ends).map(pair).collect()
}

impl<'a> Header<'a> {
    /// Whether the header was wrapped around the sign of `rule =`, and `line` is the rest of it.
    pub fn is_continued_by(&self, line: &str) -> bool {
        self.rule == Some("") && !starts_body(line) || self.rule.is_none() && line.starts_with('=')
    }

    /// The whole rule, if a long one was wrapped and `line` is the rest of it. Both are in `text`.
    pub fn rule_with(&self, line: &'a str, text: &'a str) -> Option<&'a str> {
        let rule = self.rule.filter(|rule| !rule.is_empty() && !line.contains(['$', '!']))?;
        let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let is_whole = |rule| split_rule(rule).is_ok_and(|(name, _)| name.parse::<Rule>().is_ok());
        let joined = &text[offset(rule)..offset(line) + line.len()];
        if joined.len() > MAX_RULE_LENGTH {
            return None;
        }
        let up_to_break = text[..offset(rule) + rule.len()].rsplit('\n').next()?;
        let may_continue =
            up_to_break.len() >= MIN_WRAP_WIDTH || rule.ends_with(['-', ',']) || !is_whole(rule);
        // Only a script can tell whether a rule in a notation is whole, but no runs have these marks.
        let is_rest_of_notation = up_to_break.len() >= MIN_WRAP_WIDTH
            && !is_whole(rule)
            && line.contains([',', ';', '/', '|'])
            && !line.contains([' ', '#']);
        (may_continue && is_whole(joined) || is_rest_of_notation).then_some(joined)
    }

    /// Takes a line of the header. If cells follow on the same line, it gives them.
    pub fn read(&mut self, line: &'a str) -> Result<Option<&'a str>, ReadError> {
        let line = without_comment(line);
        let cells = line.split_whitespace().find(|word| is_cells(word));
        let line = &line[..cells.map_or(line.len(), |c| c.as_ptr().addr() - line.as_ptr().addr())];
        if let Some(cells) = cells.filter(|_| is_header(line) && line.trim_end().ends_with('=')) {
            return Err(ReadError::at(
                cells,
                "the header has lost its line break. Put it back before the first run",
            ));
        } else if !is_header(line) {
            self.rule = Some(line.trim_start_matches('=').trim());
            return Ok(cells);
        }
        for (key, value) in pairs(line) {
            match key.to_ascii_lowercase().as_str() {
                "x" => self.size[0] = parse_length(value)?,
                "y" => self.size[1] = parse_length(value)?,
                "rule" | "rules" | "r" => self.rule = Some(value.trim_matches(['"', '\''])),
                _ if value.contains('/') => {
                    return Err(ReadError::at(
                        key,
                        format!("\"{key}\" is not part of a header. {USAGE}"),
                    ));
                }
                _ => {}
            }
        }
        Ok(cells)
    }
}

/// The line up to a `#`, unless that names a neighborhood, as in `R2,C0,S2,B3,N#`.
fn without_comment(line: &str) -> &str {
    let is_neighborhood =
        |before: &str| before.strip_suffix(['N', 'n']).is_some_and(|s| s.trim_end().ends_with(','));
    let mut signs = line.match_indices('#').map(|(at, _)| &line[..at]);
    signs.find(|before| !is_neighborhood(before)).unwrap_or(line)
}

/// Whether a word on the header's line is runs, and not a remark such as "wow!".
fn is_cells(word: &str) -> bool {
    let is_spoken = word.contains(|c| matches!(c, 'p'..='z')) && !word.contains(char::is_numeric);
    word.contains('$') || word == "!" || word.contains('!') && starts_body(word) && !is_spoken
}

fn parse_length(text: &str) -> Result<u64, ReadError> {
    // The header may have been wrapped between the word "rule" and its sign.
    let text = text.strip_suffix("rule").map_or(text, |text| text.trim_end_matches([' ', ',']));
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits {
        Ok(text.parse().unwrap_or(u64::MAX))
    } else if text.chars().all(|c| c.is_ascii_digit() || "?-,.".contains(c)) {
        // The size only places the cells, so one that is garbled is as good as none.
        Ok(0)
    } else {
        Err(ReadError::at(text, format!("\"{}\" is not a size. {USAGE}", excerpt(text))))
    }
}

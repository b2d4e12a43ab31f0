//! Reads the comments and the header that come before the cells of an RLE file.

use super::body::{is_surely_runs, starts_body};
use super::embedded::EmbeddedRule;
use super::header::{self, Header, is_header};
use crate::pattern::format::draft::Draft;
use crate::pattern::format::error::ReadError;
use crate::pattern::format::lines::{is_prose, nonblank_lines, split_tag};
use crate::pattern::format::painter::parse_point;
use crate::pattern::{Board, Point};

/// Reads the preamble into `draft`. Returns the remaining text, and where its first cell lies.
pub(super) fn read_preamble<'a>(
    text: &'a str,
    embedded: Option<EmbeddedRule>,
    draft: &mut Draft,
) -> Result<(&'a str, Point), ReadError> {
    let mut preamble = Preamble::default();
    let body = preamble.read(text, draft)?;
    match (preamble.header.rule.or(preamble.commented_rule), embedded) {
        (rule, Some(embedded)) => embedded.apply(rule, draft)?,
        (Some(rule), None) => draft.set_rule_before_words(rule)?,
        (None, None) => {}
    }
    Ok((body, preamble.position.unwrap_or(start_on(&draft.position.board, preamble.header.size))))
}

/// Where data without a position starts. On a board, Golly centers the size in the header.
fn start_on(board: &Board, [width, height]: [u64; 2]) -> Point {
    let fits = |length: u64, side: Option<u32>| length > 0 && length <= side.unwrap_or(!0).into();
    if *board != Board::INFINITE && fits(width, board.width) && fits(height, board.height) {
        return Point::new(-(width as i64 / 2), -(height as i64 / 2));
    }
    let origin = board.golly_origin();
    Point::new(-origin.x, -origin.y)
}

/// What comes before the cells.
#[derive(Default)]
struct Preamble<'a> {
    header: Header<'a>,
    position: Option<Point>,
    commented_rule: Option<&'a str>,
    is_past_top: bool,
}

impl<'a> Preamble<'a> {
    /// Reads comments and header lines, and returns the text from the first cell on.
    fn read(&mut self, text: &'a str, draft: &mut Draft) -> Result<&'a str, ReadError> {
        let from = |part: &str| &text[part.as_ptr().addr() - text.as_ptr().addr()..];
        let mut awaits_header = nonblank_lines(text).any(is_header);
        let mut has_header = false;
        // Right below the header, words would be a part of it that has gone astray.
        let mut may_be_words = true;
        let mut has_runs = None;
        for line in nonblank_lines(text) {
            // A line that starts with ! ends an empty pattern, unless the runs are yet to come.
            let has_runs_below = || {
                let mut below = nonblank_lines(from(line)).filter(|l| !l.starts_with(['!', '#']));
                below.next().is_some_and(starts_body)
            };
            if line.starts_with('!') && *has_runs.get_or_insert_with(has_runs_below) {
                draft.add_comment(&line[1..]);
            } else if let Some((tag, rest)) = split_tag(line) {
                may_be_words = true;
                self.read_comment(line, tag, rest, draft)?;
            } else if let Some(rule) = self.header.rule_with(line, text) {
                self.header.rule = Some(rule);
            } else if is_header(line) || has_header && self.header.is_continued_by(line) {
                (awaits_header, has_header, may_be_words) = (false, true, false);
                if let Some(cells) = self.header.read(line)? {
                    return Ok(from(cells));
                }
            } else if awaits_header && !is_surely_runs(line) {
                // A comment that a mail program wrapped, or the words around a forum's pattern.
                draft.add_comment(line.strip_prefix('!').unwrap_or(line));
            } else if may_be_words && is_prose(line) && !line.contains('=') {
                draft.add_stray_words(line);
            } else {
                return Ok(from(line));
            }
        }
        if has_header && self.header.size.contains(&0) {
            draft.refuse_cells_in_comments(text);
            return Ok("!");
        }
        Err(ReadError::at(&text[text.len()..], "the file ends before its cells begin"))
    }

    fn read_comment(
        &mut self,
        line: &'a str,
        tag: &str,
        rest: &'a str,
        draft: &mut Draft,
    ) -> Result<(), ReadError> {
        match tag {
            "CXRLE" if self.is_past_top => {
                draft.warn(line, "as in Golly, #CXRLE counts only at the top of the file");
            }
            "CXRLE" => return self.read_extension(rest, draft),
            "N" => draft.set_name(rest),
            "O" => draft.set_author(rest),
            // Old programs put a position here. Golly ignores it, so files do not rely on it.
            "P" | "R" if parse_point(rest).is_ok() => {}
            "R" => self.commented_rule = Some(rest.trim()),
            "rule" | "Rule" | "RULE" if rest.contains('/') && rest.contains(char::is_numeric) => {
                self.commented_rule = Some(rest.trim_start_matches([' ', '=', ':']));
            }
            "C" | "D" => draft.add_comment(rest),
            _ => draft.add_comment(&line[1..]),
        }
        self.is_past_top = true;
        Ok(())
    }

    fn read_extension(&mut self, text: &str, draft: &mut Draft) -> Result<(), ReadError> {
        for (key, value) in header::pairs(text) {
            if key.eq_ignore_ascii_case("Pos") {
                self.position = Some(parse_point(value)?);
            } else if key.eq_ignore_ascii_case("Gen") {
                draft.set_generation(value)?;
            }
        }
        Ok(())
    }
}

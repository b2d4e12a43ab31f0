//! Tells a file's format from its content, and from its name only where that leaves doubt.

use std::path::Path;

use super::error::ReadError;
use super::lines::{data_lines, is_prose, nonblank_lines, split_tag, strip_mark};
use super::painter::parse_point;
use super::picture::is_row;
use super::{Format, apgcode, bitmap, dblife, fields, grid, macrocell, numbers, rle};

/// What a file's name suggests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Name {
    Of(Format),
    /// The name has no extension.
    Bare,
    Other,
}

impl Name {
    pub fn of(path: &Path) -> Self {
        match Format::from_path(path) {
            Some(format) => Name::Of(format),
            None if path.extension().is_none() => Name::Bare,
            None => Name::Other,
        }
    }
}

/// Whether to read the bytes as a picture, without decoding them as text. Text under a picture's
/// name still goes by its content.
pub(super) fn is_picture(bytes: &[u8], name: Name, forced: Option<Format>) -> bool {
    let is_binary = || bitmap::has_signature(bytes) || bytes.is_empty() || bytes.contains(&0);
    forced.map_or_else(
        || name == Name::Of(Format::Picture) && is_binary(),
        |it| it == Format::Picture,
    )
}

pub(super) fn choose(text: &str, name: Name, forced: Option<Format>) -> Result<Format, ReadError> {
    refuse_other_files(text)?;
    let format = match (forced, name) {
        (Some(format), _) => format,
        (None, Name::Of(Format::Dat)) => by_signature(text)
            .or_else(|| is_bare_rle(text).then_some(Format::Rle))
            .unwrap_or(Format::Dat),
        (None, _) if let Some(format) = as_data(text, name) => format,
        (None, Name::Of(format)) => {
            by_content(text).or_else(|| among_words(text)).unwrap_or(format)
        }
        (None, Name::Bare) => match by_content(text) {
            Some(format) => format,
            None if let Some(line) = numbers::grid_line(text) => {
                return Err(ReadError::at(line, numbers::GRID));
            }
            None => Format::Dat,
        },
        (None, Name::Other) => {
            let found = by_content(text).or_else(|| by_drawing(text));
            found.or_else(|| among_words(text)).ok_or_else(|| unknown(text))?
        }
    };
    if format != Format::Dat && text.trim().is_empty() { Err(unknown(text)) } else { Ok(format) }
}

/// `Grid` or `Points`, if the text is one and would not as well be a pattern of the kind that its
/// name suggests.
fn as_data(text: &str, name: Name) -> Option<Format> {
    if let Name::Of(Format::Rle | Format::Macrocell | Format::Life105 | Format::Life106) = name {
        return None;
    }
    let format = grid::recognize(text).filter(|_| by_signature(text).is_none())?;
    // Any character is a cell in .DAT, so a picture may be drawn in digits.
    let is_meant =
        name != Name::Bare || grid::is_unlike_a_picture(text) || numbers::grid_line(text).is_some();
    is_meant.then_some(format)
}

fn unknown(text: &str) -> ReadError {
    match data_lines(text).next() {
        Some(line) if numbers::grid_line(text).is_some() => ReadError::at(line, numbers::GRID),
        Some(line) => ReadError::at(
            line,
            "this is not .DAT, RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, an apgcode \
             or a grid. If it is meant to be, name the format with --from",
        ),
        None => ReadError::anywhere("there is no pattern in it"),
    }
}

pub(super) fn refuse_other_files(text: &str) -> Result<(), ReadError> {
    let text = text.split('\x1a').next().unwrap_or_default();
    let start = text.trim_start();
    let opens_with = |mark: &&str| strip_mark(start, mark).is_some();
    let cause = if text.starts_with("PK\x03\x04") {
        "this is a zip archive where a pattern should be. Unpack it, and open a pattern from inside"
    } else if ["‰PNG", "GIF8", "ÿØÿ"].iter().any(opens_with) {
        "this is a picture. Give it the extension of one, or read it with --from picture"
    } else if opens_with(&"%PDF") {
        "this is a document, not a pattern"
    } else if opens_with(&"{\\rtf") {
        "this is rich text. Save it again as plain text"
    } else if opens_with(&"version https://git-lfs") {
        "this is a Git LFS pointer, not the pattern itself. Fetch that with git lfs pull"
    } else if let Some(nul) = nul_outside_comments(text) {
        return Err(ReadError::at(nul, "this is a NUL byte, so the file is binary or damaged"));
    } else if ["<!doctype", "<html", "<?xml", "<head", "<body"].iter().any(opens_with) {
        "this is a web page, not a pattern. Download the pattern's own file"
    } else if opens_with(&"@RULE ") {
        "this is a rule, not a pattern. Put it beside the pattern, or in your rules folder"
    } else {
        return Ok(());
    };
    Err(ReadError::at(start, cause))
}

fn nul_outside_comments(text: &str) -> Option<&str> {
    let mut lines = text.contains('\0').then(|| text.lines())?;
    lines.find_map(|line| {
        Some(&line[line.find('\0').filter(|_| !line.starts_with(['#', '!', '*']))?..])
    })
}

/// The format that a header line announces.
fn by_signature(text: &str) -> Option<Format> {
    let mut announced = None;
    for line in nonblank_lines(text) {
        let opens_with = |mark: &str| strip_mark(line, mark).is_some();
        if rle::is_header(line) {
            return Some(Format::Rle);
        } else if macrocell::strip_signature(line).is_some() {
            return Some(Format::Macrocell);
        } else if opens_with("#MCell") {
            return Some(Format::MCell);
        } else if opens_with("#Life 1.05") {
            announced = announced.or(Some(Format::Life105));
        } else if opens_with("#Life 1.06") {
            announced = announced.or(Some(Format::Life106));
        } else if opens_with("!Name:") {
            announced = announced.or(Some(Format::Plaintext));
        } else if line.strip_prefix('*').is_some_and(|rest| rest.trim() == fields::SIGNATURE) {
            return Some(Format::Dat);
        }
    }
    announced
}

/// The format, if the content leaves no doubt.
pub(super) fn by_content(text: &str) -> Option<Format> {
    if let Some(format) = by_signature(text) {
        return Some(format);
    }
    let has_tag = |wanted| nonblank_lines(text).filter_map(split_tag).any(|(tag, _)| tag == wanted);
    let Some(first) = data_lines(text).next() else {
        return has_tag("L").then_some(Format::MCell);
    };
    let is_leaf = first.contains('$') && first.contains('*') && !first.contains(['o', 'b', ' ']);
    if apgcode::is_apgcode(first) {
        Some(Format::Apgcode)
    } else if dblife::is_dblife(text) || numbers::size_line(text).is_some() && !has_tag("P") {
        Some(Format::Plaintext)
    } else if parse_point(first).is_ok() {
        Some(Format::Life106)
    } else if is_leaf {
        Some(Format::Macrocell)
    } else if rle::starts_body(first) && numbers::grid_line(text).is_none() {
        Some(Format::Rle)
    } else if has_dat_comments(text) {
        Some(Format::Dat)
    } else if !is_row(first) {
        None
    } else if has_tag("P") {
        Some(Format::Life105)
    } else {
        let is_marked = first.contains('.') || text.trim_start().starts_with('!');
        (is_marked || data_lines(text).any(|row| row.contains('.'))).then_some(Format::Plaintext)
    }
}

/// Whether the file opens with words after a star, perhaps below a banner of stars.
fn has_dat_comments(text: &str) -> bool {
    let mut comments = nonblank_lines(text).map_while(|line| line.strip_prefix('*'));
    comments.any(|words| !is_row(words) && words.contains(char::is_alphabetic))
}

/// Whether it is runs without a header, and nothing else but comments.
fn is_bare_rle(text: &str) -> bool {
    let runs: String = nonblank_lines(text).filter(|line| !line.starts_with('#')).collect();
    runs.contains('$') && rle::is_whole_body(&runs)
}

/// A picture without dots, when there is no name to go by. Spaces suggest .DAT, unless it is
/// drawn in stars, which there start comments.
fn by_drawing(text: &str) -> Option<Format> {
    let has_spaces = text.lines().any(|line| line.trim_end().contains(' '));
    let is_starred = data_lines(text).all(|row| row.chars().all(|c| c == '*' || c == ' '));
    let is_picture = data_lines(text).next().is_some() && data_lines(text).all(is_row);
    is_picture.then_some(if has_spaces && !is_starred { Format::Dat } else { Format::Plaintext })
}

/// Runs or a dotted picture under a title.
fn among_words(text: &str) -> Option<Format> {
    let first = data_lines(text).find(|line| !is_prose(line))?;
    if rle::is_surely_runs(first) {
        return Some(Format::Rle);
    }
    let is_dotted = || data_lines(text).any(|line| line.contains('.') && is_row(line));
    let has_blocks = || nonblank_lines(text).filter_map(split_tag).any(|(tag, _)| tag == "P");
    (is_row(first) && is_dotted() && !has_blocks()).then_some(Format::Plaintext)
}

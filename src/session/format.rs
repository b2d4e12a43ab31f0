//! The text of a session, which `docs/formats.md` describes. Every release must read it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use flate2::{Crc, CrcWriter};

use super::Session;
use super::edits::{complete_edit, read_edit, write_edit};
use super::position::{compiled_rule_error, quote, read_part, unquote, write_position};
use super::tree::{TreeReader, TreeWriter};
use crate::game::{Action, History, MAX_ABANDONED, MAX_EDITS, Timeline};
use crate::pattern::{Board, Count, FileError, Position, parse_count};
use crate::sys::{decode, excerpt};

const SIGNATURE: &str = "foxlife session";
/// The latest version of the format. Version 1 has no edits, and no `compiled` rules.
const VERSION: u64 = 2;
/// The most edit lines that a session may have: each timeline may have a position besides its
/// share of the edits.
const MAX_EDIT_LINES: usize = 2 * MAX_EDITS + MAX_ABANDONED + 1;
/// Enough bytes to hold a session's first line, in any encoding.
pub const HEAD_BYTES: usize = 128;

/// What the first line gives as its version, if the bytes are a session at all.
pub fn stated_version(bytes: &[u8]) -> Option<String> {
    let head = decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
    Some(head.lines().next()?.strip_prefix(SIGNATURE)?.trim().into())
}

/// A session is in a version of the format that only a later release can read.
#[derive(Debug, thiserror::Error)]
#[error(
    "this session is in format version {0}, from a newer foxlife; this one knows those up to \
     {VERSION}. It was left untouched. Upgrade foxlife to use it"
)]
pub struct NewerVersion(u64);

/// Fails if the bytes are a session that a later release wrote.
pub fn refuse_newer(bytes: &[u8]) -> Result<(), NewerVersion> {
    match stated_version(bytes).and_then(|version| version.parse::<u64>().ok()) {
        Some(version) if version > VERSION => Err(NewerVersion(version)),
        _ => Ok(()),
    }
}

impl Session {
    /// Writes it in the earliest version of the format that can hold it.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let has_edits = self.history.has_edits();
        let ends = [&self.present, &self.history.current.start];
        let has_seed = ends.iter().any(|position| !position.seed.is_empty());
        if has_seed && !has_edits && !ends.iter().any(|position| position.has_seed_to_keep()) {
            let mut plain = self.clone();
            (plain.present.seed, plain.history.current.start.seed) = Default::default();
            return plain.write(out);
        }
        let mut out = CrcWriter::new(out);
        let has_compiled_rule = ends.iter().any(|end| end.rule.needs_compiled_text());
        writeln!(
            out,
            "{SIGNATURE} {}",
            if has_edits || has_seed || has_compiled_rule { VERSION } else { 1 }
        )?;
        for (name, value) in &self.preferences {
            writeln!(out, "preference {} {}", quote(name), quote(value))?;
        }
        let mut trees = TreeWriter::default();
        writeln!(out, "present")?;
        write_position(&self.present, &mut trees, &mut out)?;
        let abandoned = self.history.abandoned.iter().map(|timeline| ("abandoned", timeline));
        for (title, timeline) in [("start", &self.history.current)].into_iter().chain(abandoned) {
            writeln!(out, "{title}")?;
            write_position(&timeline.start, &mut trees, &mut out)?;
            if has_edits {
                writeln!(out, "reached {}", timeline.end)?;
            }
            timeline.edits.iter().try_for_each(|edit| write_edit(edit, &mut trees, &mut out))?;
        }
        let checksum = out.crc().sum();
        writeln!(out, "end {checksum:08x}")
    }

    /// Reads a session. Errors call it `file`.
    pub fn parse(bytes: &[u8], file: &str) -> Result<Self, FileError> {
        let error = |line: Option<usize>, cause: String| FileError {
            file: file.into(),
            place: line.map(|line| (line, 1)),
            cause,
        };
        refuse_newer(bytes).map_err(|newer| error(Some(1), newer.to_string()))?;
        let stated = stated_version(bytes);
        let Some(version) = (1..=VERSION).find(|known| stated == Some(known.to_string())) else {
            let cause = format!("this is not a session, which begins \"{SIGNATURE} 1\" or 2");
            return Err(error(Some(1), cause));
        };
        let text = decode(bytes);
        checked_body(text.trim_end()).and_then(|body| parse_body(body, version)).map_err(
            |Corruption { line, how }| {
                error(line, format!("the session is damaged: {how}. Open another copy of it"))
            },
        )
    }
}

/// What is wrong with a session file, and on which line.
struct Corruption {
    line: Option<usize>,
    how: String,
}

impl Corruption {
    fn new(line: Option<usize>, how: &str) -> Self {
        Self { line, how: how.into() }
    }
}

/// What comes before the last line, if that holds its checksum.
fn checked_body(text: &str) -> Result<&str, Corruption> {
    let cut_short = || Corruption::new(Some(text.lines().count()), "it is cut short");
    let (lines, checksum) = text.rsplit_once("\nend ").ok_or_else(cut_short)?;
    let body = &text[..=lines.len()];
    let mut crc = Crc::new();
    // We end no line with a blank, so those are the doing of a mail program or a terminal.
    for line in body.lines().map(str::trim_ascii_end) {
        crc.update(line.as_bytes());
        crc.update(b"\n");
    }
    if format!("{:08x}", crc.sum()) != checksum {
        return Err(Corruption::new(
            None,
            "it has changed since it was saved, so its checksum is wrong",
        ));
    }
    Ok(body)
}

fn parse_body(body: &str, version: u64) -> Result<Session, Corruption> {
    let mut parts = ParsedSession { allows_edits: version > 1, ..ParsedSession::default() };
    for (number, line) in (1..).zip(body.lines().map(str::trim_ascii_end)).skip(1) {
        let senseless = || {
            let cause = compiled_rule_error(line).map(|error| error.to_string());
            let how = cause.unwrap_or_else(|| format!("\"{}\" makes no sense", excerpt(line)));
            Corruption::new(Some(number), &how)
        };
        parts.add(line).ok_or_else(senseless)?;
    }
    let mut timelines = parts.timelines.into_iter();
    let (Some(present), Some(mut current)) = (parts.present, timelines.next()) else {
        return Err(Corruption::new(None, "a position is missing"));
    };
    current.end = current.end.max(present.generation.clone());
    let history = History { current, abandoned: timelines.collect() };
    check(&present, &history).map_err(|how| Corruption::new(None, how))?;
    Ok(Session { present, history, preferences: parts.preferences })
}

/// Checks what no single line shows. That the edits lead to the present is checked only when the
/// game goes back, since it takes a replay.
fn check(present: &Position, history: &History) -> Result<(), &'static str> {
    let mut positions = vec![present];
    for Timeline { start, edits, end } in history.abandoned.iter().chain([&history.current]) {
        positions.push(start);
        let mut is_in_order = edits.first().is_none_or(|edit| start.generation < edit.generation)
            && edits.iter().map(|edit| &edit.generation).chain([end]).is_sorted();
        for edit in edits {
            if let Action::Load { present, .. } = &edit.action {
                positions.push(present);
                is_in_order &= present.generation == edit.generation;
            }
        }
        if !is_in_order {
            return Err("its edits are out of order");
        }
    }
    let is_early = |timeline: &Timeline| timeline.end < timeline.start.generation;
    let starts_late = history.current.start.generation > present.generation;
    if (history.has_edits() && starts_late) || history.abandoned.iter().any(is_early) {
        return Err("it ends before it starts");
    }
    let is_possible = |Position { board, rule, cells, .. }: &Position| {
        u16::from(cells.max_state()) < rule.states() && board.holds(cells)
    };
    let are_possible = positions.into_iter().all(is_possible);
    are_possible.then_some(()).ok_or("its cells do not suit its rule or its board")
}

/// What has been parsed of a session so far.
#[derive(Default)]
struct ParsedSession {
    present: Option<Position>,
    /// The current timeline, and then those that were abandoned.
    timelines: Vec<Timeline>,
    preferences: BTreeMap<String, String>,
    trees: TreeReader,
    allows_edits: bool,
    edit_lines: usize,
}

impl ParsedSession {
    fn add(&mut self, line: &str) -> Option<()> {
        let (key, value) = line.split_once(' ').unwrap_or((line, ""));
        let blank = || Position::empty(Board::CLASSIC);
        let timeline = || Timeline { start: blank(), edits: Vec::new(), end: Count::ZERO };
        let has_room = self.timelines.len() <= MAX_ABANDONED;
        match (key, self.timelines.last_mut()) {
            ("preference", _) => self.preferences.extend([unquote::<2>(value)?.into()]),
            ("leaf", _) => self.trees.leaf(value)?,
            ("branch", _) => self.trees.branch(value)?,
            ("present", None) if self.present.is_none() => self.present = Some(blank()),
            ("start", None) if self.present.is_some() => self.timelines.push(timeline()),
            ("abandoned", Some(_)) if self.allows_edits && has_room => {
                self.timelines.push(timeline())
            }
            ("reached", Some(last)) if self.allows_edits => last.end = parse_count(value).ok()?,
            ("edit", Some(last)) if self.allows_edits && self.edit_lines < MAX_EDIT_LINES => {
                self.edit_lines += 1;
                last.edits.push(read_edit(value)?);
            }
            (_, Some(last)) => match last.edits.last_mut() {
                Some(edit) => complete_edit(edit, key, value, &self.trees)?,
                None => read_part(&mut last.start, key, value, &self.trees)?,
            },
            (_, None) => read_part(self.present.as_mut()?, key, value, &self.trees)?,
        }
        Some(())
    }
}

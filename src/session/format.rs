//! The text of a session, which `docs/formats.md` describes. Every release must read it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use flate2::{Crc, CrcWriter};

use super::Session;
use super::tree::{TreeReader, TreeWriter};
use crate::pattern::{Board, FileError, Position, parse_count};
use crate::rule::Rule;
use crate::sys::{CodePage, decode, excerpt, visible_json};

const SIGNATURE: &str = "foxlife session";
const VERSION: u64 = 1;
/// Enough to hold the first line, in any encoding.
pub const HEAD_BYTES: usize = 128;

/// What the first line gives as its version, if the bytes are a session at all.
pub fn stated_version(bytes: &[u8]) -> Option<String> {
    let head = decode(&bytes[..bytes.len().min(HEAD_BYTES)], CodePage::Latin1);
    Some(head.lines().next()?.strip_prefix(SIGNATURE)?.trim().into())
}

/// The refusal for bytes that a later release wrote.
pub fn refuse_newer(bytes: &[u8]) -> Result<(), String> {
    match stated_version(bytes).and_then(|version| version.parse::<u64>().ok()) {
        Some(version) if version > VERSION => Err(format!(
            "this session is in format version {version}, from a newer foxlife; this one knows \
             version {VERSION}. It was left untouched. Upgrade foxlife to use it"
        )),
        _ => Ok(()),
    }
}

fn quote(text: &str) -> String {
    visible_json(&text.into())
}

fn unquote(text: &str) -> Option<Vec<String>> {
    serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().ok()
}

impl Session {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = CrcWriter::new(out);
        writeln!(out, "{SIGNATURE} {VERSION}")?;
        for (name, value) in &self.preferences {
            writeln!(out, "preference {} {}", quote(name), quote(value))?;
        }
        let mut trees = TreeWriter::default();
        for (title, position) in [("present", &self.present), ("start", &self.start)] {
            let Position { board, rule, cells, generation, notes } = position;
            writeln!(out, "{title}\nboard {board}\ngeneration {generation}")?;
            match rule.table_text() {
                Some(table) => {
                    writeln!(out, "table {} {}", quote(&rule.to_string()), quote(&table))?
                }
                None => writeln!(out, "rule {rule}")?,
            }
            let name = notes.name.iter().map(|name| ("name", name));
            let author = notes.author.iter().map(|author| ("author", author));
            let comments = notes.comments.iter().map(|line| ("comment", line));
            for (key, text) in name.chain(author).chain(comments) {
                writeln!(out, "{key} {}", quote(text))?;
            }
            trees.write(cells, &mut out)?;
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
        refuse_newer(bytes).map_err(|cause| error(Some(1), cause))?;
        if stated_version(bytes) != Some(VERSION.to_string()) {
            let cause = format!("this is not a session, which begins \"{SIGNATURE} {VERSION}\"");
            return Err(error(Some(1), cause));
        }
        let text = decode(bytes, CodePage::Latin1);
        checked_body(text.trim_end()).and_then(parse_body).map_err(|Damage { line, how }| {
            error(line, format!("the session is damaged: {how}. Open another copy of it"))
        })
    }
}

struct Damage {
    line: Option<usize>,
    how: String,
}

impl Damage {
    fn new(line: Option<usize>, how: &str) -> Self {
        Self { line, how: how.into() }
    }
}

/// What comes before the last line, if that holds its checksum.
fn checked_body(text: &str) -> Result<&str, Damage> {
    let cut_short = || Damage::new(Some(text.lines().count()), "it is cut short");
    let (lines, checksum) = text.rsplit_once("\nend ").ok_or_else(cut_short)?;
    let body = &text[..=lines.len()];
    let mut crc = Crc::new();
    // We end no line with a blank, so those are the doing of a mail program or a terminal.
    for line in body.lines().map(str::trim_ascii_end) {
        crc.update(line.as_bytes());
        crc.update(b"\n");
    }
    if format!("{:08x}", crc.sum()) != checksum {
        return Err(Damage::new(
            None,
            "it has changed since it was saved, so its checksum is wrong",
        ));
    }
    Ok(body)
}

fn parse_body(body: &str) -> Result<Session, Damage> {
    let mut parts = Parts::default();
    for (number, line) in (1..).zip(body.lines().map(str::trim_ascii_end)).skip(1) {
        let senseless =
            || Damage::new(Some(number), &format!("\"{}\" makes no sense", excerpt(line)));
        parts.add(line).ok_or_else(senseless)?;
    }
    let is_possible = |Position { board, rule, cells, .. }: &Position| {
        u16::from(cells.max_state()) < rule.states() && board.holds(cells)
    };
    if !parts.positions.iter().all(is_possible) {
        return Err(Damage::new(None, "its cells do not suit its rule or its board"));
    }
    let [present, start] =
        parts.positions.try_into().map_err(|_| Damage::new(None, "a position is missing"))?;
    Ok(Session { present, start, preferences: parts.preferences })
}

#[derive(Default)]
struct Parts {
    positions: Vec<Position>,
    preferences: BTreeMap<String, String>,
    trees: TreeReader,
}

impl Parts {
    fn add(&mut self, line: &str) -> Option<()> {
        let (key, value) = line.split_once(' ').unwrap_or((line, ""));
        let one = || <[String; 1]>::try_from(unquote(value)?).ok().map(|[text]| text);
        let two = || <[String; 2]>::try_from(unquote(value)?).ok().map(|[a, b]| (a, b));
        match (key, self.positions.as_mut_slice()) {
            ("preference", _) => self.preferences.extend([two()?]),
            ("present", []) | ("start", [_]) => {
                self.positions.push(Position::empty(Board::CLASSIC))
            }
            ("leaf", _) => self.trees.leaf(value)?,
            ("branch", _) => self.trees.branch(value)?,
            ("cells", [.., position]) => position.cells = self.trees.cells(value)?,
            ("board", [.., position]) => position.board = value.parse().ok()?,
            ("generation", [.., position]) => position.generation = parse_count(value).ok()?,
            ("rule", [.., position]) => position.rule = value.parse().ok()?,
            ("table", [.., position]) => {
                let (name, table) = two()?;
                position.rule = Rule::from_table_text(&name, &table).ok()?;
            }
            ("name", [.., position]) => position.notes.name = Some(one()?),
            ("author", [.., position]) => position.notes.author = Some(one()?),
            ("comment", [.., position]) => position.notes.comments.push(one()?),
            _ => return None,
        }
        Some(())
    }
}

//! The runs of an RLE file, which MCell files share.

use crate::pattern::Point;
use crate::pattern::format::draft::{Draft, state_too_high};
use crate::pattern::format::error::Fault;
use crate::pattern::format::painter::{MAX_COORDINATE, Painter, TOO_FAR};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Rle,
    /// The runs are on lines that start with `#L`, and high states start with `a`, not `p`.
    MCell,
}

/// Whether a line of a file without a header is runs, and not a picture or prose.
pub fn starts_body(line: &str) -> bool {
    let (runs, is_ended) = line.split_once('!').map_or((line, false), |(runs, _)| (runs, true));
    let is_tag = |c: char| matches!(c, 'b' | 'o' | '.' | 'A'..='X' | 'p'..='z');
    runs.chars().all(|c| is_tag(c) || c.is_ascii_digit() || "$ \t".contains(c))
        && (runs.contains('$')
            || runs.contains(is_tag) && (is_ended || runs.contains(|c: char| c.is_ascii_digit())))
}

/// Whether all of `text` is runs, with a `!` at the end.
pub fn is_whole_body(text: &str) -> bool {
    let is_run = |c: char| c.is_ascii_digit() || "bo$\n".contains(c);
    text.trim().strip_suffix('!').is_some_and(|runs| runs.chars().all(is_run))
}

/// Paints the runs from `start`. Gives what follows the `!`, if there is one.
pub fn read_body<'a>(
    text: &'a str,
    start: Point,
    dialect: Dialect,
    painter: &mut Painter,
    draft: &mut Draft,
) -> Result<Option<&'a str>, Fault> {
    let states = u32::from(draft.position.rule.states());
    let tags = Tags::new(text, dialect, states);
    let bytes = text.as_bytes();
    let (mut point, mut count, mut index) = (start, None::<u64>, 0);
    while let Some(&byte) = bytes.get(index) {
        let at = index;
        let fault = |cause: &str| Fault::at(&text[at..], cause);
        index += 1;
        let state = match tags.0[usize::from(byte)] {
            Tag::Digit => {
                let so_far = count.unwrap_or(0);
                if so_far > MAX_COORDINATE as u64 / 10 {
                    return Err(fault("this run is longer than 2^62 cells"));
                }
                count = Some(so_far * 10 + u64::from(byte - b'0'));
                continue;
            }
            Tag::State(state) => u32::from(state),
            Tag::Prefix(base) => {
                // A line may break between the two letters.
                let rest = text[index..].trim_ascii_start();
                match rest.bytes().next() {
                    Some(letter @ b'A'..=b'X') => {
                        index = text.len() - rest.len() + 1;
                        u32::from(base) + u32::from(letter - b'A') + 1
                    }
                    _ => 1,
                }
            }
            Tag::RowEnd => {
                point = Point::new(start.x, advance(point.y, count.take()).map_err(fault)?);
                continue;
            }
            Tag::Blank => continue,
            Tag::Comment if dialect == Dialect::MCell && bytes.get(index) == Some(&b'L') => {
                index += 1;
                continue;
            }
            Tag::Comment if text[..at].trim_end_matches([' ', '\t']).ends_with('\n') || at == 0 => {
                let comment = text[index..].lines().next().unwrap_or_default();
                index += comment.len();
                if dialect == Dialect::Rle {
                    draft.add_comment(comment.strip_prefix(['C', 'c', 'D']).unwrap_or(comment));
                }
                continue;
            }
            Tag::End if count.is_some() => return Err(fault("a count has no cell after it")),
            Tag::End => return Ok(Some(&text[index..])),
            Tag::Comment | Tag::Wrong => return Err(unexpected(&text[at..])),
        };
        let end = advance(point.x, count.take()).map_err(fault)?;
        if state >= states {
            return Err(fault(&state_too_high(state, &draft.position.rule)));
        } else if state > 0 {
            painter.run(point, end.abs_diff(point.x), state as u8).map_err(fault)?;
        }
        point.x = end;
    }
    match count {
        Some(_) => {
            Err(Fault::at(&text[text.len()..], "the file is cut off in the middle of a run"))
        }
        None => Ok(None),
    }
}

#[inline]
fn advance(from: i64, count: Option<u64>) -> Result<i64, &'static str> {
    match count.unwrap_or(1) {
        0 => Err("a run cannot have a length of 0"),
        length => {
            from.checked_add_unsigned(length).filter(|&to| to <= MAX_COORDINATE).ok_or(TOO_FAR)
        }
    }
}

fn unexpected(rest: &str) -> Fault {
    let character = rest.chars().next().unwrap_or_default();
    let usage = "Runs are made of counts, b (dead), o (alive) and $ (next row), and end with !";
    Fault::at(rest, format!("unexpected {character:?}. {usage}"))
}

#[derive(Clone, Copy)]
enum Tag {
    Digit,
    State(u8),
    /// Adds this to the state of the capital after it. Alone, it is state 1.
    Prefix(u8),
    RowEnd,
    Blank,
    Comment,
    End,
    Wrong,
}

/// What each byte means.
struct Tags([Tag; 256]);

impl Tags {
    fn new(text: &str, dialect: Dialect, states: u32) -> Self {
        let is_mcell = dialect == Dialect::MCell;
        // Under two states, B and O are b and o typed in capitals, unless A or . shows that the
        // file has states that its rule lacks.
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let mut runs = lines.flat_map(str::bytes).take_while(|&byte| byte != b'!').take(1 << 16);
        let is_shouted = states == 2
            && runs.clone().any(|byte| byte == b'O')
            && !runs.any(|byte| byte == b'A' || byte == b'.');
        Self(std::array::from_fn(|byte| match byte as u8 {
            b'0'..=b'9' => Tag::Digit,
            byte @ b'a'..=b'j' if is_mcell => Tag::Prefix((byte - b'a' + 1) * 24),
            // In MCell, the states of a two-state rule are only colors for the cells' ages.
            b'A'..=b'X' if is_mcell && states == 2 => Tag::State(1),
            b'B' if is_shouted => Tag::State(0),
            b'O' | b'X' | b'Y' | b'Z' if is_shouted => Tag::State(1),
            b'b' | b'.' => Tag::State(0),
            b'o' | b'z' => Tag::State(1),
            byte @ b'A'..=b'X' => Tag::State(byte - b'A' + 1),
            byte @ b'p'..=b'y' => Tag::Prefix((byte - b'p' + 1) * 24),
            b'$' => Tag::RowEnd,
            b' ' | b'\t' | b'\n' | b'\r' | b'\x0c' => Tag::Blank,
            b'#' => Tag::Comment,
            b'!' => Tag::End,
            _ => Tag::Wrong,
        }))
    }
}

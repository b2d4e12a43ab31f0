//! The runs of an RLE file, which MCell files share.

use crate::pattern::Point;
use crate::pattern::format::draft::{Draft, state_too_high};
use crate::pattern::format::error::ReadError;
use crate::pattern::format::painter::{CellPainter, MAX_COORDINATE, TOO_FAR};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Rle,
    /// The runs are on lines that start with `#L`, and high states start with `a`, not `p`.
    MCell,
    /// The same, but as in MCell a state that the rule lacks is read as its highest.
    MCellGame,
}

/// Whether a line of a file without a header is runs, and not a picture or prose.
pub fn starts_body(line: &str) -> bool {
    let (runs, is_ended) = line.split_once('!').map_or((line, false), |(runs, _)| (runs, true));
    let is_tag = |c: char| matches!(c, 'b' | 'o' | '.' | 'A'..='X' | 'p'..='z');
    runs.chars().all(|c| is_tag(c) || c.is_ascii_digit() || "$ \t".contains(c))
        && (runs.contains('$')
            || runs.contains(is_tag) && (is_ended || runs.contains(|c: char| c.is_ascii_digit())))
}

/// Whether a line is so clearly RLE runs that it counts as cells even among prose.
pub fn is_surely_runs(line: &str) -> bool {
    starts_body(line) && (line.contains('$') || is_whole_body(line))
}

/// Whether all of `text` is runs, with a `!` at the end.
pub fn is_whole_body(text: &str) -> bool {
    let is_run = |c: char| c.is_ascii_digit() || "bo$\n".contains(c);
    text.trim().strip_suffix('!').is_some_and(|runs| runs.chars().all(is_run))
}

/// Paints the runs from `start`, which it moves down to the row that it ends in. Gives what
/// follows the `!`, if there is one.
pub fn read_body<'a>(
    text: &'a str,
    start: &mut Point,
    dialect: Dialect,
    painter: &mut CellPainter,
    draft: &mut Draft,
) -> Result<Option<&'a str>, ReadError> {
    let states = u32::from(draft.position.rule.states());
    let tags = Tags::new(text, dialect, states);
    let bytes = text.as_bytes();
    let (mut point, mut count, mut index) = (*start, None::<u64>, 0);
    let mut has_lowered = false;
    let short_runs = (states == 2).then(|| ShortRuns::new(&tags));
    loop {
        if let Some(short_runs) = &short_runs
            && count.is_none()
            && point.x <= MAX_COORDINATE - 64
        {
            let word = short_runs.read(&bytes[index..]);
            painter
                .word(point, word.cells)
                .map_err(|cause| ReadError::at(&text[index..], cause))?;
            (point.x, index) = (point.x + word.width as i64, index + word.bytes);
            if word.width > 0 {
                continue;
            }
        }
        let Some(&byte) = bytes.get(index) else { break };
        let at = index;
        let fault = |cause: &str| ReadError::at(&text[at..], cause);
        index += 1;
        let mut state = match tags.0[usize::from(byte)] {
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
                start.y = advance(start.y, count.take()).map_err(fault)?;
                point = *start;
                continue;
            }
            Tag::Blank => continue,
            Tag::Comment if dialect != Dialect::Rle && bytes.get(index) == Some(&b'L') => {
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
            // As in Golly, a count before the ! counts nothing.
            Tag::End => return Ok(Some(&text[index..])),
            Tag::Comment | Tag::Wrong => return Err(unexpected(&text[at..])),
        };
        let end = advance(point.x, count.take()).map_err(fault)?;
        if state >= states && dialect == Dialect::MCellGame {
            if states > 2 && !std::mem::replace(&mut has_lowered, true) {
                let cause = format!(
                    "the rule has no state above {}, so higher ones were read as that",
                    states - 1
                );
                draft.warn(&text[at..], cause);
            }
            state = states - 1;
        }
        if state >= states {
            return Err(fault(&state_too_high(state, &draft.position.rule)));
        } else if state > 0 {
            painter
                .run(point, end.abs_diff(point.x), state as u8)
                .map_err(|cause| fault(&cause.to_string()))?;
        }
        point.x = end;
    }
    match count {
        Some(_) => {
            Err(ReadError::at(&text[text.len()..], "the file is cut off in the middle of a run"))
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

fn unexpected(rest: &str) -> ReadError {
    let character = rest.chars().next().unwrap_or_default();
    let usage = "Runs are made of counts, b (dead), o (alive) and $ (next row), and end with !";
    ReadError::at(rest, format!("unexpected {character:?}. {usage}"))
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
        let is_mcell = dialect != Dialect::Rle;
        // Under two states, B and O are b and o typed in capitals, unless A or . shows that the
        // file has states that its rule lacks.
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let mut runs = lines.flat_map(str::bytes).take_while(|&byte| byte != b'!').take(1 << 16);
        let is_upper_case = states == 2
            && runs.clone().any(|byte| byte == b'O')
            && !runs.any(|byte| byte == b'A' || byte == b'.');
        Self(std::array::from_fn(|byte| match byte as u8 {
            b'0'..=b'9' => Tag::Digit,
            byte @ b'a'..=b'j' if is_mcell => Tag::Prefix((byte - b'a' + 1) * 24),
            // In MCell, the states of a two-state rule are only colors for the cells' ages.
            b'A'..=b'X' if is_mcell && states == 2 => Tag::State(1),
            b'B' if is_upper_case => Tag::State(0),
            b'O' | b'X' | b'Y' | b'Z' if is_upper_case => Tag::State(1),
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

/// Reads the short runs that make up a busy two-state pattern, a word of cells at a time. What
/// comes next in one cannot be foreseen, so every byte goes through the same arithmetic.
struct ShortRuns {
    effects: [Effect; 256],
    /// Entry n is a word whose lowest n bits are set.
    firsts: [u64; 65],
}

/// What a byte does to the count, and whether it ends a run. The flags are 0 or -1.
#[derive(Clone, Copy)]
struct Effect {
    times: u8,
    plus: u8,
    is_run: i8,
    is_live: i8,
}

/// Whole runs that fit in 64 cells, and how much text they took.
struct Word {
    cells: u64,
    width: usize,
    bytes: usize,
}

impl ShortRuns {
    fn new(tags: &Tags) -> Self {
        const NONE: Effect = Effect { times: 1, plus: 0, is_run: 0, is_live: 0 };
        let effects = std::array::from_fn(|byte| match (tags.0[byte], byte as u8) {
            (Tag::Digit, digit @ b'1'..) => Effect { times: 10, plus: digit - b'0', ..NONE },
            (Tag::State(state @ ..=1), _) => {
                Effect { times: 0, plus: 0, is_run: -1, is_live: -(state as i8) }
            }
            (Tag::Blank, _) => NONE,
            // A count that no word has room for leaves the byte to the caller.
            _ => Effect { plus: u8::MAX, ..NONE },
        });
        Self { effects, firsts: std::array::from_fn(|n| !u64::MAX.unbounded_shl(n as u32)) }
    }

    #[inline]
    fn read(&self, bytes: &[u8]) -> Word {
        let (mut word, mut count) = (Word { cells: 0, width: 0, bytes: 0 }, 0usize);
        for (read, &byte) in (1..).zip(bytes) {
            let effect = self.effects[usize::from(byte)];
            let end = word.width + (count.max(1) & effect.is_run as usize);
            count = count * usize::from(effect.times) + usize::from(effect.plus);
            if end + count > 64 {
                break;
            }
            word.cells |= (self.firsts[end] ^ self.firsts[word.width]) & effect.is_live as u64;
            word.bytes = std::hint::select_unpredictable(count == 0, read, word.bytes);
            word.width = end;
        }
        word
    }
}

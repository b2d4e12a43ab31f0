//! Boards as text: our names, such as `torus:80x24`, and Golly's suffixes, such as `T80,24`.

use std::fmt;
use std::str::FromStr;

use super::{Board, Edges, Twist};
use crate::pattern::Count;
use crate::sys::excerpt;

/// Golly's limit on the length of a side.
const MAX_SIDE: u32 = 2_000_000_000;
const KLEIN: Edges = Edges::Klein { twist: Twist::Sides, shifted: false };
const NAMES: [(&str, Edges); 5] = [
    ("torus", Edges::TORUS),
    ("bounded", Edges::Dead),
    ("klein", KLEIN),
    ("cross", Edges::Cross),
    ("sphere", Edges::Sphere),
];
const USAGE: &str = "write torus:80x24, bounded:20x20, infinite, klein:WxH, cross:WxH, \
                     sphere:NxN or a Golly suffix such as T80+5,24";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("the board \"{}\" is not valid: {cause}", excerpt(.text))]
    Malformed { text: String, cause: &'static str },
    #[error("the pattern is {width}x{height} and does not fit on {board}. Choose a larger board")]
    TooSmall { board: Board, width: Count, height: Count },
}

/// Splits `B3/S23:T80,24` into its rule and its board.
pub fn split_rule(text: &str) -> Result<(&str, Option<Board>), BoardError> {
    match text.split_once(':') {
        Some((rule, suffix)) if suffix.trim().is_empty() => Ok((rule.trim(), None)),
        Some((rule, suffix)) => Ok((rule.trim(), Some(suffix.parse()?))),
        None => Ok((text.trim(), None)),
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let compact = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let parsed = match compact.trim_start_matches(':') {
            "infinite" => Ok(Board::INFINITE),
            compact => match compact.split_once(':') {
                Some((name, size)) => parse_named(name, size),
                None => parse_suffix(compact),
            },
        };
        parsed.map_err(|cause| BoardError::Malformed { text: text.trim().into(), cause })
    }
}

fn parse_length(text: &str) -> Result<u32, &'static str> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(USAGE);
    }
    text.parse().ok().filter(|&side| side <= MAX_SIDE).ok_or("a side is at most 2,000,000,000")
}

fn parse_named(name: &str, size: &str) -> Result<Board, &'static str> {
    let &(_, edges) = NAMES.iter().find(|(known, _)| *known == name).ok_or(USAGE)?;
    let only_size = (edges == Edges::Sphere).then_some((size, size));
    let (width, height) = size.split_once(['x', '×']).or(only_size).ok_or(USAGE)?;
    match (parse_length(width)?, parse_length(height)?) {
        (0, _) | (_, 0) => Err("a side is at least 1"),
        (width, height) if edges == Edges::Sphere && width != height => Err("a sphere is square"),
        (width, height) => Ok(Board { width: Some(width), height: Some(height), edges }),
    }
}

/// One side in a suffix, such as `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: u32,
    is_twisted: bool,
    shift: i32,
}

fn parse_side(text: &str) -> Result<Side, &'static str> {
    let (head, shift) = match text.find(['+', '-']) {
        Some(sign) => (&text[..sign], text[sign..].parse().map_err(|_| USAGE)?),
        None => (text, 0),
    };
    let length = parse_length(head.strip_suffix('*').unwrap_or(head))?;
    Ok(Side { length, is_twisted: head.ends_with('*'), shift })
}

fn parse_suffix(text: &str) -> Result<Board, &'static str> {
    let (letter, sides) = text.split_at_checked(1).ok_or(USAGE)?;
    let (x, y) = match sides.split_once(',') {
        Some((width, height)) => (parse_side(width)?, parse_side(height)?),
        None => parse_side(sides).map(|x| (x, Side { is_twisted: false, shift: 0, ..x }))?,
    };
    let (is_endless, is_shifted) = (x.length.min(y.length) == 0, x.shift != 0 || y.shift != 0);
    let edges = match letter {
        _ if !"ptkcs".contains(letter) => return Err(USAGE),
        "p" | "t" | "c" | "s" if x.is_twisted || y.is_twisted => {
            return Err("only a Klein bottle has a twist");
        }
        "p" | "c" | "s" if is_shifted => return Err("only a torus or a Klein bottle has a shift"),
        "k" | "c" | "s" if is_endless => return Err("only P and T can have an endless side"),
        _ if is_shifted && is_endless => return Err("a board with an endless side has no shift"),
        _ if x.shift != 0 && y.shift != 0 => return Err("only one pair of edges can be shifted"),
        "s" if x.length != y.length => return Err("a sphere is square"),
        "k" => klein_edges(x, y)?,
        "t" if x.length.max(y.length) > 0 => {
            let within = |side: Side| side.shift.checked_rem(side.length as i32).unwrap_or(0);
            Edges::Wrapped { shift_x: within(x), shift_y: within(y) }
        }
        "c" => Edges::Cross,
        "s" => Edges::Sphere,
        _ => Edges::Dead,
    };
    let length = |side: Side| (side.length > 0).then_some(side.length);
    Ok(Board { width: length(x), height: length(y), edges })
}

fn klein_edges(x: Side, y: Side) -> Result<Edges, &'static str> {
    let (twist, twisted, other) =
        if x.is_twisted { (Twist::TopAndBottom, x, y) } else { (Twist::Sides, y, x) };
    if other.is_twisted || other.shift != 0 {
        return Err("a Klein bottle has one twisted side, and only that can be shifted");
    }
    let shifted = twisted.length.is_multiple_of(2) && twisted.shift % twisted.length as i32 != 0;
    Ok(Edges::Klein { twist, shifted })
}

impl Board {
    /// Golly's suffix without its colon, or `None` for the infinite plane.
    pub fn suffix(&self) -> Option<String> {
        self.width.or(self.height)?;
        let (width, height) = (self.width.unwrap_or(0), self.height.unwrap_or(0));
        let shift = |by: i32| if by == 0 { String::new() } else { format!("{by:+}") };
        Some(match self.edges {
            Edges::Dead => format!("P{width},{height}"),
            Edges::Wrapped { shift_x, shift_y } => {
                format!("T{width}{},{height}{}", shift(shift_x), shift(shift_y))
            }
            Edges::Klein { twist: Twist::TopAndBottom, shifted } => {
                format!("K{width}*{},{height}", shift(shifted.into()))
            }
            Edges::Klein { twist: Twist::Sides, shifted } => {
                format!("K{width},{height}*{}", shift(shifted.into()))
            }
            Edges::Cross => format!("C{width},{height}"),
            Edges::Sphere => format!("S{width}"),
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = NAMES.iter().find(|(_, edges)| *edges == self.edges);
        formatter.pad(&match name.zip(self.size()) {
            Some(((name, _), (width, height))) => format!("{name}:{width}x{height}"),
            None => self.suffix().unwrap_or_else(|| "infinite".into()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_prints_by_name_if_it_has_one_and_otherwise_as_a_suffix() {
        for (text, printed) in [
            ("Torus: 80 x 24", "torus:80x24"),
            (":t14", "torus:14x14"),
            ("P20,15", "bounded:20x15"),
            ("K8,6", "klein:8x6"),
            ("K8,7*+1", "klein:8x7"),
            ("K8*-3,6", "K8*+1,6"),
            ("C3,4", "cross:3x4"),
            ("S5", "sphere:5x5"),
            ("T80+5,24", "T80+5,24"),
            ("T0,12", "T0,12"),
            ("T0,0", "infinite"),
        ] {
            let board: Board = text.parse().unwrap();
            assert_eq!(board.to_string(), printed);
            assert_eq!(printed.parse(), Ok(board));
        }
    }

    #[test]
    fn impossible_boards_are_refused() {
        let boards = "torus torus:0x5 torus:-1x5 sphere:3x4 T3+1,3+1 T0,3+1 K0,3 K3*,3* P3*,3 \
                      T2000000001 é T 80x24";
        for text in boards.split(' ') {
            assert!(text.parse::<Board>().is_err(), "{text}");
        }
    }
}

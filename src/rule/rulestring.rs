//! Reads and prints the rulestrings of rules on the 3x3 neighborhood.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{RulestringFault, Site, Transitions, hensel};

const CENTER: u16 = Site::Center.bit();
const AGING_WITH_B0: &str = "a Generations rule cannot have birth on 0 neighbors";

/// Which of the eight neighbors count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Neighbors {
    Moore,
    VonNeumann,
    Hexagonal,
}

impl Neighbors {
    const ALL: [Neighbors; 3] = [Self::Moore, Self::VonNeumann, Self::Hexagonal];

    pub(super) fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
        }
    }

    fn map_bits(self) -> usize {
        2 << self.mask().count_ones()
    }

    /// Where a MAP rule keeps its answer for an arrangement: the byte, and the bit in it.
    fn map_place(self, arrangement: u16, states: u16) -> (usize, u8) {
        use Site::*;
        // Golly 3.3 runs a hexagonal MAP of two states from the bottom row up, and no other.
        let order: &[Site] = match (self, states) {
            (Self::Hexagonal, 2) => &[South, SouthEast, West, Center, East, NorthWest, North],
            _ => &Site::ALL,
        };
        let sites = order.iter().filter(|site| (self.mask() | CENTER) & site.bit() != 0);
        let index =
            sites.fold(0, |all, site| all << 1 | usize::from(arrangement & site.bit() != 0));
        (index / 8, 0x80 >> (index % 8))
    }
}

/// The part of a text that is at fault, or the empty part where something is missing, and the cause.
type FaultyPart<'a> = (&'a str, String);

/// The fault, with its offset in `text`, which its part was cut from.
fn located(text: &str, (part, cause): FaultyPart) -> RulestringFault {
    RulestringFault { at: part.as_ptr().addr().saturating_sub(text.as_ptr().addr()), cause }
}

/// The transitions and the number of states, or what is wrong. `text` has no blanks.
pub(super) fn parse(text: &str) -> Result<(Transitions, u16), RulestringFault> {
    let lower = text.to_ascii_lowercase();
    if lower.starts_with("map") {
        parse_map(&text[3..]).map_err(|fault| located(text, fault))
    } else if let Some(number) = lower.strip_prefix('w') {
        let even = number.parse::<u8>().ok().filter(|number| number % 2 == 0);
        let cause = "a Wolfram rule is an even number from 0 to 254";
        let fault = || located(&lower, (wrong_in_number(number), cause.into()));
        Ok((wolfram(even.ok_or_else(fault)?), 2))
    } else {
        parse_with_neighborhood(&lower)
    }
}

/// A faulty number from its first character that is no digit, or else all of it.
fn wrong_in_number(text: &str) -> &str {
    &text[text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0)..]
}

fn wolfram(number: u8) -> Transitions {
    Transitions::from_fn(|cells| cells & CENTER != 0 || number >> (cells >> 6) & 1 == 1)
}

fn parse_states(text: &str) -> Result<u16, FaultyPart<'_>> {
    let number = text.trim_start_matches(['c', 'g', 'C', 'G']);
    let states = number.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| (wrong_in_number(number), "the number of states is from 2 to 256".into()))
}

fn parse_map(text: &str) -> Result<(Transitions, u16), FaultyPart<'_>> {
    let wrong = || {
        let is_digit = |c: char| c.is_ascii_alphanumeric() || "+/".contains(c);
        let end = text.find(|c| !is_digit(c)).unwrap_or(text.len());
        let cause =
            "MAP is followed by 86 characters of base64, or 22 (hexagonal) or 6 (von Neumann)";
        (&text[end.min(Neighbors::Moore.map_bits().div_ceil(6))..], cause.into())
    };
    // A slash is also a digit of base64, so only the length tells where the states begin.
    let (neighbors, digits, rest) = Neighbors::ALL
        .into_iter()
        .find_map(|neighbors| {
            let (digits, rest) = text.split_at_checked(neighbors.map_bits().div_ceil(6))?;
            let rest = rest.trim_start_matches('=');
            (rest.is_empty() || rest.starts_with('/') && rest.len() <= 5)
                .then_some((neighbors, digits, rest))
        })
        .ok_or_else(wrong)?;
    // Filling out the last group lets its spare bits be anything, as Golly does.
    let bytes = STANDARD_NO_PAD.decode(format!("{digits}AA")).map_err(|_| wrong())?;
    let states = rest.strip_prefix('/').map_or(Ok(2), parse_states)?;
    let transitions = Transitions::from_fn(|arrangement| {
        let (byte, bit) = neighbors.map_place(arrangement, states);
        bytes[byte] & bit != 0
    });
    if states > 2 && transitions.lives(0) {
        return Err((digits, AGING_WITH_B0.into()));
    }
    Ok((transitions, states))
}

/// Reads lists of births and survivals, which may have the neighborhood's letter anywhere.
fn parse_with_neighborhood(text: &str) -> Result<(Transitions, u16), RulestringFault> {
    let (neighbors, letter_at) = match text.match_indices(['v', 'h']).collect::<Vec<_>>()[..] {
        [] => (Neighbors::Moore, usize::MAX),
        [(at, "v")] => (Neighbors::VonNeumann, at),
        [(at, _)] => (Neighbors::Hexagonal, at),
        [_, (at, _), ..] => {
            return Err(RulestringFault {
                at,
                cause: "it names more than one neighborhood".into(),
            });
        }
    };
    let lists = text.replace(['v', 'h'], "");
    parse_lists(&lists, neighbors).map_err(|fault| {
        let RulestringFault { at, cause } = located(&lists, fault);
        RulestringFault { at: at + usize::from(at >= letter_at), cause }
    })
}

fn parse_lists(text: &str, neighbors: Neighbors) -> Result<(Transitions, u16), FaultyPart<'_>> {
    if let Some(comma) = text.find(',').filter(|_| text.matches(['/', '_', ',']).count() > 1) {
        let cause = "write the numbers of neighbors without commas, as in B3/S23";
        return Err((&text[comma..], cause.into()));
    }
    let mut parts: Vec<&str> = text.split(['/', '_', ',']).collect();
    let mut states = None;
    // apgsearch writes the states first and no slashes: g4b2s345.
    if let Some((count, _)) = parts[0].strip_prefix('g').and_then(|rest| rest.split_once('b')) {
        states = Some(parse_states(count)?);
        parts[0] = &parts[0][1 + count.len()..];
    }
    if let Some(second) = parts[0].rfind(['b', 's']).filter(|&at| at > 0) {
        let (first, second) = parts[0].split_at(second);
        parts.splice(..1, [first, second]);
    }
    let end = &text[text.len()..];
    let (first, second) = match parts[..] {
        [only] if only.starts_with(['b', 's']) => (only, end),
        [first, second] => (first, second),
        [first, second, count] if states.is_none() => {
            states = Some(parse_states(count)?);
            (first, second)
        }
        _ => {
            let extra = parts.get(2 + usize::from(states.is_none())).unwrap_or(&end);
            return Err((extra, "write it as B3/S23, or as 345/2/4 for a Generations rule".into()));
        }
    };
    let is_birth_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if is_birth_first { (first, second) } else { (second, first) };
    let birth = parse_list(births.strip_prefix('b').unwrap_or(births), neighbors)?;
    let survival = parse_list(survivals.strip_prefix('s').unwrap_or(survivals), neighbors)?;
    if let Some(zero) = births.find('0').filter(|_| states > Some(2)) {
        return Err((&births[zero..], AGING_WITH_B0.into()));
    }
    let transitions = Transitions::from_fn(|arrangement| {
        let list = if arrangement & CENTER == 0 { &birth } else { &survival };
        let count = (arrangement & neighbors.mask()).count_ones();
        list[count as usize].contains(hensel::letter(arrangement))
    });
    Ok((transitions, states.unwrap_or(2)))
}

/// For each number of neighbors, the letters of the shapes that a list such as `2-a3` takes.
/// As in Golly, a number that comes again only adds or removes the letters that it names, and a
/// minus without letters removes none.
fn parse_list(mut text: &str, neighbors: Neighbors) -> Result<[String; 9], FaultyPart<'_>> {
    const EVERY_SHAPE: &str = " aceijknqrtwyz";
    let max_neighbors = neighbors.mask().count_ones();
    let mut list: [String; 9] = Default::default();
    let mut is_listed = [false; 9];
    while let Some(first) = text.chars().next() {
        let count = first
            .to_digit(10)
            .ok_or_else(|| (text, format!("{first:?} is not a number of neighbors")))?;
        if count > max_neighbors {
            return Err((text, format!("a cell has only {max_neighbors} neighbors, not {count}")));
        }
        let end = text[1..].find(|c: char| c.is_ascii_digit()).map_or(text.len(), |end| end + 1);
        let (named, known) = (&text[1..end], hensel::letters(count));
        let letters = named.strip_prefix('-').unwrap_or(named);
        if let Some((at, wrong)) =
            letters.char_indices().find(|&(_, letter)| !known.contains(letter))
        {
            let known = if known.is_empty() { "none" } else { known };
            let cause = format!("{wrong:?} is not one of the letters for {count} ({known})");
            return Err((&letters[at..], cause));
        } else if !named.is_empty() && neighbors != Neighbors::Moore {
            let cause = "these letters do not go with a hexagonal or von Neumann neighborhood";
            return Err((named, cause.into()));
        }
        let (shapes, is_left_out) = (&mut list[count as usize], named.starts_with('-'));
        let is_new = !std::mem::replace(&mut is_listed[count as usize], true);
        if is_new && (named.is_empty() || is_left_out) {
            *shapes = EVERY_SHAPE.into();
        }
        shapes.retain(|letter| !letters.contains(letter));
        if !is_left_out {
            *shapes += letters;
        }
        text = &text[end..];
    }
    Ok(list)
}

/// The canonical rulestring: the plainest notation that can say the rule.
pub(super) fn print(transitions: &Transitions, states: u16) -> String {
    let in_lists = |neighbors: Neighbors| {
        let birth = print_list(transitions, 0, neighbors)?;
        let survival = print_list(transitions, CENTER, neighbors)?;
        let suffix = neighbors.suffix();
        Some(match states {
            2 => format!("B{birth}/S{survival}{suffix}"),
            _ => format!("{survival}/{birth}/{states}{suffix}"),
        })
    };
    let in_wolfram = || {
        let number: u8 = (0..8).map(|above| u8::from(transitions.lives(above << 6)) << above).sum();
        let fits = states == 2 && number.is_multiple_of(2) && wolfram(number) == *transitions;
        fits.then(|| format!("W{number}"))
    };
    listed_neighbors(transitions)
        .and_then(in_lists)
        .or_else(in_wolfram)
        .unwrap_or_else(|| print_map(transitions, states))
}

/// The neighbors of the plainest notation that lists the rule's births and survivals, if one can.
pub(super) fn listed_neighbors(transitions: &Transitions) -> Option<Neighbors> {
    let has_letters = |neighbors| {
        let lists = print_list(transitions, 0, neighbors)?
            + print_list(transitions, CENTER, neighbors)?.as_str();
        Some((lists.contains(|c: char| c.is_ascii_lowercase()), neighbors))
    };
    // A von Neumann rule is isotropic too, so a notation with letters is the last choice.
    Neighbors::ALL.into_iter().filter_map(has_letters).min_by_key(|it| it.0).map(|it| it.1)
}

/// The birth or survival list, if one can say what happens to a cell with this center.
pub(super) fn print_list(
    transitions: &Transitions,
    center: u16,
    neighbors: Neighbors,
) -> Option<String> {
    let mut by_count: [[Vec<u16>; 2]; 9] = Default::default();
    for cells in (0..512).filter(|cells| cells & CENTER == center) {
        let count = (cells & neighbors.mask()).count_ones() as usize;
        by_count[count][usize::from(transitions.lives(cells))].push(cells);
    }
    let mut list = String::new();
    for (count, [left, taken]) in (0..).zip(by_count) {
        if taken.is_empty() {
            continue;
        }
        list += &count.to_string();
        if left.is_empty() {
            continue;
        }
        if neighbors != Neighbors::Moore {
            return None;
        }
        let [taken, left] = [taken, left].map(|arrangements| {
            let occurs = |&letter: &char| arrangements.iter().any(|&a| hensel::letter(a) == letter);
            hensel::letters(count).chars().filter(occurs).collect::<String>()
        });
        if taken.chars().any(|letter| left.contains(letter)) {
            return None;
        }
        list += &if left.len() + 1 < taken.len() { format!("-{left}") } else { taken };
    }
    Some(list)
}

fn print_map(transitions: &Transitions, states: u16) -> String {
    let suffices = |neighbors: &Neighbors| {
        let seen = neighbors.mask() | CENTER;
        (0..512).all(|cells| transitions.lives(cells) == transitions.lives(cells & seen))
    };
    // The hexagonal form is never printed, since programs disagree on its order.
    let neighbors = Some(Neighbors::VonNeumann).filter(suffices).unwrap_or(Neighbors::Moore);
    let mut bytes = vec![0; neighbors.map_bits() / 8];
    for arrangement in (0..512).filter(|&arrangement| transitions.lives(arrangement)) {
        let (byte, bit) = neighbors.map_place(arrangement, states);
        bytes[byte] |= bit;
    }
    let map = STANDARD_NO_PAD.encode(bytes);
    if states == 2 { format!("MAP{map}") } else { format!("MAP{map}/{states}") }
}

//! Reads a rule in any of its three spellings.
//!
//! They are HROT's `R2,C3,S2-3,7,B4,NH`, the older `R5,C0,M1,S34..58,B34..45,NM`, and Evans's
//! `5,34,45,34,58`. The first two are one grammar here: lettered parts in any order, each of which
//! is one or more fields between commas.

use std::ops::RangeInclusive;

use super::shape::{CellGrid, WeightTable};
use super::{CountSet, LITERAL, LargerThanLife, RangeShape};
use crate::rule::error::RulestringFault;

const USAGE: &str = "Write such a rule as R2,C0,S2-3,7,B4,NH or R5,C0,M1,S34..58,B34..45,NM";
const PART_LETTERS: &str = "RCMSBN";

/// A piece of the rule's text, in upper case.
#[derive(Clone, Copy)]
struct RuleField<'a> {
    /// The index of its first character in the whole text.
    at: usize,
    text: &'a str,
}

/// The fields of each part, without its letter, in the order of [`PART_LETTERS`]. A part that is
/// left out has none.
type RuleParts<'a> = [Vec<RuleField<'a>>; 6];

impl LargerThanLife {
    /// Reads a rule that has no spaces in it.
    pub(in crate::rule) fn parse(text: &str) -> Result<Self, RulestringFault> {
        if let Some((at, character)) = text.char_indices().find(|(_, c)| !c.is_ascii()) {
            return fault(at, format!("\"{character}\" has no meaning here. {USAGE}"));
        }
        let text = text.to_ascii_uppercase();
        let before_mark = text.strip_suffix(&LITERAL.to_ascii_uppercase());
        let body = before_mark.unwrap_or(&text);
        let fields = RuleField { at: 0, text: body.strip_suffix(',').unwrap_or(body) }.fields();
        let is_number = |field: &RuleField| field.text.parse::<u32>().is_ok();
        let mut rule = match fields[..] {
            [range, birth, _, survival, _] if fields.iter().all(is_number) => {
                let spans = [1, 3].map(|at| format!("{}-{}", fields[at].text, fields[at + 1].text));
                let part = |at, text| vec![RuleField { at, text }];
                let [survival, birth] = [part(survival.at, &spans[1]), part(birth.at, &spans[0])];
                from_parts([vec![range], part(0, "0"), part(0, "1"), survival, birth, vec![]], 0)?
            }
            _ => from_parts(parts(&fields)?, body.len())?,
        };
        rule.is_literal = before_mark.is_some() && rule.inverts_background();
        Ok(rule)
    }
}

fn fault<T>(at: usize, cause: impl Into<String>) -> Result<T, RulestringFault> {
    Err(RulestringFault { at, cause: cause.into() })
}

impl<'a> RuleField<'a> {
    fn fields(self) -> Vec<Self> {
        let mut at = self.at;
        let field = |text: &'a str| {
            at += text.len() + 1;
            Self { at: at - text.len() - 1, text }
        };
        self.text.split(',').map(field).collect()
    }

    fn split_at(self, index: usize) -> (Self, Self) {
        let (head, tail) = self.text.split_at(index.min(self.text.len()));
        (Self { at: self.at, text: head }, Self { at: self.at + head.len(), text: tail })
    }

    fn fault<T>(self, cause: impl Into<String>) -> Result<T, RulestringFault> {
        fault(self.at, cause)
    }

    /// A number that is too large to hold is given as the largest that can be.
    fn number(self) -> Result<u32, RulestringFault> {
        let digits = self.split_at(self.text.starts_with('+').into()).1;
        match digits.text.find(|c: char| !c.is_ascii_digit()) {
            None if !digits.text.is_empty() => Ok(digits.text.parse().unwrap_or(u32::MAX)),
            wrong => fault(digits.at + wrong.unwrap_or(0), format!("expected a number. {USAGE}")),
        }
    }

    /// A count, or two with `-` or `..` between them.
    fn span(self, allowed: u32) -> Result<RangeInclusive<u32>, RulestringFault> {
        let cut = |mark: &str| {
            let (low, rest) = self.split_at(self.text.find(mark)?);
            Some((low, rest.split_at(mark.len()).1))
        };
        let (first, last) = cut("..").or(cut("-")).unwrap_or((self, self));
        let (low, high) = (first.number()?, last.number()?);
        match () {
            () if low.max(high) > allowed => (if low > allowed { first } else { last })
                .fault(format!("no count can be higher than {allowed}")),
            () if low > high => last.fault("a span of counts goes from low to high"),
            () => Ok(low..=high),
        }
    }

    fn hex_digits(self) -> Result<Vec<u8>, RulestringFault> {
        let digit = |(index, character): (usize, char)| match character.to_digit(16) {
            Some(digit) => Ok(digit as u8),
            None => fault(self.at + index, "expected a hex digit"),
        };
        self.text.chars().enumerate().map(digit).collect()
    }

    /// The same, if there are as many as one of `counts`.
    fn hex_digits_of(self, counts: &[usize], what: &str) -> Result<Vec<u8>, RulestringFault> {
        let digits = self.hex_digits()?;
        if counts.contains(&digits.len()) {
            return Ok(digits);
        }
        let wanted = counts.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
        let end = self.split_at(counts.iter().copied().max().unwrap_or(0)).1;
        end.fault(format!("{what} {wanted} hex digits, not {}", digits.len()))
    }
}

/// Sorts the fields into parts.
fn parts<'a>(fields: &[RuleField<'a>]) -> Result<RuleParts<'a>, RulestringFault> {
    let (mut parts, mut last) = (RuleParts::default(), 0);
    for &field in fields {
        let is_continued = match (&PART_LETTERS[last..=last], &parts[last][..]) {
            ("S" | "B", _) => field.text.starts_with(|c: char| c.is_ascii_digit()),
            ("N", [shape]) => shape.text.starts_with('W'),
            _ => false,
        };
        if is_continued {
            parts[last].push(field);
            continue;
        }
        let (letter, value) = field.split_at(1);
        last = match PART_LETTERS.find(letter.text).filter(|_| !field.text.is_empty()) {
            Some(part) if parts[part].is_empty() => part,
            Some(_) => return field.fault(format!("{} is given twice", letter.text)),
            None => return field.fault(format!("expected R, C, M, S, B or N. {USAGE}")),
        };
        parts[last].push(value);
    }
    Ok(parts)
}

/// `end` is where to point at for a part that is missing.
fn from_parts(parts: RuleParts, end: usize) -> Result<LargerThanLife, RulestringFault> {
    let [range, states, center, survival, birth, shape] = &parts;
    if let Some((letter, _)) =
        "RCSB".chars().zip([range, states, survival, birth]).find(|(_, part)| part.is_empty())
    {
        return fault(end, format!("{letter} is missing. {USAGE}"));
    }
    let in_range = |shape: &RangeShape| match (range[0].number()?, shape.max_range()) {
        (number, max) if (1..=max).contains(&number) => Ok(number),
        (_, max) => range[0].fault(format!("the range is from 1 to {max}")),
    };
    let range = in_range(&RangeShape::Square)?;
    let states = match states[0].number()? {
        number @ ..=256 => number.max(2) as u16,
        _ => return states[0].fault("the number of states is at most 256"),
    };
    let counts_center = match center.first() {
        None | Some(RuleField { text: "0", .. }) => false,
        Some(RuleField { text: "1", .. }) => true,
        Some(field) => return field.fault("M is 0 or 1"),
    };
    let shape = read_shape(shape, range, states)?;
    in_range(&shape)?;
    let mut rule = LargerThanLife {
        range,
        states,
        counts_center: false,
        survival: CountSet::default(),
        birth: CountSet::default(),
        shape,
        is_literal: false,
    };

    // Golly 3.3 has looser limits, and the files that were made with it keep them.
    let is_one_span = |list: &[RuleField]| matches!(list, [only] if !only.text.is_empty());
    let is_classic = rule.shape.is_classic() && is_one_span(survival) && is_one_span(birth);
    let max = rule.max_count();
    let allowed = if is_classic { (2 * range + 1).pow(2) } else { max + u32::from(counts_center) };
    let list = |fields: &[RuleField]| match fields {
        [RuleField { text: "", .. }] => Ok(CountSet::default()),
        _ => fields.iter().map(|field| field.span(allowed)).collect(),
    };
    (rule.survival, rule.birth) = (list(survival)?, list(birth)?);
    if is_classic {
        return Ok(LargerThanLife { counts_center, ..rule });
    }
    let from_zero = birth.iter().find(|field| field.span(allowed).is_ok_and(|s| s.contains(&0)));
    if let Some(field) = from_zero.filter(|_| states > 2) {
        return field.fault("B0 needs two states");
    }
    let own = counts_center && !matches!(rule.shape, RangeShape::Weighted(_));
    rule.survival = rule.survival.shifted(-i64::from(own), max);
    rule.birth = rule.birth.shifted(0, max);
    Ok(rule)
}

/// `fields` are those of the part `N`.
fn read_shape(
    fields: &[RuleField],
    range: u32,
    states: u16,
) -> Result<RangeShape, RulestringFault> {
    let Some(first) = fields.first() else { return Ok(RangeShape::Square) };
    let (letter, rest) = first.split_at(1);
    let mut named = RangeShape::NAMED.into_iter();
    if let Some((_, shape)) = named.find(|&(name, _)| letter.text.starts_with(name)) {
        return if rest.text.is_empty() { Ok(shape) } else { rest.fault("expected a comma") };
    }
    let mut digits = [Some(rest), fields.get(1).copied()];
    let mut grid = CellGrid::Square;
    if let Some(last) = digits.iter_mut().flatten().next_back() {
        for (suffix, named) in [('H', CellGrid::Hexagonal), ('L', CellGrid::Triangular)] {
            if let Some(text) = last.text.strip_suffix(suffix).filter(|_| grid == CellGrid::Square)
            {
                (last.text, grid) = (text, named);
            }
        }
    }
    let cells = (2 * range as usize + 1).pow(2);
    match (letter.text, digits) {
        ("@", [Some(mask), _]) => {
            let digits = mask.hex_digits_of(&[cells / 4], "at this range, @ takes")?;
            let bits = |digit: u8| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8);
            let mut weights: Vec<_> = digits.into_iter().flat_map(bits).collect();
            weights.insert(cells / 2, 0);
            Ok(RangeShape::Custom(WeightTable { weights, state_weights: None, grid }.into()))
        }
        ("W", [Some(places), by_state]) => {
            let digits = places.hex_digits_of(&[cells, 2 * cells], "at this range, W takes")?;
            let weight = |digits: &[u8]| {
                let size = digits[1..].iter().fold(digits[0] & 7, |high, low| high << 4 | low);
                if digits[0] < 8 { size as i8 } else { -(size as i8) }
            };
            let weights = digits.chunks(digits.len() / cells).map(weight).collect();
            let by_state = by_state.map(|field| {
                field.hex_digits_of(&[states.into()], "the weights of the states take")
            });
            let is_usual = |weights: &[u8]| {
                weights.iter().enumerate().all(|(state, &weight)| weight == u8::from(state == 1))
            };
            let state_weights = by_state.transpose()?.filter(|weights| !is_usual(weights));
            Ok(RangeShape::Weighted(WeightTable { weights, state_weights, grid }.into()))
        }
        _ => {
            let names = RangeShape::NAMED.map(|(name, _)| name.to_string()).join(" ");
            letter.fault(format!("a neighborhood is one of {names} @ W"))
        }
    }
}

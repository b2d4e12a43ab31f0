//! Larger than Life: rules that count the live cells within a range.

use std::fmt;
use std::ops::RangeInclusive;

/// Golly's limit.
const MAX_RANGE: u32 = 500;

/// Which cells within the range are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `NM`: all of them.
    Square,
    /// `NN`: those with `|dx| + |dy| <= range`.
    Diamond,
    /// `NC`: those with `dx² + dy² <= range² + range`.
    Circle,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LargerThanLife {
    pub range: u32,
    /// At least 2. With more, cells age as they do under a Generations rule.
    pub states: u16,
    /// Whether a cell counts itself.
    pub counts_center: bool,
    pub survival: RangeInclusive<u32>,
    pub birth: RangeInclusive<u32>,
    pub shape: Shape,
}

impl LargerThanLife {
    /// Reads `R5,C0,M1,S34..58,B34..45,NM`, or the same as Evans writes it: `5,34,45,34,58`.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let rule = Self::from_fields(&text.to_ascii_uppercase())
            .ok_or("write a Larger than Life rule as R5,C0,M1,S34..58,B34..45,NM")?;
        if !(1..=MAX_RANGE).contains(&rule.range) {
            return Err(format!("the range is from 1 to {MAX_RANGE}"));
        } else if rule.states > 256 {
            return Err("the number of states is at most 256".into());
        }
        let most = (2 * rule.range + 1).pow(2);
        if [&rule.survival, &rule.birth].iter().any(|span| span.is_empty() || *span.end() > most) {
            return Err(format!("each span goes from low to high, and no higher than {most}"));
        }
        Ok(rule)
    }

    fn from_fields(text: &str) -> Option<Self> {
        let fields: Vec<&str> = text.split(',').collect();
        let numbers: Option<Vec<u32>> = fields.iter().map(|field| field.parse().ok()).collect();
        if let Some(&[range, b_low, b_high, s_low, s_high]) = numbers.as_deref() {
            return Self::from_fields(&format!(
                "R{range},C0,M1,S{s_low}..{s_high},B{b_low}..{b_high}"
            ));
        }
        let field = |letter: char| fields.iter().find_map(|field| field.strip_prefix(letter));
        let span = |letter: char| {
            let text = field(letter)?;
            let (low, high) =
                text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
            Some(low.parse().ok()?..=high.parse().ok()?)
        };
        if "RCMSBN".chars().filter_map(field).count() != fields.len() {
            return None;
        }
        Some(Self {
            range: field('R')?.parse().ok()?,
            states: field('C')?.parse::<u16>().ok()?.max(2),
            counts_center: ["0", "1"].iter().position(|&m| m == field('M').unwrap_or("0"))? == 1,
            survival: span('S')?,
            birth: span('B')?,
            shape: match field('N') {
                None | Some("M") => Shape::Square,
                Some("N") => Shape::Diamond,
                Some("C") => Shape::Circle,
                Some(_) => return None,
            },
        })
    }
}

impl fmt::Display for LargerThanLife {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, survival, birth, .. } = self;
        let states = if self.states == 2 { 0 } else { self.states };
        let center = u8::from(self.counts_center);
        let [survival, birth] = [survival, birth].map(|s| format!("{}..{}", s.start(), s.end()));
        let shape = match self.shape {
            Shape::Square => 'M',
            Shape::Diamond => 'N',
            Shape::Circle => 'C',
        };
        write!(formatter, "R{range},C{states},M{center},S{survival},B{birth},N{shape}")
    }
}

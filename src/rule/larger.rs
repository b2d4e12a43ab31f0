//! Larger than Life: rules that count the live cells within a range.

use std::fmt;
use std::ops::RangeInclusive;

/// Golly's limit.
const MAX_RANGE: u32 = 500;
/// Ends the rulestring of a rule that [`LargerThanLife::is_literal`].
pub(super) const LITERAL: &str = ",literal";

/// Which cells within the range are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeShape {
    /// `NM`: all of them.
    Square,
    /// `NN`: those with `|dx| + |dy| <= range`.
    Diamond,
    /// `NC`: those with `dx² + dy² <= range² + range`.
    Circle,
}

/// A rule whose births and survivals depend on how many cells within a range are alive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LargerThanLife {
    pub range: u32,
    /// At least 2. With more, cells age as they do under a Generations rule.
    pub states: u16,
    /// Whether a cell counts itself.
    pub counts_center: bool,
    pub survival: RangeInclusive<u32>,
    pub birth: RangeInclusive<u32>,
    pub shape: RangeShape,
    /// Whether birth on 0 neighbors fills the board, as in Golly 3.3, where it would otherwise
    /// invert the background. Only a two-state rule with such a birth has the choice.
    pub is_literal: bool,
}

/// One generation's step under a Larger than Life rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LargerPhase {
    pub rule: LargerThanLife,
    /// Whether a cell lives exactly when its count is outside the rule's span.
    pub is_negated: bool,
}

impl LargerThanLife {
    /// How many cells are counted on each side of the middle column, `dy` rows from the center.
    pub fn half_width(&self, dy: u32) -> u32 {
        match self.shape {
            RangeShape::Square => self.range,
            RangeShape::Diamond => self.range - dy,
            RangeShape::Circle => (self.range * self.range + self.range - dy * dy).isqrt(),
        }
    }

    /// The count of a live cell whose neighbors are all alive.
    pub fn max_count(&self) -> u32 {
        let width = |y: u32| 2 * self.half_width(y.abs_diff(self.range)) + 1;
        let cells: u32 = (0..=2 * self.range).map(width).sum();
        cells - u32::from(!self.counts_center)
    }

    /// Whether the board stores only the cells that differ from a background that comes alive.
    pub fn inverts_background(&self) -> bool {
        self.birth.contains(&0) && self.states == 2 && !self.is_literal
    }

    /// Whether the background is alive in odd generations only.
    pub fn alternates(&self) -> bool {
        self.inverts_background() && !self.survival.contains(&self.max_count())
    }

    /// The step from an even generation, and from an odd one. Both are the rule itself, unless
    /// it inverts the background.
    pub fn phases(&self) -> [LargerPhase; 2] {
        let phase = |rule: &Self, is_negated| LargerPhase { rule: rule.clone(), is_negated };
        if !self.inverts_background() {
            return [phase(self, false), phase(self, false)];
        }
        // Against a live background, the stored cells are the dead ones.
        let max = self.max_count();
        let reversed = |span: &RangeInclusive<u32>| match max.checked_sub(*span.start()) {
            Some(high) => max.saturating_sub(*span.end())..=high,
            None => max + 1..=max + 1,
        };
        let (birth, survival) = (reversed(&self.survival), reversed(&self.birth));
        let inverted = Self { birth, survival, ..*self };
        match self.alternates() {
            true => [phase(self, true), phase(&inverted, false)],
            false => [phase(&inverted, true), phase(&inverted, true)],
        }
    }

    /// Why Golly refuses the rule, if it does.
    pub fn refusal_by_golly(&self) -> Option<String> {
        let max = self.max_count();
        Some(if *self.survival.end().max(self.birth.end()) > max {
            format!("no count can be higher than {max}")
        } else if self.is_literal {
            format!("only foxlife knows \"{LITERAL}\"")
        } else if self.birth.contains(&0) && self.states > 2 {
            "from version 4 on, B0 needs two states".into()
        } else if self.counts_center && self.survival.contains(&0) {
            "from version 4 on, S starts at 1 or more under M1".into()
        } else {
            return None;
        })
    }

    /// Reads `R5,C0,M1,S34..58,B34..45,NM`, or the same as Evans writes it: `5,34,45,34,58`.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase();
        let fields = text.strip_suffix(LITERAL);
        let mut rule = Self::from_fields(&fields.unwrap_or(&text).to_ascii_uppercase())
            .ok_or("write a Larger than Life rule as R5,C0,M1,S34..58,B34..45,NM")?;
        if !(1..=MAX_RANGE).contains(&rule.range) {
            return Err(format!("the range is from 1 to {MAX_RANGE}"));
        } else if rule.states > 256 {
            return Err("the number of states is at most 256".into());
        }
        let area = (2 * rule.range + 1).pow(2);
        if [&rule.survival, &rule.birth].iter().any(|span| span.is_empty() || *span.end() > area) {
            return Err(format!("each span goes from low to high, and no higher than {area}"));
        }
        rule.is_literal = fields.is_some() && rule.inverts_background();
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
                None | Some("M") => RangeShape::Square,
                Some("N") => RangeShape::Diamond,
                Some("C") => RangeShape::Circle,
                Some(_) => return None,
            },
            is_literal: false,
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
            RangeShape::Square => 'M',
            RangeShape::Diamond => 'N',
            RangeShape::Circle => 'C',
        };
        let literal = if self.is_literal { LITERAL } else { "" };
        write!(formatter, "R{range},C{states},M{center},S{survival},B{birth},N{shape}{literal}")
    }
}

//! The canonical spelling of a rule.
//!
//! A rule that Golly 3.3 can run is spelled as there: `R5,C0,M1,S34..58,B34..45,NM`. Any other is
//! spelled as Golly 5 prints HROT: `R2,C3,S2-3,7,B4,NH`.

use std::fmt;

use super::shape::{CellGrid, WeightTable};
use super::{LITERAL, LargerThanLife, RangeShape};

impl fmt::Display for LargerThanLife {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range, survival, birth, shape, .. } = self;
        let states = if self.states == 2 { 0 } else { self.states };
        write!(formatter, "R{range},C{states},")?;
        if let ([survival], [birth], true) = (survival.spans(), birth.spans(), shape.is_classic()) {
            let [survival, birth] =
                [survival, birth].map(|s| format!("{}..{}", s.start(), s.end()));
            write!(formatter, "M{},S{survival},B{birth},N{shape}", u8::from(self.counts_center))?;
        } else if *shape == RangeShape::Square {
            write!(formatter, "S{survival},B{birth}")?;
        } else {
            write!(formatter, "S{survival},B{birth},N{shape}")?;
        }
        formatter.write_str(if self.is_literal { LITERAL } else { "" })
    }
}

/// What follows the `N`.
impl fmt::Display for RangeShape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = match self {
            Self::Custom(table) => write_mask(formatter, table).map(|()| table)?,
            Self::Weighted(table) => write_weights(formatter, table).map(|()| table)?,
            _ => {
                let mut names = Self::NAMED.into_iter().filter(|(_, shape)| shape == self);
                return names.try_for_each(|(letter, _)| write!(formatter, "{letter}"));
            }
        };
        formatter.write_str(match table.grid {
            CellGrid::Square => "",
            CellGrid::Hexagonal => "H",
            CellGrid::Triangular => "L",
        })
    }
}

fn write_mask(formatter: &mut fmt::Formatter<'_>, table: &WeightTable) -> fmt::Result {
    let middle = table.weights.len() / 2;
    formatter.write_str("@")?;
    for bits in table.weights[..middle].chunks(4).chain(table.weights[middle + 1..].chunks(4)) {
        write!(formatter, "{:X}", bits.iter().fold(0, |digit, bit| 2 * digit + bit))?;
    }
    Ok(())
}

fn write_weights(formatter: &mut fmt::Formatter<'_>, table: &WeightTable) -> fmt::Result {
    let is_narrow = table.weights.iter().all(|weight| weight.unsigned_abs() < 8);
    let (digits, minus) = if is_narrow { (1, 0x8) } else { (2, 0x80) };
    formatter.write_str("W")?;
    for &weight in &table.weights {
        let code = weight.unsigned_abs() | if weight < 0 { minus } else { 0 };
        write!(formatter, "{code:0digits$X}")?;
    }
    if let Some(weights) = &table.state_weights {
        formatter.write_str(",")?;
        weights.iter().try_for_each(|weight| write!(formatter, "{weight:X}"))?;
    }
    Ok(())
}

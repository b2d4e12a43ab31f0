//! Larger than Life: rules that count the live cells within a range.

use std::ops::RangeInclusive;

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

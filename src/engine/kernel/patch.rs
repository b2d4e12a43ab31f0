//! The rectangle of byte cells that a kernel steps.

/// A rectangle to step. Its source has a margin of [`ByteRule::reach`] cells all round.
///
/// ```text
/// source -> m m m m m m . .    m  the margin
///           m c c c c m . .    c  the rectangle, `width` by `height`
///           m c c c c m . .    .  ignored
///           m m m m m m . .
///           |-------------|    `source_stride`
/// ```
pub struct Patch<'a> {
    pub width: usize,
    pub height: usize,
    /// Starts at the top left of the margin. Every cell is in a state of the rule.
    pub source: &'a [u8],
    /// From one row of `source` to the next.
    pub source_stride: usize,
    /// Starts at the top left of the rectangle itself.
    pub target: &'a mut [u8],
    pub target_stride: usize,
    /// Those of the rectangle's top left cell. The rectangle lies wholly on the board.
    pub corner: crate::rule::graph::Circumstances,
}

impl Patch<'_> {
    /// A kernel that reads whole vectors has to copy a source with fewer bytes than this to spare
    /// at its end.
    pub const SLACK: usize = 32;
}

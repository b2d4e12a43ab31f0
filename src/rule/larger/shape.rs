//! The neighborhoods of HROT, as a weight for each cell within a range r.

use std::sync::Arc;

/// Which cells are counted. Unless a shape says otherwise, each has weight 1, and the cell itself
/// is not among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RangeShape {
    /// All of them.
    Square,
    /// `|dx| + |dy| <= r`.
    Diamond,
    /// `dx² + dy² <= r² + r`.
    Circle,
    /// `dx² + dy² <= r²`.
    Euclidean,
    /// `dx + dy` is odd.
    Checkerboard,
    /// `dx + dy` is even.
    AlignedCheckerboard,
    /// The cell's row and column.
    Cross,
    /// Its diagonals.
    Saltire,
    /// Its row, column and diagonals.
    Star,
    /// The rows and columns next to its own.
    Hash,
    /// `|dx - dy| <= r`.
    Hexagon,
    /// The six spokes of that hexagon.
    Asterisk,
    /// Three of them: north, west and south-east.
    Tripod,
    /// The triangles within r steps from corner to corner. They reach 2r cells along a row.
    Triangle,
    /// Weights of `(r + 1 - |dx|) × (r + 1 - |dy|)`, the cell's own included.
    Gaussian,
    /// Any cells but the middle one: the weights are 0 or 1.
    Custom(Arc<WeightTable>),
    Weighted(Arc<WeightTable>),
}

/// The weights that a rulestring spells out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WeightTable {
    /// One for each cell of the square, in reading order.
    pub weights: Vec<i8>,
    /// One for each state, unless only state 1 is counted.
    pub state_weights: Option<Vec<u8>>,
    pub grid: CellGrid,
}

/// The grid that a rule, or its [`WeightTable`], is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellGrid {
    Square,
    /// It runs as [`CellGrid::Square`] does. Golly draws it differently.
    Hexagonal,
    /// A cell whose x + y is odd takes the weights upside down.
    Triangular,
}

impl RangeShape {
    /// The shapes that one character names, each with that character.
    pub const NAMED: [(char, Self); 15] = [
        ('M', Self::Square),
        ('N', Self::Diamond),
        ('C', Self::Circle),
        ('2', Self::Euclidean),
        ('B', Self::Checkerboard),
        ('D', Self::AlignedCheckerboard),
        ('+', Self::Cross),
        ('X', Self::Saltire),
        ('*', Self::Star),
        ('#', Self::Hash),
        ('H', Self::Hexagon),
        ('A', Self::Asterisk),
        ('3', Self::Tripod),
        ('L', Self::Triangle),
        ('G', Self::Gaussian),
    ];

    /// Whether Larger than Life had the shape before HROT, as in Golly 3.3.
    pub fn is_classic(&self) -> bool {
        matches!(self, Self::Square | Self::Diamond | Self::Circle)
    }

    /// Whether cells have other weights than 0 and 1.
    pub fn has_weights(&self) -> bool {
        matches!(self, Self::Gaussian | Self::Weighted(_))
    }

    /// Whether a cell whose x + y is odd takes the shape upside down.
    pub fn is_triangular(&self) -> bool {
        match self {
            Self::Custom(table) | Self::Weighted(table) => table.grid == CellGrid::Triangular,
            _ => *self == Self::Triangle,
        }
    }

    /// Golly's limit on the range.
    pub(super) fn max_range(&self) -> u32 {
        match self {
            Self::Gaussian => 50,
            Self::Triangle => 250,
            _ => 500,
        }
    }

    pub(super) fn reach(&self, range: u32) -> u32 {
        if *self == Self::Triangle { 2 * range } else { range }
    }

    /// The weight of the cell at any offset.
    #[inline]
    pub(super) fn weight(&self, range: i64, dx: i64, dy: i64) -> i32 {
        let (across, down) = (dx.abs(), dy.abs());
        if down > range || across > range && !matches!(self, Self::Triangle) {
            return 0;
        }
        let is_neighbor = match self {
            Self::Square => true,
            Self::Diamond => across + down <= range,
            Self::Circle => dx * dx + dy * dy <= range * range + range,
            Self::Euclidean => dx * dx + dy * dy <= range * range,
            Self::Checkerboard => (dx + dy) & 1 == 1,
            Self::AlignedCheckerboard => (dx + dy) & 1 == 0,
            Self::Cross => dx == 0 || dy == 0,
            Self::Saltire => across == down,
            Self::Star => dx == 0 || dy == 0 || across == down,
            Self::Hash => across == 1 || down == 1,
            Self::Hexagon => (dx - dy).abs() <= range,
            Self::Asterisk => dx == 0 || dy == 0 || dx == dy,
            Self::Tripod => dx.max(dy) == 0 && dx * dy == 0 || dx == dy && dx > 0,
            Self::Triangle => across + down <= 2 * range + i64::from(dy < 0),
            Self::Gaussian => return ((range + 1 - across) * (range + 1 - down)) as i32,
            Self::Custom(table) | Self::Weighted(table) => {
                return table.weights[((dy + range) * (2 * range + 1) + dx + range) as usize]
                    .into();
            }
        };
        (is_neighbor && (dx, dy) != (0, 0)).into()
    }

    /// The sum of the weights above 0.
    pub(super) fn positive_total(&self, range: u32) -> u32 {
        let in_disk = |squared: u32| {
            let width = |y: u32| 2 * (squared - y.abs_diff(range).pow(2)).isqrt() + 1;
            (0..=2 * range).map(width).sum::<u32>() - 1
        };
        let triangular = range * (range + 1) / 2;
        match self {
            Self::Square => 8 * triangular,
            Self::Diamond | Self::Checkerboard | Self::AlignedCheckerboard => 4 * triangular,
            Self::Circle => in_disk(range * range + range),
            Self::Euclidean => in_disk(range * range),
            Self::Cross | Self::Saltire => 4 * range,
            Self::Star | Self::Hash => 8 * range,
            Self::Hexagon => 6 * triangular,
            Self::Asterisk => 6 * range,
            Self::Tripod => 3 * range,
            Self::Triangle => 12 * triangular,
            Self::Gaussian => (range + 1).pow(4),
            Self::Custom(table) | Self::Weighted(table) => table.total_with_sign(1),
        }
    }

    /// The size of the sum of the weights below 0.
    pub(super) fn negative_total(&self) -> u32 {
        match self {
            Self::Weighted(table) => table.total_with_sign(-1),
            _ => 0,
        }
    }
}

impl WeightTable {
    fn total_with_sign(&self, sign: i8) -> u32 {
        let weights = self.weights.iter().filter(|weight| weight.signum() == sign);
        weights.map(|weight| u32::from(weight.unsigned_abs())).sum()
    }
}

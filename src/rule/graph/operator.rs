//! The arithmetic of an expression graph. Where Rhai gives a value, it is the same one. Where Rhai
//! gives an error, the value is some fixed one. All of it is exact on every machine.

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// The float nearest to an integer.
    ToFloat,
    /// A float without its fraction, as an integer. It saturates, and gives 0 for NaN.
    ToInt,
    FloatAbs,
    FloatFloor,
    FloatCeil,
    /// Halves go away from zero.
    FloatRound,
    FloatSqrt,
}

/// An operation on two values. A comparison gives 0 or 1, and integers wrap at 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    /// Rounds toward zero. Dividing by 0 gives 0.
    Divide,
    /// Has the sign of the dividend. The remainder by 0 is 0.
    Remainder,
    Min,
    Max,
    And,
    Or,
    Xor,
    /// The count of bits is clamped to 0..=63, here and in `ShiftRight`.
    ShiftLeft,
    /// Keeps the sign.
    ShiftRight,
    Equal,
    Less,
    /// The product divided by 2^32 and rounded down, which turns a draw into a number below a limit.
    Scale,
    FloatAdd,
    FloatSubtract,
    FloatMultiply,
    FloatDivide,
    FloatRemainder,
    FloatMin,
    FloatMax,
    /// The exact comparison, false for NaN. Rhai's own, which allows an epsilon, is built from it.
    FloatLess,
    FloatEqual,
}

/// The float that a value stands for.
#[inline(always)]
pub(super) fn float(value: i64) -> f64 {
    f64::from_bits(value as u64)
}

/// The value that stands for a float. Every NaN has the same one, since processors differ in theirs.
#[inline(always)]
pub(super) fn bits(float: f64) -> i64 {
    (if float.is_nan() { f64::NAN } else { float }).to_bits() as i64
}

impl UnaryOp {
    #[inline(always)]
    pub fn apply(self, a: i64) -> i64 {
        match self {
            Self::ToFloat => bits(a as f64),
            Self::ToInt => float(a) as i64,
            Self::FloatAbs => bits(float(a).abs()),
            Self::FloatFloor => bits(float(a).floor()),
            Self::FloatCeil => bits(float(a).ceil()),
            Self::FloatRound => bits(float(a).round()),
            Self::FloatSqrt => bits(float(a).sqrt()),
        }
    }
}

impl BinaryOp {
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        let (x, y) = (float(a), float(b));
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.checked_div(b).unwrap_or(0),
            Self::Remainder => a.checked_rem(b).unwrap_or(0),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => a << b.clamp(0, 63),
            Self::ShiftRight => a >> b.clamp(0, 63),
            Self::Equal => (a == b).into(),
            Self::Less => (a < b).into(),
            Self::Scale => ((i128::from(a) * i128::from(b)) >> 32) as i64,
            Self::FloatAdd => bits(x + y),
            Self::FloatSubtract => bits(x - y),
            Self::FloatMultiply => bits(x * y),
            Self::FloatDivide => bits(x / y),
            Self::FloatRemainder => bits(x % y),
            Self::FloatMin => bits(if x <= y { x } else { y }),
            Self::FloatMax => bits(if x >= y { x } else { y }),
            Self::FloatLess => (x < y).into(),
            Self::FloatEqual => (x == y).into(),
        }
    }
}

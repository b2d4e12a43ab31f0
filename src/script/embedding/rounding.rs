//! What `round(x, places)` has in common between the interpreter and a compiled rule.

/// A float of at least this size has no fraction to round.
pub const WHOLE_FLOATS_FROM: f64 = (1u64 << 52) as f64;

/// The float that is nearest to a power of ten, up to the largest that there is.
pub fn power_of_ten(exponent: u64) -> f64 {
    format!("1e{}", exponent.min(f64::MAX_10_EXP as u64)).parse().unwrap_or(f64::MAX)
}

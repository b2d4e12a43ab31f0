//! Reads counts as people type them: `1000`, `1_000`, `1,000`, `1e6` and `2^40`.

use num_integer::Integer;

use super::Count;
use crate::sys::excerpt;

/// The most digits in a count. Longer numbers take noticeable time just to read and print.
const MAX_DIGITS: u32 = 100_000;
const USAGE: &str = "write a whole number such as 1000, 1,000, 1e6 or 2^40";
const TOO_LONG: &str = "it has more than 100,000 digits";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{}\" is not a count: {cause}", excerpt(.text))]
pub struct CountError {
    text: String,
    cause: &'static str,
}

pub fn parse_count(text: &str) -> Result<Count, CountError> {
    let text = text.trim();
    let parsed = match text.split_once('^') {
        _ if text.starts_with('-') => Err("it is negative"),
        Some((base, exponent)) => power(base.trim(), exponent.trim()),
        None => decimal(text.strip_prefix('+').unwrap_or(text)),
    };
    parsed.and_then(within_limit).map_err(|cause| CountError { text: text.into(), cause })
}

/// A count that is taken must also be taken when it is written out in full.
fn within_limit(count: Count) -> Result<Count, &'static str> {
    let is_long = count.bits() > 3 * u64::from(MAX_DIGITS);
    if is_long && count >= Count::from(10u8).pow(MAX_DIGITS) { Err(TOO_LONG) } else { Ok(count) }
}

/// The digits of a whole number. Commas must group by threes, since `1,5` may mean one and a half.
fn digits(text: &str) -> Result<String, &'static str> {
    let is_grouped = match text.split_once(',') {
        Some((first, rest)) => first.len() <= 3 && rest.split(',').all(|group| group.len() == 3),
        None => true,
    };
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    if !is_grouped || !text.split([',', '_']).all(is_digits) {
        return Err(USAGE);
    }
    Ok(text.replace([',', '_'], ""))
}

fn number(digits: &str) -> Result<Count, &'static str> {
    if digits.len() > MAX_DIGITS as usize { Err(TOO_LONG) } else { digits.parse().or(Err(USAGE)) }
}

fn exponent(text: &str) -> Result<u32, &'static str> {
    digits(text)?.parse().or(Err(TOO_LONG))
}

fn power(base: &str, times: &str) -> Result<Count, &'static str> {
    let (base, times) = (number(&digits(base)?)?, exponent(times)?);
    let bits = base.bits().saturating_sub(1) * u64::from(times);
    if bits * 3 > u64::from(MAX_DIGITS) * 10 { Err(TOO_LONG) } else { Ok(base.pow(times)) }
}

fn decimal(text: &str) -> Result<Count, &'static str> {
    let (mantissa, scale) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = match mantissa.split_once('.') {
        // Half the world writes a thousand like this, so it is not taken for 1.
        Some((_, "000")) if mantissa == text => return Err(USAGE),
        Some((whole, fraction)) => (digits(whole)?, digits(fraction)?),
        None => (digits(mantissa)?, String::new()),
    };
    let scale = match scale.strip_prefix('-') {
        Some(down) => -i64::from(exponent(down)?),
        None => exponent(scale.strip_prefix('+').unwrap_or(scale))?.into(),
    } - fraction.len() as i64;
    if scale.unsigned_abs() > MAX_DIGITS.into() {
        return Err(TOO_LONG);
    }
    let value = number(&(whole + fraction.as_str()))?;
    let factor = Count::from(10u8).pow(scale.unsigned_abs() as u32);
    match scale {
        0.. => Ok(value * factor),
        _ if value.is_multiple_of(&factor) => Ok(value / factor),
        _ => Err("it is not a whole number"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly_in_every_spelling() {
        for text in ["1000", " 1_000 ", "1,000", "1e3", "1E+3", "0.1e4", "10^3", "10000e-1"] {
            assert_eq!(parse_count(text), Ok(1000u32.into()), "{text}");
        }
        assert_eq!(parse_count("2^100"), Ok(Count::from(1u128 << 100)));
        assert_eq!(parse_count("1e30"), Ok(Count::from(10u128.pow(30))));
    }

    #[test]
    fn negative_fractional_and_absurd_counts_are_refused() {
        for text in ["", "-1", "1.5", "1,5", "1.000", "1e-1", "2^-1", "1e999999999", "9^99999999"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
        assert!(parse_count("9e99999").is_ok() && parse_count("10e99999").is_err());
    }
}

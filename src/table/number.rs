//! Reads numbers as spreadsheets write them in different countries.

use super::TableValue;

/// What may stand between groups of three digits, whatever the decimal mark is.
const GROUP_MARKS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// What stands before a fraction. The other of the two may separate thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

/// `None` if the text is no number. Digits after a leading zero, as in `007`, are a name.
pub fn parse_number(text: &str, mark: DecimalMark) -> Option<TableValue> {
    let (decimal, thousands) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let sign = if text.starts_with(['-', '−']) { "-" } else { "" };
    if matches!(unsigned, "inf" | "NaN" | "nan") {
        return format!("{sign}{unsigned}").parse().ok().map(TableValue::Float);
    }
    let (whole, rest) =
        unsigned.split_at(unsigned.find([decimal, 'e', 'E']).unwrap_or(unsigned.len()));
    let groups: Vec<_> = whole.split(|c| c == thousands || GROUP_MARKS.contains(&c)).collect();
    let is_grouped_well = groups.len() == 1
        || (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let digits = groups.concat();
    let has_leading_zero = digits.len() > 1 && digits.starts_with('0');
    if !is_grouped_well || has_leading_zero || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    } else if rest.is_empty() {
        // Converting a great many digits takes quadratic time.
        let is_short = digits.len() <= 1000;
        return is_short.then(|| format!("{sign}{digits}").parse().ok())?.map(TableValue::Integer);
    }
    let plain = format!("{sign}{digits}{}", rest.replace(decimal, "."));
    plain.parse().ok().filter(|number: &f64| number.is_finite()).map(TableValue::Float)
}

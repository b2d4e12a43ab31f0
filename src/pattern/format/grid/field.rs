//! What one field of a grid can mean.

use crate::pattern::format::picture::is_alive;
use crate::sys::excerpt;

/// A number as programs and spreadsheets write it, with a decimal point or comma, or a truth value.
#[inline]
pub fn number(field: &str) -> Option<f64> {
    match *field.as_bytes() {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        [b'0'..=b'9' | b'-' | b'+' | b'.', ..] => {
            field.parse().ok().or_else(|| field.replacen(',', ".", 1).parse().ok())
        }
        _ => truth(field).map(f64::from),
    }
}

/// Spreadsheets write these in the user's language.
fn truth(field: &str) -> Option<bool> {
    const TRUE: [&str; 7] = ["true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"];
    const FALSE: [&str; 5] = ["false", "falsch", "faux", "falso", "onwaar"];
    let is_among = |words: &[&str]| words.iter().any(|word| field.eq_ignore_ascii_case(word));
    if is_among(&FALSE) { Some(false) } else { is_among(&TRUE).then_some(true) }
}

/// The state that a symbol such as `X` or `.` is drawn for.
pub fn symbol(field: &str) -> Option<u8> {
    let mut characters = field.chars();
    match (characters.next()?, characters.next()) {
        ('.' | '-' | '_', None) => Some(0),
        (mark, None) if is_alive(mark) => Some(1),
        _ => None,
    }
}

/// Whether a field is text, such as a column's name, and can be no cell.
pub fn is_word(field: &str) -> bool {
    !field.is_empty() && number(field).is_none() && symbol(field).is_none()
}

/// Whether a field marks what a printer has left out, or a value that is missing.
pub fn is_gap(field: &str) -> bool {
    is_ellipsis(field) || is_missing(field)
}

fn is_ellipsis(field: &str) -> bool {
    field.starts_with("..") || field.starts_with(['…', '⋮'])
}

fn is_missing(field: &str) -> bool {
    ["nan", "na", "n/a", "#n/a", "none", "null"].iter().any(|word| field.eq_ignore_ascii_case(word))
}

/// Why a field cannot be `wanted`, which is "a state" or "a coordinate".
pub fn refusal(field: &str, wanted: &str) -> String {
    if is_ellipsis(field) {
        "the array was cut short here when it was printed. Save it with np.save or to_csv, or \
         print it after np.set_printoptions(threshold=sys.maxsize)"
            .into()
    } else if field.is_empty() {
        format!("{wanted} is missing here")
    } else if is_missing(field) {
        format!("\"{field}\" is a missing value, not {wanted}")
    } else {
        format!("\"{}\" is not {wanted}, which is a whole number", excerpt(field))
    }
}

/// A field without the blanks and quotes around it.
#[inline]
pub fn bare(field: &str) -> &str {
    match field.as_bytes() {
        [b'0'..=b'9'] => field,
        _ => field.trim_ascii().trim_matches(['"', '\'']).trim_ascii(),
    }
}

/// Each character as a field of its own.
pub fn characters(row: &str) -> impl Iterator<Item = &str> {
    row.split_inclusive(|_| true).map(str::trim_ascii)
}

/// The empty text just after `text`, for an error to point at.
pub fn end_of(text: &str) -> &str {
    &text[text.len()..]
}

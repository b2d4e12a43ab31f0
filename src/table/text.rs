//! Keeps text from being taken for a formula, a number or a date.
//!
//! Quotes do not stop a spreadsheet from doing that, but a leading apostrophe does. Reading removes
//! just those apostrophes that writing would have added.

const MONTHS: &str =
    "january february march april may june july august september october november december";

/// The text as a field.
pub fn escape(text: &str) -> String {
    if needs_apostrophe(text) { format!("'{text}") } else { text.into() }
}

/// The text of a field to which [`escape`] has added an apostrophe.
pub fn unescape(field: &str) -> Option<&str> {
    field.strip_prefix('\'').filter(|text| needs_apostrophe(text))
}

fn needs_apostrophe(text: &str) -> bool {
    let text = text.trim_start_matches('\'').to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    text.starts_with(['=', '+', '-', '−', '@', '\u{feff}'])
        || text.starts_with("sep=")
        || text.trim() != text
        || matches!(text.as_str(), "true" | "false" | "inf" | "nan")
        || text.contains(|c: char| c.is_ascii_digit()) && words.all(is_part_of_number_or_date)
}

fn is_part_of_number_or_date(word: &str) -> bool {
    matches!(word, "e" | "am" | "pm")
        || word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word))
}

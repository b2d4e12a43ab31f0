//! Prepares text for messages and for the terminal.

use std::fmt::Display;

use super::path_text::escaped_byte;

/// `text` with its control characters written out, so that it cannot steer a terminal.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => shown.push(' '),
            '\0'..='\x1f' | '\x7f' => shown.extend(['^', char::from(character as u8 ^ 0x40)]),
            _ if let Some(byte) = escaped_byte(character) => shown += &format!("\\x{byte:02x}"),
            _ if steers_terminal(character) => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}

/// As much of `text` as a message has room to quote, made [`visible`].
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => visible(&text[..end]) + "...",
        None => visible(text),
    }
}

/// A count and its noun in the right number, such as `1 frame` or `15 frames`.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Suggests the closest of the `known` names, if one is close.
pub fn did_you_mean<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let closest = nearest_name(name, known, |name| name.to_lowercase().replace('_', ""))?;
    Some(format!("Did you mean {}?", visible(closest)))
}

/// The closest of the `known` names, if one is close. They are compared as `plain` spells them.
pub fn nearest_name<'a>(
    name: &str,
    known: impl Iterator<Item = &'a str>,
    plain: impl Fn(&str) -> String,
) -> Option<&'a str> {
    let wanted = plain(name);
    let scored = known.filter(|other| other.len() <= 2 * name.len() + 2);
    let (distance, closest) =
        scored.map(|other| (strsim::osa_distance(&wanted, &plain(other)), other)).min()?;
    (distance * 3 <= wanted.len()).then_some(closest)
}

/// An integer of any length, as a JSON number.
pub fn exact(integer: &impl Display) -> serde_json::Value {
    integer.to_string().parse().map_or(serde_json::Value::Null, serde_json::Value::Number)
}

/// A value as one line of JSON, without the few control characters that JSON itself lets by.
pub fn visible_json(value: &serde_json::Value) -> String {
    let mut json = String::new();
    for character in value.to_string().chars() {
        match steers_terminal(character) {
            true => json += &format!("\\u{:04x}", u32::from(character)),
            false => json.push(character),
        }
    }
    json
}

/// Control characters, and those that break a line or turn its direction.
fn steers_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_written_out() {
        assert_eq!(visible("é\x1b[2J\x07\u{9b}\u{202e}\n"), "é^[[2J^G\\u{9b}\\u{202e}^J");
    }
}

//! Text as it arrives from files, and as it may be shown.

use std::borrow::Cow;
use std::fmt::Display;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::path_text::escaped_byte;

/// The upper half of the IBM PC's character set.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                     └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// How to read bytes that are not Unicode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodePage {
    Dos,
    Latin1,
}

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

/// Such as `1 frame` or `15 frames`.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// Suggests the closest of the `known` names, if one is close.
pub fn did_you_mean<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let wanted = plain(name);
    let scored = known.filter(|other| other.len() <= 2 * name.len() + 2);
    let (distance, closest) =
        scored.map(|other| (strsim::osa_distance(&wanted, &plain(other)), other)).min()?;
    (distance * 3 <= wanted.len()).then(|| format!("Did you mean {}?", visible(closest)))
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

/// The text of a file in UTF-8, UTF-16 or a code page. Every line of it ends in `\n` alone.
pub fn decode(bytes: &[u8], fallback: CodePage) -> Cow<'_, str> {
    let text = match Encoding::for_bom(bytes).or_else(|| Some((unmarked_utf16(bytes)?, 0))) {
        Some((encoding, mark)) if encoding != UTF_8 => {
            encoding.decode_without_bom_handling(&bytes[mark..]).0
        }
        Some((_, mark)) => String::from_utf8_lossy(&bytes[mark..]),
        None => match (str::from_utf8(bytes), fallback) {
            (Ok(text), CodePage::Dos) if !is_dos_shading(text) => text.into(),
            (Ok(text), CodePage::Latin1) => text.into(),
            (_, CodePage::Dos) => from_cp437(bytes).into(),
            (_, CodePage::Latin1) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
        },
    };
    if text.contains('\r') { with_plain_line_ends(&text).into() } else { text }
}

/// Mostly-ASCII text in UTF-16 has a zero in every second byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = &bytes.as_chunks::<2>().0[..(bytes.len() / 2).min(512)];
    let zeros = |side: usize| pairs.iter().filter(|pair| pair[side] == 0).count();
    match (zeros(0), zeros(1)) {
        (0, high) if high * 4 > pairs.len() => Some(UTF_16LE),
        (high, 0) if high * 4 > pairs.len() => Some(UTF_16BE),
        _ => None,
    }
}

/// A CP437 block followed by a shade, such as `█░`, happens to be valid UTF-8.
fn is_dos_shading(text: &str) -> bool {
    let is_block_and_shade = |c: char| ('\u{6c0}'..='\u{7ff}').contains(&c) && c as u32 & 48 == 48;
    !text.is_ascii() && text.chars().all(|c| c.is_ascii() || is_block_and_shade(c))
}

fn from_cp437(bytes: &[u8]) -> String {
    let characters: Vec<char> = ('\0'..='\x7f').chain(CP437.chars()).collect();
    bytes.iter().map(|&byte| characters[usize::from(byte)]).collect()
}

fn with_plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        // A file that was converted for DOS twice has two returns before each line feed.
        let body = line.strip_suffix('\n').map(|body| body.trim_end_matches('\r'));
        for (index, part) in body.unwrap_or(line).split('\r').enumerate() {
            plain.extend((index > 0).then_some('\n'));
            plain.push_str(part);
        }
        plain.extend(body.map(|_| '\n'));
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_written_out() {
        assert_eq!(visible("é\x1b[2J\x07\u{9b}\u{202e}\n"), "é^[[2J^G\\u{9b}\\u{202e}^J");
    }

    #[test]
    fn every_line_ending_and_encoding_gives_the_same_text() {
        let little: Vec<u8> = "é\r\n\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "\u{feff}é\n\nb".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [&little, &big, &b"\xe9\r\rb"[..], "\u{feff}é\r\r\n\r\r\nb".as_bytes()] {
            assert_eq!(decode(bytes, CodePage::Latin1), "é\n\nb");
        }
        assert_eq!(decode(b"\x82\xdb\xff", CodePage::Dos), "é█\u{a0}");
        assert_eq!(decode(b"\xdb\xb1", CodePage::Dos), "█▒");
    }
}

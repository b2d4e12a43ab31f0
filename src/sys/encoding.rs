//! Turns the bytes of a file into text.

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};

/// The text of a file, with every line ending as `\n`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    normalize_line_ends(encoding.decode(bytes).0)
}

/// Replaces the line endings of DOS and of the classic Mac OS with `\n`.
pub fn normalize_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text;
    }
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
    plain.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_and_encoding_gives_the_same_text() {
        let little: Vec<u8> =
            "\u{feff}é\r\n\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "\u{feff}é\n\nb".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [&little, &big, &b"\xe9\r\rb"[..], "\u{feff}é\r\r\n\r\r\nb".as_bytes()] {
            assert_eq!(decode(bytes), "é\n\nb");
        }
    }
}

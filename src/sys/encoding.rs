//! Turns the bytes of a file into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// chardetng takes its default encoding from a top-level domain. A Western European one keeps a
/// few Latin-1 letters in an English comment from being read as Baltic or Central European.
const WESTERN_DOMAIN: &[u8] = b"fr";
const BLOCK_BYTES: usize = 1024;

/// The text of a file, with every line ending as `\n`. The encoding is the one that a byte order
/// mark names, or else the one that chardetng detects.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    normalize_line_ends(detect_encoding(bytes).decode(bytes).0)
}

/// The likeliest encoding of a file that has no byte order mark.
pub fn detect_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and the megabytes of ASCII in a large pattern would tell it nothing.
    for block in bytes.chunks(BLOCK_BYTES).filter(|block| !block.is_ascii()) {
        detector.feed(block, false);
    }
    detector.feed(&[], true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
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

    #[test]
    fn western_text_reads_the_same_in_windows_1252_wherever_it_lies_in_a_file() {
        let samples = [
            "#O José Muñoz, Søren Ærø, Þórður Hämäläinen",
            "#C 5×5 ±1 ½ 90° ©1999 £5",
            "#C it’s “so” – yes…",
            "print(\"ÄÖÜ äöü ß\"); // café",
            "x\u{a0}=\u{a0}3",
        ];
        for sample in samples {
            for before in (0..2).chain(BLOCK_BYTES - 40..BLOCK_BYTES) {
                let text = format!("{}{sample}\n{}", "\n".repeat(before), "bo$".repeat(1000));
                assert_eq!(decode(text.as_bytes()), text);
                assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(&text).0), text);
            }
        }
    }
}

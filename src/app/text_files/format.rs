//! How a text file is spelled on disk, so that saving changes only what the user changed.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use oem_cp::code_table::{DECODING_TABLE_CP437, ENCODING_TABLE_CP437};
use oem_cp::{decode_string_complete_table, encode_string_checked};

use crate::pattern::{Format, is_dat_in_cp437};
use crate::sys::{detect_encoding, visible};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A file's encoding, byte order mark and line ends. The default is that of a new file.
#[derive(Clone, Debug)]
pub struct TextFormat {
    encoding: TextEncoding,
    has_byte_order_mark: bool,
    /// The commonest line end, which a new line gets.
    line_end: String,
    /// In a file with mixed line ends, the ends of the lines that had each text, in order.
    mixed_ends: HashMap<String, VecDeque<String>>,
}

#[derive(Clone, Copy, Debug)]
enum TextEncoding {
    Standard(&'static Encoding),
    /// What FoxPro wrote under DOS.
    Cp437,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is a binary file, and the editor takes only text")]
pub struct BinaryFile;

/// A character that the file's encoding lacks.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} has \"{}\", which the file's encoding, {encoding}, lacks", visible(&.character.to_string()))]
pub struct Unencodable {
    line: usize,
    character: char,
    encoding: &'static str,
}

impl Default for TextFormat {
    fn default() -> Self {
        Self {
            encoding: TextEncoding::Standard(UTF_8),
            has_byte_order_mark: false,
            line_end: "\n".into(),
            mixed_ends: HashMap::new(),
        }
    }
}

impl TextFormat {
    /// The text of the file at `path`, with every line ending as `\n`, and its format.
    pub fn decode(bytes: &[u8], path: &Path) -> Result<(String, Self), BinaryFile> {
        let marked = Encoding::for_bom(bytes);
        let candidates = match marked {
            Some((encoding, _)) => vec![TextEncoding::Standard(encoding)],
            None if Format::from_path(path) == Some(Format::Dat) && is_dat_in_cp437(bytes) => {
                vec![TextEncoding::Cp437]
            }
            // Windows-1252 has a character for every byte, so it loses nothing of any file.
            None => [detect_encoding(bytes), WINDOWS_1252].map(TextEncoding::Standard).into(),
        };
        let body = &bytes[marked.map_or(0, |(_, length)| length)..];
        let mut readings = candidates.into_iter().map(|encoding| (encoding, encoding.decode(body)));
        let (encoding, raw) = readings
            .find(|(encoding, raw)| encoding.encode(raw).is_some_and(|again| again == body))
            .filter(|(_, raw)| !is_binary(raw))
            .ok_or(BinaryFile)?;

        let (mut text, mut counts) = (String::new(), HashMap::<&str, usize>::new());
        let lines = lines_and_ends(&raw);
        for &(line, end) in &lines {
            text.push_str(line);
            if !end.is_empty() {
                text.push('\n');
                *counts.entry(end).or_default() += 1;
            }
        }
        let mut mixed_ends = HashMap::<String, VecDeque<String>>::new();
        for &(line, end) in lines.iter().filter(|(_, end)| counts.len() > 1 && !end.is_empty()) {
            mixed_ends.entry(line.into()).or_default().push_back(end.into());
        }
        let commonest = counts.into_iter().max_by_key(|&(end, count)| (count, end));
        let line_end = commonest.map_or("\n", |(end, _)| end).into();
        Ok((text, Self { encoding, has_byte_order_mark: marked.is_some(), line_end, mixed_ends }))
    }

    /// The bytes of a file in this format that holds `text`.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, Unencodable> {
        let mut raw = String::from(if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" });
        let mut mixed_ends = self.mixed_ends.clone();
        for line in text.split_inclusive('\n') {
            let body = line.strip_suffix('\n');
            raw.push_str(body.unwrap_or(line));
            if let Some(body) = body {
                let own = mixed_ends.get_mut(body).and_then(VecDeque::pop_front);
                raw.push_str(own.as_ref().unwrap_or(&self.line_end));
            }
        }
        self.encoding.encode(&raw).ok_or_else(|| {
            let is_lacking =
                |&(_, c): &(usize, char)| self.encoding.encode(&c.to_string()).is_none();
            let (at, character) = text.char_indices().find(is_lacking).unwrap_or_default();
            let line = text[..at].matches('\n').count() + 1;
            Unencodable { line, character, encoding: self.encoding.name() }
        })
    }

    /// The same line ends in UTF-8, which has every character.
    pub fn in_utf8(&self) -> Self {
        Self { encoding: TextEncoding::Standard(UTF_8), ..self.clone() }
    }
}

impl TextEncoding {
    fn name(self) -> &'static str {
        match self {
            Self::Standard(encoding) => encoding.name(),
            Self::Cp437 => "CP437",
        }
    }

    fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Standard(encoding) => encoding.decode_without_bom_handling(bytes).0.into(),
            Self::Cp437 => decode_string_complete_table(bytes, &DECODING_TABLE_CP437),
        }
    }

    fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            // encoding_rs reads UTF-16, but does not write it.
            Self::Standard(encoding) if encoding == UTF_16LE => {
                Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
            }
            Self::Standard(encoding) if encoding == UTF_16BE => {
                Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
            }
            Self::Standard(encoding) => {
                let (bytes, _, is_lossy) = encoding.encode(text);
                (!is_lossy).then(|| bytes.into())
            }
            Self::Cp437 => encode_string_checked(text, &ENCODING_TABLE_CP437),
        }
    }
}

/// Text has no NUL, and few control characters besides white space, Esc and the Ctrl+Z of DOS.
fn is_binary(text: &str) -> bool {
    let is_odd = |byte: &u8| matches!(byte, 1..=8 | 14..=25 | 28..=31);
    text.contains('\0') || text.bytes().filter(is_odd).count() > 2 + text.len() / 20
}

/// Each line and what ends it, split as `sys::normalize_line_ends` does. The last may have no end.
fn lines_and_ends(text: &str) -> Vec<(&str, &str)> {
    let mut lines = Vec::new();
    for piece in text.split_inclusive('\n') {
        let body = piece.strip_suffix('\n').map_or(piece, |body| body.trim_end_matches('\r'));
        let mut parts = body.split('\r');
        let last = parts.next_back().unwrap_or_default();
        lines.extend(parts.map(|part| (part, "\r")));
        lines.push((last, &piece[body.len()..]));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(bytes: &[u8], name: &str, from: &str, to: &str) -> Result<Vec<u8>, Unencodable> {
        let (text, format) = TextFormat::decode(bytes, Path::new(name)).unwrap();
        assert!(text.contains(from) && !text.contains(['\r', '\u{feff}']), "{text:?}");
        assert_eq!(format.encode(&text).unwrap(), bytes);
        format.encode(&text.replace(from, to))
    }

    #[test]
    fn an_edit_changes_no_other_byte_of_a_file() {
        let cases: [(&[u8], &[u8]); 9] = [
            (b"a\nb", b"a\nx\ny"),
            (b"a\r\nb\r\n", b"a\r\nx\r\ny\r\n"),
            (b"a\rb\r", b"a\rx\ry\r"),
            (b"a\r\r\nb\x1a", b"a\r\r\nx\r\r\ny\x1a"),
            (b"a\r\na\nb\r\nc\rd\r\n", b"a\r\na\nx\r\ny\r\nc\rd\r\n"),
            (b"\xef\xbb\xbfb", b"\xef\xbb\xbfx\ny"),
            (b"\xff\xfe\xe9\0b\0", b"\xff\xfe\xe9\0x\0\n\0y\0"),
            (b"\xfe\xff\0b\0\r\0\n", b"\xfe\xff\0x\0\r\0\n\0y\0\r\0\n"),
            (b"caf\xe9 b", b"caf\xe9 x\ny"),
        ];
        for (before, after) in cases {
            assert_eq!(edited(before, "a.rhai", "b", "x\ny").unwrap(), after);
        }
    }

    #[test]
    fn a_dat_from_dos_stays_in_cp437_and_a_character_that_it_lacks_is_named() {
        assert_eq!(edited(b"\xdb\r\n\xb1\r\n", "A.DAT", "▒", "█").unwrap(), b"\xdb\r\n\xdb\r\n");
        let error = edited(b"\xdb\r\n\xb1\r\n", "A.DAT", "▒", "猫").unwrap_err();
        assert_eq!(error.to_string(), "line 2 has \"猫\", which the file's encoding, CP437, lacks");
    }

    #[test]
    fn binary_files_and_damaged_unicode_are_refused() {
        let samples: [&[u8]; 4] =
            [b"\x7fELF\x02\0\0", b"\x01\x02\x03\x04\x05", b"\xff\xfea", b"\xef\xbb\xbf\xff"];
        for bytes in samples {
            assert_eq!(TextFormat::decode(bytes, Path::new("a")).unwrap_err(), BinaryFile);
        }
    }
}

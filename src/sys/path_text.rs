//! Spells any path as text, and reads it back exactly.
//!
//! Scripts, sessions and the list of recent files hold paths as strings, but a Unix path is any
//! bytes. A byte that is not UTF-8 is spelled as the private-use character U+10FF00 plus the byte.
//! If a name really holds such a character, its own four bytes are spelled that way.

use std::ffi::OsStr;
use std::path::PathBuf;

const FIRST_ESCAPE: u32 = 0x10_ff00;

/// The text that [`path_from_text`] turns back into this path. An ordinary path is its own text.
pub fn path_to_text(path: impl AsRef<OsStr>) -> String {
    let escape = |byte: &u8| char::from_u32(FIRST_ESCAPE + u32::from(*byte));
    let mut text = String::new();
    for chunk in path.as_ref().as_encoded_bytes().utf8_chunks() {
        for character in chunk.valid().chars() {
            match escaped_byte(character) {
                Some(_) => text.extend(character.to_string().as_bytes().iter().filter_map(escape)),
                None => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().filter_map(escape));
    }
    text
}

/// The path that [`path_to_text`] spelled as `text`.
pub fn path_from_text(text: &str) -> PathBuf {
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        match escaped_byte(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    #[cfg(unix)]
    return <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into();
    #[cfg(windows)]
    return from_wtf8(&bytes);
}

/// A Windows path may hold half of a surrogate pair, which Rust spells in three bytes as if it were
/// a character. That spelling is called WTF-8.
#[cfg(windows)]
fn from_wtf8(mut bytes: &[u8]) -> PathBuf {
    let mut units = Vec::new();
    while let Some(chunk) = bytes.utf8_chunks().next() {
        units.extend(chunk.valid().encode_utf16());
        bytes = match &bytes[chunk.valid().len()..] {
            [0xed, high @ 0xa0..0xc0, low @ 0x80..0xc0, rest @ ..] => {
                units.push(0xd000 | u16::from(high & 0x3f) << 6 | u16::from(low & 0x3f));
                rest
            }
            [_, rest @ ..] => {
                units.push(char::REPLACEMENT_CHARACTER as u16);
                rest
            }
            [] => &[],
        };
    }
    <std::ffi::OsString as std::os::windows::ffi::OsStringExt>::from_wide(&units).into()
}

/// The path that a user typed, in which a first folder of `~` is the home folder.
pub fn expand_home(typed: &str) -> PathBuf {
    let path = path_from_text(typed);
    let from_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    from_home.map(|(rest, home)| home.join(rest)).unwrap_or(path)
}

/// The byte of a path that a character stands for, if it is one of the 128 escapes.
pub(super) fn escaped_byte(character: char) -> Option<u8> {
    let byte = u8::try_from(u32::from(character).checked_sub(FIRST_ESCAPE)?).ok()?;
    (!byte.is_ascii()).then_some(byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(windows)]
    #[test]
    fn half_of_a_surrogate_pair_comes_back() {
        use std::os::windows::ffi::OsStringExt;
        let path = std::ffi::OsString::from_wide(&[0xdc00, 0xe9, 0xd83e, 0xdd8a, 0xd83e]);
        assert_eq!(path_from_text(&path_to_text(&path)), path);
    }

    #[cfg(unix)]
    #[test]
    fn any_bytes_come_back_and_an_ordinary_name_is_its_own_text() {
        use std::os::unix::ffi::OsStrExt;
        let pieces: [&[u8]; 7] = [
            b"",
            b"a/",
            b"\xe9",
            "é".as_bytes(),
            "\u{10ffe9}".as_bytes(),
            b"\xf4\x8f",
            b"\xbf\xa9",
        ];
        for a in pieces {
            for b in pieces {
                for c in pieces {
                    let bytes = [a, b, c].concat();
                    let path = OsStr::from_bytes(&bytes);
                    assert_eq!(path_from_text(&path_to_text(path)).as_os_str(), path);
                }
            }
        }
        assert_eq!(path_to_text("café/\\xe9 ↘.rle"), "café/\\xe9 ↘.rle");
        let shown = crate::sys::visible(&path_to_text(OsStr::from_bytes(b"caf\xe9.rle")));
        assert_eq!(shown, "caf\\xe9.rle");
    }
}

//! The character set of a .DAT: CP437 as FoxPro wrote it under DOS, or Unicode from an editor.

use std::borrow::Cow;

use encoding_rs::Encoding;
use oem_cp::code_table::DECODING_TABLE_CP437;
use oem_cp::decode_string_complete_table;

use crate::sys::{self, normalize_line_ends};

/// The text of a .DAT, in which each character is one cell. No-break spaces become plain ones.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = match is_dat_in_cp437(bytes) {
        false => sys::decode(bytes),
        true => {
            normalize_line_ends(decode_string_complete_table(bytes, &DECODING_TABLE_CP437).into())
        }
    };
    if text.contains('\u{a0}') { text.replace('\u{a0}', " ").into() } else { text }
}

/// Whether a .DAT with these bytes is in CP437, as opposed to Unicode.
pub fn is_dat_in_cp437(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).ok().is_none_or(is_dos_shading)
}

/// Whether valid UTF-8 is so only by accident, as a CP437 block followed by a shade (`█░`) is.
fn is_dos_shading(text: &str) -> bool {
    let is_block_and_shade = |c: char| ('\u{6c0}'..='\u{7ff}').contains(&c) && c as u32 & 48 == 48;
    !text.is_ascii() && text.chars().all(|c| c.is_ascii() || is_block_and_shade(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_has_the_same_cells_in_cp437_and_in_unicode() {
        assert_eq!(decode(b"\x82\xdb\xff\r\n"), "é█ \n");
        assert_eq!(decode("é█\u{a0}\r\n".as_bytes()), "é█ \n");
        assert_eq!(decode(b"\xff\xfe\xe9\0\x88\x25"), "é█");
        assert_eq!(decode(b"\xdb\xb1"), "█▒");
    }
}

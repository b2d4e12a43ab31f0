//! What saving over a file would lose of the way that somebody wrote it, and a copy that keeps it.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::files::open;
use crate::pattern::{self, FileContent, Format, Reader};
use crate::sys::{Folders, decode, fingerprint, read_file_limited, write_atomically};

/// A file larger than this is taken to be generated, with no handwritten text to lose.
const MAX_TYPED_BYTES: u64 = 4 << 20;

/// What a file holds that its pattern does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// A .DAT that foxlife did not write, with characters and a layout of its own.
    Typing,
    /// Text that the reader passed over or warned of, such as a second pattern.
    Text,
}

/// What would be lost if the pattern in a file were read, and saved over it.
pub fn loss_on_saving(path: &Path, reader: &Reader, folders: &Folders) -> Option<Loss> {
    let bytes = path.is_file().then(|| read_file_limited(path, MAX_TYPED_BYTES).ok())??;
    let bytes = FileContent::from_bytes(bytes, path).ok().map(|input| input.bytes);
    let bytes = bytes.filter(|bytes| bytes.len() as u64 <= MAX_TYPED_BYTES)?;
    let format = Format::from_path(path)
        .filter(|format| ![Format::MCell, Format::Picture].contains(format))?;
    // All is lost of a file that cannot be read, or that could not be written again.
    let (mut rewritten, mut was_read_whole) = (Vec::new(), false);
    if let Ok(opened) = open(path, reader, folders) {
        let written = pattern::write(&opened.session.present, format, &mut rewritten);
        was_read_whole = written.is_ok() && opened.warnings.is_empty();
    }
    if bytes.is_empty() || *bytes == *rewritten {
        return None;
    } else if format == Format::Dat {
        return Some(Loss::Typing);
    } else if format.is_cells_only() {
        // Its delimiter, its header, its margins or its type of number would change.
        return Some(Loss::Text);
    }
    (!was_read_whole || !words(&bytes).is_subset(&words(&rewritten))).then_some(Loss::Text)
}

/// The words of a pattern file in lower case, apart from its cells and the headers of its format.
fn words(bytes: &[u8]) -> HashSet<String> {
    const HEADERS: [&str; 7] = ["x =", "x=", "#cxrle", "#life ", "[m2]", "#r ", "#mcell"];
    let text = decode(bytes).to_lowercase();
    let lines = text.lines().map(str::trim_start);
    lines
        .filter(|line| !HEADERS.iter().any(|header| line.starts_with(header)))
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || "!:".contains(c)))
        .map(|word| word.trim_matches(|c: char| "#@\"'(),.;?".contains(c)))
        .filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic))
        .filter(|word| !word.chars().all(|letter| "box".contains(letter)))
        .map(String::from)
        .collect()
}

/// Copies a file to a new one beside it, and gives that: `MINE.BAK` for `MINE.DAT`, as FoxPro did,
/// and `gun.rle.BAK` for `gun.rle`. If other content has the name, a number goes before `.BAK`.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let is_dat = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dat"));
    let stem = if is_dat { path.with_extension("") } else { path.into() };
    let mut copy = stem.with_added_extension("BAK");
    let mut number = 1;
    while copy.symlink_metadata().is_ok() {
        if fingerprint(&copy).is_some_and(|copied| Some(copied) == fingerprint(path)) {
            return Ok(copy);
        }
        number += 1;
        copy = stem.with_added_extension(format!("{number}.BAK"));
    }
    let mut original = File::open(path)?;
    write_atomically(&copy, |out| io::copy(&mut original, out).map(drop))?;
    // A memory stick may refuse, and the copy is whole either way.
    let _ = std::fs::set_permissions(&copy, original.metadata()?.permissions());
    Ok(copy)
}

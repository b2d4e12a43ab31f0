//! Tells what a member is for, so that a pattern is found among its notes and pictures.

use std::path::Path;

use crate::pattern::format::{Format, detect};
use crate::rule::is_rule_file;
use crate::sys::decode;

const SCRIPT_EXTENSIONS: [&str; 4] = ["lua", "py", "pl", "rhai"];
const DOCUMENT_EXTENSIONS: [&str; 11] =
    ["htm", "html", "md", "doc", "docx", "rtf", "pdf", "xml", "zip", "colors", "icons"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MemberKind {
    /// A pattern or a session, by its extension.
    Pattern,
    /// It has no known extension, so it is a pattern if its content says so.
    Unknown,
    /// A `.txt`. Its content is looked at only if there is no other pattern.
    Text,
    /// A grid or a picture, which counts as a pattern only if there is no other.
    Data,
    Rule,
    Script,
    /// A document, or something that an operating system left there.
    Other,
}

impl MemberKind {
    pub fn of(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let path = Path::new(name.strip_suffix(".gz").unwrap_or(&name));
        let file = name.rsplit('/').next().unwrap_or_default();
        let extension = path.extension().and_then(|end| end.to_str()).unwrap_or_default();
        if name.split('/').any(|part| part == "__macosx" || part.starts_with('.')) {
            return Self::Other;
        }
        match Format::from_path(path) {
            _ if is_rule_file(Path::new(file)) => Self::Rule,
            _ if SCRIPT_EXTENSIONS.contains(&extension) => Self::Script,
            _ if file.contains("readme") || DOCUMENT_EXTENSIONS.contains(&extension) => Self::Other,
            _ if extension == "txt" => Self::Text,
            Some(format) if format.is_cells_only() => Self::Data,
            Some(_) => Self::Pattern,
            None if extension == "foxlife" => Self::Pattern,
            None => Self::Unknown,
        }
    }
}

/// Whether the start of a file leaves no doubt that it is a pattern. Any text could be .DAT.
pub(super) fn starts_pattern(head: &[u8]) -> bool {
    let text = decode(head);
    detect::refuse_other_files(&text).is_ok()
        && detect::by_content(&text).is_some_and(|format| format != Format::Dat)
}

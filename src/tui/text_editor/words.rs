//! Finds the words that could finish the one being typed, and the signature of the call that the
//! cursor is in.

use std::collections::BTreeSet;

use super::brackets::open_at;
use super::highlight::{KEYWORDS, Language, is_word_character};
use super::lines::TextLines;
use super::movement::word_around;
use super::position::TextPoint;
use crate::ui_model::VocabularyEntry;

/// What the signatures of a rule's `cell` start with.
pub const CELL_PREFIX: &str = "cell.";
/// The text's own words and functions are gathered this many lines either side of the cursor.
const OWN_WORD_LINES: usize = 500;
/// The call that the cursor is in starts at most this many lines above it.
const MAX_CALL_LINES: usize = 10;

/// The words that start like the one before the cursor, whatever their case, in order.
pub fn candidates(
    lines: &TextLines,
    cursor: TextPoint,
    vocabulary: &[VocabularyEntry],
) -> Vec<VocabularyEntry> {
    let line = lines.line(cursor.line);
    let start = word_around(&line, cursor.byte).start;
    let (before, typed) = (&line[..start], line[start..cursor.byte].to_lowercase());
    let fits = |name: &str| name.to_lowercase().starts_with(&typed);
    let is_code = lines.language() == Language::Rhai;
    let is_member = is_code && is_after_cell(before);
    let is_offered = |entry: &&VocabularyEntry| {
        is_code && entry.signature.starts_with(CELL_PREFIX) == is_member && fits(&entry.name)
    };
    let mut found: Vec<_> = vocabulary.iter().filter(is_offered).cloned().collect();
    // A variable may be called `cell` without being a rule's.
    if !is_member || found.is_empty() {
        let mut words: BTreeSet<String> = BTreeSet::new();
        words.extend(KEYWORDS.into_iter().filter(|_| is_code).map(String::from));
        for index in lines.around(cursor.line, OWN_WORD_LINES) {
            let mut text = lines.line(index);
            if index == cursor.line {
                text.to_mut().replace_range(word_around(&line, cursor.byte), "");
            }
            found.extend(function_defined_in(&text).filter(|entry| fits(&entry.name)));
            let own = text.split(|character| !is_word_character(character));
            let is_name = |word: &&str| word.len() > 1 && !word.starts_with(char::is_numeric);
            words.extend(own.filter(is_name).filter(|word| fits(word)).map(String::from));
        }
        words.retain(|word| fits(word) && found.iter().all(|entry| entry.name != *word));
        let plain = |name: String| VocabularyEntry {
            signature: name.clone(),
            name,
            summary: String::new(),
        };
        found.extend(words.into_iter().map(plain));
    }
    found.sort_by_cached_key(|entry| entry.name.to_lowercase());
    found
}

/// Whether `text` ends with the variable `cell` and a dot.
pub fn is_after_cell(text: &str) -> bool {
    text.strip_suffix(CELL_PREFIX).is_some_and(|rest| !rest.ends_with(is_word_character))
}

/// The innermost known function whose parentheses the cursor is in. Within a block, such as the
/// body of a closure, the calls around the block do not count.
pub fn call_at(
    lines: &TextLines,
    cursor: TextPoint,
    vocabulary: &[VocabularyEntry],
) -> Option<VocabularyEntry> {
    let open = open_at(lines, cursor, cursor.line.saturating_sub(MAX_CALL_LINES));
    let open = open.take_while(|&(_, bracket)| bracket != '{');
    open.filter(|&(_, bracket)| bracket == '(').find_map(|(at, _)| {
        let line = lines.line(at.line);
        let start = word_around(&line, at.byte).start;
        let name = Some(&line[start..at.byte]).filter(|name| !name.is_empty())?;
        let is_member = is_after_cell(&line[..start]);
        let mut forms = vocabulary.iter().filter(|entry| {
            entry.name == name && entry.signature.starts_with(CELL_PREFIX) == is_member
        });
        let Some(mut entry) = forms.next().cloned() else {
            let nearby = lines.around(at.line, OWN_WORD_LINES).filter(|&line| line != at.line);
            let mut own = nearby.filter_map(|line| function_defined_in(&lines.line(line)));
            return own.find(|entry| entry.name == name);
        };
        forms.for_each(|other| entry.signature += &format!(" or {}", other.signature));
        Some(entry)
    })
}

fn function_defined_in(line: &str) -> Option<VocabularyEntry> {
    let rest = line.trim_start().trim_start_matches("private ").strip_prefix("fn ")?.trim_start();
    let signature = &rest[..=rest.find(')')?];
    let name = signature.split_once('(')?.0.trim_end();
    (!name.is_empty() && name.chars().all(is_word_character)).then(|| VocabularyEntry {
        name: name.into(),
        signature: signature.into(),
        summary: String::new(),
    })
}

//! Finds a text within lines. Letter case counts only if the text has a capital.

use std::ops::Range;

use super::lines::TextLines;
use super::position::{TextPoint, on_line};

/// The bytes of each match in `line`. Matches do not overlap.
pub fn matches_in(line: &str, wanted: &str) -> Vec<Range<usize>> {
    let ranges = |line: &str| {
        line.match_indices(wanted).map(|(start, found)| start..start + found.len()).collect()
    };
    match wanted {
        "" => Vec::new(),
        _ if wanted.contains(char::is_uppercase) => ranges(line),
        _ => ranges(&line.chars().map(lowercase_of_same_length).collect::<String>()),
    }
}

/// The few capitals whose small letter has another length stay, so that no byte changes place.
fn lowercase_of_same_length(character: char) -> char {
    let small = character.to_lowercase().next();
    small.filter(|small| small.len_utf8() == character.len_utf8()).unwrap_or(character)
}

/// A search with its matches, which are kept until it or the text changes.
#[derive(Default)]
pub struct TextSearch {
    wanted: String,
    /// What was wanted when the matches were found, and the revision of the text then.
    searched: (String, u64),
    matches: Vec<Range<TextPoint>>,
}

impl TextSearch {
    pub fn wanted(&self) -> &str {
        &self.wanted
    }

    pub fn want(&mut self, wanted: &str) {
        self.wanted = wanted.into();
    }

    /// All matches in order. `revision` is that of `lines`.
    pub fn matches(&mut self, lines: &TextLines, revision: u64) -> &[Range<TextPoint>] {
        if self.searched.0 != self.wanted || self.searched.1 != revision {
            self.searched = (self.wanted.clone(), revision);
            self.matches.clear();
            for line in 0..lines.count() {
                let found = matches_in(&lines.line(line), &self.wanted);
                self.matches.extend(found.into_iter().map(|bytes| on_line(line, bytes)));
            }
        }
        &self.matches
    }
}

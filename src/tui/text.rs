//! Prepares text for the screen: hot keys, wrapping, and long numbers.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::pattern::Count;
use crate::sys::visible;
use crate::ui_model::split_marks;

pub fn printable(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains(char::is_control) {
        text.into()
    } else {
        visible(text).to_string().into()
    }
}

/// The columns that `text` takes on the screen.
pub fn width_of(text: &str) -> u16 {
    printable(text).width().try_into().unwrap_or(u16::MAX)
}

pub fn width_of_character(character: char) -> usize {
    character.width().unwrap_or(1)
}

/// A label whose hot key was marked with `&`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HotKeyLabel {
    pub text: String,
    /// Where the hot key starts in the text.
    hot: Option<usize>,
}

impl HotKeyLabel {
    pub fn new(marked: &str) -> HotKeyLabel {
        let (text, hot) = split_marks(marked);
        HotKeyLabel { text, hot }
    }

    pub fn width(&self) -> u16 {
        width_of(&self.text)
    }

    pub fn has_key(&self, key: char) -> bool {
        self.parts()[1].chars().flat_map(char::to_lowercase).eq(key.to_lowercase())
    }

    /// What comes before the hot key, the key, and what follows.
    pub fn parts(&self) -> [&str; 3] {
        let (before, rest) = self.text.split_at(self.hot.unwrap_or(self.text.len()));
        let (key, after) = rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
        [before, key, after]
    }
}

/// Breaks text into lines of at most `width` columns, between words where it can. A line that
/// is broken keeps its indentation.
pub fn wrap(text: &str, width: u16) -> Vec<String> {
    let width = usize::from(width.max(1));
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let paragraph = printable(&paragraph.trim_end().replace('\t', "    ")).into_owned();
        let indent =
            (paragraph.len() - paragraph.trim_start_matches([' ', '-']).len()).min(width / 2);
        let (mut line, mut used) = (String::new(), 0);
        for word in paragraph.split_inclusive(' ') {
            let needed = usize::from(width_of(word.trim_end()));
            for (index, character) in word.chars().enumerate() {
                let moves_down = index == 0 && used + needed > width && indent + needed <= width;
                let overflows = character != ' ' && used + width_of_character(character) > width;
                if (moves_down || overflows) && used > indent {
                    lines.push(
                        std::mem::replace(&mut line, " ".repeat(indent)).trim_end().to_owned(),
                    );
                    used = indent;
                }
                line.push(character);
                used += width_of_character(character);
            }
        }
        lines.push(line);
    }
    lines
}

/// A count in full if it has at most `digits`, and otherwise like `1.23e45`.
pub fn abridged(count: &Count, digits: usize) -> String {
    let full = count.to_string();
    if full.len() <= digits.max(7) {
        full
    } else {
        format!("{}.{}e{}", &full[..1], &full[1..3], full.len() - 1)
    }
}

/// The end of `text`, after an ellipsis if it is wider than `width`.
pub fn tail(text: &str, width: u16) -> String {
    if width_of(text) <= width {
        return text.into();
    }
    let ends = text.char_indices().rev().map(|(index, _)| &text[index..]);
    format!("…{}", ends.take_while(|rest| width_of(rest) < width).last().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ampersand_marks_a_key_only_before_a_letter() {
        assert_eq!(HotKeyLabel::new("Save &as").parts(), ["Save ", "a", "s"]);
        assert_eq!(HotKeyLabel::new("Day & Night && co").parts(), ["Day & Night & co", "", ""]);
        assert!(HotKeyLabel::new("&Édit").has_key('é'));
    }

    #[test]
    fn wrapping_breaks_between_words_and_within_one_that_is_too_long() {
        assert_eq!(
            wrap("- one two three\n\nabcdefghijkl", 9),
            ["- one two", "  three", "", "abcdefghi", "jkl"]
        );
        assert_eq!(wrap("生命游戏", 5), ["生命", "游戏"]);
    }
}

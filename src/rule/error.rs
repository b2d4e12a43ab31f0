//! Why some text does not give a rule.

use unicode_width::UnicodeWidthStr;

use crate::sys::{excerpt, visible};

/// A longer rule is cut to this many characters around its fault, which fit in an alert.
const QUOTED_LENGTH: usize = 44;
/// How many of them are kept for the fault and what follows it.
const QUOTED_TAIL: usize = 14;

/// What a parser finds wrong with a rulestring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RulestringFault {
    /// The offset, in bytes of the text that the parser was given, of the character at fault. It is
    /// the text's length if something is missing at the end.
    pub at: usize,
    pub cause: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// It is spelled like a rulestring, but is not one. `at` counts the characters of `text` before
    /// the fault.
    #[error("the rule \"{}\" is not valid: {cause}\n{}", excerpt(.text), pointer(.text, *.at))]
    Malformed { text: String, at: usize, cause: String },
    /// It is not a rulestring. From a lookup: nor is it a name that anyone knows.
    #[error(
        "unknown rule \"{name}\". Give a rulestring such as B3/S23, define the rule in a script, \
         or put {name}.rule beside the pattern or in your rules folder",
        name = excerpt(.0)
    )]
    Unknown(String),
    /// It is unknown, but close to a name that is known.
    #[error("{}. Did you mean {}?", RuleError::Unknown(.name.clone()), visible(.nearest))]
    Misspelled { name: String, nearest: String },
    /// Nothing reads it, and a notation that might have has failed.
    #[error("{0}")]
    BrokenNotation(String),
    /// The name is known, but the file or script that defines it is at fault.
    #[error("{0}")]
    Definition(String),
}

/// Two lines: the part of `text` around the character at `at`, and a caret under that character.
fn pointer(text: &str, at: usize) -> String {
    let length = text.chars().count();
    let at = at.min(length);
    let start = (at + QUOTED_TAIL).min(length).saturating_sub(QUOTED_LENGTH);
    let end = (start + QUOTED_LENGTH).min(length);
    let part = |from, to| visible(&text.chars().take(to).skip(from).collect::<String>());
    let dots = |is_cut| if is_cut { "..." } else { "" };
    let before = format!("  {}{}", dots(start > 0), part(start, at));
    format!("{before}{}{}\n{}^", part(at, end), dots(end < length), " ".repeat(before.width()))
}

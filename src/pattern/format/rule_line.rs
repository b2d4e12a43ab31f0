//! Finds where a rulestring ends, on a line that has other words after it.
//!
//! Golly stops at the first blank. People also type blanks within a rule, as in `B36 / S23`, so
//! the rule goes on past a blank where it is plainly unfinished.

use crate::pattern::split_rule;
use crate::rule::Rule;

/// The most blanks that are tried as the end of a rule, which is more than any rule contains.
const MAX_BREAKS: usize = 24;

/// Each way to cut a line at a blank, the earliest first.
pub(super) fn breaks(text: &str) -> Vec<(&str, &str)> {
    let blanks = text.match_indices([' ', '\t']).map(|(at, _)| text.split_at(at));
    let after_words = blanks.filter(|(before, _)| !before.ends_with([' ', '\t']));
    after_words.take(MAX_BREAKS).map(|(before, after)| (before, after.trim_start())).collect()
}

/// A rule without the mark that parts it from the words after it.
pub(super) fn without_mark(rule: &str) -> &str {
    rule.trim_end_matches([',', ';', '.', '"', '\''])
}

/// The rulestring, with its board, and the words after it. `None` unless the line has both.
pub(super) fn split_words(text: &str) -> Option<(&str, &str)> {
    if text.contains('\n') || !text.contains([' ', '\t']) {
        return None;
    }
    let is_rule = |text| split_rule(text).is_ok_and(|(name, _)| name.parse::<Rule>().is_ok());
    let mut cuts = breaks(text);
    cuts.push((text, ""));
    cuts.retain(|(rule, _)| is_rule(without_mark(rule)));
    let cut = cuts.iter().find(|(rule, words)| !may_continue(rule, words)).or(cuts.last())?;
    (!cut.1.is_empty() && !is_in_notation(cut.0, cut.1)).then(|| (without_mark(cut.0), cut.1))
}

/// Whether a rulestring is only the start of a rule that a script reads, as in `B4 / S345L` or
/// `B4/S345 L`.
fn is_in_notation(rule: &str, rest: &str) -> bool {
    let suffix = rest.split(':').next().unwrap_or_default().trim().to_ascii_uppercase();
    let is_digit = |c: char| c.is_ascii_digit();
    let is_list = suffix.trim_start_matches(['/', ' ', 'B', 'S']).starts_with(is_digit);
    is_list && (rule.ends_with('/') || !rule.contains('/') && rest.starts_with('/'))
        || ["HT", "L", "LB", "LE", "LI", "LO", "LR", "LV"].contains(&suffix.as_str())
        || ["History", "Super", "Investigator"]
            .contains(&rest.split(':').next().unwrap_or(rest).trim())
}

fn may_continue(rule: &str, rest: &str) -> bool {
    let next = rest.split([' ', '\t', ':']).next().unwrap_or_default();
    let has_both_lists =
        rule.contains('/') || rule.contains(['B', 'b']) && rule.contains(['S', 's']);
    // A list may have a blank after each of its numbers, as in `B3/S2 3`.
    let is_spaced_list = rule.bytes().rev().take_while(u8::is_ascii_digit).count() == 1
        && next.len() == 1
        && next.starts_with(|c: char| c.is_ascii_digit());
    !has_both_lists
        || is_spaced_list
        || rule.ends_with(['/', ':', ',', 'B', 'b', 'S', 's'])
        || rest.starts_with(['/', ':', ','])
        || ["H", "V", "h", "v"].contains(&next)
}

//! The comment in which a pattern file keeps its game's seed: `foxlife seed "monday"`. A user's
//! comment that reads like one is written with one more space, and so comes back as a comment.

use std::borrow::Cow;

use crate::pattern::Position;
use crate::sys::visible_json;

const PREFIX: &str = "foxlife seed ";

/// The seed that a comment gives.
pub(super) fn parse(comment: &str) -> Option<String> {
    serde_json::from_str(comment.strip_prefix(PREFIX)?).ok()
}

fn needs_escape(comment: &str) -> bool {
    parse(comment.trim_start_matches(' ')).is_some()
}

/// A comment that gives no seed, as its author wrote it.
pub(super) fn unescaped(comment: &str) -> &str {
    comment.strip_prefix(' ').filter(|rest| needs_escape(rest)).unwrap_or(comment)
}

/// The position with the comments that its file should have.
pub(super) fn added_to(position: &Position) -> Cow<'_, Position> {
    let lines = || position.notes.comment_lines();
    if !position.has_seed_to_keep() && !lines().any(|line| needs_escape(&line)) {
        return Cow::Borrowed(position);
    }
    let escaped = lines().map(|line| if needs_escape(&line) { format!(" {line}") } else { line });
    let seed = format!("{PREFIX}{}", visible_json(&(*position.seed).into()));
    let mut commented = position.clone();
    commented.notes.comments = escaped.chain(position.has_seed_to_keep().then_some(seed)).collect();
    Cow::Owned(commented)
}

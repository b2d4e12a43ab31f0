//! Comments such as `Rule: B36/S23`, in which a format that holds only a picture keeps the rest.

use std::io::{self, Write};

use super::draft::Draft;
use super::error::ReadError;
use super::output::one_line;
use super::painter::parse_point;
use crate::pattern::{Notes, Point};

/// After this comment a field must be valid. Before it, one that is not may be someone's prose.
pub(super) const SIGNATURE: &str = "Saved by foxlife";

#[derive(Clone, Copy)]
pub(super) enum CommentField {
    Name,
    Author,
    Rule,
    Board,
    Generation,
    /// Where the picture's top left corner is.
    Origin,
}

impl CommentField {
    const ALL: [CommentField; 6] =
        [Self::Name, Self::Author, Self::Rule, Self::Board, Self::Generation, Self::Origin];

    fn key(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Author => "Author",
            Self::Rule => "Rule",
            Self::Board => "Board",
            Self::Generation => "Generation",
            Self::Origin => "Origin",
        }
    }

    fn split(comment: &str) -> Option<(CommentField, &str)> {
        let (key, value) = comment.split_once(':')?;
        let key = key.trim_end();
        let field = Self::ALL.into_iter().find(|field| field.key().eq_ignore_ascii_case(key))?;
        Some((field, value.trim()))
    }
}

/// Whether a comment, but for its indentation, would be read as a field. It is written with one
/// more space, so that it comes back as the comment that it was.
fn needs_escape(comment: &str) -> bool {
    CommentField::split(comment.trim_start()).is_some() || comment.trim() == SIGNATURE
}

#[derive(Default)]
pub(super) struct CommentFields {
    pub origin: Point,
    pub is_signed: bool,
}

impl CommentFields {
    /// Takes what follows a comment's mark.
    pub fn read(&mut self, comment: &str, draft: &mut Draft) -> Result<(), ReadError> {
        let text = comment.strip_prefix(' ').unwrap_or(comment).trim_end();
        if text == SIGNATURE {
            self.is_signed = true;
            return Ok(());
        }
        let Some((field, value)) = CommentField::split(text) else {
            draft.add_comment(if needs_escape(text) { text } else { comment });
            return Ok(());
        };
        let outcome = self.apply(field, value, draft);
        let is_rulestring =
            matches!(field, CommentField::Rule) && value.contains('/') && !value.contains(' ');
        if outcome.is_err() && !self.is_signed && !is_rulestring {
            let key = field.key().to_lowercase();
            draft.warn(value, format!("this is no {key} that foxlife knows, so it is a comment"));
            draft.add_comment(comment);
            return Ok(());
        }
        outcome
    }

    fn apply(
        &mut self,
        field: CommentField,
        value: &str,
        draft: &mut Draft,
    ) -> Result<(), ReadError> {
        match field {
            CommentField::Name => draft.set_name(value),
            CommentField::Author => draft.set_author(value),
            CommentField::Rule => draft.set_rule(value)?,
            CommentField::Board => {
                draft.set_board(value.parse().map_err(|e| ReadError::at(value, e))?, value)
            }
            CommentField::Generation => draft.set_generation(value)?,
            CommentField::Origin => self.origin = parse_point(value)?,
        }
        Ok(())
    }
}

/// Writes the notes and then `fields`, each on a line that starts with `mark`.
pub(super) fn write(
    mark: &str,
    notes: &Notes,
    fields: &[(CommentField, String)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut line = |text: &str| writeln!(out, "{}", format!("{mark}{text}").trim_end());
    for (field, value) in [(CommentField::Name, &notes.name), (CommentField::Author, &notes.author)]
    {
        if let Some(value) = value {
            line(&format!("{}: {}", field.key(), one_line(value)))?;
        }
    }
    for comment in notes.comment_lines() {
        // Reading takes one space off, whether or not the mark has one.
        let is_escaped = needs_escape(&comment);
        let needs_space = !mark.ends_with(' ') && (is_escaped || comment.starts_with(' '));
        line(&(" ".repeat(usize::from(is_escaped) + usize::from(needs_space)) + comment.as_str()))?;
    }
    if !fields.is_empty() {
        line(SIGNATURE)?;
    }
    fields.iter().try_for_each(|(field, value)| line(&format!("{}: {value}", field.key())))
}

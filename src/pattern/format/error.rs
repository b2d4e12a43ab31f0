//! What is wrong with a file, and where.

use std::path::Path;
use std::{fmt, io};

use crate::sys::visible;

/// An error in reading or writing a file. It prints as `FILE:LINE:COLUMN: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    pub file: String,
    /// The line and column, counted from 1.
    pub place: Option<(usize, usize)>,
    pub cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { file: path.display().to_string(), place: None, cause: cause.to_string() }
    }

    pub fn io(path: &Path, verb: &str, error: &io::Error) -> Self {
        let text = error.to_string();
        let reason = text.split(" (os error").next().unwrap_or_default();
        Self::new(path, format!("cannot {verb} it: {reason}"))
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place.map(|(line, column)| format!(":{line}:{column}"));
        let message =
            format!("{}{}: {}", visible(&self.file), place.unwrap_or_default(), self.cause);
        formatter.write_str(&message.lines().map(visible).collect::<Vec<_>>().join("\n"))
    }
}

/// An error or a warning from a reader. It points into the file's text, so no reader has to count
/// lines and columns as it goes.
#[derive(Clone, Debug)]
pub(super) struct ReadError {
    address: usize,
    cause: String,
}

impl ReadError {
    pub fn at(slice: &str, cause: impl ToString) -> Self {
        Self { address: slice.as_ptr().addr(), cause: cause.to_string() }
    }

    pub fn anywhere(cause: impl ToString) -> Self {
        Self { address: 0, cause: cause.to_string() }
    }

    /// This error with one more sentence at its end.
    pub fn adding(self, sentence: &str) -> Self {
        Self { cause: format!("{}. {sentence}", self.cause), ..self }
    }

    /// Moves an error in `joined`, which is a copy of `parts` run together, to its place in them.
    /// One that lies before the copy goes to the first part, and one after it to the end.
    pub fn traced_back(self, joined: &str, parts: &[&str]) -> Self {
        let mut offset = self.address.saturating_sub(joined.as_ptr().addr());
        let mut address = 0;
        for part in parts {
            address = part.as_ptr().addr() + offset.min(part.len());
            let Some(rest) = offset.checked_sub(part.len()) else { break };
            offset = rest;
        }
        Self { address, ..self }
    }

    pub fn locate(self, path: &Path, text: &str) -> FileError {
        let before = self.address.checked_sub(text.as_ptr().addr()).and_then(|at| text.get(..at));
        let place = before.map(|before| {
            let line = before.rsplit('\n').next().unwrap_or_default();
            (before.matches('\n').count() + 1, line.chars().count() + 1)
        });
        FileError { place, ..FileError::new(path, self.cause) }
    }
}

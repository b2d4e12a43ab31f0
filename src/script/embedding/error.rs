//! An uncaught failure as it is shown: what went wrong, where, and what may have been meant.

use std::fmt;
use std::path::{Path, PathBuf};

use rhai::EvalAltResult;
use unicode_width::UnicodeWidthStr;

use super::exception::{Exception, missing_property, split_call};
use super::help::{Help, hint_for_syntax};
use super::linker::Linker;
use super::sources::SourceOrigin;
use super::watchdog::Stop;
use crate::sys::{Interrupted, visible};

/// A longer line is cut to this many characters, which fit in an alert at 80 columns.
const EXCERPT_LENGTH: usize = 58;
/// How many of them are kept for what follows the fault.
const EXCERPT_TAIL: usize = 18;

/// A failure that nothing caught. All of its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptError {
    pub message: String,
    pub location: Option<Box<Location>>,
    /// Such as "Did you mean placeGlider?"
    pub hint: Option<String>,
    /// The user asked for it, with Esc or Ctrl+C.
    pub is_interruption: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    /// Only for a script on disk.
    pub path: Option<PathBuf>,
    pub line: usize,
    pub column: usize,
    /// The line, or as much of it as is worth showing.
    pub excerpt: String,
    /// How many terminal columns of the excerpt come before the fault.
    pub indent: usize,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.location.as_deref() {
            Some(Location { file, line, column, excerpt, indent, .. }) => {
                let margin = " ".repeat(line.to_string().len());
                writeln!(formatter, "{file}:{line}:{column}: {}", self.message)?;
                write!(formatter, " {line} | {excerpt}\n {margin} | {}^", " ".repeat(*indent))?;
            }
            None => formatter.write_str(&self.message)?,
        }
        self.hint.iter().try_for_each(|hint| write!(formatter, "\n{hint}"))
    }
}

impl std::error::Error for ScriptError {}

impl ScriptError {
    /// An error in a file that goes by `name`. `place` is a line's number and the file's text.
    pub fn in_file(path: &Path, name: &str, place: Option<(usize, &str)>, cause: &str) -> Self {
        let (file, path) = (visible(name), Some(path.into()));
        let message =
            visible(&if place.is_some() { cause.into() } else { format!("{file}: {cause}") });
        let location = place.map(|(line, text)| {
            let (excerpt, indent) = excerpt(text.lines().nth(line.max(1) - 1).unwrap_or(""), 0);
            Box::new(Location { file, path, line, column: 1, excerpt, indent })
        });
        Self { message, location, hint: None, is_interruption: false }
    }

    /// Finds the line at fault, and a hint. If the watchdog stopped the script, `stop` is the message.
    pub(super) fn new(
        exception: &Exception,
        stop: Option<Stop>,
        linker: &Linker,
        help: impl Fn() -> Help,
    ) -> Self {
        let unit = |name| linker.links().unit(name);
        let trail: Vec<_> = exception
            .trail()
            .into_iter()
            .filter_map(|(name, at)| Some((unit(name)?, at)))
            .collect();
        // A bad argument to `placeGlider` is best shown where the user wrote it.
        let place = trail.iter().rfind(|(unit, _)| !unit.source.is_bundled()).or(trail.last());
        let location = place.map(|(unit, at)| {
            let (line, column) = unit.positions.original(*at);
            let (excerpt, indent) =
                excerpt(unit.source.text.lines().nth(line - 1).unwrap_or(""), column - 1);
            let path = match &unit.source.origin {
                SourceOrigin::File(path) => Some(path.clone()),
                _ => None,
            };
            Box::new(Location {
                file: visible(&unit.source.name),
                path,
                line,
                column,
                excerpt,
                indent,
            })
        });
        let hint = trail.last().and_then(|(unit, _)| match exception.rhai_cause()? {
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                help().hint_for_function(split_call(call).0, unit)
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => help().hint_for_variable(name, unit),
            EvalAltResult::ErrorDotExpr(text, _) => missing_property(text)
                .and_then(|(name, owner)| help().hint_for_property(name, owner)),
            EvalAltResult::ErrorParsing(..) => {
                location.as_ref().and_then(|location| hint_for_syntax(&location.excerpt))
            }
            _ => None,
        });
        let message = stop.map_or_else(|| exception.message(), |stop| stop.to_string());
        Self {
            message: message.lines().map(visible).collect::<Vec<_>>().join("\n"),
            location,
            hint,
            is_interruption: stop == Some(Stop::Interrupted(Interrupted))
                || exception.is_interruption(),
        }
    }
}

/// The part of a line around the character at `offset`, and the columns before that character.
fn excerpt(line: &str, offset: usize) -> (String, usize) {
    let skipped = (offset + EXCERPT_TAIL)
        .min(line.chars().count())
        .max(offset)
        .saturating_sub(EXCERPT_LENGTH);
    let part = |from, count| visible(&line.chars().skip(from).take(count).collect::<String>());
    let before = part(skipped, offset - skipped);
    (format!("{before}{}", part(offset, EXCERPT_LENGTH - (offset - skipped))), before.width())
}

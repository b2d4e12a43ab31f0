//! An uncaught failure as it is shown: what went wrong, where, and what may have been meant.

use std::fmt;
use std::path::{Path, PathBuf};

use rhai::EvalAltResult;
use unicode_width::UnicodeWidthStr;

use super::advice::ErrorAdvice;
use super::exception::Exception;
use super::help::Help;
use super::linker::Linker;
use super::runtime_advice::RuntimeFault;
use super::sources::{Source, SourceOrigin};
use super::syntax_advice::advise_on_syntax;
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
    /// Whether it is in the file with this real path.
    pub fn is_in(&self, file: &Path) -> bool {
        let path = self.location.as_ref().and_then(|at| at.path.as_deref());
        path.is_some_and(|path| crate::sys::real_path(path) == file)
    }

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
        let shown = place.map(|(unit, at)| (unit.clone(), Some(unit.positions.original(*at))));
        let shown = shown.or_else(|| Some((unit(exception.innermost_script()?)?, None)));
        let message = stop.map_or_else(|| exception.message(), |stop| stop.to_string());
        let advice = shown.as_ref().filter(|_| stop.is_none()).and_then(|(unit, place)| {
            match exception.rhai_cause()? {
                EvalAltResult::ErrorParsing(error, _) => {
                    Some(advise_on_syntax(&unit.source.text, (*place)?, error))
                }
                cause => {
                    let fault = RuntimeFault::new(unit, *place);
                    fault.advise_on_name(cause, help).or_else(|| fault.advise_on_value(&message))
                }
            }
        });
        let ErrorAdvice { message: plainer, place, hint } = advice.unwrap_or_default();
        let location =
            shown.and_then(|(unit, at)| Some(Location::new(&unit.source, place.or(at)?)));
        // Any further lines give the circumstances, such as a rule's neighborhood.
        let first = plainer.as_deref().or(message.lines().next());
        let lines = first.into_iter().chain(message.lines().skip(1));
        Self {
            message: lines.map(visible).collect::<Vec<_>>().join("\n"),
            location: location.map(Box::new),
            hint: hint.map(|hint| hint.lines().map(visible).collect::<Vec<_>>().join("\n")),
            is_interruption: stop == Some(Stop::Interrupted(Interrupted))
                || exception.is_interruption(),
        }
    }
}

impl Location {
    /// Whether it is in one of foxlife's own scripts.
    pub fn is_bundled(&self) -> bool {
        self.path.is_none() && self.file.starts_with("scripts/")
    }

    fn new(source: &Source, (line, column): (usize, usize)) -> Self {
        let (excerpt, indent) =
            excerpt(source.text.lines().nth(line - 1).unwrap_or(""), column - 1);
        let path = match &source.origin {
            SourceOrigin::File(path) => Some(path.clone()),
            _ => None,
        };
        Self { file: visible(&source.name), path, line, column, excerpt, indent }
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

//! What went wrong in a script, where, and what may have been meant.

use std::fmt;
use std::path::PathBuf;

use rhai::{Dynamic, EvalAltResult, Position};
use unicode_width::UnicodeWidthStr;

use super::help::hint_for_syntax;
use super::linker::unbound_name;
use super::sources::Origin;
use super::watchdog::Stop;
use crate::script::runtime::Runtime;
use crate::sys::visible;

/// A longer line is cut to this many characters, which fit in an alert at 80 columns.
const EXCERPT_LENGTH: usize = 58;
/// How many of them are kept for what follows the fault.
const EXCERPT_TAIL: usize = 18;

/// A failure on its way out through a script, which may catch it. Any error or text converts.
pub struct Fault(pub Box<EvalAltResult>);

pub type ScriptResult<T = ()> = Result<T, Fault>;

impl<E: fmt::Display> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.to_string().into())
    }
}

/// The outcome of a script or a closure, which a call to `exit` ends without a failure.
pub fn until_exit(outcome: ScriptResult<Dynamic>) -> ScriptResult<Dynamic> {
    match outcome {
        Err(Fault(error)) if matches!(error.unwrap_inner(), EvalAltResult::Exit(..)) => {
            Ok(Dynamic::UNIT)
        }
        outcome => outcome,
    }
}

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

impl Fault {
    /// The cause alone, without a place.
    pub fn message(&self) -> String {
        message(self.0.unwrap_inner())
    }

    /// The status that was given to `exit`, if that is what this is. A number outside 0 to 255
    /// counts as 255, and any other value as 0.
    pub fn exit_status(&self) -> Option<u8> {
        let EvalAltResult::Exit(value, _) = self.0.unwrap_inner() else { return None };
        Some(value.as_int().map_or(0, |status| status.try_into().unwrap_or(u8::MAX)))
    }

    /// Whether the script met a limit, as opposed to going wrong at one place.
    pub fn is_stop(&self) -> bool {
        use EvalAltResult::{ErrorStackOverflow, ErrorTerminated};
        matches!(self.0.unwrap_inner(), ErrorTerminated(..) | ErrorStackOverflow(_))
    }

    /// Adds to the cause, and keeps the place.
    pub fn with_detail(mut self, detail: &str) -> Self {
        let mut cause = &mut *self.0;
        while let EvalAltResult::ErrorInModule(_, inner, _)
        | EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = cause
        {
            cause = inner;
        }
        // A misspelt name is wrong whatever the detail, and keeps its hint this way.
        if !matches!(
            cause,
            EvalAltResult::ErrorFunctionNotFound(..)
                | EvalAltResult::ErrorVariableNotFound(..)
                | EvalAltResult::ErrorDotExpr(..)
        ) {
            *cause = EvalAltResult::ErrorRuntime(
                format!("{}{detail}", message(cause)).into(),
                cause.position(),
            );
        }
        self
    }

    /// Each script and position that the error passed, from the outermost call inward.
    fn trail(&self) -> Vec<(&str, Position)> {
        let (mut trail, mut script, mut error) = (Vec::new(), "", &*self.0);
        loop {
            trail.extend((!error.position().is_none()).then(|| (script, error.position())));
            match error {
                EvalAltResult::ErrorInModule(name, inner, _) => (script, error) = (name, inner),
                EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => error = inner,
                _ => return trail,
            }
        }
    }
}

impl Runtime {
    pub(in crate::script) fn explain(&self, fault: &Fault, stop: Option<Stop>) -> ScriptError {
        let unit = |name| self.definitions().links.unit(name);
        let trail: Vec<_> =
            fault.trail().into_iter().filter_map(|(name, at)| Some((unit(name)?, at))).collect();
        // A bad argument to `placeGlider` is best shown where the user wrote it.
        let place = trail.iter().rfind(|(unit, _)| !unit.source.is_bundled()).or(trail.last());
        let location = place.map(|(unit, at)| {
            let (line, column) = unit.positions.original(*at);
            let (excerpt, indent) =
                excerpt(unit.source.text.lines().nth(line - 1).unwrap_or(""), column - 1);
            let path = match &unit.source.origin {
                Origin::File(path) => Some(path.clone()),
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
        let hint = trail.last().and_then(|(unit, _)| match fault.0.unwrap_inner() {
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                self.hint_for_function(split_call(call).0, unit)
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => self.hint_for_variable(name, unit),
            EvalAltResult::ErrorDotExpr(text, _) => {
                missing_property(text).and_then(|(name, owner)| self.hint_for_property(name, owner))
            }
            EvalAltResult::ErrorParsing(..) => {
                location.as_ref().and_then(|location| hint_for_syntax(&location.excerpt))
            }
            _ => None,
        });
        let message = stop.map_or_else(|| fault.message(), |stop| stop.to_string());
        ScriptError {
            message: message.lines().map(visible).collect::<Vec<_>>().join("\n"),
            location,
            hint,
            is_interruption: stop == Some(Stop::Interrupted),
        }
    }
}

fn excerpt(line: &str, offset: usize) -> (String, usize) {
    let skipped = (offset + EXCERPT_TAIL)
        .min(line.chars().count())
        .max(offset)
        .saturating_sub(EXCERPT_LENGTH);
    let part = |from, count| visible(&line.chars().skip(from).take(count).collect::<String>());
    let before = part(skipped, offset - skipped);
    (format!("{before}{}", part(offset, EXCERPT_LENGTH - (offset - skipped))), before.width())
}

/// Rhai writes a call as `name (i64, string)`.
fn split_call(call: &str) -> (&str, &str) {
    call.split_once(" (")
        .map_or((call, ""), |(name, types)| (name, types.strip_suffix(')').unwrap_or(types)))
}

/// The property and the type in Rhai's complaint about a missing getter.
fn missing_property(text: &str) -> Option<(&str, &str)> {
    match text.split('\'').collect::<Vec<_>>()[..] {
        [_, name, words, owner, _] if words.contains("getter") => Some((name, owner)),
        _ => None,
    }
}

fn message(cause: &EvalAltResult) -> String {
    match cause {
        EvalAltResult::ErrorDotExpr(text, _)
            if let Some((name, owner)) = missing_property(text) =>
        {
            format!("a value of type {owner} has no property {name}")
        }
        EvalAltResult::ErrorRuntime(value, _) if !value.is_unit() => value.to_string(),
        EvalAltResult::ErrorStackOverflow(_) => Stop::TooDeep.to_string(),
        EvalAltResult::ErrorVariableNotFound(name, _) => format!("there is no variable {name}"),
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            let (name, types) = split_call(call);
            let types = types
                .replace("&str | ImmutableString | String", "string")
                .replace("i64", "int")
                .replace("f64", "float");
            match name.starts_with("anon$") {
                true => {
                    "the closure does not take the number of arguments that it was given".into()
                }
                false => format!("there is no function {}({types})", unbound_name(name)),
            }
        }
        _ => {
            let text = cause.to_string();
            text.strip_suffix(&format!(" ({})", cause.position())).unwrap_or(&text).into()
        }
    }
}

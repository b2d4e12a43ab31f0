//! A failure on its way out through a script, which may catch it.

use std::error::Error;

use rhai::{Dynamic, EvalAltResult, Position};

use super::names::{CLOSURE_PREFIX, unbound_name};
use super::watchdog::Stop;
use crate::sys::Interrupted;

/// The error of a native function that is called while its owner is being dropped.
pub const CLOSING: &str = "foxlife is closing";

/// How the messages begin for a closure that uses a locked variable, and for a bad condition.
pub const DATA_RACE: &str = "a method locks a variable that its closure uses (a data race)";
pub const NOT_A_CONDITION: &str = "a condition must be true or false";

/// A failure that a script may yet catch.
#[derive(Debug)]
pub enum Exception {
    /// It arose in Rhai or has passed through it, and knows the positions of the calls.
    Script(Box<EvalAltResult>),
    /// It arose in native code. It keeps its type until it is shown, or is thrown into a script,
    /// whose `catch` gets its text.
    Native(Box<dyn Error>),
}

pub type ScriptResult<T = ()> = Result<T, Exception>;

/// What a function that is registered directly with Rhai gives.
pub type RhaiResult<T = ()> = Result<T, Box<EvalAltResult>>;

impl<E: Into<Box<dyn Error>>> From<E> for Exception {
    fn from(error: E) -> Self {
        Self::Native(error.into())
    }
}

impl From<Exception> for Box<EvalAltResult> {
    fn from(exception: Exception) -> Self {
        match exception {
            Exception::Script(error) => error,
            Exception::Native(error) => error.to_string().into(),
        }
    }
}

impl Exception {
    /// Ends the running script without a failure, as `exit()` does.
    pub fn exit() -> Self {
        Self::Script(EvalAltResult::Exit(Dynamic::UNIT, Position::NONE).into())
    }

    /// The innermost error, if it is Rhai's.
    pub fn rhai_cause(&self) -> Option<&EvalAltResult> {
        match self {
            Self::Script(error) => Some(error.unwrap_inner()),
            Self::Native(_) => None,
        }
    }

    /// The cause alone, without a position.
    pub fn message(&self) -> String {
        match self {
            Self::Script(error) => message(error.unwrap_inner()),
            Self::Native(error) => error.to_string(),
        }
    }

    /// Whether this is [`Interrupted`], as native code gave it.
    pub fn is_interruption(&self) -> bool {
        matches!(self, Self::Native(error) if error.is::<Interrupted>())
    }

    /// The status that was given to `exit`, if that is what this is. A number outside 0 to 255
    /// counts as 255, and any other value as 0.
    pub fn exit_status(&self) -> Option<u8> {
        let EvalAltResult::Exit(value, _) = self.rhai_cause()? else { return None };
        Some(value.as_int().map_or(0, |status| status.try_into().unwrap_or(u8::MAX)))
    }

    /// Whether the script met a limit, as opposed to going wrong at one place.
    pub fn is_stop(&self) -> bool {
        use EvalAltResult::{ErrorStackOverflow, ErrorTerminated};
        matches!(self.rhai_cause(), Some(ErrorTerminated(..) | ErrorStackOverflow(_)))
    }

    /// Appends text to the message, and keeps the position.
    pub fn with_detail(self, detail: &str) -> Self {
        let mut error = Box::<EvalAltResult>::from(self);
        let mut cause = &mut *error;
        while let EvalAltResult::ErrorInModule(_, inner, _)
        | EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = cause
        {
            cause = inner;
        }
        // A misspelt name is wrong whatever the detail, and keeps its hint this way. A stop stays one.
        if !matches!(
            cause,
            EvalAltResult::ErrorTerminated(..)
                | EvalAltResult::ErrorFunctionNotFound(..)
                | EvalAltResult::ErrorVariableNotFound(..)
                | EvalAltResult::ErrorDotExpr(..)
        ) {
            *cause = EvalAltResult::ErrorRuntime(
                format!("{}{detail}", message(cause)).into(),
                cause.position(),
            );
        }
        Self::Script(error)
    }

    /// The script in which it arose, which is known even if the position is not.
    pub fn innermost_script(&self) -> Option<&str> {
        let Self::Script(outermost) = self else { return None };
        let (mut script, mut error) = (None, &**outermost);
        loop {
            match error {
                EvalAltResult::ErrorInModule(name, inner, _) => {
                    (script, error) = (Some(name.as_str()), inner);
                }
                EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => error = inner,
                _ => return script,
            }
        }
    }

    /// Each script and position that the error passed, from the outermost call inward.
    pub fn trail(&self) -> Vec<(&str, Position)> {
        let Self::Script(outermost) = self else { return Vec::new() };
        let (mut trail, mut script, mut error) = (Vec::new(), "", &**outermost);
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

/// The result of a script or a closure, which a call to `exit` ends without a failure.
pub fn until_exit(result: ScriptResult<Dynamic>) -> ScriptResult<Dynamic> {
    result.or_else(|exception| exception.exit_status().map(|_| Dynamic::UNIT).ok_or(exception))
}

/// Notes that the positions in `error` are in the script that Rhai knows as `name`.
pub fn in_script(name: &str, error: Box<EvalAltResult>) -> Box<EvalAltResult> {
    match *error {
        EvalAltResult::Exit(..) => error,
        _ => EvalAltResult::ErrorInModule(name.into(), error, Position::NONE).into(),
    }
}

/// The name and the argument types of a call, which Rhai writes as `name (i64, string)`.
pub fn split_call(call: &str) -> (&str, &str) {
    call.split_once(" (")
        .map_or((call, ""), |(name, types)| (name, types.strip_suffix(')').unwrap_or(types)))
}

/// The property and the type in Rhai's complaint about a missing getter.
pub fn missing_property(text: &str) -> Option<(&str, &str)> {
    match text.split('\'').collect::<Vec<_>>()[..] {
        [_, name, words, owner, _] if words.contains("getter") => Some((name, owner)),
        _ => None,
    }
}

/// Rust's names for types, as a script knows them.
fn plain_types(types: &str) -> String {
    let types = types.replace("&str | ImmutableString | String", "string");
    types.replace("i64", "int").replace("f64", "float")
}

/// Such as "an integer" for `i64`.
fn a_value_of(type_name: &str) -> String {
    match plain_types(type_name).as_str() {
        "()" => "()".into(),
        "int" => "an integer".into(),
        "array" => "an array".into(),
        name => format!("a {name}"),
    }
}

fn message(cause: &EvalAltResult) -> String {
    match cause {
        EvalAltResult::ErrorDotExpr(text, _)
            if let Some((name, owner)) = missing_property(text) =>
        {
            format!("a value of type {} has no property {name}", plain_types(owner))
        }
        EvalAltResult::ErrorDataRace(..) => DATA_RACE.into(),
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) if wanted == "bool" => {
            format!("{NOT_A_CONDITION}, not {}", a_value_of(found))
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) if wanted == "i64" => {
            format!("this must be an integer, not {}", a_value_of(found))
        }
        EvalAltResult::ErrorRuntime(value, _) if !value.is_unit() => value.to_string(),
        EvalAltResult::ErrorStackOverflow(_) => Stop::TooDeep.to_string(),
        EvalAltResult::ErrorVariableNotFound(name, _) => format!("there is no variable {name}"),
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            let (name, types) = split_call(call);
            let types = plain_types(types);
            match name.starts_with(CLOSURE_PREFIX) {
                true => {
                    "the closure does not take the number of arguments that it was given".into()
                }
                false if name.starts_with("..") && types.contains("float") => {
                    "a range needs whole numbers, not a float".into()
                }
                false if !name.contains(char::is_alphabetic) => {
                    let operands: Vec<_> = types.split(", ").map(a_value_of).collect();
                    format!("{name} cannot be used on {}", operands.join(" and "))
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

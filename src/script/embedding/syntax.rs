//! Parses a script without running it, for an editor to mark its first error.

use std::path::Path;

use rhai::EvalAltResult;

use super::engine::parser;
use super::exception::Exception;
use super::syntax_advice::advise_on_syntax;

/// Whether a file's name says that it holds a script.
pub fn is_script_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rhai"))
}

/// The line and column, from 1, at which a script fails to parse, and why. The thread needs a stack
/// of [`crate::sys::STACK_BYTES`].
pub fn syntax_error(text: &str) -> Option<((usize, usize), String)> {
    let text = text.strip_prefix("#!").map_or(text.into(), |rest| format!("// {rest}"));
    let error = parser().compile(&text).err()?;
    let place = (error.1.line().unwrap_or(1), error.1.position().unwrap_or(1));
    let advice = advise_on_syntax(&text, place, error.err_type());
    let rhais = || Exception::Script(Box::<EvalAltResult>::from(error)).message();
    let message = advice.message.unwrap_or_else(rhais);
    let message = match advice.hint {
        Some(hint) => format!("{message}. {}", hint.replace('\n', " ")),
        None => message,
    };
    Some((advice.place.unwrap_or(place), message))
}

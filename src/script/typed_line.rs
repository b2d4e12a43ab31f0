//! Runs a line of the Command window: Rhai, or `? x`, or a command that `defineCommand` has made.

use rhai::Dynamic;

use super::embedding::console::{is_valid, without_question_mark};
use super::embedding::error::ScriptError;
use super::embedding::exception::until_exit;
use super::embedding::help::Help;
use super::embedding::lexemes::{lexemes, open_brackets};
use super::verbs::context::Context;

/// Gives the value to show, if there is one.
pub fn run(context: &Context, line: &str) -> Result<Option<String>, ScriptError> {
    let interpreter = &context.interpreter;
    if let Some(list) = without_question_mark(line) {
        let show = |code: &str| {
            let value = interpreter.eval(&called_if_function(code.trim(), &interpreter.help()))?;
            Ok(value.unwrap_or_else(|| "()".into()))
        };
        let values: Result<Vec<_>, _> = expressions(list).into_iter().map(show).collect();
        return Ok(Some(values?.join(" ")));
    }
    let words = line.trim().trim_end_matches(';').trim_end();
    let found = context.definitions().controls.commands.find(words);
    let Some(found) = found.filter(|_| !is_rhai(line.trim(), &interpreter.help())) else {
        return interpreter.eval(line);
    };
    let result = interpreter.enter(|| {
        let (action, arguments) = found?;
        let mut arguments: Vec<_> = arguments.into_iter().map(Dynamic::from).collect();
        until_exit(action.call_as_command(interpreter, &mut arguments))
    });
    result.map(|_| None).map_err(|mut error| {
        // The line of a bundled command that met a bad file is of no use to anybody.
        error.location.take_if(|at| at.is_bundled());
        error
    })
}

/// Whether a line that begins with a command's first word is meant as Rhai all the same.
fn is_rhai(line: &str, help: &Help) -> bool {
    let (word, rest) =
        line.split_at(line.find(|it: char| !it.is_alphabetic()).unwrap_or(line.len()));
    let is_users = help.variables.iter().any(|name| name == word)
        || help.scripted.iter().any(|function| function.name == word);
    let is_keyword = !rhai::is_valid_function_name(word);
    // A slip in `do { } while`, a call or an assignment deserves Rhai's error.
    let begins_as_rhai = rest.trim_start().starts_with(['{', '(', '=']);
    begins_as_rhai || line.contains('\n') || (is_users || is_keyword) && is_valid(line)
}

/// The parts of `a, f(b, c)` between the commas that are outside all brackets.
fn expressions(list: &str) -> Vec<&str> {
    let (all, mut parts, mut start) = (lexemes(list), Vec::new(), 0);
    for (index, lexeme) in all.iter().enumerate() {
        if lexeme.text == "," && open_brackets(&all[..index]).is_empty() {
            parts.push(&list[start..lexeme.offset]);
            start = lexeme.offset + 1;
        }
    }
    parts.extend(Some(&list[start..]).filter(|last| !last.trim().is_empty()));
    parts
}

/// `population()` for `population`, unless that is a variable.
fn called_if_function(code: &str, help: &Help) -> String {
    let is_function = help.names().iter().any(|name| name == code)
        && !help.variables.iter().any(|name| name == code);
    if is_function { format!("{code}()") } else { code.into() }
}

//! The Command window's prompt, whose variables, functions and imports last.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, LexError, ParseErrorType, Scope};

use super::engine::parser;
use super::exception::{ScriptResult, until_exit};
use super::linker::Linker;
use super::sources::Source;
use super::unit::Unit;
use super::watchdog::{Stop, Watchdog};

/// A longer value is cut short, since nobody reads the whole of `cells()`.
const MAX_SHOWN_CHARACTERS: usize = 4000;

/// What has been typed in the Command window.
#[derive(Default)]
pub struct Console {
    pub variables: RefCell<Scope<'static>>,
    /// All that has been typed, as one script.
    pub transcript: RefCell<Option<Rc<Unit>>>,
    /// The variables as they were before a line that has just failed, if it has replaced them.
    pub before_failure: RefCell<Option<Scope<'static>>>,
}

/// What follows the `?` that a line begins with, which asks for values as in FoxPro.
pub fn without_question_mark(source: &str) -> Option<&str> {
    source.trim_start().strip_prefix('?')
}

/// Whether `source` parses.
pub fn is_valid(source: &str) -> bool {
    parser().compile(source).is_ok()
}

/// Whether more lines could complete `source`, so that Enter should not run it yet.
pub fn is_incomplete(source: &str) -> bool {
    let source = without_question_mark(source).unwrap_or(source);
    let Err(error) = parser().compile(format!("{source}\n ")) else { return false };
    let lines = source.matches('\n').count() + 1;
    match error.err_type() {
        ParseErrorType::BadInput(LexError::UnterminatedString) => {
            source.matches('`').count() % 2 == 1
        }
        ParseErrorType::UnexpectedEOF => true,
        _ => error.position().line().is_some_and(|line| line > lines),
    }
}

impl Console {
    /// Runs what was typed, and gives its value as text unless it is `()`.
    pub fn eval(
        &self,
        engine: &Engine,
        linker: &Linker,
        watchdog: &Watchdog,
        code: &str,
    ) -> ScriptResult<Option<String>> {
        let earlier = self.transcript.borrow().clone();
        let unit = linker.compile(engine, Source::typed("Command", code), earlier.as_deref())?;
        self.transcript.replace(Some(unit.clone()));
        // A copy, since another line may be typed while this one waits for the user.
        let mut variables = watchdog.uncharged(|| self.variables.borrow().clone());
        let result = linker.run(&unit, engine, &mut variables);
        // Keeping too large a value would leave no room for the line that clears it.
        if watchdog.room_for(0).is_ok() && watchdog.stop() != Some(Stop::TooNested) {
            let kept = &mut *self.variables.borrow_mut();
            for (name, is_constant, value) in kept.iter_raw() {
                match (variables.contains(name), is_constant) {
                    (true, _) => continue,
                    (false, true) => variables.push_constant_dynamic(name, value.clone()),
                    (false, false) => variables.push_dynamic(name, value.clone()),
                };
            }
            let before = std::mem::replace(kept, variables.clone_visible());
            self.before_failure.replace(result.is_err().then_some(before));
        }
        let value = until_exit(result)?.flatten();
        Ok((!value.is_unit()).then(|| show(engine, value)))
    }
}

fn show(engine: &Engine, value: Dynamic) -> String {
    let mut scope = Scope::new();
    scope.push_dynamic("value", value);
    let text: String =
        engine.eval_expression_with_scope(&mut scope, "value.to_string()").unwrap_or_default();
    match text.char_indices().nth(MAX_SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

//! The Command window's prompt, whose variables, functions and imports last.

use std::rc::Rc;

use rhai::{Dynamic, Engine, LexError, ParseErrorType, Scope};

use super::error::{ScriptError, ScriptResult, until_exit};
use super::interpreter::parser;
use super::linker::Unit;
use super::sources::Source;
use super::watchdog::Stop;
use crate::script::runtime::Runtime;

/// A longer value is cut short, since nobody reads the whole of `cells()`.
const MAX_SHOWN_CHARACTERS: usize = 4000;

#[derive(Default)]
pub struct Console {
    pub variables: Scope<'static>,
    /// All that has been typed, as one script.
    pub transcript: Option<Rc<Unit>>,
}

/// Whether more lines could complete `source`, so that Enter should not run it yet.
pub fn is_incomplete(source: &str) -> bool {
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

impl Runtime {
    /// Runs what was typed in the Command window, and gives its value as text unless it is `()`.
    pub fn eval(&self, code: &str) -> Result<Option<String>, ScriptError> {
        let engine = &self.interpreter().engine;
        self.enter(|| {
            let value = self.eval_lasting(engine, code)?.flatten();
            Ok((!value.is_unit()).then(|| show(engine, value)))
        })
    }

    fn eval_lasting(&self, engine: &Engine, code: &str) -> ScriptResult<Dynamic> {
        let earlier = self.console.borrow().transcript.clone();
        let unit = Unit::compile(self, engine, Source::typed("Command", code), earlier.as_deref())?;
        self.console.borrow_mut().transcript = Some(unit.clone());
        // A copy, since another line may be typed while this one waits for the user.
        let mut variables = self.waiting(|| self.console.borrow().variables.clone());
        let result = unit.run(engine, &mut variables);
        // Keeping a hoard would leave no room for the line that clears it.
        if self.watchdog.room_for(0).is_ok() && self.watchdog.stop() != Some(Stop::TooNested) {
            let kept = &mut self.console.borrow_mut().variables;
            for (name, is_constant, value) in kept.iter_raw() {
                match (variables.contains(name), is_constant) {
                    (true, _) => continue,
                    (false, true) => variables.push_constant_dynamic(name, value.clone()),
                    (false, false) => variables.push_dynamic(name, value.clone()),
                };
            }
            *kept = variables.clone_visible();
        }
        until_exit(result)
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

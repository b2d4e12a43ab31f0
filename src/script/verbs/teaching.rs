//! Verbs for lessons, which run code that a pupil wrote.

use std::rc::Rc;

use rhai::{Dynamic, Map, Scope};

use super::arguments::{Argument, FromScript};
use super::context::Context;
use super::registry::Verbs;
use crate::pattern::Count;
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::{Exception, ScriptResult, until_exit};
use crate::script::embedding::sources::Source;
use crate::script::embedding::unit::Unit;
use crate::script::embedding::values::{IntoScript, map};

/// Far more than any exercise needs, and still over in about a second.
const DEFAULT_STEPS: u64 = 2_000_000;

/// A script that has run, and whose functions can be called.
#[derive(Clone)]
struct CompiledCode(Rc<Unit>);

pub fn register(verbs: &mut Verbs) {
    verbs.group("Teaching");
    verbs.engine.register_type_with_name::<CompiledCode>("Code");
    verbs.add(
        "attempt(closure, [steps])",
        "Calls a closure, and gives a map with its `value`, or else with the `error` as an alert \
         would show it. Taking more than two million steps of Rhai, or than `steps`, is an error, \
         so an endless loop ends. Esc still stops everything.",
        attempt,
    );
    verbs.add(
        "runCode(text, [name])",
        "Runs text as a script with variables and functions of its own, and gives it as a value. \
         Errors call it by the name. It may do whatever any script may.",
        run_code,
    );
    verbs.add(
        "code.defines(function, parameters)",
        "Whether such a script has a function of this name, with so many parameters.",
        |_: &Context, code: CompiledCode, name: String, parameters: i64| {
            Ok(usize::try_from(parameters).is_ok_and(|count| code.defines(&name, count)))
        },
    );
    verbs.add(
        "code.invoke(function, [arguments])",
        "Calls one of its own functions with an array of arguments, and gives the result.",
        |context: &Context, code: CompiledCode, name: String, arguments: Option<Vec<Dynamic>>| {
            let arguments = arguments.unwrap_or_default();
            if !code.defines(&name, arguments.len()) {
                let (script, count) = (&code.0.source.name, arguments.len());
                return Err(format!("{script} has no fn {name} with {count} parameters").into());
            }
            context.interpreter.linker.invoke(
                &code.0,
                &context.interpreter.engine(),
                &name,
                arguments,
            )
        },
    );
}

impl CompiledCode {
    fn defines(&self, name: &str, parameters: usize) -> bool {
        self.0.functions().any(|known| known.name == name && known.parameters.len() == parameters)
    }
}

fn attempt(context: &Context, closure: Callback, steps: Option<Count>) -> ScriptResult<Map> {
    let steps = steps.map_or(DEFAULT_STEPS, |steps| steps.try_into().unwrap_or(u64::MAX));
    let mut was_stopped = false;
    let result = context.interpreter.enter(|| {
        let result = context
            .interpreter
            .watchdog
            .within_steps(steps, || closure.call(&context.interpreter, &mut []));
        was_stopped = result.as_ref().is_err_and(Exception::is_stop);
        result
    });
    context.interpreter.check_interrupt()?;
    let (value, error) = match result {
        Ok(value) => (value, None),
        // Rhai places a stop at the outermost call, which is not in the code that was at fault.
        Err(error) if was_stopped => (Dynamic::UNIT, Some(error.message)),
        Err(error) => (Dynamic::UNIT, Some(error.to_string())),
    };
    Ok(map([("value", value), ("error", error.into_script())]))
}

fn run_code(context: &Context, text: String, name: Option<String>) -> ScriptResult<CompiledCode> {
    let engine = &context.interpreter.engine();
    let source = Source::typed(name.as_deref().unwrap_or("code"), &text);
    let unit = context.interpreter.linker.compile(engine, source, None)?;
    until_exit(context.interpreter.linker.run(&unit, engine, &mut Scope::new()))
        .map(|_| CompiledCode(unit))
}

impl FromScript for CompiledCode {
    const TYPE: &'static str = "Code";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        argument.cast(value, "made by runCode")
    }
}

impl IntoScript for CompiledCode {
    const TYPE: &'static str = "Code";

    fn into_script(self) -> Dynamic {
        Dynamic::from(self)
    }
}

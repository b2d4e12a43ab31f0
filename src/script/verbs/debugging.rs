//! Verbs that start the debugger, and the limit on what a watched expression may call.

use std::path::PathBuf;

use super::context::Context;
use super::registry::Verbs;
use super::rule_tracing::trace_cell;
use crate::pattern::Point;
use crate::script::embedding::debugger::TraceMode;
use crate::script::embedding::exception::{Exception, ScriptResult};
use crate::script::embedding::sources::Source;

pub fn register(verbs: &mut Verbs) {
    verbs.group("Debugging");
    verbs.add(
        "suspend()",
        "Stops the script in the Trace window. Without a screen it does nothing, and nor does it \
         within a rule or while the scripts of every start are loading.",
        |context: &Context| {
            context.interpreter.linker.debugger.suspend().map_err(Exception::Script)
        },
    );
    verbs.add(
        "setStep(isOn)",
        "While this is on, each script that you run stops at its first line in the Trace window. \
         A script that turns it on stops at its next line. Without a screen it does nothing.",
        |context: &Context, is_on: bool| {
            context.interpreter.linker.debugger.set_step(is_on);
            Ok(())
        },
    );
    verbs.add(
        "isHookUnderWay()",
        "Whether a hook of `onGeneration` is running or suspended. The game cannot advance meanwhile.",
        |context: &Context| Ok(context.document().hooks.is_firing()),
    );
    verbs.add(
        "traceScript(path)",
        "Runs a script as `runScript` does, but stops at its first line in the Trace window.",
        |context: &Context, path: PathBuf| trace_program(context, Source::read(&path)?),
    );
    verbs.add(
        "traceRule(x, y)",
        "Steps through the closure of the game's rule in the Trace window, for one cell with its \
         real neighbors, place, generation and chance. The game does not change.",
        |context: &Context, x: i64, y: i64| match context.host().screen() {
            Some(_) => context.asking(|| ()).and_then(|()| trace_cell(context, Point { x, y })),
            None => Ok(()),
        },
    );
}

/// Runs a program, and stops at its first line.
fn trace_program(context: &Context, source: Source) -> ScriptResult {
    context.interpreter.linker.debugger.set_mode(TraceMode::STEP);
    context.interpreter.run(source)
}

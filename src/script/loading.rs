//! Builds an engine with all the verbs, and loads the scripts of every start into it.

use std::rc::Rc;

use rhai::Engine;

use super::embedding::debugger::view::Resumption;
use super::embedding::error::ScriptError;
use super::embedding::help::NativeDoc;
use super::embedding::sources::Source;
use super::embedding::unit::Unit;
use super::verbs;
use super::verbs::context::Context;
use super::verbs::registry::Verbs;

/// Loads the scripts with these paths within `scripts/`, and gives the errors of the broken ones.
pub fn load(context: &Context, paths: &[String]) -> Vec<ScriptError> {
    let interpreter = &context.interpreter;
    let mut engine = new_engine(context);
    let mut errors = Vec::new();
    let compile = |path: &String| candidates(context, &engine, path, &mut errors);
    let scripts: Vec<_> = paths.iter().map(compile).collect();

    let (natives, weak) = (add_verbs(context, &mut engine), context.downgrade());
    interpreter.install(engine, natives, scripts.concat(), move || {
        let context = weak.upgrade().ok()?;
        let mut another = new_engine(&context);
        add_verbs(&context, &mut another);
        Some(another)
    });
    connect_debugger(context);

    for candidates in scripts {
        let attempts = candidates.iter().map(|unit| interpreter.enter(|| interpreter.load(unit)));
        errors.extend(attempts.map_while(Result::err));
    }
    errors
}

fn new_engine(context: &Context) -> Engine {
    let mut engine = context.interpreter.new_engine();
    context.compiler.register(&mut engine);
    engine
}

fn add_verbs(context: &Context, engine: &mut Engine) -> Vec<NativeDoc> {
    connect_output(context, engine);
    let mut registry = Verbs::new(engine, context);
    verbs::register(&mut registry);
    registry.finish()
}

/// Lets scripts stop in the Trace window, if there is a screen.
fn connect_debugger(context: &Context) {
    let weak = context.downgrade();
    let wait = move || {
        let context = weak.upgrade().ok()?;
        let screen = context.host().screen()?;
        let wait = || context.interpreter.waiting(|| screen.wait_in_trace());
        context.interpreter.forbid_retry();
        Some(
            context
                .document()
                .hooks
                .while_suspended(|| context.compiler.purity.setting_aside(wait)),
        )
    };
    if context.host().screen().is_some() {
        context.interpreter.linker.debugger.wait_with(move || wait().unwrap_or(Resumption::Cancel));
    }
}

/// The compiled versions of one script, in the order in which to try them: the user's, and then the
/// bundled one, since a broken copy must not leave the user without keys or menus.
fn candidates(
    context: &Context,
    engine: &Engine,
    path: &str,
    errors: &mut Vec<ScriptError>,
) -> Vec<Rc<Unit>> {
    let compile = |source| context.interpreter.linker.compile(engine, source, None);
    let own = context.interpreter.enter(|| {
        compile(Source::installed(path, context.folders()).ok_or("a script has vanished")??)
    });
    let own = own.map_err(|error| errors.push(error)).ok();
    let is_other =
        |bundled: &Source| own.as_ref().is_none_or(|own| own.source.name != bundled.name);
    let bundled = Source::bundled(path).filter(is_other).and_then(|source| compile(source).ok());
    own.into_iter().chain(bundled).collect()
}

/// Sends `print` and `debug` to the host.
fn connect_output(context: &Context, engine: &mut Engine) {
    let (host, purity) = (context.host().clone(), context.compiler.purity.clone());
    let debugger = context.interpreter.linker.debugger.clone();
    engine.on_print(move |text| {
        if !purity.is_checking.get() && !debugger.is_evaluating_watch() {
            host.print(text);
        }
    });
    let (host, linker) = (context.host().clone(), context.interpreter.linker.clone());
    engine.on_debug(move |text, source, position| {
        let unit = source.and_then(|key| linker.links().unit(key));
        let (name, line) = unit.as_ref().map_or(("", 1), |unit| {
            (unit.source.name.as_str(), unit.positions.original(position).0)
        });
        host.say(&format!("{name}:{line}: {text}"));
    });
}

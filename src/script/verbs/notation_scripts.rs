//! Loads the scripts in `rules/notations/`, no sooner than they are needed and within limits.

use rhai::Scope;

use super::context::Context;
use crate::script::embedding::error::ScriptError;
use crate::script::embedding::exception::{ScriptResult, until_exit};
use crate::script::embedding::phase::Phase;
use crate::script::embedding::sources::{Listing, NOTATIONS, Source};

/// For a notation whose endless loop would keep a file from ever opening.
const MAX_STEPS: u64 = 10_000_000;
/// The scripts that the others import, which define no notation.
const KITS: [&str; 2] = ["kit.rhai", "mcell-kit.rhai"];

/// Does work that runs a notation's code. A limit that it meets ends that work alone.
pub fn contained<T>(
    context: &Context,
    work: impl FnOnce() -> ScriptResult<T>,
) -> Result<T, ScriptError> {
    let interpreter = &context.interpreter;
    let in_phase = || interpreter.phase.during(Phase::InNotation, work);
    let limited = || interpreter.watchdog.within_own_steps(MAX_STEPS, in_phase);
    // The look-up may come from the closure of a rule that is being compiled.
    match context.compiler.purity.setting_aside(|| interpreter.watchdog.watch(limited)) {
        (Ok(value), None) => Ok(value),
        (Ok(_), Some(stop)) => Err(interpreter.explain(&stop.into(), Some(stop))),
        (Err(exception), stop) => Err(interpreter.explain(&exception, stop)),
    }
}

/// Loads all of the user's scripts, unless that has been done, since their notations come first.
pub fn load_users(context: &Context) -> Result<(), ScriptError> {
    if context.definitions().notations.unloaded.is_some() {
        return Ok(());
    }
    let listing = Listing::of(context.folders());
    let mut paths = listing.within(NOTATIONS);
    paths.retain(|path| !KITS.contains(&&path[NOTATIONS.len()..]));
    let (users, bundled): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| listing.has(path));
    context.definitions().notations.unloaded = Some(bundled.into());
    for path in users {
        let Some(source) = Source::installed(&path, context.folders()) else { continue };
        let is_sound = load(context, || Ok(source?))
            .inspect_err(|_| context.definitions().notations.unloaded = None)?;
        // A broken copy of a bundled script gives way to the original.
        if !is_sound && Source::bundled(&path).is_some() {
            let error = context.definitions().notations.load_errors.pop();
            error.inspect(|error| context.host().warn(error));
            context.definitions().notations.unloaded.get_or_insert_default().push_back(path);
        }
    }
    Ok(())
}

/// Loads one more bundled script, and returns false if none was left. A script that mentions `text`
/// is the likeliest to read it, so it goes first, which often spares loading the others.
pub fn load_next(context: &Context, text: &str) -> Result<bool, ScriptError> {
    let text = text.to_lowercase();
    let mentions = |path: &String| {
        Source::bundled(path).is_some_and(|source| source.text.to_lowercase().contains(&text))
    };
    let mut definitions = context.definitions();
    let unloaded = definitions.notations.unloaded.get_or_insert_default();
    let next = unloaded.remove(unloaded.iter().position(mentions).unwrap_or(0));
    drop(definitions);
    let Some(source) = next.as_deref().and_then(Source::bundled) else { return Ok(false) };
    load(context, || Ok(source)).inspect_err(|_| {
        context.definitions().notations.unloaded.get_or_insert_default().extend(next)
    })?;
    Ok(true)
}

/// Runs a script's top level, and says whether it is sound. Only an interruption is an error.
fn load(
    context: &Context,
    source: impl FnOnce() -> ScriptResult<Source>,
) -> Result<bool, ScriptError> {
    let (engine, linker) = (context.interpreter.engine(), &context.interpreter.linker);
    let run = || {
        let unit = linker.compile(&engine, source()?, None)?;
        until_exit(linker.run(&unit, &engine, &mut Scope::new()))
    };
    match context.interpreter.watchdog.uncharged(|| contained(context, run)) {
        Ok(_) => Ok(true),
        Err(error) if error.is_interruption => Err(error),
        Err(error) => {
            context.definitions().notations.load_errors.push(error.to_string());
            Ok(false)
        }
    }
}

//! Finds the rules of the scripts in `gallery/`. Each is read only when its name is asked for, and
//! defines its rule apart from all others, so that it never takes a name from one of them.

use super::context::Context;
use crate::rule::words_of_name;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::phase::Phase;
use crate::script::embedding::sources::{GALLERY, Listing, Source};

/// Does work that sees only the rule names that it defines itself. They are then forgotten.
pub fn with_local_rules<T>(context: &Context, work: impl FnOnce() -> T) -> T {
    let outer = std::mem::take(&mut context.definitions().rules);
    let result = work();
    context.definitions().rules = outer;
    result
}

/// The names of the gallery's rules, as their files spell them.
pub fn names(context: &Context) -> Vec<String> {
    let name = |path: &String| Some(path.strip_prefix(GALLERY)?.strip_suffix(".rhai")?.into());
    Listing::of(context.folders()).within(GALLERY).iter().filter_map(name).collect()
}

/// Runs the gallery's script for this name, if there is one, and then `take` with the name as the
/// script spells it, while that is defined.
pub fn with_rule<T>(
    context: &Context,
    name: &str,
    take: impl FnOnce(&str) -> ScriptResult<Option<T>>,
) -> ScriptResult<Option<T>> {
    let words = words_of_name(name);
    let named = |names: Vec<String>| names.into_iter().find(|known| words_of_name(known) == words);
    let path = named(names(context)).map(|file| format!("{GALLERY}{file}.rhai"));
    let Some(source) = path.and_then(|path| Source::installed(&path, context.folders())) else {
        return Ok(None);
    };
    let (source, interpreter) = (source?, &context.interpreter);
    with_local_rules(context, || {
        // In this phase a script can only define things, so it cannot touch the game.
        interpreter
            .phase
            .during(Phase::Loading { is_bundled: true }, || interpreter.run(source))?;
        let defined = named(context.definitions().rules.names());
        defined.map_or(Ok(None), |defined| take(&defined))
    })
}

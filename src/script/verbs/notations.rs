//! Verbs that define and list notations.

use rhai::Dynamic;

use super::arguments::{Argument, FromScript};
use super::context::Context;
use super::definitions::notations::Notation;
use super::notation_scripts::{load_next, load_users};
use super::options::ScriptOptions;
use super::registry::Verbs;
use crate::rule::{Rule, RuleError};
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::phase::Phase;
use crate::script::embedding::values::map;
use crate::sys::visible;

/// What the rule dialog says of a notation.
struct NotationDetails {
    example: String,
    summary: String,
}

impl FromScript for NotationDetails {
    const TYPE: &'static str = "map";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let keys = ScriptOptions::new(value, &["example", "summary"], argument)?;
        let text = |key| keys.get::<String>(key).map(|text| visible(&text.unwrap_or_default()));
        Ok(Self { example: text("example")?, summary: text("summary")? })
    }
}

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "defineNotation(name, details, closure)",
        "Teaches foxlife a way to spell a family of rules. `details` has an `example` and a \
         `summary` for the rule dialog. The closure takes a rule's text. It gives `()` if that is \
         not in this notation, throws `#{ at, cause }` if it is faulty, and otherwise gives \
         `#{ name, states, next }`, `#{ name, states, block }` or `#{ rule }`. A rule that \
         adds marks to another, as History does, also gives `marks`. With `fills: true`, birth \
         from nothing fills the board, and does not invert the background.",
        define,
    );
    verbs.add(
        "notations()",
        "The notations that scripts define, yours first, each as a map with its `name`, `example` \
         and `summary`.",
        list,
    );
    verbs.add(
        "ruleFault(text)",
        "What is wrong with a rule's text, which has no board, as the `#{ at, cause }` that a \
         notation throws, or `()` if it is a rule. `at` counts the characters before the fault.",
        |context: &Context, text: String| {
            let (at, cause) = match Rule::lookup(&text, None, context) {
                Ok(_) => return Ok(Dynamic::UNIT),
                Err(RuleError::Malformed { at, cause, .. }) => (at, cause),
                Err(RuleError::Unknown(_)) => (0, "no rule has this name".into()),
                Err(RuleError::Misspelled { nearest, .. }) => {
                    (0, format!("no rule has this name. Did you mean {nearest}?"))
                }
                Err(error) => return Err(error.into()),
            };
            let at = at + text.chars().take_while(|c| c.is_whitespace()).count();
            Ok(map([("at", (at as i64).into()), ("cause", cause.into())]).into())
        },
    );
}

fn define(
    context: &Context,
    name: String,
    NotationDetails { example, summary }: NotationDetails,
    reader: Callback,
) -> ScriptResult {
    let (name, phase) = (visible(name.trim()), context.phase());
    if phase == Phase::CompilingRule {
        return Err("a rule's closure cannot define a notation".into());
    } else if name.is_empty() {
        return Err("a notation needs a name".into());
    } else if reader.arity().is_some_and(|arity| arity != 1) {
        return Err("a notation's closure takes |text|".into());
    }
    let is_reloaded = context.is_loading() || phase == Phase::InNotation;
    let is_bundled = is_reloaded && reader.is_bundled();
    let notation = Notation { name, example, summary, reader, is_bundled, is_reloaded };
    context.definitions().notations.set(notation);
    // A script of the command line may be what the game's rule was waiting for.
    let document = context.document();
    if let Some(text) = document.awaited_rule_name().filter(|_| phase == Phase::Playing) {
        let folder = document.pattern_folder.borrow().clone();
        match Rule::lookup(&text, Some(&folder), context) {
            Ok(rule) if context.rule().is_ok_and(|in_use| in_use == rule) => {}
            Ok(rule) => context.play(|document, _| document.supply_rule(rule))?,
            Err(error) if document.missing_rule().is_some() => {
                document.explain_missing_rule(&error)
            }
            Err(_) => {}
        }
    }
    Ok(())
}

fn list(context: &Context) -> ScriptResult<Vec<Dynamic>> {
    load_users(context)?;
    while load_next(context, "")? {}
    let notations = context.definitions().notations.clone();
    notations.load_errors.iter().for_each(|error| context.host().warn(error));
    let mut all = notations.in_order();
    // The bundled ones were loaded in whatever order they were wanted.
    let script = |it: &Notation| it.reader.owner().map(|unit| unit.source.name.clone());
    all.sort_by_key(|it| script(it).filter(|_| it.is_bundled));
    let describe = |Notation { name, example, summary, .. }| {
        map([("name", name.into()), ("example", example.into()), ("summary", summary.into())])
            .into()
    };
    Ok(all.into_iter().map(describe).collect())
}

//! Asks one notation about a rule's text, and checks the map that it gives or throws.

use rhai::{Dynamic, EvalAltResult, Map};

use super::arguments::Argument;
use super::context::Context;
use super::definitions::notations::Notation;
use super::definitions::rules::DeclaredStates;
use super::options::ScriptOptions;
use crate::rule::{Marks, check_notation_name};
use crate::script::compiler::closure::{ClosureForm, RuleClosure};
use crate::script::embedding::exception::{Exception, ScriptResult};
use crate::sys::{excerpt, visible};

const KEYS: [&str; 7] = ["name", "states", "next", "block", "rule", "fills", "marks"];

/// What a notation makes of a rule's text.
pub enum NotationAnswer {
    /// The text is not in this notation.
    Declined,
    /// It is in this notation, and has a fault after `at` characters.
    Malformed {
        at: usize,
        cause: String,
    },
    /// It is another spelling of this text.
    Alias(String),
    Described(DescribedRule),
}

/// A rule that has yet to be compiled.
pub struct DescribedRule {
    /// Its canonical spelling.
    pub name: String,
    pub states: DeclaredStates,
    pub source: RuleClosure,
    /// Whether birth on no neighbors fills the board, instead of inverting the background as B0 does.
    pub fills: bool,
    pub marks: Option<Marks>,
}

/// Calls the notation's closure. An error is the notation's own fault, and not the text's.
pub fn ask(context: &Context, notation: &Notation, text: &str) -> ScriptResult<NotationAnswer> {
    let (reader, verb) = (&notation.reader, &format!("the notation {}", notation.name));
    let outcome = reader.call(&context.interpreter, &mut [text.into()]);
    let (value, is_thrown) = match outcome {
        Ok(value) if value.is_unit() => return Ok(NotationAnswer::Declined),
        Ok(value) => (value, false),
        Err(exception) => (thrown_map(&exception).ok_or(exception)?, true),
    };
    let answer = reader.in_place(&context.interpreter, |call| {
        let argument = &Argument { context, call, verb, name: "what its closure gives" };
        if is_thrown { read_complaint(value, argument) } else { read_rule(value, argument) }
    });
    answer.map_err(|error| reader.error(error.message()))
}

fn thrown_map(exception: &Exception) -> Option<Dynamic> {
    match exception.rhai_cause()? {
        EvalAltResult::ErrorRuntime(value, _) if value.is::<Map>() => Some(value.flatten_clone()),
        _ => None,
    }
}

fn read_complaint(value: Dynamic, argument: &Argument) -> ScriptResult<NotationAnswer> {
    let keys = ScriptOptions::new(value, &["at", "cause"], argument)?;
    let at = usize::try_from(keys.get::<i64>("at")?.unwrap_or(0)).unwrap_or(0);
    let cause: String = keys
        .get("cause")?
        .ok_or_else(|| format!("{} throws a map with no cause", argument.verb))?;
    Ok(NotationAnswer::Malformed { at, cause: visible(cause.lines().next().unwrap_or_default()) })
}

fn read_rule(value: Dynamic, argument: &Argument) -> ScriptResult<NotationAnswer> {
    let (verb, count) = (argument.verb, value.as_map_ref().map_or(0, |map| map.len()));
    let keys = ScriptOptions::new(value, &KEYS, argument)?;
    let (closure, form) = match (keys.get("next")?, keys.get("block")?, keys.get("rule")?) {
        (Some(next), None, None) => (next, ClosureForm::Cell),
        (None, Some(block), None) => (block, ClosureForm::Block),
        (None, None, Some(rule)) if count == 1 => return Ok(NotationAnswer::Alias(rule)),
        _ => {
            let wanted = "a map with name and next, or with name and block, or with rule alone";
            return Err(format!("{verb} must give {wanted}").into());
        }
    };
    let name: String = keys.get("name")?.unwrap_or_default();
    check_notation_name(&name)
        .map_err(|cause| format!("{verb} gives the name \"{}\", but {cause}", excerpt(&name)))?;
    let states = keys.get("states")?.unwrap_or(DeclaredStates::unnamed(2));
    let source = states.closure(closure, form)?;
    let fills = keys.get("fills")?.unwrap_or(false);
    Ok(NotationAnswer::Described(DescribedRule {
        name,
        states,
        source,
        fills,
        marks: keys.get("marks")?,
    }))
}

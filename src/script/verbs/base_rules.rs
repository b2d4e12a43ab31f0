//! Verbs for building one rule on another, and the `marks` by which a notation says that it has.

use std::rc::Rc;

use rhai::Dynamic;

use super::arguments::{Argument, FromScript};
use super::context::Context;
use super::options::ScriptOptions;
use super::registry::Verbs;
use super::rule_lookup::find_rule;
use crate::rule::{MarkedStates, Marks, Rule};
use crate::script::compiler::cell::ScriptCell;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::map;

pub fn register(verbs: &mut Verbs) {
    let weak = verbs.context();
    if let Ok(context) = weak.upgrade() {
        let finder = move |text: &str| base_rule(&*weak.upgrade()?, text);
        context.compiler.bases.finder.replace(Some(Rc::new(finder)));
    }
    verbs.add(
        "cell.nextUnder(rule, [states])",
        "The state that another rule, given as text, would give this cell. `states` is an array \
         that says, for each state here, which of its own the other rule takes it for.",
        |context: &Context, cell: ScriptCell, rule: String, seen: Option<Vec<i64>>| {
            cell.next_under(&context.compiler.bases.find(&rule, seen.as_deref(), cell.states())?)
        },
    );
    verbs.add(
        "ruleInfo(rule)",
        "What a rule is like, as a map: its canonical `name`, its `states` and `marks` as a \
         notation gives them, its `reach`, and whether it has `birthFromNothing` (B0), \
         `usesPlace`, `usesTime` or `usesChance`.",
        |context: &Context, text: String| Ok(describe(&base_rule(context, &text)?)),
    );
}

/// The rule may have yet to be compiled, in the middle of compiling the one that is built on it.
fn base_rule(context: &Context, text: &str) -> ScriptResult<Rule> {
    let purity = &context.compiler.purity;
    let (is_checking, warning) = (purity.is_checking.take(), purity.warning.take());
    let found = purity.setting_aside(|| find_rule(context, text));
    purity.is_checking.set(is_checking);
    purity.warning.set(warning);
    match found? {
        (rule, None) => Ok(rule),
        (rule, Some(_)) => Err(format!("give the rule {rule} without a board").into()),
    }
}

fn describe(rule: &Rule) -> Dynamic {
    let state = |state: u8| -> Dynamic {
        let name = rule.state_names().get(usize::from(state)).cloned().unwrap_or_default();
        let color = rule.colors().iter().find(|(colored, _)| *colored == state);
        let color = color.map(|(_, [r, g, b])| format!("#{r:02x}{g:02x}{b:02x}"));
        map([("name", name.into()), ("color", color.map_or(Dynamic::UNIT, Into::into))]).into()
    };
    let list = |states: &[u8]| states.iter().map(|&state| i64::from(state)).collect::<Dynamic>();
    let marks = rule.marks().map_or(Dynamic::UNIT, |Marks { plain, states }| {
        map([
            ("plain", plain.to_string().into()),
            ("scheme", states.scheme.as_str().into()),
            ("alive", list(&states.alive)),
            ("active", list(&states.active)),
            ("fallback", list(&states.fallback)),
        ])
        .into()
    });
    map([
        ("name", rule.to_string().into()),
        ("states", rule.all_states().map(state).collect()),
        ("marks", marks),
        ("reach", i64::from(rule.reach()).into()),
        ("birthFromNothing", rule.has_birth_from_nothing().into()),
        ("usesPlace", rule.uses_place().into()),
        ("usesTime", (rule.uses_time() || rule.alternates()).into()),
        ("usesChance", rule.uses_chance().into()),
    ])
    .into()
}

impl FromScript for Marks {
    const TYPE: &'static str = "map";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let known = ["plain", "scheme", "alive", "active", "fallback"];
        let (keys, verb) = (ScriptOptions::new(value, &known, argument)?, argument.verb);
        let list = |key: &str| -> ScriptResult<Vec<u8>> {
            let state = |state: i64| {
                u8::try_from(state).map_err(|_| format!("{verb}: {state} is not a state").into())
            };
            keys.get::<Vec<i64>>(key)?.unwrap_or_default().into_iter().map(state).collect()
        };
        let text = |key: &str| -> ScriptResult<String> {
            Ok(keys.get(key)?.ok_or_else(|| format!("{verb} gives marks with no {key}"))?)
        };
        let states = MarkedStates {
            scheme: text("scheme")?,
            alive: list("alive")?,
            active: list("active")?,
            fallback: list("fallback")?,
        };
        Ok(Self { plain: base_rule(argument.context, &text("plain")?)?, states })
    }
}

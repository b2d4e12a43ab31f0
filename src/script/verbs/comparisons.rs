//! Comparisons between values of different types. In Rhai they are silently false, so `alive == 1`
//! or `n == "3"` would make a wrong rule without a word.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Engine, EvalAltResult, ImmutableString, Variant};

use crate::script::compiler::Cell;
use crate::script::registry::Verbs;
use crate::script::runtime::{Phase, WeakRuntime};

type Operator = (&'static str, fn(Ordering) -> bool);

const OPERATORS: [Operator; 6] = [
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
    ("<", Ordering::is_lt),
    ("<=", Ordering::is_le),
    (">", Ordering::is_gt),
    (">=", Ordering::is_ge),
];

pub fn register(verbs: &mut Verbs) {
    let (runtime, engine) = (&verbs.runtime(), &mut *verbs.engine);
    for (operator, holds) in OPERATORS {
        engine.register_fn(operator, move |a: bool, b: i64| holds(i64::from(a).cmp(&b)));
        engine.register_fn(operator, move |a: i64, b: bool| holds(a.cmp(&b.into())));
        let floats = move |a: f64, b: f64| a.partial_cmp(&b).map_or(operator == "!=", holds);
        engine.register_fn(operator, move |a: bool, b: f64| floats(a.into(), b));
        engine.register_fn(operator, move |a: f64, b: bool| floats(a, b.into()));
    }
    const TEXT: &str = "the text of one; drop the quotes, or use parse_int";
    const RANGE: &str = "a range; use `in`";
    refuse_in_rules(engine, runtime, |text: &ImmutableString| {
        let text = text.trim();
        (text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok()).then_some(TEXT)
    });
    refuse_in_rules(engine, runtime, |digit: &char| digit.is_ascii_digit().then_some(TEXT));
    refuse_in_rules(engine, runtime, |items: &Array| items.first().and(Some("an array; use `in`")));
    refuse_in_rules(engine, runtime, |_: &Range<i64>| Some(RANGE));
    refuse_in_rules(engine, runtime, |_: &RangeInclusive<i64>| Some(RANGE));
    refuse_in_rules(engine, runtime, |_: &Cell| Some("a cell; use cell.state"));
}

/// An integer or a boolean stays unequal to any `T`. But in a rule, comparing them is an error if
/// `mistake` describes that `T`.
fn refuse_in_rules<T: Variant + Clone>(
    engine: &mut Engine,
    runtime: &WeakRuntime,
    mistake: fn(&T) -> Option<&'static str>,
) {
    for (operator, _) in OPERATORS {
        let runtime = runtime.clone();
        let compare = move |other: T| -> Result<bool, Box<EvalAltResult>> {
            let runtime = runtime.upgrade()?;
            match mistake(&other).filter(|_| runtime.phase() == Phase::CompilingRule) {
                Some(mistake) => {
                    Err(runtime.fail_rule(format!("a number is compared with {mistake}")).0)
                }
                None => Ok(operator == "!="),
            }
        };
        let [first, second, third] = [(); 3].map(|()| compare.clone());
        engine
            .register_fn(operator, move |_: i64, other: T| first(other))
            .register_fn(operator, move |other: T, _: i64| second(other))
            .register_fn(operator, move |_: bool, other: T| third(other))
            .register_fn(operator, move |other: T, _: bool| compare(other));
    }
}

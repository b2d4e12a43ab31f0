//! Comparisons between values of different types. In Rhai they are silently false, so `alive == 1`
//! or `n == "3"` would make a wrong rule without a word.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Engine, ImmutableString, Variant};

use super::cell::ScriptCell;
use super::purity::Purity;
use crate::script::embedding::exception::RhaiResult;

type Operator = (&'static str, fn(Ordering) -> bool);

const OPERATORS: [Operator; 6] = [
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
    ("<", Ordering::is_lt),
    ("<=", Ordering::is_le),
    (">", Ordering::is_gt),
    (">=", Ordering::is_ge),
];

pub fn register(engine: &mut Engine, purity: &Rc<Purity>) {
    for (operator, holds) in OPERATORS {
        engine.register_fn(operator, move |a: bool, b: i64| holds(i64::from(a).cmp(&b)));
        engine.register_fn(operator, move |a: i64, b: bool| holds(a.cmp(&b.into())));
        let floats = move |a: f64, b: f64| a.partial_cmp(&b).map_or(operator == "!=", holds);
        engine.register_fn(operator, move |a: bool, b: f64| floats(a.into(), b));
        engine.register_fn(operator, move |a: f64, b: bool| floats(a, b.into()));
    }
    const TEXT: Mistake = Mistake::Certain("the text of one; drop the quotes, or use parse_int");
    const RANGE: Mistake = Mistake::Likely("a range, which it never equals; use `in`");
    const ARRAY: Mistake = Mistake::Likely("an array, which it never equals; use `in`");
    const NAME: Mistake =
        Mistake::Likely("text, which it never equals; a state is its place in the list, from 0");
    check_in_rules(engine, purity, |text: &ImmutableString| {
        let text = text.trim();
        let is_number = text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok();
        Some(if is_number { TEXT } else { NAME })
    });
    check_in_rules(engine, purity, |digit: &char| digit.is_ascii_digit().then_some(TEXT));
    check_in_rules(engine, purity, |items: &Array| items.first().and(Some(ARRAY)));
    check_in_rules(engine, purity, |_: &Range<i64>| Some(RANGE));
    check_in_rules(engine, purity, |_: &RangeInclusive<i64>| Some(RANGE));
    check_in_rules(engine, purity, |_: &ScriptCell| {
        Some(Mistake::Certain("a cell; use cell.state"))
    });
}

/// What a rule has compared a number with, and what to write instead.
enum Mistake {
    /// It fails the rule.
    Certain(&'static str),
    /// It gets only a warning, since a rule may search a list that holds both numbers and ranges.
    Likely(&'static str),
}

/// A number or a boolean stays unequal to any `T`. But in a rule, comparing them is reported if
/// `mistake` describes that `T`.
fn check_in_rules<T: Variant + Clone>(
    engine: &mut Engine,
    purity: &Rc<Purity>,
    mistake: fn(&T) -> Option<Mistake>,
) {
    for (operator, _) in OPERATORS {
        let purity = purity.clone();
        let compare = move |other: T| -> RhaiResult<bool> {
            let words = |other: &str| format!("a number is compared with {other}");
            match mistake(&other).filter(|_| purity.is_compiling()) {
                Some(Mistake::Certain(other)) => return Err(purity.fail_rule(words(other)).into()),
                Some(Mistake::Likely(other)) => purity.warning.set(Some(words(other))),
                None => {}
            }
            Ok(operator == "!=")
        };
        let [first, second, third, fourth, fifth] = [(); 5].map(|()| compare.clone());
        engine
            .register_fn(operator, move |_: i64, other: T| first(other))
            .register_fn(operator, move |other: T, _: i64| second(other))
            .register_fn(operator, move |_: bool, other: T| third(other))
            .register_fn(operator, move |_: f64, other: T| fourth(other))
            .register_fn(operator, move |other: T, _: f64| fifth(other))
            .register_fn(operator, move |other: T, _: bool| compare(other));
    }
}

//! Helpers, and safer versions of some of Rhai's own functions.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use rhai::{Dynamic, Engine, EvalAltResult, FnPtr};

use crate::engine::Slice;
use crate::pattern::Count;
use crate::script::error::{Fault, Outcome};
use crate::script::linker::unbound_name;
use crate::script::prose::reflow;
use crate::script::registry::Verbs;
use crate::script::runtime::{Phase, Runtime, WeakRuntime};

type Raw<T = ()> = Result<T, Box<EvalAltResult>>;

pub fn register(verbs: &mut Verbs) {
    verbs.group("Utilities");
    verbs.add(
        "help([name])",
        "Prints how to call a function, or lists them all.",
        |runtime: &Runtime, name: Option<Dynamic>| {
            let name = name.map(|name| {
                name.try_cast_result::<FnPtr>().map_or_else(
                    |name| name.to_string(),
                    |function| unbound_name(function.fn_name()).into(),
                )
            });
            runtime
                .host()
                .print(&name.map_or_else(|| runtime.overview(), |name| runtime.help(&name)));
            Ok(())
        },
    );
    verbs.add(
        "parseCount(text)",
        "Reads a count such as `\"1,000\"`, `\"1e6\"` or `\"2^40\"`. Any other text is an error, \
         with a message that is fit to show.",
        |_: &Runtime, count: Count| Ok(count),
    );
    verbs.add(
        "reflow(text)",
        "Readies an indented block of text for a window, which does its own wrapping: it removes \
         the margin and joins the lines of each paragraph. A line that starts with `# ` or `- `, \
         or is indented further, is not joined to the last.",
        |_: &Runtime, text: String| Ok(reflow(&text)),
    );
    let weak = verbs.runtime();
    let pause = move |seconds: f64| -> Raw {
        sleep(&weak.upgrade()?, seconds).map_err(|Fault(error)| error)
    };
    verbs
        .engine
        .register_fn("sleep", pause.clone())
        .register_fn("sleep", move |seconds: i64| pause(seconds as f64));
    verbs.describe(
        "sleep(seconds)",
        "Waits, with the game on show. It takes fractions, and can be interrupted.",
    );
    let weak = verbs.runtime();
    compare_across_types(verbs.engine, &weak);
    keep_time_from_rules(verbs.engine, weak);
}

fn keep_time_from_rules(engine: &mut Engine, runtime: WeakRuntime) {
    let now = move |function: &str| -> Raw<Instant> {
        runtime.upgrade()?.check_purity(function).map_err(|Fault(error)| error)?;
        Ok(Instant::now())
    };
    let clock = now.clone();
    let elapsed = move |then: &mut Instant| -> Raw<f64> {
        let time = clock("elapsed")?.checked_duration_since(*then);
        Ok(time.ok_or("the timestamp is later than now")?.as_secs_f64())
    };
    engine
        .register_fn("timestamp", move || now("timestamp"))
        .register_fn("elapsed", elapsed.clone())
        .register_get("elapsed", elapsed);
}

fn sleep(runtime: &Runtime, seconds: f64) -> Outcome {
    let (began, length) =
        (Instant::now(), Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX));
    while let Some(left) = length.checked_sub(began.elapsed()) {
        runtime.report("Running a script", None)?;
        std::thread::sleep(left.min(2 * Slice::USUAL));
    }
    Ok(())
}

/// In Rhai `true == 1` is silently false, so `alive == 1` would make a wrong rule without a word.
/// So is `3 == "3"`, which stays so, but is an error in a rule.
fn compare_across_types(engine: &mut Engine, runtime: &WeakRuntime) {
    let operators = [
        ("==", Ordering::is_eq as fn(Ordering) -> bool),
        ("!=", Ordering::is_ne),
        ("<", Ordering::is_lt),
        ("<=", Ordering::is_le),
        (">", Ordering::is_gt),
        (">=", Ordering::is_ge),
    ];
    for (operator, holds) in operators {
        engine.register_fn(operator, move |a: bool, b: i64| holds(i64::from(a).cmp(&b)));
        engine.register_fn(operator, move |a: i64, b: bool| holds(a.cmp(&b.into())));
        let floats = move |a: f64, b: f64| a.partial_cmp(&b).map_or(operator == "!=", holds);
        engine.register_fn(operator, move |a: bool, b: f64| floats(a.into(), b));
        engine.register_fn(operator, move |a: f64, b: bool| floats(a, b.into()));
        let runtime = runtime.clone();
        let with_text = move |text: &str| -> Raw<bool> {
            let runtime = runtime.upgrade()?;
            if runtime.phase() == Phase::CompilingRule && text.trim().parse::<f64>().is_ok() {
                let message = format!("a number is compared with the text {text:?}; use parse_int");
                return Err(runtime.fail_rule(message).0);
            }
            Ok(operator == "!=")
        };
        let [first, second, third] = [(); 3].map(|()| with_text.clone());
        engine
            .register_fn(operator, move |_: i64, text: &str| first(text))
            .register_fn(operator, move |text: &str, _: i64| second(text))
            .register_fn(operator, move |_: i64, digit: char| third(&digit.to_string()))
            .register_fn(operator, move |digit: char, _: i64| with_text(&digit.to_string()));
    }
}

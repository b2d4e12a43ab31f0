//! Helpers, and safer versions of some of Rhai's own functions.

use std::time::{Duration, Instant};

use rhai::{Dynamic, Engine, EvalAltResult, FnPtr};

use super::context::{Context, WeakContext};
use super::prose::reflow;
use super::registry::Verbs;
use super::watchable::check_watchable;
use crate::engine::Slice;
use crate::pattern::Count;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::names::unbound_name;

type Raw<T = ()> = Result<T, Box<EvalAltResult>>;

pub fn register(verbs: &mut Verbs) {
    verbs.group("Utilities");
    verbs.add(
        "help([name])",
        "Prints how to call a function, or lists them all.",
        |context: &Context, name: Option<Dynamic>| {
            let name = name.map(|name| {
                name.try_cast_result::<FnPtr>().map_or_else(
                    |name| name.to_string(),
                    |function| unbound_name(function.fn_name()).into(),
                )
            });
            context.host().print(&name.map_or_else(
                || context.interpreter.help().overview(),
                |name| context.interpreter.help().describe(&name),
            ));
            Ok(())
        },
    );
    verbs.add(
        "parseCount(text)",
        "Reads a count such as `\"1,000\"`, `\"1e6\"` or `\"2^40\"`. Any other text is an error, \
         with a message that is fit to show.",
        |_: &Context, count: Count| Ok(count),
    );
    verbs.add(
        "reflow(text)",
        "Readies an indented block of text for a window, which does its own wrapping: it removes \
         the margin and joins the lines of each paragraph. A line that starts with `# ` or `- `, \
         or is indented further, is not joined to the last.",
        |_: &Context, text: String| Ok(reflow(&text)),
    );
    let weak = verbs.context();
    let pause =
        move |seconds: f64| -> Raw { sleep(&*weak.upgrade()?, seconds).map_err(Into::into) };
    verbs
        .engine
        .register_fn("sleep", pause.clone())
        .register_fn("sleep", move |seconds: i64| pause(seconds as f64));
    verbs.describe(
        "sleep(seconds)",
        "Waits, with the game on show. It takes fractions, and can be interrupted.",
    );
    let weak = verbs.context();
    keep_time_from_rules(verbs.engine, weak);
}

fn keep_time_from_rules(engine: &mut Engine, context: WeakContext) {
    let now = move |function: &str| -> Raw<Instant> {
        context.upgrade()?.compiler.purity.check_call(function)?;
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

fn sleep(context: &Context, seconds: f64) -> ScriptResult {
    if context.interpreter.linker.debugger.is_evaluating_watch() {
        check_watchable("sleep")?;
    }
    context.check_call("sleep")?;
    let (began, length) =
        (Instant::now(), Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX));
    while let Some(left) = length.checked_sub(began.elapsed()) {
        context.report("Running a script", None)?;
        std::thread::sleep(left.min(2 * Slice::USUAL));
    }
    Ok(())
}

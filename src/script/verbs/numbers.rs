//! Rounding to decimal places, and Rhai's functions of floats for whole numbers too.

use rhai::{Dynamic, Module};

use super::context::Context;
use super::registry::Verbs;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::linker::add_native;
use crate::script::embedding::rounding::{WHOLE_FLOATS_FROM, power_of_ten};
use crate::script::embedding::values::describe;

const OF_ONE_FLOAT: [&str; 22] = [
    "sqrt",
    "exp",
    "ln",
    "log",
    "sin",
    "cos",
    "tan",
    "sinh",
    "cosh",
    "tanh",
    "asin",
    "acos",
    "atan",
    "asinh",
    "acosh",
    "atanh",
    "to_radians",
    "to_degrees",
    "fraction",
    "is_nan",
    "is_finite",
    "is_infinite",
];
const OF_TWO_FLOATS: [&str; 3] = ["log", "atan", "hypot"];
/// These leave an integer as it is.
const ROUNDING: [&str; 4] = ["round", "floor", "ceiling", "int"];

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "round(x, places)",
        "A number rounded to so many decimal places, with a half going away from 0. With -2 places \
         it is rounded to hundreds. An integer stays an integer.",
        |_: &Context, x: Dynamic, places: i64| round(&x, places),
    );
    verbs.describe(
        "sqrt(x)",
        "The square root of a float or an integer. Rhai's `exp`, `ln`, `log`, `sin`, `hypot`, \
         `floor` and their like take integers too.",
    );
    // These take values of any type, so that Rhai's own functions of floats come first, and so does
    // a user's function of the same name.
    let mut module = Module::new();
    let of_one = OF_ONE_FLOAT.into_iter().chain(ROUNDING).map(|name| (name, 1));
    for (name, arity) in of_one.chain(OF_TWO_FLOATS.map(|name| (name, 2))) {
        add_native(&mut module, name, arity, move |call, values| {
            let floats = values.iter().map(|value| as_float(name, value));
            let floats = floats.collect::<ScriptResult<Vec<_>>>()?;
            match floats[..] {
                [_] if ROUNDING.contains(&name) && values[0].is_int() => {
                    Ok(values[0].flatten_clone())
                }
                // A compiled rule can do this exactly, which it cannot do for the library's `hypot`.
                [a, b] if name == "hypot" && values.iter().all(|value| value.is_int()) => {
                    Ok((a * a + b * b).sqrt().into())
                }
                _ => call.call_native_fn(name, floats),
            }
        });
    }
    verbs.engine.register_global_module(module.into());
}

fn as_float(verb: &str, value: &Dynamic) -> ScriptResult<f64> {
    let number = value.as_int().map(|integer| integer as f64).or(value.as_float());
    Ok(number.map_err(|_| format!("{verb} needs a number, not {}", describe(value)))?)
}

fn round(x: &Dynamic, places: i64) -> ScriptResult<Dynamic> {
    if let Ok(integer) = x.as_int().map(i128::from) {
        let unit = 10i128.pow(places.clamp(-20, 0).unsigned_abs() as u32);
        let rounded = i64::try_from((integer + integer.signum() * unit / 2) / unit * unit);
        return Ok(rounded.map_err(|_| "the rounded number is too large for an integer")?.into());
    }
    let (x, scale) = (as_float("round", x)?, power_of_ten(places.unsigned_abs()));
    Ok(Dynamic::from(match x * scale {
        _ if places < 0 => (x / scale).round() * scale,
        scaled if scaled.abs() < WHOLE_FLOATS_FROM => scaled.round() / scale,
        _ => x,
    }))
}

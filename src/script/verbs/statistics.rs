//! Verbs that sum up an array.
//!
//! `compiler::reader::statistics` does the same arithmetic in the same order, so that a rule gives
//! the same floats whether it is compiled or interpreted.

use rhai::{Array, Dynamic};

use super::arguments::{Argument, AsText, FromScript};
use super::context::Context;
use super::registry::Verbs;
use crate::script::compiler::cell::ScriptCell;
use crate::script::compiler::complaints::too_few_numbers;
use crate::script::embedding::exception::ScriptResult;

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "array.sum()",
        "The sum of an array's numbers, which is an integer if they all are.",
        |_: &Context, summand: Summand| match summand {
            Summand::Cell(cell) => cell.sum(None).map(Dynamic::from),
            Summand::Numbers(numbers) => sum(&numbers),
        },
    );
    verbs.add("array.mean()", "Their average, as a float.", |_: &Context, numbers: Numbers| {
        Ok(mean(&numbers.at_least(1, "mean")?))
    });
    verbs.add(
        "array.median()",
        "The middle one in order of size, or the mean of the middle two, as a float.",
        |_: &Context, numbers: Numbers| {
            let mut values = numbers.at_least(1, "median")?;
            values.sort_by(f64::total_cmp);
            Ok((values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0)
        },
    );
    verbs.add(
        "array.stdev()",
        "Their standard deviation as a sample, which divides by one less than their number.",
        |_: &Context, numbers: Numbers| {
            let values = numbers.at_least(2, "stdev")?;
            let mean = mean(&values);
            let squares =
                values.iter().fold(0.0, |sum, value| sum + (value - mean) * (value - mean));
            Ok((squares / (values.len() - 1) as f64).sqrt())
        },
    );
    verbs.add(
        "array.join(text)",
        "The items as `print` shows them, with the text between them.",
        |context: &Context, items: Vec<AsText>, text: String| {
            let items: Vec<_> = items.into_iter().map(|AsText(item)| item).collect();
            let bytes = items.iter().map(|item| (item.len() + text.len()) as u64).sum();
            context.interpreter.watchdog.room_for(bytes).map_err(|stop| stop.to_string())?;
            Ok(items.join(&text))
        },
    );
}

fn sum(Numbers(numbers): &Numbers) -> ScriptResult<Dynamic> {
    numbers.iter().try_fold(Dynamic::ZERO, |total, number| {
        match (total.as_int(), number.as_int()) {
            (Ok(a), Ok(b)) => {
                Ok(a.checked_add(b).ok_or("the sum is too large for an integer")?.into())
            }
            _ => Ok((as_float(&total) + as_float(number)).into()),
        }
    })
}

fn mean(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |sum, value| sum + value) / values.len() as f64
}

fn as_float(number: &Dynamic) -> f64 {
    number.as_int().map(|integer| integer as f64).or(number.as_float()).unwrap_or(f64::NAN)
}

/// Integers and floats.
struct Numbers(Array);

/// What `sum` takes. It is one function for any type, so that a user's own `sum` comes first.
enum Summand {
    Cell(ScriptCell),
    Numbers(Numbers),
}

impl Numbers {
    fn at_least(&self, least: usize, verb: &str) -> ScriptResult<Vec<f64>> {
        match self.0.len() < least {
            true => Err(too_few_numbers(verb, least).into()),
            false => Ok(self.0.iter().map(as_float).collect()),
        }
    }
}

impl FromScript for Numbers {
    const TYPE: &'static str = "array";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let items = Array::from_script(value, &Argument { name: "its argument", ..*argument })?;
        let Some(at) = items.iter().position(|item| !item.is_int() && !item.is_float()) else {
            return Ok(Self(items));
        };
        Argument { name: &format!("item [{at}]"), ..*argument }.refuse(&items[at], "a number")
    }
}

impl FromScript for Summand {
    const TYPE: &'static str = "array";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        match value.try_cast_result() {
            Ok(cell) => Ok(Self::Cell(cell)),
            Err(value) => Numbers::from_script(value, argument).map(Self::Numbers),
        }
    }
}

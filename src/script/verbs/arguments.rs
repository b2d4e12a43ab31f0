//! Turns a script's values into a verb's arguments.

use std::path::PathBuf;

use num_traits::FromPrimitive;
use rhai::{Array, Dynamic, FnPtr, Map, NativeCallContext};

use super::context::Context;
use crate::pattern::{Board, Count, Point, parse_count};
use crate::script::embedding::callback::Callback;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::describe;
use crate::sys::path_from_text;
use crate::ui_model::Key;

/// The argument that is being read.
pub struct Argument<'a> {
    pub context: &'a Context,
    pub call: &'a NativeCallContext<'a>,
    pub verb: &'a str,
    pub name: &'a str,
}

impl Argument<'_> {
    /// Says that `value` is not what is `wanted`, such as "an integer".
    pub fn refuse<T>(&self, value: &Dynamic, wanted: &str) -> ScriptResult<T> {
        Err(format!("{}: {} must be {wanted}, not {}", self.verb, self.name, describe(value))
            .into())
    }

    /// Reads a value of one Rust type.
    pub fn cast<T: Clone + 'static>(&self, value: Dynamic, wanted: &str) -> ScriptResult<T> {
        value.try_cast_result().or_else(|value| self.refuse(&value, wanted))
    }
}

/// What a verb can take. An `Option` may be left out, or given as `()`.
pub trait FromScript: Sized {
    /// Its type in `foxlife.d.rhai`, where `?` stands for several.
    const TYPE: &'static str = "?";
    const IS_OPTIONAL: bool = false;

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self>;
}

/// Any value, as `print` would show it.
pub struct AsText(pub String);

/// A cell's state, which a script may give as true or false.
pub struct CellState(pub u8);

impl FromScript for Dynamic {
    fn from_script(value: Dynamic, _: &Argument) -> ScriptResult<Self> {
        Ok(value)
    }
}

impl FromScript for i64 {
    const TYPE: &'static str = "int";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let whole =
            || value.as_float().ok().filter(|number| number.fract() == 0.0).and_then(i64::from_f64);
        value.as_int().ok().or_else(whole).map_or_else(|| argument.refuse(&value, "an integer"), Ok)
    }
}

impl FromScript for f64 {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let number = value.as_float().or_else(|_| value.as_int().map(|number| number as f64));
        number.or_else(|_| argument.refuse(&value, "a number"))
    }
}

impl FromScript for bool {
    const TYPE: &'static str = "bool";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        argument.cast(value, "true or false")
    }
}

impl FromScript for String {
    const TYPE: &'static str = "string";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        if value.is_char() { Ok(value.to_string()) } else { argument.cast(value, "a string") }
    }
}

impl FromScript for AsText {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let text = argument.call.call_native_fn::<String>("to_string", (value.clone(),));
        Ok(Self(text.unwrap_or_else(|_| value.to_string())))
    }
}

impl FromScript for CellState {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let state =
            value.as_bool().map(u8::from).ok().or_else(|| value.as_int().ok()?.try_into().ok());
        state.map_or_else(
            || argument.refuse(&value, "true, false or a state from 0 to 255"),
            |state| Ok(Self(state)),
        )
    }
}

impl FromScript for Count {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        match value.as_int().map(u64::try_from) {
            Ok(Ok(count)) => Ok(count.into()),
            _ if value.is_string() => Ok(parse_count(&value.to_string())?),
            // A float's shortest digits are what was typed: 1e30 is not the nearest binary number.
            _ if let Ok(number) = value.as_float()
                && number >= 0.0
                && number.fract() == 0.0 =>
            {
                let is_power_of_two = number.to_bits() << 12 == 0;
                let exact = Count::from_f64(number).filter(|_| is_power_of_two);
                Ok(exact.map_or_else(|| parse_count(&number.to_string()), Ok)?)
            }
            _ => argument.refuse(&value, "a whole number that is not negative"),
        }
    }
}

impl FromScript for Point {
    const TYPE: &'static str = "array";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let pair = value.as_array_ref().ok().and_then(|pair| match pair.as_slice() {
            [x, y] => Some(Point::new(x.as_int().ok()?, y.as_int().ok()?)),
            _ => None,
        });
        pair.map_or_else(|| argument.refuse(&value, "made of [x, y] pairs"), Ok)
    }
}

impl FromScript for Map {
    const TYPE: &'static str = "map";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        argument.cast(value, "a map")
    }
}

impl FromScript for Callback {
    const TYPE: &'static str = "Fn";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let function: FnPtr = argument.cast(value, "a closure, such as || generate()")?;
        Ok(Callback::new(function, &argument.context.interpreter, argument.call))
    }
}

impl<T: FromScript> FromScript for Vec<T> {
    const TYPE: &'static str = "array";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let values: Array = argument.cast(value, "an array")?;
        values.into_iter().map(|value| T::from_script(value.flatten(), argument)).collect()
    }
}

impl<T: FromScript> FromScript for Option<T> {
    const TYPE: &'static str = T::TYPE;
    const IS_OPTIONAL: bool = true;

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        (!value.is_unit()).then(|| T::from_script(value, argument)).transpose()
    }
}

/// One value, or an array of them.
pub struct OneOrMany<T>(pub Vec<T>);

impl<T: FromScript> FromScript for OneOrMany<T> {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        match value.is_array() {
            true => Vec::from_script(value, argument).map(Self),
            false => Ok(Self(Option::from_script(value, argument)?.into_iter().collect())),
        }
    }
}

macro_rules! parsed_from_strings {
    ($($type:ty),*) => {$(
        impl FromScript for $type {
            const TYPE: &'static str = "string";

            fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
                Ok(String::from_script(value, argument)?.parse()?)
            }
        }
    )*};
}

parsed_from_strings!(Board, Key);

impl FromScript for PathBuf {
    const TYPE: &'static str = "string";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        Ok(path_from_text(&String::from_script(value, argument)?))
    }
}

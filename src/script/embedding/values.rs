//! Turns a script's values into a verb's arguments, and a verb's result into a script's value.

use std::path::PathBuf;

use num_bigint::BigInt;
use num_traits::FromPrimitive;
use rhai::{Array, Dynamic, FnPtr, Map, NativeCallContext};

use super::callback::Callback;
use super::error::ScriptResult;
use crate::pattern::{Board, Count, Point, parse_count};
use crate::script::runtime::Runtime;
use crate::sys::{excerpt, path_from_text, path_to_text};
use crate::ui_model::Key;

/// The argument that is being read.
pub struct Argument<'a> {
    pub runtime: &'a Runtime,
    pub context: &'a NativeCallContext<'a>,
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

/// A value as an error names it.
pub fn describe(value: &Dynamic) -> String {
    match value {
        _ if value.is_string() => format!("\"{}\"", excerpt(&value.to_string())),
        _ if value.is_array() => "an array".into(),
        _ if value.is_map() => "a map".into(),
        _ if value.is_fnptr() => "a closure".into(),
        _ if value.is_variant() => {
            let name = value.type_name().rsplit(':').next().unwrap_or("value");
            format!("{} {name}", if name.starts_with(['A', 'E', 'I', 'O']) { "an" } else { "a" })
        }
        _ => format!("{value:?}"),
    }
}

/// What a verb can take. An `Option` may be left out, or given as `()`.
pub trait FromScript: Sized {
    /// Its type in `foxlife.d.rhai`, where `?` stands for several.
    const TYPE: &'static str = "?";
    const IS_OPTIONAL: bool = false;

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self>;
}

/// What a verb can give. `None` becomes `()`.
pub trait IntoScript {
    const TYPE: &'static str = "?";

    fn into_script(self) -> Dynamic;
}

/// Any value, as `print` would show it.
pub struct Shown(pub String);

/// A cell's state, which a script may give as true or false.
pub struct State(pub u8);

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

impl FromScript for Shown {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let text = argument.context.call_native_fn::<String>("to_string", (value.clone(),));
        Ok(Self(text.unwrap_or_else(|_| value.to_string())))
    }
}

impl FromScript for State {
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
        Ok(Callback::new(function, argument.runtime, argument.context))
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
pub struct Several<T>(pub Vec<T>);

impl<T: FromScript> FromScript for Several<T> {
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

macro_rules! given_as_they_are {
    ($($type:ty => $name:literal),*) => {$(
        impl IntoScript for $type {
            const TYPE: &'static str = $name;

            fn into_script(self) -> Dynamic {
                self.into()
            }
        }
    )*};
}

given_as_they_are! {
    () => "()", bool => "bool", i64 => "int", f64 => "float", String => "string", Map => "map",
    Dynamic => "?"
}

/// An integer, or its digits if it is past 64 bits.
impl IntoScript for BigInt {
    fn into_script(self) -> Dynamic {
        i64::try_from(&self).map_or_else(|_| self.to_string().into(), Dynamic::from)
    }
}

impl IntoScript for Count {
    fn into_script(self) -> Dynamic {
        BigInt::from(self).into_script()
    }
}

impl IntoScript for PathBuf {
    const TYPE: &'static str = "string";

    fn into_script(self) -> Dynamic {
        path_to_text(self).into()
    }
}

impl IntoScript for Point {
    const TYPE: &'static str = "array";

    fn into_script(self) -> Dynamic {
        vec![self.x, self.y].into_script()
    }
}

impl<T: IntoScript> IntoScript for Vec<T> {
    const TYPE: &'static str = "array";

    fn into_script(self) -> Dynamic {
        Dynamic::from_array(self.into_iter().map(T::into_script).collect())
    }
}

impl<T: IntoScript> IntoScript for Option<T> {
    fn into_script(self) -> Dynamic {
        self.map_or(Dynamic::UNIT, T::into_script)
    }
}

/// A script's map with these keys and values.
pub fn map<const N: usize>(entries: [(&str, Dynamic); N]) -> Map {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

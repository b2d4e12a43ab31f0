//! Turns native values into a script's, and names a script's value in an error.

use std::path::PathBuf;

use num_bigint::BigInt;
use rhai::{Dynamic, Map};

use crate::pattern::{Count, Point};
use crate::sys::{excerpt, path_to_text};

/// A value as an error names it.
pub fn describe(value: &Dynamic) -> String {
    match value {
        _ if value.is_string() => format!("\"{}\"", excerpt(&value.to_string())),
        _ if value.is_array() => "an array".into(),
        _ if value.is_map() => "a map".into(),
        _ if value.is_fnptr() => "a closure".into(),
        _ if value.is_variant() => {
            let path = value.type_name();
            let mut name = path.rsplit(':').next().unwrap_or(path);
            if path.starts_with(env!("CARGO_CRATE_NAME")) {
                // Scripts know our types by the last word of their names: a `ScriptCell` is a Cell.
                name = &name[name.rfind(char::is_uppercase).unwrap_or(0)..];
            }
            format!("{} {name}", if name.starts_with(['A', 'E', 'I', 'O']) { "an" } else { "a" })
        }
        _ => format!("{value:?}"),
    }
}

/// What a native function can give. `None` becomes `()`.
pub trait IntoScript {
    const TYPE: &'static str = "?";

    fn into_script(self) -> Dynamic;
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

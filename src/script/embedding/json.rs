//! Versions of `to_json` and `parse_json` that keep to JSON. Rhai's own write Rust's escapes, and
//! read a fraction as a map.

use std::rc::Rc;

use rhai::{Array, Blob, Dynamic, Engine, Map, NativeCallContext};
use serde_json::Value;

use super::exception::RhaiResult;
use super::watchdog::Watchdog;

/// About what one value takes while it is read.
const BYTES_PER_VALUE: u64 = 100;

pub fn register(engine: &mut Engine, watchdog: Rc<Watchdog>) {
    engine
        .register_fn("to_json", |context: NativeCallContext, map: &mut Map| -> RhaiResult<String> {
            Ok(object(&context, map)?.to_string())
        })
        .register_fn(
            "to_json",
            |context: NativeCallContext, value: Dynamic| -> RhaiResult<String> {
                Ok(to_json(&context, &value)?.to_string())
            },
        )
        .register_fn("parse_json", move |text: &str| -> RhaiResult<Dynamic> {
            let bytes = text.matches([',', '[', '{']).count() as u64 * BYTES_PER_VALUE;
            watchdog.room_for(bytes).map_err(|stop| stop.to_string())?;
            let value = serde_json::from_str(text).map_err(|error| format!("parse_json: {error}"));
            Ok(from_json(value?))
        });
}

fn object(context: &NativeCallContext, map: &Map) -> RhaiResult<Value> {
    map.iter().map(|(key, value)| Ok((key.as_str(), to_json(context, value)?))).collect()
}

/// An infinity or a NaN becomes null, and a value that JSON has no type for becomes its text.
fn to_json(context: &NativeCallContext, value: &Dynamic) -> RhaiResult<Value> {
    Ok(match value {
        _ if value.is_unit() => Value::Null,
        _ if value.is_fnptr() => return Err("to_json: a closure cannot be written as JSON".into()),
        _ if let Ok(truth) = value.as_bool() => truth.into(),
        _ if let Ok(number) = value.as_int() => number.into(),
        _ if let Ok(number) = value.as_float() => number.into(),
        _ if let Some(map) = value.read_lock::<Map>() => object(context, &map)?,
        _ if let Some(bytes) = value.read_lock::<Blob>() => bytes.as_slice().into(),
        _ if let Some(items) = value.read_lock::<Array>() => {
            items.iter().map(|item| to_json(context, item)).collect::<RhaiResult<_>>()?
        }
        _ => context.call_native_fn::<String>("to_string", (value.flatten_clone(),))?.into(),
    })
}

/// A number that is not a 64-bit integer becomes a float.
pub fn from_json(value: Value) -> Dynamic {
    match value {
        Value::Null => Dynamic::UNIT,
        Value::Bool(truth) => truth.into(),
        Value::Number(number) => number.as_i64().map_or_else(
            || number.as_str().parse::<f64>().unwrap_or(f64::NAN).into(),
            Dynamic::from,
        ),
        Value::String(text) => text.into(),
        Value::Array(items) => Dynamic::from_array(items.into_iter().map(from_json).collect()),
        Value::Object(entries) => Dynamic::from_map(
            entries.into_iter().map(|(key, value)| (key.into(), from_json(value))).collect(),
        ),
    }
}

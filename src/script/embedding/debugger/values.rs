//! Writes a value on one line for the Debug window, as a script would spell it.

use rhai::{Array, Dynamic, Engine, FnPtr, Map, Scope};

use crate::script::embedding::names::unbound_name;

/// A value, cut short after about `limit` bytes.
pub fn spelled(engine: &Engine, value: &Dynamic, limit: usize) -> String {
    let mut text = String::new();
    spell(engine, value, limit, &mut text);
    if text.len() > limit {
        text.truncate(text.floor_char_boundary(limit));
        text += "...";
    }
    text
}

fn spell(engine: &Engine, value: &Dynamic, limit: usize, text: &mut String) {
    let mut list = |open, items: &mut dyn Iterator<Item = (String, &Dynamic)>, close| {
        text.push_str(open);
        for (index, (label, item)) in items.enumerate() {
            if text.len() > limit {
                break;
            }
            text.extend([if index > 0 { ", " } else { "" }, &label]);
            spell(engine, item, limit, text);
        }
        text.push_str(close);
    };
    if let Some(items) = value.read_lock::<Array>() {
        list("[", &mut items.iter().map(|item| (String::new(), item)), "]");
    } else if let Some(map) = value.read_lock::<Map>() {
        list("#{", &mut map.iter().map(|(key, item)| (format!("{key}: "), item)), "}");
    } else if let Some(function) = value.read_lock::<FnPtr>() {
        *text += &match function.is_anonymous() {
            true => "a closure".into(),
            false => format!("Fn({:?})", unbound_name(function.fn_name())),
        };
    } else if value.is_shared() && value.read_lock::<Dynamic>().is_none() {
        *text += "(in use by a method)";
    } else if value.is_variant() {
        let mut scope = Scope::new();
        scope.push_dynamic("value", value.flatten_clone());
        let own = engine.eval_expression_with_scope::<String>(&mut scope, "value.to_string()");
        *text += &own.unwrap_or_default();
    } else {
        *text += &format!("{:?}", value.flatten_clone());
    }
}

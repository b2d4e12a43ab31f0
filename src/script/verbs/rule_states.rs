//! Reads the states that a script gives a rule: their number, or their names and colors.

use rhai::{Dynamic, Map};

use super::arguments::{Argument, FromScript};
use super::definitions::rules::DeclaredStates;
use crate::rule::Rgb;
use crate::script::embedding::exception::ScriptResult;
use crate::sys::excerpt;
use crate::theme::Color;

impl FromScript for DeclaredStates {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        if value.is_int() || value.is_float() {
            return Ok(Self::unnamed(checked_count(i64::from_script(value, argument)?)?));
        } else if !value.is_array() {
            return argument.refuse(&value, "an integer, or an array with a name for each state");
        }
        let entries = Vec::<Dynamic>::from_script(value, argument)?;
        let mut states = Self::unnamed(checked_count(entries.len() as i64)?);
        for (state, entry) in (0..=u8::MAX).zip(entries) {
            let (name, color) = name_and_color(entry, argument, state)?;
            states.names.push(name);
            states.colors.extend(color.map(|color| (state, color)));
        }
        Ok(states)
    }
}

fn checked_count(count: i64) -> Result<u16, String> {
    u16::try_from(count)
        .ok()
        .filter(|count| (2..=256).contains(count))
        .ok_or_else(|| format!("a rule has from 2 to 256 states, not {count}"))
}

/// Reads `"name"` or `#{ name: "name", color: "green" }`, either key of which may be left out.
fn name_and_color(
    entry: Dynamic,
    argument: &Argument,
    state: u8,
) -> ScriptResult<(String, Option<Rgb>)> {
    let mut keys = match entry.is_string() || entry.is_char() {
        true => Map::from([("name".into(), entry)]),
        false => Argument { name: &format!("state {state}"), ..*argument }
            .cast(entry, "a name, or a map such as #{ name: \"tree\", color: \"green\" }")?,
    };
    let mut text = |key: &str| {
        let value = keys.remove(key).unwrap_or_default().flatten();
        let name = &format!("the {key} of state {state}");
        Option::<String>::from_script(value, &Argument { name, ..*argument })
    };
    let (name, color) = (text("name")?.unwrap_or_default(), text("color")?);
    let verb = argument.verb;
    if let Some(key) = keys.keys().next() {
        let key = excerpt(key);
        return Err(format!("{verb}: a state has a name and a color, but no \"{key}\"").into());
    } else if name.contains(char::is_control) {
        return Err(format!("{verb}: the name of state {state} has a control character").into());
    }
    let color = color.map(|color| color.parse::<Color>()).transpose()?;
    Ok((name.trim().into(), color.and_then(Color::rgb)))
}

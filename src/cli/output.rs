//! Results on standard output, as text or JSON.

use std::io::{self, BufWriter, Write};

use serde_json::{Map, Value};

use super::failure::{CommandResult, Failure};
use crate::sys::{visible, visible_json};

/// Writes to standard output through a buffer. A closed pipe ends the command quietly.
pub fn print(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> CommandResult {
    let mut out = BufWriter::new(io::stdout().lock());
    fill(&mut out).and_then(|()| out.flush()).map_err(Failure::of_output)
}

/// Named results, in order.
#[derive(Default)]
pub struct Report(Map<String, Value>);

impl Report {
    pub fn add(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.into(), value.into());
    }

    /// Prints one JSON object, or else a line for each result.
    pub fn print(self, as_json: bool) -> CommandResult {
        let width = self.0.keys().map(String::len).max().unwrap_or(0);
        print(|out| match as_json {
            true => writeln!(out, "{}", visible_json(&Value::Object(self.0))),
            false => self
                .0
                .iter()
                .try_for_each(|(key, value)| writeln!(out, "{key:width$}  {}", plain(value))),
        })
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => visible(text),
        Value::Object(parts) => parts
            .iter()
            .map(|(key, part)| format!("{key} {}", plain(part)))
            .collect::<Vec<_>>()
            .join(", "),
        _ => value.to_string(),
    }
}

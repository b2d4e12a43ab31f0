//! Verbs that read and write tables as CSV.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rhai::{Dynamic, Map};

use super::arguments::{Argument, FromScript};
use super::context::Context;
use super::files::read_text;
use super::options::ScriptOptions;
use super::registry::Verbs;
use crate::pattern::FileError;
use crate::script::embedding::exception::ScriptResult;
use crate::script::embedding::values::IntoScript;
use crate::sys::write_atomically;
use crate::table::{self, CsvTable, DecimalMark, TableOptions, TableValue};

/// About what a field costs while a table is read, beside its text.
const BYTES_PER_FIELD: u64 = 100;

pub fn register(verbs: &mut Verbs) {
    verbs.add(
        "readCsv(path, [options])",
        "The rows of a CSV file: maps if it has a header, and otherwise arrays. Numbers are \
         numbers, and a blank is `\"\"`. The options `header` (true or false) and `decimal` \
         (`\".\"` or `\",\"`) settle what the file leaves open.",
        |context: &Context, path: PathBuf, options: Option<TableOptions>| {
            read(context, &path, options.unwrap_or_default())
        },
    );
    verbs.add(
        "writeCsv(path, rows, [columns])",
        "Replaces a file with rows that are arrays, or maps. `columns` is the header, which for \
         maps is otherwise all their keys in alphabetical order. Text that a spreadsheet would take \
         for a formula or a number gets a `'` before it, which `readCsv` removes.",
        |_: &Context, path: PathBuf, rows: Vec<ScriptRow>, columns: Option<Vec<String>>| {
            let rows = with_header(rows, columns)?.into_iter().map(Ok);
            Ok(write_atomically(&path, |file| table::write(file, rows))
                .map_err(|error| FileError::io(&path, "write", &error))?)
        },
    );
}

fn read(context: &Context, path: &Path, options: TableOptions) -> ScriptResult<Vec<Dynamic>> {
    let text = read_text(path)?;
    let fields = text.bytes().filter(|byte| b",;\t\n".contains(byte)).count() as u64;
    let room = context.interpreter.watchdog.room_for(fields * BYTES_PER_FIELD);
    room.map_err(|stop| FileError::new(path, format!("the table is too large: {stop}")))?;
    let CsvTable { header, rows } = table::read(path, &text, options)?;
    let row = |values: Vec<TableValue>| match &header {
        Some(names) => {
            let values = values.into_iter().map(TableValue::into_script);
            Map::from_iter(names.iter().map(Into::into).zip(values)).into()
        }
        None => values.into_script(),
    };
    Ok(rows.into_iter().map(row).collect())
}

enum ScriptRow {
    Array(Vec<TableValue>),
    Map(Vec<(String, TableValue)>),
}

/// The rows as arrays, below their header if they have one.
fn with_header(
    rows: Vec<ScriptRow>,
    columns: Option<Vec<String>>,
) -> ScriptResult<Vec<Vec<TableValue>>> {
    let mut keys = BTreeSet::new();
    for row in &rows {
        if let ScriptRow::Map(fields) = row {
            keys.extend(fields.iter().map(|(key, _)| key.clone()));
        }
    }
    let is_missing = |name: &&String| !keys.is_empty() && !keys.contains(*name);
    if let Some(name) = columns.iter().flatten().find(is_missing) {
        return Err(format!("writeCsv: no row has the key \"{name}\"").into());
    }
    let columns = columns.unwrap_or_else(|| keys.into_iter().collect());
    let values = |row| match row {
        ScriptRow::Array(values) => values,
        ScriptRow::Map(fields) => {
            let value = |name| fields.iter().find(|(key, _)| key == name).map(|it| it.1.clone());
            columns.iter().map(|name| value(name).unwrap_or(BLANK)).collect()
        }
    };
    let header =
        (!columns.is_empty()).then(|| columns.iter().cloned().map(TableValue::Text).collect());
    Ok(header.into_iter().chain(rows.into_iter().map(values)).collect())
}

const BLANK: TableValue = TableValue::Text(String::new());

impl FromScript for ScriptRow {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let each = &Argument { name: "each field", ..*argument };
        if value.is_array() {
            return Vec::from_script(value, each).map(Self::Array);
        }
        let row = Argument { name: "each row", ..*argument };
        let fields = row.cast::<Map>(value, "an array or a map")?.into_iter();
        let fields = fields
            .map(|(key, value)| Ok((key.into(), TableValue::from_script(value.flatten(), each)?)));
        fields.collect::<ScriptResult<_>>().map(Self::Map)
    }
}

impl FromScript for TableValue {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        Ok(match value {
            _ if let Ok(integer) = value.as_int() => Self::Integer(integer.into()),
            _ if let Ok(float) = value.as_float() => Self::Float(float),
            _ if let Ok(truth) = value.as_bool() => Self::Bool(truth),
            _ if value.is_unit() => BLANK,
            _ if value.is_string() || value.is_char() => Self::Text(value.to_string()),
            _ => return argument.refuse(&value, "a number, a string, true, false or ()"),
        })
    }
}

impl IntoScript for TableValue {
    fn into_script(self) -> Dynamic {
        match self {
            Self::Integer(integer) => integer.into_script(),
            Self::Float(float) => float.into(),
            Self::Bool(truth) => truth.into(),
            Self::Text(text) => text.into(),
        }
    }
}

impl FromScript for TableOptions {
    const TYPE: &'static str = "map";

    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        let options = ScriptOptions::new(value, &["header", "decimal"], argument)?;
        Ok(Self { has_header: options.get("header")?, decimal_mark: options.get("decimal")? })
    }
}

impl FromScript for DecimalMark {
    fn from_script(value: Dynamic, argument: &Argument) -> ScriptResult<Self> {
        match value.to_string().as_str() {
            "." => Ok(Self::Point),
            "," => Ok(Self::Comma),
            _ => argument.refuse(&value, "\".\" or \",\""),
        }
    }
}

//! Writes a table as CSV, in UTF-8 with commas.

use std::io;

use csv::{QuoteStyle, WriterBuilder};

use super::TableValue;
use super::text::escape;

/// Writes one row after another, and stops at the first that is an error.
pub fn write(
    out: &mut dyn io::Write,
    rows: impl IntoIterator<Item = io::Result<Vec<TableValue>>>,
) -> io::Result<()> {
    // A writer has one style of quoting, so each row gets a writer of its own.
    let mut builder = WriterBuilder::new();
    builder.buffer_capacity(256);
    for row in rows {
        let fields: Vec<_> = row?.iter().map(field).collect();
        // Outside quotes, these could be taken for the separator.
        let needs_quotes = fields.iter().any(|field| field.contains([';', '\t']));
        let style = if needs_quotes { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut writer = builder.quote_style(style).from_writer(Vec::new());
        writer.write_record(fields)?;
        out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)?;
    }
    Ok(())
}

fn field(value: &TableValue) -> String {
    match value {
        TableValue::Integer(integer) => integer.to_string(),
        // This keeps the point of `2.0`, so that it reads back as a float.
        TableValue::Float(float) => format!("{float:?}"),
        TableValue::Bool(truth) => truth.to_string(),
        TableValue::Text(text) => escape(text),
    }
}
